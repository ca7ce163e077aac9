"""Bytes per token across kinds of text, for several tokenizers."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from app.language import translate
from app.models.excerpts.tokenizer import recordable
from app.views.tools.model_set import Member
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.loaded import cache_by_tokenizer
from mergelab.tokenizer import Tokenizer

USUAL_SAMPLES = ("english", "french", "chinese", "python", "numbers", "json", "yaml")
_EXCERPT = 120


@dataclass(frozen=True)
class Measure:
    tokens: int
    unknown: int
    bytes_per_token: float
    percent: float
    best: bool


@dataclass(frozen=True)
class Kind:
    title: str
    size: int
    link: str
    """Where to see its first lines cut."""
    measures: tuple[Measure, ...]


@dataclass(frozen=True)
class Densities:
    members: tuple[Member, ...]
    kinds: tuple[Kind, ...]
    yaml_against_json: tuple[int, ...]
    """For each tokenizer, YAML's tokens as a percentage of JSON's; empty unless both are shown."""
    any_unknown: bool


def densities(members: tuple[Member, ...], samples: Iterable[str] = USUAL_SAMPLES) -> Densities:
    counts = {name: [_count(member.tokenizer, name) for member in members] for name in samples}
    sizes = {name: len(sample_text(name).encode()) for name in counts}
    most = max(
        (sizes[name] / tokens for name in counts for tokens, lost in counts[name] if not lost), default=1
    )
    kinds = tuple(
        Kind(translate(SAMPLES[name]), sizes[name], _link(name, members), _measures(sizes[name], row, most))
        for name, row in counts.items()
    )
    formats = zip(counts.get("yaml", ()), counts.get("json", ()), strict=False)
    return Densities(
        members,
        kinds,
        tuple(round(100 * yaml / json) for (yaml, _), (json, _) in formats),
        any(unknown for row in counts.values() for _, unknown in row),
    )


def _link(sample: str, members: tuple[Member, ...]) -> str:
    names = ",".join(member.name for member in members)
    return "/compare?" + urlencode({"text": sample_text(sample)[:_EXCERPT], "models": names})


def _measures(size: int, counts: list[tuple[int, int]], most: float) -> tuple[Measure, ...]:
    """A tokenizer that loses part of the text cannot be the best at it."""
    fewest = min((tokens for tokens, unknown in counts if not unknown), default=0)
    return tuple(
        Measure(
            tokens,
            unknown,
            size / tokens,
            min(round(100 * size / tokens / most, 1), 100),
            best=len(counts) > 1 and tokens == fewest and not unknown,
        )
        for tokens, unknown in counts
    )


@cache_by_tokenizer(maxsize=512)
def _count(tokenizer: Tokenizer, sample: str) -> tuple[int, int]:
    """A sample's tokens, and how many of them are unknown."""
    text = sample_text(sample)
    tokens, unknown = recordable(tokenizer, "counts", text, lambda full: _count_text(full, text))
    return tokens, unknown


def _count_text(tokenizer: Tokenizer, text: str) -> tuple[int, int]:
    ids = tokenizer.ids(text)
    return max(len(ids), 1), sum(id == tokenizer.algorithm.unknown for id in ids)
