"""The public Python interface: `train`, `load`, and the tokenizer that both return."""

import logging
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mergelab import training
from mergelab.bpe.fast_encoder import Base
from mergelab.bpe.trainer import Ties
from mergelab.builtin import NovelSource
from mergelab.corpus.mix import Text, WeightedSource, count_mix
from mergelab.corpus.notes import Note
from mergelab.corpus.paths import find_files
from mergelab.display.notebook import ReplayTable, TokenList
from mergelab.display.replay import replay_rows
from mergelab.errors import Problem, TooMuch
from mergelab.extension import corpus as extension
from mergelab.extension.model import Gain, NewToken, extension_of
from mergelab.formats.export import FormatName, write_export
from mergelab.formats.model_file import dump_model
from mergelab.formats.saving import save
from mergelab.garbage import collection_paused
from mergelab.loading import find_tokenizer, source_files
from mergelab.model import ModelTokenizer
from mergelab.published import downloads
from mergelab.published.catalogue import PUBLISHED
from mergelab.published.source import PublishedSource
from mergelab.recipe import AlgorithmName, Recipe, RecipeSplit
from mergelab.registry import ModelRegistry
from mergelab.segmentation.jieba import Segmented
from mergelab.settings import LibrarySettings
from mergelab.tokenizer import Tokenizer
from mergelab.workers import cores

CorpusPart = str | os.PathLike[str] | WeightedSource
Notes = Sequence[tuple[str, Note]]


@dataclass(frozen=True, eq=False)
class NamedTokenizer:
    """A tokenizer from `train` or `load`. Wherever `merges` is given, only the first so many are used."""

    name: str
    tokenizer: Tokenizer
    _source_files: Sequence[Path] = ()

    def encode(
        self, text: str, *, merges: int | None = None, allow_special: bool = False, add_special: bool = False
    ) -> list[int]:
        """The text's ids.

        `allow_special` lets typed text become special tokens. `add_special` puts the model's own around it.
        """
        _check(text, merges)
        return self.tokenizer.ids(text, merges, allow_special, add_special)

    def decode(self, ids: Iterable[int]) -> str:
        """The text that the ids stand for. Part of a character becomes `�`."""
        return self.decode_bytes(ids).decode(errors="replace")

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        """The bytes that the ids stand for, exactly."""
        return self.tokenizer.decode(list(ids))

    def tokens(
        self, text: str, *, merges: int | None = None, allow_special: bool = False, add_special: bool = False
    ) -> TokenList:
        """The text's tokens, each with `id`, `data`, and `start` and `end` in the text's bytes."""
        _check(text, merges)
        tokens = self.tokenizer.encode(text, merges, allow_special, add_special)
        return TokenList(tokens, self.tokenizer, text)

    def replay(self, text: str, *, merges: int | None = None, allow_special: bool = False) -> ReplayTable:
        """How each word of the text becomes its tokens, step by step."""
        _check(text, merges)
        return ReplayTable(replay_rows(self.tokenizer, text, merges, allow_special), self.tokenizer)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write MergeLab's model file, which `load` and the command's `--model` read."""
        if not isinstance(self.tokenizer, ModelTokenizer):
            raise Problem(
                "A model file holds only what MergeLab trained. Export {name}, or load it as before.",
                name=self.name,
            )
        save(Path(path), dump_model(self.tokenizer.model).encode())

    def export(self, path: str | os.PathLike[str], format: FormatName = "hf") -> list[Path]:
        """Write the tokenizer for another library, and return the files written."""
        files, usage = write_export(self.tokenizer, format, os.fspath(path), keep=self._source_files)
        if isinstance(self.tokenizer.cutter, Segmented):
            warnings.warn(f"The export gives this model's ids only with these lines:\n{usage}", stacklevel=2)
        return files

    @property
    def vocab_size(self) -> int:
        return self.tokenizer.vocab_size()

    @property
    def new_tokens(self) -> Sequence[NewToken]:
        """What `train(..., extend=...)` added: each token's `id`, its `data` and its `old_ids`."""
        return model.new_tokens if (model := extension_of(self.tokenizer)) else ()

    @property
    def gain(self) -> Gain | None:
        """For an extension, the tokens that held-out text needed `before` and `after`, if there was any."""
        return model.gain if (model := extension_of(self.tokenizer)) else None

    def __repr__(self) -> str:
        merges = f", {count:,} merges" if (count := self.tokenizer.merge_count) else ""
        return (
            f"<tokenizer {self.name!r}: {self.tokenizer.algorithm.name}, {self.vocab_size:,} tokens{merges}>"
        )


def load(
    name: str | os.PathLike[str], *, offline: bool | None = None, pattern: str | None = None
) -> NamedTokenizer:
    """A built-in model, a published vocabulary, or the tokenizer in a file.

    A published vocabulary is downloaded once, unless `offline` or `MERGELAB_OFFLINE` forbids it.
    `pattern` says how text is split, for a file that does not.
    """
    settings = LibrarySettings() if offline is None else LibrarySettings(offline=offline)
    published = PublishedSource(settings)
    models = ModelRegistry([NovelSource(), published])
    if isinstance(name, str) and name in PUBLISHED and not models.entry(name).available:
        downloads.fetch(published.folder, PUBLISHED[name])
    return NamedTokenizer(os.fspath(name), find_tokenizer(name, models, pattern), source_files(name, models))


def _log_notes(notes: Notes) -> None:
    for name, note in notes:
        logging.getLogger("mergelab").warning("%s", f"{name}: {note}" if name else note)


def train(
    corpus: CorpusPart | Iterable[CorpusPart],
    *,
    extend: NamedTokenizer | str | os.PathLike[str] | None = None,
    algorithm: AlgorithmName = "bpe",
    merges: int | None = None,
    vocab_size: int | None = None,
    base: Base | None = None,
    split: RecipeSplit | None = None,
    ties: Ties = "lowest",
    special: str | Iterable[str] = (),
    end_of_word: bool = False,
    metaspace: bool | None = None,
    coverage: float = 1.0,
    byte_fallback: bool = False,
    split_digits: bool = False,
    raw: bool = False,
    encoding: str | None = None,
    field: str | None = None,
    weight: Sequence[int] | None = None,
    jobs: int | None = None,
    on_notes: Callable[[Notes], object] = _log_notes,
    progress: Callable[[str], AbstractContextManager[training.Progress]] | None = None,
) -> NamedTokenizer:
    """A tokenizer learned from a text, a `pathlib.Path`, or several. The keywords are the command's options.

    `extend` is the command's `--from`: a BPE tokenizer, or its name or file, to learn more merges on top of.
    `on_notes` is told how files were read and why training stopped early. `progress` opens a progress bar.
    """
    options: dict[str, Any] = {
        "algorithm": algorithm,
        "merges": merges,
        "vocab_size": vocab_size,
        "base": base,
        "split": split,
        "ties": ties,
        "byte_fallback": byte_fallback,
        "metaspace": metaspace,
        "coverage": coverage,
        "split_digits": split_digits,
        "end_of_word": end_of_word,
    }
    start = None
    if extend is None:
        recipe = Recipe(**options)
    else:
        recipe = extension.extension_recipe(**options, specials=tuple(special))
        start = (extend if isinstance(extend, NamedTokenizer) else load(extend)).tokenizer
    specials, unknown = [special] if isinstance(special, str) else list(special), recipe.unknown_text
    recipe = replace(recipe, specials=tuple(token for token in specials if token != unknown))
    given = [corpus] if isinstance(corpus, str | bytes | os.PathLike | WeightedSource) else list(corpus)
    if not given:
        raise Problem("There is no word to learn from. Give some text.")
    if weight is not None and len(weight) != len(given):
        raise Problem("Give one weight for each text or path: {count} in all.", count=len(given))
    parts: list[WeightedSource] = []
    for part, times in zip(given, weight or [1] * len(given), strict=True):
        if isinstance(part, WeightedSource):
            parts.append(part)
        elif isinstance(part, str):
            parts.append(WeightedSource(Text(part), times))
        elif isinstance(part, os.PathLike):
            parts += (WeightedSource(file, times) for file in find_files(Path(part), encoding, raw, field))
        else:
            raise TypeError(f"Train on a str or a pathlib.Path, not {type(part).__name__}.")
    if isinstance(corpus, str) and os.path.isfile(corpus):  # noqa: PTH113 (`Path` raises on a long text)
        on_notes([(corpus, Note("This was taken as the text itself. For the file, give a pathlib.Path."))])

    bar = progress or (lambda title: nullcontext(lambda done, total: None))
    try:
        with bar("Reading") as on_progress:
            # Past eight, the one process that reads and adds up cannot keep the others busy.
            workers = jobs or min(cores(), 8)
            if start:
                mix = extension.read_corpus(start, parts, on_progress, workers)
            else:
                mix = count_mix(parts, recipe, on_progress, workers)
        on_notes(mix.notes)
        with collection_paused(), bar("Learning") as on_progress:
            model = (
                extension.extend(start, mix, recipe, on_progress)
                if start
                else training.train(mix.counts, recipe, on_progress)
            )
    except MemoryError:
        raise TooMuch(
            "There is not enough memory for this training. Use less text or a finer split."
        ) from None
    if unknown and unknown in specials:
        message = "{token} is the unknown token, which this model has without --special."
        on_notes([("", Note(message, {"token": unknown}))])
    if model.stopped:
        on_notes([("", Note("{reason}", {"reason": str(model.stopped)}))])
    return NamedTokenizer("trained", model.tokenizer)


def _check(text: str, merges: int | None) -> None:
    if not isinstance(text, str):
        raise TypeError(f"Give one text as a str, not {type(text).__name__}.")
    if merges is not None and merges < 0:
        raise Problem("A number of merges or a vocabulary size cannot be negative.")
