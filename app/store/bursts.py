"""Detecting bursts of rows, as a script makes them.

A script shares the school's address and can drop its cookies, but its rows fall in the same few minutes.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, literal_column


def busiest_minute(
    connection: Connection,
    rows: Select[*tuple[Any, ...]],
    time: ColumnElement[float],
    weight: ColumnElement[Any],
    above: float,
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The rows of the minute whose total `weight` is greatest, oldest first; none unless it is `above`."""
    minute = func.floor(time / literal_column("60"))
    minutes = rows.with_only_columns(func.min(time), func.max(time), maintain_column_froms=True)
    found = connection.execute(
        minutes.group_by(minute).having(weight > above).order_by(weight.desc())
    ).first()
    return connection.execute(rows.where(time.between(*found)).order_by(time)).all() if found else []


def middle(rows: Sequence[Row[*tuple[Any, ...]]]) -> Row[*tuple[Any, ...]]:
    """The row least likely to be a person's: theirs come just before a burst, or have only just come."""
    return rows[len(rows) // 2]
