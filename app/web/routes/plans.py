"""A plan's page for students; and its deck, notes, guide, worksheet and file, for whoever may present it."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from app.course.part_names import name_from
from app.course.plans.building import BuiltPlan
from app.course.plans.plan_file import plan_file
from app.views.course.attempt import Attempt
from app.views.plans.schedule import schedule_of
from app.views.present.answers import answered
from app.views.present.deck import Deck, deck_of
from app.web.course.cookies import Learner
from app.web.course.events import Graded, announce
from app.web.course.repeats import is_repeat
from app.web.inputs import Models, Parameters
from app.web.plans.opening import plans_of, presented
from app.web.plans.page import PlanPage
from app.web.replies import attachment, is_htmx, private, render, status_of
from mergelab.errors import NotFound

router = APIRouter()


def _for_students(request: Request, name: str) -> BuiltPlan:
    return plans_of(request).find(name, students=True)


Read = Annotated[BuiltPlan, Depends(_for_students)]
Presented = Annotated[BuiltPlan, Depends(presented)]


@router.get("/plans")
def served(request: Request) -> Response:
    return render(request, "plans/served.html", plans_of(request).served)


@router.get("/plans/{name}")
def page(request: Request, built: Read, given: Parameters) -> Response:
    return PlanPage(request, built.lesson, Learner.of(request), given).whole()


@router.get("/plans/{name}/lab")
def lab(request: Request, built: Read, given: Parameters) -> Response:
    return HTMLResponse(PlanPage(request, built.lesson, Learner.of(request), given).lab())


@router.post("/plans/{name}")
def answer(request: Request, built: Read, given: Parameters) -> Response:
    """A question from a lesson's quiz counts as it would in that lesson."""
    attempt, learner = _attempt(built, given), Learner.of(request)
    origin = built.origins[attempt.question.name]
    if attempt.verdict and isinstance(origin, tuple) and attempt.question.trial is None:
        lesson, question = origin
        if attempt.verdict.right:
            learner = learner.answering(learner.course.outline(lesson.slug), question.name)
        repeated = is_repeat(request, lesson, replace(attempt, question=question))
        announce(request, learner.progress, None if repeated else Graded(lesson, question, attempt.verdict))
    shown = PlanPage(request, built.lesson, learner, {}, attempt)
    return learner.keep(request, shown.verdict() if is_htmx(request) else shown.whole())


@router.post("/plans/{name}/feedback")
def feedback(request: Request, built: Read, given: Parameters) -> Response:
    """The feedback on an earlier answer, for a page that was loaded again. It counts for nothing."""
    attempt = _attempt(built, given)
    status = status_of(attempt.problem)
    return render(request, "course/feedback.html", None, status, attempt=attempt, lesson=built.lesson)


@router.get("/plans/{name}/slides")
def slides(request: Request, built: Presented, given: Parameters, models: Models) -> Response:
    view = _deck(request, built, given)
    return private(render(request, "present/deck.html", view, placed=view.lesson_widget(given, models)))


@router.get("/plans/{name}/slides/notes")
def notes(request: Request, built: Presented, given: Parameters) -> Response:
    view = _deck(request, built, given)
    return private(render(request, "present/notes.html", view.from_notes(), deck=view))


@router.get("/plans/{name}/guide")
def guide(request: Request, built: Presented, models: Models) -> Response:
    is_served = plans_of(request).is_served(built.name)
    return private(render(request, "plans/guide.html", schedule_of(built, models), served=is_served))


@router.get("/plans/{name}/worksheet")
def worksheet(request: Request, built: Presented) -> Response:
    return _sheet(request, built, "plans/worksheet.html")


@router.get("/plans/{name}/key")
def answer_key(request: Request, built: Presented) -> Response:
    return _sheet(request, built, "plans/key.html")


@router.get("/plans/{name}/plan.json")
def download(built: Presented) -> Response:
    name = name_from(built.plan.title) or "plan"
    return private(attachment(f"{name}.json", plan_file(built.with_titles()).encode(), "application/json"))


def _attempt(built: BuiltPlan, given: Parameters) -> Attempt:
    if not (question := built.lesson.questions.get(str(given.get("question")))):
        raise NotFound("This plan no longer has this question. Reload the page.")
    return Attempt.of(question, given.get("answer", ()))


def _deck(request: Request, built: BuiltPlan, given: Parameters) -> Deck:
    return replace(deck_of(built.lesson, given), way_out=f"/plans/{built.name}/guide")


def _sheet(request: Request, built: BuiltPlan, template: str) -> Response:
    ordered = sorted(built.lesson.questions.values(), key=lambda question: question.trial is None)
    return private(render(request, template, [*map(answered, ordered)], lesson=built.lesson))
