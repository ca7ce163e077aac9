"""The forms of the teacher's screens, each read into one change to the class."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any, get_args

from fastapi import Request
from pydantic import BaseModel, Field, ValidationError

from app.classroom import teaching
from app.classroom.live import LiveClass
from app.classroom.names import tidy
from app.classroom.room import WELCOME, Pace, PollAction, Room
from app.classroom.topics import TOPICS, Topic, question_of, topic_in
from app.course.plans.library import PlanLibrary
from app.language import Language
from app.views.choices import start_of
from app.views.classroom.position import class_position
from app.views.forms import read_choices, validated, with_space_before
from app.views.query import problem_in
from app.web.plans.opening import check_teachable, plans_of
from mergelab.errors import NotFound
from mergelab.tokenizer import check_text

Number = Annotated[int, Field(ge=0, lt=2**31)]


class Move(BaseModel):
    lesson: str
    slide: Number | None = None
    """Without one, the lesson starts from its beginning, unless only its language changes."""
    language: Language | None = None


class ClassSettings(BaseModel):
    language: Language | None = None
    pace: Pace | None = None
    locked: bool | None = None
    anonymous: bool | None = None


class PollStep(BaseModel):
    poll: Number
    step: PollAction


class Approval(BaseModel):
    poll: Number
    student: Number
    mark: str
    approved: bool


class Removal(BaseModel):
    number: Number


class LatestRemoval(BaseModel):
    keep: Number


async def run(action: str, given: Mapping[str, Any], live: LiveClass, room: Room, request: Request) -> int:
    """Do what a form asks, and return the class's count of actions after it."""
    match action:
        case "move":
            move = validated(Move, given)
            translated = move.lesson == room.lesson and move.language not in (None, room.language)
            slide = move.slide if move.slide is not None else room.slide if translated else WELCOME
            if move.lesson != room.lesson:
                await asyncio.to_thread(check_teachable, request, move.lesson)
            return await live.write(teaching.move, move.lesson, slide, move.language)
        case "arrange":
            return await live.write(
                teaching.update_settings, **validated(ClassSettings, given).model_dump(exclude_none=True)
            )
        case "ask":
            return await live.write(
                teaching.ask, await asyncio.to_thread(_topic, given, room, plans_of(request))
            )
        case "conduct":
            return await live.write(teaching.advance_poll, **dict(validated(PollStep, given)))
        case "approve":
            return await live.write(teaching.approve, **dict(validated(Approval, given)))
        case "remove":
            return await live.write(teaching.remove, validated(Removal, given).number)
        case "remove-latest":
            return await live.write(teaching.remove_latest, validated(LatestRemoval, given).keep)
        case "end":
            return await live.write(teaching.end)
        case "resume":
            return await live.write(teaching.update_settings, ended=False)
    raise NotFound("There is nothing at this address.")


def _topic(given: Mapping[str, Any], room: Room, plans: PlanLibrary) -> Topic:
    """The topic that a form describes, once its question has been built without a `Problem`."""
    if given.get("lesson") == room.lesson and (plan := class_position(room, plans).plan):
        return topic_in(plan, str(given.get("question")), room.language)
    course = plans.course
    fields = {name: value for name, value in given.items() if value != ""}
    fields["language"] = room.language
    if given.get("source") == "own":
        fields |= read_choices(given, tidy) | {"prompt": tidy(str(given.get("prompt", "")))}
    if word := str(given.get("word", "")).strip():
        check_text(word)
        fields["word"] = (
            with_space_before(word, course.models[str(given.get("model"))]) if given.get("spaced") else word
        )
    if "model" in fields and "merges" not in fields:
        fields["merges"] = start_of(course.models.entry(str(fields["model"])))
    try:
        topic = TOPICS.validate_python(fields)
    except ValidationError as error:
        raise problem_in(error.errors()[0], *get_args(Topic)) from None
    question_of(topic, course)
    return topic
