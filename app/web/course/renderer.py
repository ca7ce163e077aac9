"""Prose and figures as functions that every template can call, and the HTML that all readers share."""

import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from contextvars import copy_context
from itertools import count, pairwise
from operator import attrgetter
from threading import Condition
from typing import Any
from urllib.parse import urlencode

from cachetools import LRUCache, TTLCache, cachedmethod
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup

from app import language
from app.course.course import Course
from app.course.glossary import glossary
from app.course.lesson import deck_path, page_path
from app.course.prose import Figure, Link, Prose
from app.cpu_time import current_cpu_time
from app.models.excerpts.registries import excerpts_first
from app.models.ownership import owner_secrets
from app.views.choices import own_models
from app.views.course.example import example_key
from app.views.course.figures import figure_view
from app.views.query import form_value
from app.views.signs import signs
from app.web.course.cookies import Learner
from app.web.templating import Templates
from mergelab.errors import Problem

THREAD_TURN = "thread_turn"
"""Where the scheduler leaves, in a request's scope, the queue to wait in if the page needs a thread."""

_MARKS = re.compile(r"[\xa0\u202f]?[.,;:!?)，。、；：！？）”」』》]+")
_OPENING_MARKS = "（“「『《"
_PICKER = "data-picks-model"


def open_course(app: FastAPI) -> None:
    """Give the application its course, and its templates the means to render it."""
    state = app.state
    state.course = Course(state.models, state.settings.lessons)
    state.renderer = renderer = CourseRenderer(state.course, state.templates)
    state.templates.environment.globals.update(
        prose=renderer.prose,
        lab_link=renderer.lab_link,
        signs_of=signs,
        lessons_passed=_lessons_passed,
        example_key=example_key,
        page_path=page_path,
        deck_path=deck_path,
    )


async def shared_page(request: Request, respond: Callable[[], Response]) -> Response:
    renderer: CourseRenderer = request.app.state.renderer
    return await renderer.page(request, respond)


class CourseRenderer:
    def __init__(self, course: Course, templates: Templates) -> None:
        self.course, self.templates = course, templates
        self._cache = LRUCache[Hashable, Markup](maxsize=2_048)
        self._at_hand: TTLCache[Hashable, tuple[str, ...]] = TTLCache(maxsize=1, ttl=0.25)
        self._rendered = Condition()
        self._has_picker: dict[Hashable, bool] = {}  # For each page that has been shown.

    async def page(self, request: Request, respond: Callable[[], Response]) -> Response:
        """A page of `shared` parts. Once they are rendered, a thread would cost more than the page does."""
        if request.method != "GET" or request.query_params.keys() - {"lang"}:
            return await run_in_threadpool(respond)
        key = request.scope["path"], language.current.get(), self.models_at_hand()
        if key in self._has_picker and not (own_models.get() and self._has_picker[key]):
            # Reading the processor's clock is a system call, at which a busy machine runs something else.
            current_cpu_time.set(None)
            return respond()
        async with request.scope.get(THREAD_TURN, nullcontext()):
            reply = await run_in_threadpool(respond)
        self._has_picker[key] = _PICKER.encode() in reply.body
        return reply

    def prose(self, prose: Prose, lesson: str | None = None, anchor: str = "") -> Markup:
        """Prose as HTML. Its tries drive the lab of `lesson`'s page, or else open the lab's own page.

        An `anchor` gives each try an id, so that without JavaScript the page opens again at the same place.
        """
        numbers = count(1)
        rendered: list[str] = []
        for before, part in pairwise(("", *prose.parts)):
            if isinstance(part, Figure):
                html = self._macros.figure(figure_view(part))
                if _is_short_figure(part) and isinstance(before, str) and rendered:
                    words = rendered[-1].rstrip(_OPENING_MARKS)
                    if opening := rendered[-1][len(words) :]:
                        rendered[-1], html = words, f'<span class="unbroken">{opening}{html}</span>'
                rendered.append(html)
            elif isinstance(part, str) and _is_short_figure(before) and (marks := _MARKS.match(part)):
                # Browsers may break a line after a chip, which would strand the full stop.
                rendered[-1] = f'<span class="unbroken">{rendered[-1]}{marks[0]}</span>{part[marks.end() :]}'
            elif isinstance(part, Link) and part.kind == "try":
                rendered.append(self.lab_link(part.lab, lesson, anchor and f"{anchor}-{next(numbers)}"))
            else:
                rendered.append(self._link(part) if isinstance(part, Link) else part)
        return Markup("".join(rendered))

    def lab_link(self, lab: Mapping[str, Any], lesson: str | None = None, id: str = "") -> Markup:
        """The opening tag of a link that shows a case in the lab."""
        shown = {name: form_value(value) for name, value in lab.items() if lesson or name != "show"}
        return Markup(self._macros.open_try(urlencode(shown), lesson, id))

    @cachedmethod(attrgetter("_at_hand"), condition=attrgetter("_rendered"))
    def models_at_hand(self) -> tuple[str, ...]:
        """What widgets depend on besides their settings. Finding out reads the disk, so it is cached."""
        return tuple(entry.name for entry in self.course.models.entries() if entry.available)

    def shared(self, key: Hashable, render: Callable[[], Markup], models: tuple[str, ...] = ()) -> Markup:
        """HTML that is the same for all readers of a language who have these `models`, rendered once.

        Only a model picker differs between readers, since it lists their own tokenizers too.
        """
        key = key, language.current.get(), models
        html = self._render_once(key, render)
        if own_models.get() and _PICKER in html:
            return copy_context().run(_from_excerpts, render)
        return html

    # When a class opens a lesson together, one request renders it and the others wait for that.
    @cachedmethod(attrgetter("_cache"), key=lambda self, key, _: key, condition=attrgetter("_rendered"))
    def _render_once(self, key: Hashable, render: Callable[[], Markup]) -> Markup:
        return copy_context().run(_without_own_models, render)

    def _link(self, link: Link) -> str:
        if link.kind == "term":
            term = glossary(self.course, language.current.get()).get(link.target)
            return str(self._macros.open_term(link.target, term))
        return str(self._macros.open_page(link.target if link.kind == "page" else f"/lessons/{link.target}"))

    @property
    def _macros(self) -> Any:
        return self.templates.environment.get_template("course/figures.html").module


def _without_own_models(render: Callable[[], Markup]) -> Markup:
    own_models.set(())
    # A plan's tool may be set to its teacher's tokenizer, whose title only they may see.
    owner_secrets.set({})
    return _from_excerpts(render)


def _from_excerpts(render: Callable[[], Markup]) -> Markup:
    excerpts_first.set(True)
    return render()


def _is_short_figure(part: object) -> bool:
    return isinstance(part, Figure) and not part.alone and not part.style and len(part.plain) <= 16


def _lessons_passed(request: Request) -> tuple[int, int] | None:
    """How many lessons are passed, and of how many. A mistake in a lesson must not break other pages."""
    try:
        learner = Learner.of(request)
        if not learner.facts:
            return 0, len(learner.course.folders)
        numbers = {outline.number for outline in learner.course.outlines}
        return len(numbers & learner.progress.passed), len(numbers)
    except Problem:
        return None
