"""From a question's entry in lesson.yaml and its block of Markdown to the question itself."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, FiniteFloat, NonNegativeFloat, NonNegativeInt, TypeAdapter

from app.course.errors import LessonError, LessonFileError, Location, errors_at
from app.course.evaluator import Evaluator
from app.course.prose import Prose, render
from app.course.quiz.arranging import CutTask, OrderTask
from app.course.quiz.choosing import Choice, Choices, NextLearned, NextMerge
from app.course.quiz.question import Question, QuizTask, Reply
from app.course.quiz.typed import Capstone, Challenge, Number, Spaces
from app.course.script import Block, Passage

Lab = str | dict[str, Any]


class Key(BaseModel):
    """How a question is answered. Without an entry, it is the choice named `right`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["choice", "choices", "number", "cut", "order", "next", "challenge", "capstone"] = "choice"
    answer: Any = "right"
    when: dict[str, str] | None = None
    """For each choice that can be right, the formula that makes it so."""
    shuffle: bool = True
    within: NonNegativeFloat | None = None
    one_in: bool = False
    traps: dict[str, Any] = {}
    model: str | None = None
    text: str | None = None
    merges: NonNegativeInt | None = None
    after: NonNegativeInt = 0
    goal: str = ""
    example: str = ""
    candidates: tuple[str, ...] = ()
    spaces: Spaces = "ignored"
    case: str = "answer"
    """A formula for what the lab shows of a challenge's answer."""
    lab: Lab | None = None
    labs: dict[str, Lab] = {}


def build_question(block: Block, evaluator: Evaluator, entry_place: Location) -> Question:
    entry = dict(evaluator.entries["questions"].get(block.name, {}))
    options = {part.key: render(part.passage, evaluator, inline=True) for part in block.all("choice")}
    with errors_at(entry_place if entry else block.place):
        measures = TypeAdapter(dict[str, Any]).validate_python(entry.pop("measures", {}))
        key = Key.model_validate(evaluator.resolve(entry))
        seed = f"{entry_place.path.parent.name}/{block.name}" if key.shuffle else None
        task = _task(key, evaluator, options, seed, measures)
        lab = _lab(key, task, evaluator)
        labs = {name: evaluator.lab(change) for name, change in key.labs.items()}
        if stray := set(labs) - task.wrong_keys():
            raise LessonError(f"No wrong answer is named “{min(stray)}”.")
    for part in block.all("wrong"):
        if part.key and part.key not in task.wrong_keys():
            names = ", ".join(sorted(task.wrong_keys()))
            raise LessonFileError(
                part.passage.place, f"No wrong answer is named “{part.key}”. The names: {names}."
            )
    return Question(
        block.name,
        task,
        prompt=render(block.body, evaluator),
        hints=tuple(render(part.passage, evaluator) for part in block.all("hint")),
        explanation=render(block.one("explain"), evaluator),
        feedback={part.key: _feedback(part.passage, evaluator, task) for part in block.all("wrong")},
        lab=lab,
        labs=labs,
        trial=render(block.one("try"), evaluator) if block.kind == "predict" else None,
        notes=render(block.one("notes"), evaluator),
    )


def _lab(key: Key, task: QuizTask, evaluator: Evaluator) -> dict[str, Any]:
    """The settings that show the question's case. Without a case there are none, and so no link."""
    if key.lab or isinstance(task, Challenge):
        return evaluator.lab(key.lab)
    return evaluator.lab({"at": None, "step": None, **task.lab}) if task.lab else {}


def _task(
    key: Key,
    evaluator: Evaluator,
    options: Mapping[str, Prose],
    seed: str | None,
    measures: Mapping[str, Any],
) -> QuizTask:
    model = key.model or evaluator.usual_model
    match key.kind, key.text:
        case "choice" | "choices", _:
            return (Choice if key.kind == "choice" else Choices)(options, _right(key, evaluator), seed)
        case "number", _:
            numbers = TypeAdapter(dict[str, FiniteFloat]).validate_python({**key.traps, "answer": key.answer})
            return Number(numbers.pop("answer"), key.within, numbers, key.one_in)
        case "cut", str(text):
            return CutTask(evaluator, model, text, key.merges, key.traps)
        case "order", str(text):
            merges = evaluator.run("merges_of", model=model, text=text, merges=key.merges)
            return OrderTask(merges, {"model": model, "text": text, "at": 0})
        case "order", None:
            return OrderTask(
                evaluator.run("first_merges", model=model, first=key.merges or 4), {"model": model}
            )
        case "next", str(text):
            return NextMerge(evaluator, model, text, key.after)
        case "next", None:
            return NextLearned(evaluator, model, key.after)
        case "challenge" | "capstone", _ if key.goal and key.example:
            traps = TypeAdapter(dict[str, str]).validate_python(key.traps)
            return (Challenge if key.kind == "challenge" else Capstone)(
                evaluator, measures, key.goal, traps, key.example, key.spaces, key.case, key.candidates
            )
    raise LessonError(
        f"A {key.kind} question needs {'a text' if key.kind == 'cut' else 'a goal and an example'}."
    )


def _right(key: Key, evaluator: Evaluator) -> list[str]:
    if key.when is not None:
        return [name for name, formula in key.when.items() if evaluator.figure(formula)[0]]
    return list(map(str, key.answer if isinstance(key.answer, tuple) else [key.answer]))


def _feedback(passage: Passage, evaluator: Evaluator, task: QuizTask) -> Callable[[Reply], Prose]:
    """Feedback is written once, except a challenge's, which may quote the measures of each answer."""
    if isinstance(task, Challenge):
        render(passage, task.measured(task.solution))
        return lambda reply: render(passage, task.measured(reply))
    prose = render(passage, evaluator)
    return lambda reply: prose
