"""Finding the tokenizer that a person names: a model of a registry, or a file."""

import os
from pathlib import Path

from mergelab.errors import NotFound
from mergelab.formats.reading import paths_at, read_path
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer


def find_tokenizer(
    name: str | os.PathLike[str], models: ModelRegistry, pattern: str | None = None
) -> Tokenizer:
    """A model by its name, or else from a file."""
    path = _path_of(name, models)
    return read_path(path, pattern) if path else models[str(name)]


def source_files(name: str | os.PathLike[str], models: ModelRegistry) -> list[Path]:
    """The user's files that `find_tokenizer` has read for this name."""
    path = _path_of(name, models)
    return [file.absolute() for file in paths_at(path)] if path else []


def _path_of(name: str | os.PathLike[str], models: ModelRegistry) -> Path | None:
    """A path object is always a file, and a model's name never is."""
    path = Path(name)
    if not isinstance(name, str):
        return path
    try:
        models.entry(name)
    except NotFound:
        if path.exists() or path.suffix in (".json", ".model", ".tiktoken") or path.name != name:
            return path
        raise
    return None
