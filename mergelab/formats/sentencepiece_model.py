"""SentencePiece's `.model`. Its library normalises and decodes; the merges and the lattice are ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto, TrainerSpec  # type: ignore[attr-defined]

from mergelab.bpe.fast_encoder import Bpe
from mergelab.bpe.merges import PairList
from mergelab.changes import Change
from mergelab.errors import Problem
from mergelab.formats.library_cutter import LibraryCutter
from mergelab.formats.library_tokenizer import PROBES, library_errors
from mergelab.formats.patterns import word_starts
from mergelab.formats.variants import BpeVariant
from mergelab.printable import BYTE_SPELLINGS
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Piece, Slot, Special, TokenId
from mergelab.unigram.encoder import METASPACE, Unigram, with_spaces

_Kind = ModelProto.SentencePiece


def read_sentencepiece(data: bytes) -> Tokenizer:
    with library_errors("SentencePiece .model"):
        library, model = SentencePieceProcessor(model_proto=data), ModelProto.FromString(data)
        kind = TrainerSpec.ModelType.Name(model.trainer_spec.model_type)
        if kind not in ("BPE", "UNIGRAM"):
            raise Problem(
                "This SentencePiece model is of type “{kind}”. MergeLab reads BPE and Unigram.", kind=kind
            )
        specials = [Special(p.piece, id) for id, p in enumerate(model.pieces) if p.type == _Kind.CONTROL]
        fallback = None
        if model.trainer_spec.byte_fallback:
            fallback = [library.piece_to_id(spelling) for spelling in BYTE_SPELLINGS]
        algorithm: Bpe | Unigram
        if kind == "BPE":
            algorithm = _bpe(model, library.unk_id(), fallback)
            specials += (
                Special(piece.piece, id, always=True, normalised=piece.piece)
                for id, piece in enumerate(model.pieces)
                if piece.type == _Kind.USER_DEFINED
            )
        else:
            algorithm = _unigram(model, library.unk_id(), fallback)
        unspell = with_spaces if kind == "BPE" else str
        cutter = LibraryCutter(
            _Normaliser(library), None, unspell, False, (), False, None, word_starts(algorithm)
        )
        opening = [Slot(special=library.bos_id())] if library.bos_id() >= 0 and kind == "BPE" else []

        def decode(_: Tokenizer, ids: Sequence[TokenId]) -> bytes:
            return _decode(library, ids)

        ours = Tokenizer(cutter, algorithm, tuple(specials), decode, (*opening, Slot()))
        if any(ours.ids(text) != library.encode(text) for text in PROBES):
            raise Problem("MergeLab does not get the same ids from this SentencePiece model as its library.")
        return ours


def _bpe(model: Any, unknown: TokenId, fallback: Sequence[TokenId] | None) -> Bpe:
    """The file lists no merges: any two tokens that spell a third are joined, the best score first."""
    normal = [(id, piece) for id, piece in enumerate(model.pieces) if piece.type == _Kind.NORMAL]
    data = {piece.piece: with_spaces(piece.piece).encode() for _, piece in normal}
    # Runs of spaces share one score, and the leftmost pair wins. So a run grows before another begins.
    ordered = sorted((piece for _, piece in normal), key=lambda piece: (-piece.score, -len(piece.piece)))
    pairs = [
        (data[text[:cut]], data[text[cut:]])
        for text in (piece.piece for piece in ordered)
        for cut in range(len(text) - 1, 0, -1)
        if text[:cut] in data and text[cut:] in data
    ]
    tokens = {data[piece.piece]: id for id, piece in normal}
    common = (tokens, PairList(pairs), "chars", unknown, model.pieces[unknown].piece, fallback, True)
    return Bpe(*common) if fallback else BpeVariant(*common, fuses=True)  # type: ignore[arg-type]


def _unigram(model: Any, unknown: TokenId, fallback: Sequence[TokenId] | None) -> Unigram:
    tokens, scores = zip(*((piece.piece, piece.score) for piece in model.pieces), strict=True)
    hidden = {id for id, p in enumerate(model.pieces) if p.type not in (_Kind.NORMAL, _Kind.USER_DEFINED)}
    bare = ModelProto()
    bare.CopyFrom(model)
    rules = bare.normalizer_spec
    rules.precompiled_charsmap, rules.add_dummy_prefix, rules.remove_extra_whitespaces = b"", False, False
    library = SentencePieceProcessor(model_proto=bare.SerializeToString())
    return _LibraryUnigram(tokens, scores, unknown, fallback, True, hidden, library)


@dataclass(frozen=True, eq=False)
class _LibraryUnigram(Unigram):
    """The library picks the cut. It adds scores in 32 bits along the whole text, which decides its ties."""

    library: Any = field(default=None, repr=False)

    def encode(self, word: str, merges: int | None = None) -> Sequence[Piece]:
        ids = self.ids(word)
        if self.unknown in ids:
            sizes = [len(piece.encode()) for piece in self.library.encode(word, out_type=str)]
        else:
            sizes = [self._sizes[id] for id in ids]
        return [
            Piece(id, *span) for id, span in zip(ids, pairwise(accumulate(sizes, initial=0)), strict=True)
        ]

    def ids(self, word: str) -> Sequence[TokenId]:
        return list(self.library.encode(word))

    @cached_property
    def _sizes(self) -> Mapping[TokenId, int]:
        sizes = {id: len(token.encode()) for id, token in enumerate(self.tokens)}
        return sizes | dict.fromkeys(self.fallback or (), 1)


@dataclass(frozen=True)
class _Normaliser:
    library: Any

    @property
    def model_file(self) -> bytes:
        return bytes(self.library.serialized_model_proto())

    def normalize_str(self, text: str) -> str:
        return str(self.library.normalize(text))

    def changes(self, text: str) -> list[Change]:
        """From where each normalised character was typed. The added space shares the first one's place."""
        normalised, places = self.library.normalize(text, with_offsets=True)
        if not normalised:
            return [Change(text, "")]
        found = [Change(text[: places[0]], "")] if places[0] else []
        pending = ""
        for at, (start, end) in enumerate(pairwise([*places[: len(normalised)], len(text)])):
            pending += normalised[at]
            if end > start or at == len(normalised) - 1 or (not at and pending == METASPACE):
                found.append(Change(text[start:end], pending))
                pending = ""
        return found


def _decode(library: Any, ids: Sequence[TokenId]) -> bytes:
    """The library leaves control tokens out, so it decodes the runs between them."""
    parts, start = [], 0
    for at, id in enumerate(ids):
        if library.is_control(id):
            parts += [library.decode(list(ids[start:at])) or "", library.id_to_piece(id)]
            start = at + 1
    return "".join([*parts, library.decode(list(ids[start:])) or ""]).encode()
