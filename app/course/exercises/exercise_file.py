"""A lesson's `exercises.yaml`: the code of its exercises, shared by its translations."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from app.course.errors import LessonFileError, Location
from app.course.exercises.checker.program import LOOPS
from app.course.lesson_file import Name, in_language, misread, place_in, read_yaml
from app.course.progress import HIGHEST_NUMBER
from app.language import LANGUAGES, Language

FILE = "exercises.yaml"
FORMAT = 1

OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class ExerciseEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    number: int = Field(ge=1, le=HIGHEST_NUMBER)
    """Permanent, and used by no lesson or other exercise: progress codes hold it."""
    functions: Annotated[list[Name], OneOrMore] = Field(min_length=1)
    starter: str
    solution: str
    examples: list[str] = Field(min_length=1)
    checks: str = ""
    wrong: dict[Name, Annotated[list[str], OneOrMore]] = {}
    shows: Annotated[list[Literal["tokens", "counts", "merges"]], OneOrMore] = []
    needs: Annotated[list[Literal["gpt2"]], OneOrMore] = []
    optional: bool = False
    loops: int = Field(LOOPS, ge=1, le=100_000_000)
    seconds: int = Field(15, ge=1, le=600)
    speedup: int | None = Field(None, ge=2)


class RewardEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    train: Name
    encode: Name


class TrackEntries(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: int = FORMAT
    given: str = ""
    checks: str = ""
    main: str = ""
    reward: RewardEntry | None = None
    exercises: dict[Name, ExerciseEntry] = Field(min_length=1)


@dataclass(frozen=True)
class ExerciseFile:
    path: Path
    entries: Mapping[Language, TrackEntries]
    lines: Mapping[tuple[str, ...], int]

    @property
    def exercises(self) -> Mapping[str, ExerciseEntry]:
        """For what is the same in every language."""
        return next(iter(self.entries.values())).exercises

    def place(self, *keys: object) -> Location:
        return place_in(self.path, self.lines, keys)


def read_exercise_file(folder: Path) -> ExerciseFile | None:
    if not (path := folder / FILE).exists():
        return None
    data, lines = read_yaml(path)
    entries: dict[Language, Any] = {}
    file = ExerciseFile(path, entries, lines)
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise LessonFileError(file.place("format"), "These exercises need a newer MergeLab.")
    try:
        entries.update({tag: TrackEntries.model_validate(in_language(data or {}, tag)) for tag in LANGUAGES})
    except ValidationError as error:
        raise misread(path, lines, error) from None
    return file
