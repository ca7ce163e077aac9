"""Recording a widget's own examples: its opening state, and what one press of a button or a box leads to."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from typing import Any

from app.models.excerpts.facts import NotRecorded
from app.models.excerpts.registries import ExcerptRecorder
from app.views.registry import PlacedWidget, find_widget, place
from app.web.templating import Templates
from mergelab.published.catalogue import PUBLISHED

_BUTTON = re.compile(r'name="set" value="([^"]*)"')


def uses_published(name: str, parameters: Mapping[str, Any]) -> bool:
    query = find_widget(name).query.read(parameters)[0]
    return not PUBLISHED.keys().isdisjoint((*query.models_needed(), getattr(query, "model", "")))


def example_states(placed: PlacedWidget, templates: Templates) -> Iterator[dict[str, Any]]:
    """The parameters that each of the widget's buttons and boxes would send."""
    now = placed.query.parameters()
    actions = dict.fromkeys(map(unescape, _BUTTON.findall(templates.widget(placed))))
    yield from ({**now, "set": action} for action in actions)
    yield from ({**now, name: not value} for name, value in placed.query if isinstance(value, bool))


def record_examples(
    name: str, parameters: Mapping[str, Any], recorder: ExcerptRecorder, templates: Templates
) -> None:
    """A state that needs a whole vocabulary, such as a search, is left out: it will offer the download."""
    if not uses_published(name, parameters):
        return
    with suppress(NotRecorded):
        for state in example_states(place(name, parameters, recorder), templates):
            with suppress(NotRecorded):
                templates.widget(place(name, state, recorder))
