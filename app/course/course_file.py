"""A course's `course.yaml`: its name, and the parts that group its lessons."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.course.errors import LessonFileError, Location
from app.course.lesson_file import Name, misread, read_yaml, translation_for
from app.language import current

FILE = "course.yaml"


class CoursePart(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str | dict[str, str] = Field(min_length=1)
    side: bool = False
    """Whether the course can be finished without its lessons."""

    @property
    def heading(self) -> str:
        if isinstance(self.title, str):
            return self.title
        return translation_for(self.title, current.get())


class CourseFile(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str | None = None
    parts: dict[Name, CoursePart] = {}
    also_finished_by: list[frozenset[int]] = []
    """The lesson numbers of earlier editions: whoever has passed one whole has finished."""


def read_course_file(folder: Path) -> CourseFile:
    if not (path := folder / FILE).exists():
        return CourseFile()
    data, lines = read_yaml(path)
    if not isinstance(data, dict) or not (data.get("name") or data.get("parts")):
        raise LessonFileError(Location(path), "Name the course, as in “name: Year 9 computing”.")
    try:
        return CourseFile.model_validate({**data, "name": str(data.get("name") or "") or None})
    except ValidationError as error:
        raise misread(path, lines, error) from None
