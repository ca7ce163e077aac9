"""Models in our own format: those trained on the novels, and those that a teacher serves from files."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from threading import Lock

from mergelab.corpus.books import ALL_NOVELS, novel_manifest
from mergelab.errors import Problem
from mergelab.formats.model_file import read_model
from mergelab.formats.reading import read_path
from mergelab.messages import N_
from mergelab.model import Model
from mergelab.paths import CORPORA
from mergelab.registry import Group, ModelInfo
from mergelab.tokenizer import Tokenizer

TITLES = {
    "verne-fr-bytes": N_("Verne in French, bytes"),
    "verne-fr-chars": N_("Verne in French, characters"),
    "verne-en-bytes": N_("Verne in English, bytes"),
    "verne-en-chars": N_("Verne in English, characters"),
    "xiyouji-hans-bytes": N_("Journey to the West, Simplified, bytes"),
    "xiyouji-hant-bytes": N_("Journey to the West, Traditional, bytes"),
}


@cache
def built_in_model(name: str) -> Model:
    return read_model(CORPORA / name.rpartition("-")[0] / f"{name}.json")


class _Listed:
    """A source whose few models are all listed, and stay in memory once loaded."""

    def __init__(self) -> None:
        self._entries: dict[str, ModelInfo] = {}
        self._loaded: dict[str, Tokenizer] = {}

    def entries(self) -> Sequence[ModelInfo]:
        return list(self._entries.values())

    def entry(self, name: str) -> ModelInfo | None:
        return self._entries.get(name)

    def load(self, name: str) -> Tokenizer:
        return self._loaded[name]

    def loaded(self, name: str) -> Tokenizer | None:
        return self._loaded.get(name)


class NovelSource(_Listed):
    def __init__(self) -> None:
        super().__init__()
        self._loading = Lock()
        for language in ALL_NOVELS:
            for name, size in novel_manifest(language).models.items():
                self._entries[name] = ModelInfo(
                    name, TITLES[name], "novel", "bpe", size.vocab_size, size.merges
                )

    def load(self, name: str) -> Tokenizer:
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = built_in_model(name).tokenizer
            return self._loaded[name]


class FileSource(_Listed):
    """Model files, each named by its stem and checked at once. `taken` holds other sources' names."""

    def __init__(self, paths: Iterable[Path], taken: Collection[str] = ()) -> None:
        super().__init__()
        for path in dict.fromkeys(paths):
            name = path.stem
            if name in TITLES or name in taken or name in self._entries:
                raise Problem(
                    "There is already a model named “{name}”. Rename {path}.", name=name, path=str(path)
                )
            self._loaded[name] = read_path(path)
            self._entries[name] = entry_of(self._loaded[name], name, name, "teacher")


def entry_of(tokenizer: Tokenizer, name: str, title: str, group: Group) -> ModelInfo:
    return ModelInfo(
        name, title, group, tokenizer.algorithm.name, tokenizer.vocab_size(), tokenizer.merge_count
    )
