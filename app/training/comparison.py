"""The job that compares tokenizers on uploaded files, and its result as it is stored."""

import zlib
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, Field, ValidationError

from app.models.sources import open_models
from app.settings import Settings
from app.training.tasks import MAX_UPLOAD_BYTES, Report
from mergelab.comparison.results import ModelCounts
from mergelab.corpus.documents import File, unpacked_size
from mergelab.corpus.encodings import named
from mergelab.errors import Problem, TooMuch, Unavailable

VERSION = 1


class StoredNote(BaseModel, frozen=True):
    file: str
    message: str
    values: dict[str, int | str]


class StoredComparison(BaseModel, frozen=True):
    version: int = Field(VERSION, le=VERSION)
    models: list[ModelCounts]
    notes: list[StoredNote]

    def pack(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode())

    @classmethod
    def unpack(cls, data: bytes) -> "StoredComparison":
        try:
            return cls.model_validate_json(zlib.decompress(data))
        except (ValidationError, zlib.error):
            raise Unavailable(
                "This comparison is damaged, or was saved by a newer MergeLab. Start it again."
            ) from None


@dataclass(frozen=True)
class ComparisonJob:
    files: tuple[File, ...]
    models: tuple[str, ...]
    settings: Settings
    title: str = ""

    def __post_init__(self) -> None:
        if not self.files:
            raise Problem("Choose a file to compare the tokenizers on.")
        if not self.models:
            raise Problem("Tick at least one tokenizer.")
        _check_size(sum(file.size for file in self.files))
        for file in self.files:
            if file.encoding:
                named(file.encoding)

    def run(self, report: Report) -> bytes:
        from mergelab.comparison.run import compare  # NumPy would delay the server's start.

        size = 0
        for file in self.files:
            _check_size(size := size + unpacked_size(file, MAX_UPLOAD_BYTES - size))
        # A registry for each, so that one vocabulary at a time is in memory.
        models, notes = compare(
            self.files,
            self.models,
            lambda name: open_models(self.settings)[name],
            on_progress=partial(report, "reading"),
        )
        stored = [
            StoredNote(
                file=name,
                message=note.message,
                values={key: v if isinstance(v, int) else str(v) for key, v in note.values.items()},
            )
            for name, note in notes
        ]
        return StoredComparison(models=models, notes=stored).pack()


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise TooMuch(
            "The browser takes at most {limit} MB at once. For more, use the command “mergelab compare”.",
            limit=MAX_UPLOAD_BYTES >> 20,
        )
