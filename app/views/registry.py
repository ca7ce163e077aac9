"""The widget registry, which feeds tool pages, lessons and slides alike."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Generic, TypeVar

from app.course.lesson import Slide
from app.cpu_time import count_cpu_time
from app.models.excerpts.registries import with_excerpts
from app.views import widgets
from app.views.query import Query
from app.views.work import check_query_work
from mergelab.errors import NotFound, Problem
from mergelab.published.catalogue import PUBLISHED
from mergelab.registry import ModelInfo, ModelRegistry

Q = TypeVar("Q", bound=Query)
_UID = re.compile(r"[A-Za-z][\w-]{0,79}", re.ASCII)


@dataclass(frozen=True)
class Widget(Generic[Q]):
    """A form and its result, rendered by `form.html` and `result.html` in `templates/widgets/<name>/`."""

    name: str
    title: str
    query: type[Q]
    view: Callable[[Q, ModelRegistry], object]
    """The result's view model. A `Problem` that it raises is shown in the result's place."""
    controls: Callable[[Q, ModelRegistry], object] | None = None
    """What the form needs besides the query, such as the models to choose from. It must not fail."""
    intro: str = ""
    page: str | None = None
    """The address of its own page, if not `/widgets/<name>`."""
    fragment: str | None = None
    """The address of its result alone, if not `/widgets/<name>/result`."""
    companions: tuple[str, ...] = ()
    """Other widgets that its page shows after it."""
    quick: Callable[[Q, ModelRegistry], bool] | None = None
    """Whether this result is so little work that handing it to a thread would cost more."""
    slow: bool = False
    """Whether every result is so much work that a server hands it to a worker process."""
    on_slides: Mapping[str, Any] = field(default_factory=dict)
    """Its defaults on a slide, where those of a page do not fit."""
    cached: bool = False
    """Whether its opening state is slow to render and never changes, so that its page renders it once."""

    @property
    def page_path(self) -> str:
        return self.page or f"/widgets/{self.name}"

    @property
    def fragment_path(self) -> str:
        return self.fragment or f"/widgets/{self.name}/result"


@dataclass(frozen=True)
class PlacedWidget:
    """A widget in one state, at one place on a page."""

    widget: Widget[Any]
    uid: str
    query: Query
    view: object
    problem: Problem | None
    controls: object = None
    action: str | None = None
    """The page that holds it, if not its own. Without JavaScript, its form leads back there."""
    recorded: bool = False
    """Whether the result comes from a recorded excerpt of a vocabulary that is not downloaded."""
    html: str = ""
    """The whole widget as it was rendered earlier, in place of a `view`."""


@cache
def widget_names() -> tuple[str, ...]:
    """A widget is named as its module is, so listing them imports none."""
    return tuple(found.name for found in iter_modules(widgets.__path__))


@cache
def registry() -> Mapping[str, Widget[Any]]:
    return {name: find_widget(name) for name in widget_names()}


@cache
def find_widget(name: str) -> Widget[Any]:
    if name not in widget_names():
        names = ", ".join(widget_names())
        raise NotFound(
            "There is no widget named “{name}”. Choose one of: {names}.", name=name[:80], names=names
        )
    widget: Widget[Any] = import_module(f"{widgets.__name__}.{name}").WIDGET
    return widget


def vocabularies_needed(name: str, parameters: Mapping[str, Any]) -> tuple[str, ...]:
    """The published vocabularies that a widget must have to show what a lesson says of it.

    >>> vocabularies_needed("compare", {"models": "verne-en-bytes,gpt2"})
    ('gpt2',)
    """
    models = find_widget(name).query.read(parameters)[0].models_needed() if name in widget_names() else ()
    return tuple(model for model in dict.fromkeys(models) if model in PUBLISHED)


def vocabularies_lacking(slides: Iterable[Slide], models: ModelRegistry) -> list[ModelInfo]:
    """Those that the slides' widgets are set to, and that have not been downloaded."""
    shown = filter(None, (slide.lesson_widget for slide in slides))
    needed = {name for widget in shown for name in vocabularies_needed(widget.widget, widget.params)}
    return [entry for entry in models.entries() if entry.name in needed and not entry.available]


def place(
    name: str,
    parameters: Mapping[str, Any],
    models: ModelRegistry,
    *,
    uid: str = "",
    action: str | None = None,
) -> PlacedWidget:
    """A whole widget, ready to render. What is wrong with the parameters becomes its `problem`."""
    widget = find_widget(name)
    query, problem = widget.query.read(parameters)
    placed = answer(widget, query, problem, models, uid)
    controls = widget.controls(query, models) if widget.controls else None
    return PlacedWidget(
        widget, placed.uid, query, placed.view, placed.problem, controls, action, placed.recorded
    )


@count_cpu_time()
def answer(
    widget: Widget[Q], query: Q, problem: Problem | None, models: ModelRegistry, uid: str
) -> PlacedWidget:
    """A widget's result alone."""
    view, recorded = None, False
    if problem is None:
        try:
            check_query_work(query, models)
            view, recorded = with_excerpts(models, lambda at_hand: widget.view(query, at_hand))
        except Problem as raised:
            problem = raised
    return PlacedWidget(
        widget, uid if _UID.fullmatch(uid) else widget.name, query, view, problem, recorded=recorded
    )
