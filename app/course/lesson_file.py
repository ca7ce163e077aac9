"""A lesson's `lesson.yaml`: everything but its words, shared by its translations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from app.course.errors import LessonFileError, Location, errors_at, read_text
from app.course.progress import HIGHEST_NUMBER
from app.language import LANGUAGES, Language
from app.paths import LESSONS
from app.prepared import prepared
from mergelab.tokenizer import check_text

FORMAT = 1
MAX_VALUES = 20_000
DEEPEST = 20

_ADVICE = {
    r"'\t'": "indent with spaces, not tabs",
    "but got '?'": "within braces, put quotes around a text that holds “?”",
    "mapping values are not allowed": "check the indentation, and put quotes around a text that holds “: ”",
}

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Options = dict[str, Any]
Value = TypeVar("Value")


class Entries(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: int = FORMAT
    number: int = Field(ge=1, le=HIGHEST_NUMBER)
    """Permanent: progress codes hold it."""
    position: float | None = None
    """Where the lesson stands in the course, if not at its number."""
    part: Name | None = None
    """One of the `parts` in course.yaml."""
    builds_on: str | None = None
    """The folder of the lesson that leads to this one, if not the one before it."""
    minutes: int = Field(12, ge=1, le=600)
    lab: Options = {}
    models: dict[Name, Options] = {}
    figures: dict[Name, Any] = {}
    claims: list[Any] = []
    tries: dict[Name, Options] = {}
    widgets: dict[Name, Options] = {}
    questions: dict[Name, Options] = {}


@dataclass(frozen=True)
class LessonFile:
    path: Path
    entries: Entries
    lines: Mapping[tuple[str, ...], int]

    def place(self, *keys: object) -> Location:
        """The line of the entry that these keys lead to, or of the nearest one that exists."""
        return place_in(self.path, self.lines, keys)


def read_lesson_file(path: Path) -> LessonFile:
    data, lines = read_yaml(path)
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise LessonFileError(place_in(path, lines, ("format",)), "This lesson needs a newer MergeLab.")
    try:
        for language in LANGUAGES:
            Entries.model_validate(in_language(data or {}, language))
        return LessonFile(path, Entries.model_validate(data or {}), lines)
    except ValidationError as error:
        raise misread(path, lines, error, _PLAIN_ERRORS) from None


_PLAIN_ERRORS = {
    "extra_forbidden": f"No entry is named “{{name}}”. The entries: {', '.join(Entries.model_fields)}.",
    "missing": "Give the lesson a number, as in “number: 1”.",
    "model_type": "Write each entry with a space after its colon, as in “number: 1”.",
}


def misread(
    path: Path, lines: Mapping[tuple[str, ...], int], error: ValidationError, plain: Mapping[str, str] = {}
) -> LessonFileError:
    """A YAML file's first error, at its line. `plain` has sentences for some of pydantic's kinds."""
    # A misspelt entry also makes the right one missing, and says more.
    first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    name = ".".join(map(str, first["loc"])) or path.name
    cause = plain.get(first["type"], "{name}: {reason}.").format(name=name, reason=first["msg"])
    return LessonFileError(place_in(path, lines, first["loc"]), cause)


@prepared(key=read_text)
def read_yaml(path: Path) -> tuple[Any, dict[tuple[str, ...], int]]:
    """A YAML file's data, and the line of each entry."""
    try:
        # The quick loader is written in C, and deep nesting can crash it: it reads only our own files.
        quick = yaml.__with_libyaml__ and path.is_relative_to(LESSONS)
        loader = (yaml.CSafeLoader if quick else yaml.SafeLoader)(read_text(path))
        root = loader.get_single_node()
        if root is None:
            return None, {}
        lines = dict(islice(_lines(root, (), path), MAX_VALUES + 1))
        if len(lines) > MAX_VALUES:
            raise LessonFileError(Location(path), f"This file holds more than {MAX_VALUES:,} values.")
        return loader.construct_document(root), lines
    except LessonFileError:
        raise
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        cause = next((advice for sign, advice in _ADVICE.items() if sign in cause), cause)
        raise LessonFileError(
            Location(path, mark.line + 1 if mark else 1), f"This is not valid YAML: {cause}."
        ) from None


def in_language(data: Any, language: Language) -> Any:
    """The data with each `{en: …, fr: …}` replaced by this language's value, or else by the first."""
    if isinstance(data, dict):
        if data and set(data) <= set(LANGUAGES):
            return in_language(translation_for(data, language), language)
        return {key: in_language(value, language) for key, value in data.items()}
    return [in_language(item, language) for item in data] if isinstance(data, list) else data


def translation_for(translations: Mapping[str, Value], language: Language) -> Value:
    """The language's own, or that of the language that it is written from, or else the first."""
    tags = (language, LANGUAGES[language].written_from or language, *translations)
    return next(translations[tag] for tag in tags if tag in translations)


def _lines(node: yaml.Node, keys: tuple[str, ...], path: Path) -> Iterator[tuple[tuple[str, ...], int]]:
    if len(keys) > DEEPEST:
        raise LessonFileError(Location(path, node.start_mark.line + 1), "This is nested too deeply.")
    if isinstance(node, yaml.ScalarNode):
        with errors_at(Location(path, node.start_mark.line + 1)):
            check_text(node.value)
    children = []
    if isinstance(node, yaml.MappingNode):
        children = [(str(key.value), key, value) for key, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(str(index), item, item) for index, item in enumerate(node.value)]
    seen = set()
    for name, key, value in children:
        if name in seen:
            raise LessonFileError(Location(path, key.start_mark.line + 1), f"“{name}” is given twice.")
        seen.add(name)
        yield (*keys, name), key.start_mark.line + 1
        yield from _lines(value, (*keys, name), path)


def place_in(path: Path, lines: Mapping[tuple[str, ...], int], keys: tuple[object, ...]) -> Location:
    names = tuple(map(str, keys))
    return Location(path, next((lines[names[:n]] for n in range(len(names), 0, -1) if names[:n] in lines), 1))
