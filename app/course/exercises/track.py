"""A lesson's exercises in one language: their words joined to their code."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.course.errors import LessonFileError
from app.course.exercises.exercise_file import FILE, ExerciseEntry, ExerciseFile, TrackEntries
from app.course.exercises.messages import DIAGNOSES, MESSAGES
from app.course.prose import Context, Prose, render
from app.course.script import Block
from app.language import _, current, current_info, translate
from mergelab.errors import NotFound


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    position: int
    title: str
    brief: Prose
    hints: tuple[Prose, ...]
    explanation: Prose
    feedback: Mapping[str, Prose]
    entry: ExerciseEntry

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def starter(self) -> str:
        return self.entry.starter

    @property
    def solution(self) -> str:
        return self.entry.solution

    @property
    def functions(self) -> Sequence[str]:
        return self.entry.functions

    @property
    def needs(self) -> Sequence[str]:
        return self.entry.needs

    @property
    def optional(self) -> bool:
        return self.entry.optional

    @property
    def seconds(self) -> int:
        return self.entry.seconds


@dataclass(frozen=True, eq=False)
class Track:
    """Exercises that build on one another, in order."""

    slug: str
    title: str
    exercises: tuple[Exercise, ...]
    entries: TrackEntries

    def __getitem__(self, name: str) -> Exercise:
        for exercise in self.exercises:
            if exercise.name == name:
                return exercise
        raise NotFound("This lesson has no exercise named “{name}”.", name=name[:80])

    @property
    def given(self) -> str:
        return self.entries.given

    @property
    def reward(self) -> bool:
        return self.entries.reward is not None

    def diagnoses(self, name: str) -> dict[str, str]:
        """A label for each diagnosis of a step. For a lesson's own, it is the feedback's first sentence."""
        own = {
            key: re.split(r"(?<=[.!?]) |(?<=[。！？])", words.plain)[0]
            for key, words in self[name].feedback.items()
        }
        general = {key: translate(label) for key, (label, _message) in DIAGNOSES.items()}
        return {key: label.rstrip(".。") for key, label in own.items()} | general

    def spec(self) -> dict[str, Any]:
        """All that the checker needs to know, in the reader's language."""
        steps = [
            exercise.entry.model_dump()
            | {"name": exercise.name, "title": exercise.title}
            | {"feedback": {key: _with_backticks(words) for key, words in exercise.feedback.items()}}
            for exercise in self.exercises
        ]
        usage = _("Run this file with Python, or check it with: mergelab exercise check FILE")
        return self.entries.model_dump(exclude={"exercises"}) | {
            "steps": steps,
            "messages": {key: translate(message) for key, message in MESSAGES.items()},
            "decimal_sign": current_info().decimal_sign,
            "file_heading": re.sub(r'["\\]', "", f"{self.title}\n\n{usage}\n"),
        }


def build_track(
    blocks: Sequence[Block], title: str, file: ExerciseFile | None, context: Context
) -> Track | None:
    written = list(_with_headings(blocks))
    for block, _heading in written:
        if not file or block.name not in file.exercises:
            raise LessonFileError(block.place, f"{FILE} has no exercise named “{block.name}”.")
    if not file:
        return None
    if [block.name for block, _heading in written] != list(file.exercises):
        where = f"{blocks[0].place.path.name} needs one “::: exercise NAME” block"
        raise LessonFileError(file.place("exercises"), f"{where} for each of these, in this order.")
    entries = file.entries[current.get()]
    exercises = []
    for position, (block, heading) in enumerate(written, 1):
        entry = entries.exercises[block.name]
        _match_feedback(block, entry)
        exercises.append(
            Exercise(
                block.name,
                position,
                render(heading.body, context, inline=True).plain if heading else block.name,
                render(block.body, context),
                tuple(render(part.passage, context) for part in block.all("hint")),
                render(block.one("explain"), context),
                {part.key: render(part.passage, context) for part in block.all("wrong")},
                entry,
            )
        )
    return Track(file.path.parent.name, title, tuple(exercises), entries)


def _with_headings(blocks: Sequence[Block]) -> Iterator[tuple[Block, Block | None]]:
    heading = None
    for block in blocks:
        if block.kind == "heading":
            heading = block
        elif block.kind == "exercise":
            yield block, heading


def _match_feedback(block: Block, entry: ExerciseEntry) -> None:
    for part in block.all("wrong"):
        if part.key not in entry.wrong and part.key not in DIAGNOSES:
            names = ", ".join([*entry.wrong, *DIAGNOSES])
            raise LessonFileError(
                part.passage.place, f"No mistake is named “{part.key}”. The names: {names}."
            )
    if unexplained := entry.wrong.keys() - DIAGNOSES.keys() - {part.key for part in block.all("wrong")}:
        raise LessonFileError(block.place, f"Add “@wrong {min(unexplained)}:”, to explain that mistake.")


def _with_backticks(words: Prose) -> str:
    parts = (re.sub("</?code>", "`", part) if isinstance(part, str) else part for part in words.parts)
    return Prose(tuple(parts)).plain
