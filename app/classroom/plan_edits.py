"""A class stays on its slide when the plan that it follows is edited."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.classroom.notifications import announce
from app.classroom.room import WELCOME
from app.classroom.teaching import update_settings
from app.store.class_tables import classes


def renumbered(slide: int, before: Sequence[str], after: Sequence[str]) -> int:
    """A slide's number after an edit. If it is gone, that of the next one left, or else the last.

    >>> [renumbered(slide, "abcd", "acxb") for slide in (WELCOME, 1, 2, 3, 4)]
    [0, 1, 4, 2, 4]
    >>> renumbered(2, "abc", "axyc")
    4
    """
    if slide == WELCOME:
        return slide
    return next((after.index(name) + 1 for name in before[slide - 1 :] if name in after), len(after))


def classes_on(connection: Connection, lesson: str) -> Sequence[str]:
    return connection.scalars(select(classes.c.code).where(classes.c.lesson == lesson)).all()


def keep_slide(
    connection: Connection, code: str, lesson: str, before: Sequence[str], after: Sequence[str]
) -> None:
    """Any poll stays as it is. The screens are rendered again, since the slide itself may be edited."""
    slide = connection.scalar(select(classes.c.slide).filter_by(code=code, lesson=lesson))
    if slide is not None:
        update_settings(connection, code, slide=renumbered(slide, before, after))
        announce(connection, code)
