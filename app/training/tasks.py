"""What a worker can be asked to do. A job checks its limits when it is made, and reads nothing then."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from app.models.imported import ImportedFile
from app.models.stored_model import StoredModel, TrainingDetails
from app.training.journal import record
from mergelab.corpus.documents import unpacked_size
from mergelab.corpus.encodings import named
from mergelab.corpus.mix import File, Mix, Novel, WeightedSource, count_mix
from mergelab.errors import Problem, TooMuch
from mergelab.extension.model import Extension
from mergelab.formats.model_file import parse_model
from mergelab.formats.reading import is_tokenizer_json
from mergelab.recipe import Recipe
from mergelab.training_input import TrainingInput
from mergelab.unigram.seeds import stretches

MAX_UPLOAD_BYTES = 20 * 1024 * 1024
MAX_MERGES = 50_000
MAX_PARTS = 50
MAX_VOCAB_SIZE = 65_536
MAX_UPLOADED_TOKENS = 2 * MAX_VOCAB_SIZE
"""Training adds an alphabet to the merges, and what was trained here must be able to come back."""
MAX_UNIGRAM_CHARACTERS = 7_000_000
"""More could not end within the time limit. The largest upload in Chinese has just fewer."""

Report = Callable[[str, int, int], object]
"""Told the stage, how much of it is done, and out of how much."""


@dataclass(frozen=True)
class Training:
    title: str
    parts: tuple[WeightedSource, ...]
    recipe: Recipe
    hold_out: bool = False
    """Whether to keep the end of each running text aside. The model then differs from the whole text's."""

    def __post_init__(self) -> None:
        if not self.parts:
            raise Problem("Choose a text to learn from.")
        if len(self.parts) > MAX_PARTS:
            raise TooMuch("Mix at most {limit} texts.", limit=MAX_PARTS)
        _check_upload(sum(part.size for part in self.parts if not isinstance(part.source, Novel)))
        _check_size(self.recipe.merges or 0, self.recipe.vocab_size or 0)
        for part in self.parts:
            if isinstance(part.source, File) and part.source.encoding:
                named(part.source.encoding)

    def run(self, report: Report) -> StoredModel:
        mix, start = self.read(report)
        model, journal = record(start, partial(report, "learning"))
        background = TrainingDetails.of(mix).model_copy(update={"journal": journal.model_dump_json()})
        return StoredModel.of(model, self.title, background)

    def read(self, report: Report) -> tuple[Mix, TrainingInput]:
        self.check_unpacked_size()
        mix = count_mix(self.parts, self.recipe, partial(report, "reading"), hold_out=self.hold_out)
        report("learning", 0, 0)
        start = TrainingInput.of(mix.counts, self.recipe)
        if self.recipe.algorithm == "unigram":
            _check_unigram(sum(map(len, stretches(start.covered))))
        return mix, start

    def check_unpacked_size(self) -> None:
        size = 0
        for part in self.parts:
            if isinstance(part.source, File):
                _check_upload(size := size + unpacked_size(part.source, MAX_UPLOAD_BYTES - size))


@dataclass(frozen=True)
class Upload:
    """One of our model files, or an exported tokenizer.json, to be checked and kept."""

    title: str
    data: bytes

    def __post_init__(self) -> None:
        _check_upload(len(self.data))

    def run(self, report: Report) -> StoredModel:
        if is_tokenizer_json(self.data):
            return StoredModel.of_file(ImportedFile(self.data), self.title)
        model = parse_model(self.data)
        size = len(model.merges) if isinstance(model, Extension) else model.tokenizer.vocab_size()
        if size > MAX_UPLOADED_TOKENS:
            raise TooMuch(
                "This model has more than {limit} tokens. Serve it with “mergelab serve --model FILE”.",
                limit=MAX_UPLOADED_TOKENS,
            )
        return StoredModel.of(model, self.title, TrainingDetails())


class JobSpec(Protocol):
    @property
    def title(self) -> str: ...

    def run(self, report: Report) -> StoredModel | bytes:
        """A tokenizer, or else a result that is stored with its job."""


def _check_upload(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise TooMuch(
            "The browser takes at most {limit} MB at once. For more, use the command “mergelab train”.",
            limit=MAX_UPLOAD_BYTES >> 20,
        )


def _check_unigram(characters: int) -> None:
    if characters > MAX_UNIGRAM_CHARACTERS:
        raise TooMuch(
            "This corpus’s different words add up to {size} characters, and in the browser Unigram takes "
            "{limit}. Choose a finer split or less text, or use the command “mergelab train”.",
            size=characters,
            limit=MAX_UNIGRAM_CHARACTERS,
        )


def _check_size(merges: int, vocab_size: int) -> None:
    if merges > MAX_MERGES or vocab_size > MAX_VOCAB_SIZE:
        raise TooMuch(
            "The browser trains at most {merges} merges or {tokens} tokens. "
            "For more, use the command “mergelab train”.",
            merges=MAX_MERGES,
            tokens=MAX_VOCAB_SIZE,
        )
