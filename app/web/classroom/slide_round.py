"""The vote that a class has held on its slide's question."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from app.classroom.registry import ClassRegistry
from app.views.classroom.position import ClassPosition

if TYPE_CHECKING:
    from app.classroom.rounds import PollRound


def slide_round(class_registry: ClassRegistry, code: str, stage: ClassPosition) -> PollRound | None:
    from app.classroom.rounds import latest_round

    return class_registry.read(partial(latest_round, topic=stage.topic), code) if stage.topic else None
