"""The home page with the course's map, and the pages around the course."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from app import language
from app.course.glossary import glossary_in_order
from app.course.quiz.fresh import Kind
from app.course.variants.registry import by_lesson
from app.language import _
from app.models.excerpts.registries import read_excerpt
from app.store import quota
from app.views.course.attempt import Attempt
from app.views.course.opening_question import MODEL, opening_question
from app.views.course.practice import EXERCISES, practice_at
from app.views.navigation import TOOL_GROUPS
from app.views.registry import place
from app.web.course.cookies import Learner
from app.web.course.renderer import shared_page
from app.web.inputs import Models, Parameters
from app.web.replies import (
    DISPLAY,
    chosen_display,
    is_htmx,
    is_own_path,
    redirect,
    render,
    set_cookie,
    status_of,
)
from mergelab.published.catalogue import PUBLISHED

router = APIRouter()


@router.get("/")
async def home(request: Request, given: Parameters, models: Models) -> Response:
    return await shared_page(request, lambda: _home(request, given, models))


def _home(request: Request, given: Parameters, models: Models) -> Response:
    learner, state = Learner.of(request), request.app.state

    def lab() -> Markup:
        opening = {"text": _("The train will be in London before night")}
        settings = {"show": "text,slider,replay", **(given if "widget" in given else opening)}
        return Markup(state.templates.widget(place("lab", settings, models, uid="lab", action="/")))

    rendered = (
        lab() if "widget" in given else state.renderer.shared("home", lab, state.renderer.models_at_hand())
    )
    view = learner.course_map
    # Even where the vocabulary is downloaded, its excerpt spares the first visitor the wait for it to load.
    question = opening_question(read_excerpt((), MODEL))
    quick = next(iter(view.parts[0].lessons[1:]), None)
    return render(request, "course/home.html", view, lab=rendered, question=question, quick=quick)


@router.get("/tools")
def tools(request: Request) -> Response:
    return render(request, "pages/tools.html", TOOL_GROUPS)


@router.api_route("/practice", methods=["GET", "POST"])
def practice(
    request: Request,
    given: Parameters,
    models: Models,
    n: Annotated[int | None, Query(ge=0, le=EXERCISES)] = None,
    kind: Kind | None = None,
    skill: str | None = None,
) -> Response:
    view = practice_at(secrets.randbelow(EXERCISES) if n is None else n, kind, skill, models)
    attempt = Attempt.of(view.question, given.get("answer", ())) if request.method == "POST" else None
    template = "course/practised.html" if is_htmx(request) else "course/practice.html"
    status, lessons = status_of(attempt.problem if attempt else None), by_lesson(request.app.state.course)
    return render(request, template, view, status, attempt=attempt, lessons=lessons)


@router.get("/glossary")
def terms(request: Request) -> Response:
    terms = glossary_in_order(request.app.state.course, language.current.get())
    return render(request, "course/glossary.html", terms)


@router.get("/about")
def about(request: Request) -> Response:
    return render(request, "course/about.html", published=PUBLISHED.values(), days=quota.LIFETIME_DAYS)


@router.get("/display")
def display(request: Request, back: str = "") -> Response:
    chosen = {name: usual for name, (usual, *_others) in DISPLAY.items()} | chosen_display(request)
    return render(request, "course/display.html", chosen, back=back if is_own_path(back) else "")


@router.post("/display")
def set_display(request: Request, given: Parameters) -> Response:
    back = str(given.get("back", ""))
    response = redirect(request, back if is_own_path(back) else "/display")
    for name, (usual, *others) in DISPLAY.items():
        if given.get(name) in others:
            set_cookie(request, response, name, given[name])
        elif given.get(name) == usual:
            set_cookie(request, response, name, "", 0)
    return response
