"""From the form's fields to a corpus and a recipe, leaving out whatever cannot work together."""

from collections.abc import Sequence
from itertools import accumulate
from unicodedata import east_asian_width

from app import language
from app.language import _, ngettext, translate
from app.training.word_counts import marks_word_ends, typed_words
from app.views.tools.language_names import translation_names
from app.views.training.query import TrainingQuery
from mergelab.corpus.books import NOVELS
from mergelab.corpus.declaration import declaration_text, translation
from mergelab.corpus.mix import SHORTEST_TO_HOLD_OUT, Counts, File, Novel, Source, Text, WeightedSource
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.messages import N_
from mergelab.recipe import MERGING, Recipe

ALGORITHM_TITLES = {
    "bpe": "BPE",
    "wordpiece": "WordPiece",
    "unigram": "Unigram",
    "characters": N_("Characters only"),
    "words": N_("Whole words only"),
}
CORPUS_TITLES = {
    "words": N_("A few words, with counts"),
    "text": N_("A text that I paste"),
    "files": N_("My own files"),
    "verne-fr": N_("The novel in French"),
    "verne-en": N_("The novel in English"),
    "udhr": N_("The Declaration of Human Rights"),
    "sample": N_("A sample: code, numbers, chat…"),
    "mix": N_("A mix, with weights"),
}
_KINDS = ("words", "text", "files", *NOVELS, "udhr", "udhr2", "sample")
_FEW_WORDS = 30
_TITLE_CORPUS = 40


def weights(query: TrainingQuery) -> dict[str, int]:
    """Each kind of text in the corpus, with how many times it counts."""
    if query.corpus != "mix":
        return {query.corpus.removeprefix("verne-"): 1}
    return {kind: weight for kind in _KINDS if (weight := getattr(query, f"weight_{kind}"))}


def parts(query: TrainingQuery, files: Sequence[File] = ()) -> tuple[WeightedSource, ...]:
    """The texts to count. Those of a mix have titles, so that the result can name them."""
    mixed, kinds = query.corpus == "mix", weights(query)
    if mixed and files and "files" not in kinds:  # Choosing a file is asking for it.
        kinds = weights(query.model_copy(update={"weight_files": 1}))
    found: list[WeightedSource] = []
    for kind, weight in kinds.items():
        if kind == "files":
            found += (WeightedSource(file, weight, file.name if mixed else "") for file in files)
        elif (source := _source(query, kind)) not in (Text(""), Counts({})) or not mixed:
            found.append(WeightedSource(source, weight, _source_title(query, kind) if mixed else ""))
    return tuple(found)


def _source_title(query: TrainingQuery, kind: str) -> str:
    if kind in ("udhr", "udhr2"):
        code = translation(query.translation if kind == "udhr" else query.translation2).code
        return _("The Declaration ({language})", language=translation_names(language.current.get())[code])
    if kind == "sample" and query.sample in SAMPLES:
        return translate(SAMPLES[query.sample])
    return translate(CORPUS_TITLES[NOVELS.get(kind, kind)])


def _source(query: TrainingQuery, kind: str) -> Source:
    match kind:
        case "words":
            return Counts(typed_words(query.words))
        case _ if kind in NOVELS:
            return Novel(kind)
        case "udhr" | "udhr2":
            return Text(declaration_text(query.translation if kind == "udhr" else query.translation2))
        case "sample":
            return Text(sample_text(query.sample))
    return Text(query.text)


def withheld(query: TrainingQuery) -> frozenset[str]:
    """The fields, and the `field:value` options, that cannot work with this corpus and algorithm."""
    kinds, short = weights(query).keys(), len(query.text) < SHORTEST_TO_HOLD_OUT
    rules = {
        "base:bytes": query.algorithm != "bpe",
        "split:none": bool(kinds & NOVELS.keys()),
        "ties unit": query.algorithm not in MERGING,
        "size": query.algorithm == "characters",
        "coverage": _base(query) == "bytes",
        "metaspace byte_fallback": _base(query) == "bytes" or query.algorithm in ("wordpiece", "words"),
        "metaspace": query.split == "jieba",
        "hold_out": query.corpus not in ("files", "udhr", "mix") and ("text" not in kinds or short),
        "in_tokens": query.algorithm in (*MERGING, "characters"),
    }
    return frozenset(name for names, applies in rules.items() if applies for name in names.split())


def _base(query: TrainingQuery) -> str:
    usual = "chars" if query.corpus == "words" else "bytes"
    return (query.base or usual) if query.algorithm == "bpe" else "chars"


def _unknown_text(query: TrainingQuery) -> str | None:
    """The unknown token is there without being asked for, so naming it as a special one adds nothing."""
    return Recipe(query.algorithm, base="bytes" if _base(query) == "bytes" else "chars").unknown_text


def recipe(query: TrainingQuery) -> Recipe:
    out, textbook = withheld(query), query.corpus == "words"
    split = None if f"split:{query.split}" in out else query.split
    size = None if "size" in out else query.size
    by_merges = "unit" not in out and query.unit == "merges"
    specials = tuple(token for token in query.specials.split() if token != _unknown_text(query))
    fallback = query.byte_fallback and "byte_fallback" not in out
    if size is None and query.algorithm == "unigram":
        size = _small_size(query, len(specials) + 256 * fallback + bool(query.metaspace))
    return Recipe(
        query.algorithm,
        merges=size if by_merges else None,
        vocab_size=None if by_merges else size,
        base="bytes" if _base(query) == "bytes" else "chars",
        split=split or ("whitespace" if textbook and query.algorithm != "wordpiece" else None),
        ties=query.ties,
        specials=specials,
        byte_fallback=fallback,
        metaspace=None if "metaspace" in out else query.metaspace,
        coverage=1 if "coverage" in out else round(query.coverage / 100, 12),
        split_digits=query.split_digits,
        end_of_word="words" in weights(query) and query.algorithm == "bpe" and marks_word_ends(query.words),
    )


def _small_size(query: TrainingQuery, reserved: int) -> int | None:
    """A size that leaves Unigram something to prune; the usual one would hold all of a short text."""
    if query.corpus not in ("words", "text") or len(query.text) > 5_000:
        return None
    words = set(typed_words(query.words)) if query.corpus == "words" else {" ", *query.text.split()}
    letters = set("".join(words)) | set(query.text if query.corpus == "text" else "")
    return len(letters) + 1 + reserved + max(3, min(len(words) // 2, _FEW_WORDS))


def _shortened(corpus: str) -> str:
    """A Chinese character takes the room of two letters."""
    widths = accumulate(1 + (east_asian_width(character) in "WF") for character in corpus)
    kept = sum(width <= _TITLE_CORPUS for width in widths)
    return corpus[:kept] + "…" * (kept < len(corpus))


def title(query: TrainingQuery, files: Sequence[File] = ()) -> str:
    """A name for the tokenizer, from its algorithm, its corpus and the size that was asked for."""
    if query.corpus in ("words", "text"):
        words = list(typed_words(query.words)) if query.corpus == "words" else query.text[:60].split()
        corpus = " ".join(words[:5]) + "…" * (len(words) > 5) or translate(CORPUS_TITLES[query.corpus])
    elif query.corpus == "mix":
        corpus = " + ".join(part.title for part in parts(query, files))
    elif query.corpus == "files":
        corpus = language.listed(file.name for file in files)
    else:
        corpus = _source_title(query, query.corpus.removeprefix("verne-"))
    said, asked = [translate(ALGORITHM_TITLES[query.algorithm]), _shortened(corpus)], recipe(query)
    if query.size is not None and asked.merges is not None:
        said.append(ngettext("up to {n} merge", "up to {n} merges", asked.merges))
    elif query.size is not None and asked.vocab_size is not None:
        said.append(ngettext("up to {n} token", "up to {n} tokens", asked.vocab_size))
    return " · ".join(said)
