"""The editor's forms: a plan's entries as fields, and fields as a change to the plan."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from hashlib import sha256
from typing import Any

from app.course.course import Course
from app.course.plans import editing
from app.course.plans.lesson_parts import parts_of
from app.course.plans.limits import LONGEST_SETTING, MAX_MINUTES
from app.course.plans.plan import ChoiceQuestion, ComputedQuestion, Item, Plan, QuestionItem, SlideItem
from app.views.choices import start_of
from app.views.forms import read_choices, validated, with_space_before
from app.views.query import novel_model
from app.views.registry import find_widget
from mergelab.errors import NotFound, Problem, TooMuch
from mergelab.registry import ModelRegistry

Fields = Mapping[str, Any]
Edit = Callable[[Plan], Plan]
DETAILS = ("title", "lead", "notes", "length")


class Conflict(Problem):
    """What a form would replace is not what it showed."""


def blank_item(id: str, kind: str) -> Item:
    if kind == "slide":
        return validated(SlideItem, {"id": id})
    if kind not in ("choice", "computed"):
        raise NotFound("This plan no longer has this part.")
    own = ChoiceQuestion() if kind == "choice" else ComputedQuestion(kind="cut", model=novel_model())
    return validated(QuestionItem, {"id": id, "question": own})


def fields_of(item: Item) -> dict[str, Any]:
    """An item as its form shows it."""
    fields: dict[str, Any] = item.model_dump(exclude={"question"}) | {"seen": item.digest}
    own = item.question.model_dump() if isinstance(item, QuestionItem) else {}
    fields |= {f"choice{n}": choice for n, choice in enumerate(own.get("choices", ()))}
    fields |= {f"right{n}": "1" for n in own.get("right", ())}
    fields |= {f"without-{key}": "1" for key in fields.get("without", ())}
    fields |= own | {"task": own.get("kind", "")}
    if text := own.get("text"):
        fields |= {"text": text.removeprefix(" "), "spaced": text.startswith(" ")}
    return {"spaced": True} | {name: "" if value is None else value for name, value in fields.items()}


def item_from(item: Item, given: Fields, models: ModelRegistry) -> Item:
    """The item with what its form says."""
    entries = dict(item) | {name: given.get(name, "") for name in ("minutes", "notes")}
    entries |= {"minutes": entries["minutes"] or 0, "class_only": bool(given.get("class_only"))}
    if isinstance(item, SlideItem):
        entries |= {name: given.get(name, "") for name in ("heading", "words")}
    elif isinstance(item, QuestionItem):
        chosen = isinstance(item.question, ChoiceQuestion)
        entries["question"] = _choice_question(given) if chosen else _computed_question(given, models)
    else:
        entries["without"] = [name.removeprefix("without-") for name in given if name.startswith("without-")]
    return validated(type(item), entries)


def saving(item: Item, given: Fields) -> Edit:
    def edit(plan: Plan) -> Plan:
        if (now := plan.find(item.id)) and now != item and now.digest != given.get("seen"):
            raise _conflict()
        plan = editing.saved(plan, item)
        before = str(given.get("before", "stay"))
        return plan if before == "stay" else editing.moved(plan, item.id, before)

    return edit


def details_of(plan: Plan) -> dict[str, Any]:
    fields = {name: getattr(plan, name) or "" for name in DETAILS}
    return fields | {"seen": sha256(repr(fields).encode()).hexdigest()[:16]}


def describing(given: Fields) -> Edit:
    def edit(plan: Plan) -> Plan:
        typed = {name: given.get(name, "") for name in DETAILS}
        changed = validated(Plan, dict(plan) | typed | {"length": typed["length"] or 0})
        if changed != plan and details_of(plan)["seen"] != given.get("seen"):
            raise _conflict()
        return changed

    return edit


def arranging(given: Fields, course: Course) -> Edit:
    """What a button of the editor's list asks for, along with any minutes that were changed."""
    minutes = {
        name.removeprefix("minutes-"): _minutes(str(value))
        for name, value in given.items()
        if name.startswith("minutes-") and value != given.get(f"was-{name}")
    }
    edits: list[Edit] = [partial(editing.timed, minutes=minutes)]
    match str(given.get("do", "")).split():
        case ["move", id, *before]:
            edits.append(partial(editing.moved, id=id, before="".join(before)))
        case ["remove", id, *_following]:
            edits.append(partial(editing.removed, id=id))
        case ["restore", id, *before]:
            edits.append(partial(editing.restored, id=id, before="".join(before)))
        case ["add", slug, *keys]:
            parts = parts_of(course.lesson(slug))
            if not parts.keys() >= set(keys):
                raise NotFound("The lesson “{lesson}” no longer has this part.", lesson=slug)
            chosen = [parts[key] for key in keys] or [part for part in parts.values() if not part.within]
            edits.append(partial(editing.added, items=[part.item(slug) for part in chosen]))
    return lambda plan: reduce(lambda edited, edit: edit(edited), edits, plan)


def widget_item(id: str, name: str, given: Fields) -> SlideItem:
    """A tool in the state that its form has sent, with only the controls that suit a slide."""
    query, problem = find_widget(name).query.read(given)
    if problem:
        raise problem
    settings = query.parameters()
    if any(len(value) > LONGEST_SETTING for value in settings.values()):
        raise TooMuch(
            "This text is too long for a slide. Go back, and shorten it to {limit} characters.",
            limit=LONGEST_SETTING,
        )
    settings.pop("show", None)
    if name == "lab":
        settings["show"] = ",".join(filter(None, ("text,slider,replay", settings.get("panel"))))
    return validated(SlideItem, {"id": id, "widget": name, "settings": settings, "minutes": 3})


def tool_in(plan: Plan, id: str) -> SlideItem:
    if isinstance(item := plan.find(id), SlideItem) and item.widget:
        return item
    raise NotFound("This plan no longer has this part.")


def resetting(id: str, given: Fields) -> Edit:
    """Give a tool's slide the state that the tool's form has sent. Its words and notes stay."""

    def edit(plan: Plan) -> Plan:
        item = tool_in(plan, id)
        settings = widget_item(id, item.widget, given).settings
        return editing.saved(plan, item.model_copy(update={"settings": settings}))

    return edit


def _choice_question(given: Fields) -> ChoiceQuestion:
    return validated(ChoiceQuestion, _words(given) | read_choices(given, str.rstrip))


def _computed_question(given: Fields, models: ModelRegistry) -> ComputedQuestion:
    model, text = str(given.get("model", "")), str(given.get("text", ""))
    if not text.strip():
        raise Problem("Type the text that the question is about.")
    if given.get("spaced"):
        text = with_space_before(text, models[model])
    merges = given.get("merges") or start_of(models.entry(model))
    case = {"kind": given.get("task"), "text": text, "model": model, "merges": merges}
    case["show_merges"] = bool(given.get("show_merges"))
    return validated(ComputedQuestion, _words(given) | case)


def _words(given: Fields) -> dict[str, Any]:
    return {name: given.get(name, "") for name in ("prompt", "explanation")}


def _minutes(typed: str) -> int:
    typed = typed.strip() or "0"
    if not (typed.isdecimal() and len(typed) < 5 and int(typed) <= MAX_MINUTES):
        raise Problem("Give the minutes as a whole number from 0 to {limit}.", limit=MAX_MINUTES)
    return int(typed)


def _conflict() -> Conflict:
    return Conflict(
        "This was changed in another tab or browser meanwhile. That version is shown below your form. "
        "Save again to replace it with yours."
    )
