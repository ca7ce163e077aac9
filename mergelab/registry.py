"""Every model that can be chosen by name, wherever it comes from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from mergelab.errors import NotFound
from mergelab.tokenizer import Tokenizer

Group = Literal["novel", "teacher", "published", "trained"]


@dataclass(frozen=True)
class ModelInfo:
    """What can be said of a model without loading it."""

    name: str
    title: str
    """A name for people; one marked with `N_` is translated where it is shown."""
    group: Group
    algorithm: str
    vocab_size: int
    merges: int
    available: bool = True


class ModelSource(Protocol):
    """A place that models come from. It loads each on first use, and is safe to call from any thread."""

    def entries(self) -> Sequence[ModelInfo]:
        """The models that anyone may see listed."""

    def entry(self, name: str) -> ModelInfo | None:
        """The model of this name, listed or not. A name that cannot be this source's costs no I/O."""

    def load(self, name: str) -> Tokenizer:
        """The model of a name that `entry` knows. It may be slow, and may raise a `Problem`."""

    def loaded(self, name: str) -> Tokenizer | None:
        """The model, if it can be had at once."""


class ModelRegistry:
    __hash__ = None  # type: ignore[assignment]
    """A view gets a new registry with each request, so a cache that took one as its key would never hit."""

    def __init__(self, sources: Iterable[ModelSource]) -> None:
        self.sources = tuple(sources)
        self.excerpt_files: tuple[Path, ...] = ()
        """Recorded results of published vocabularies, for widgets to show until these are downloaded."""

    def __getitem__(self, name: str) -> Tokenizer:
        return self.loaded(name) or self._find(name)[0].load(name)

    def loaded(self, name: str) -> Tokenizer | None:
        """The model, if it can be had without reading a file or the database."""
        for source in self.sources:
            if tokenizer := source.loaded(name):
                return tokenizer
        return None

    def entry(self, name: str) -> ModelInfo:
        return self._find(name)[1]

    def entries(self) -> list[ModelInfo]:
        return [entry for source in self.sources for entry in source.entries()]

    def _find(self, name: str) -> tuple[ModelSource, ModelInfo]:
        for source in self.sources:
            if entry := source.entry(name):
                return source, entry
        names = ", ".join(entry.name for entry in self.entries())
        raise NotFound(
            "There is no model named “{name}”. Choose one of: {names}.", name=name[:80], names=names
        )
