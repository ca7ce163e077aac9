"""Who made each tokenizer, and so which one gives way when the store is full."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, delete, func, insert, select, update

from app.store import quota
from app.store.bursts import busiest_minute, middle
from app.store.database import Database
from app.store.secret import matches, unguessable
from app.store.trained_tables import jobs, owners, tokenizers

UNOPENED, OPENED, REVISITED = range(3)
_OWNED = owners.join(tokenizers, owners.c.name == tokenizers.c.name)
_COUNT, _BYTES = func.count(), func.sum(tokenizers.c.size)


def add(connection: Connection, name: str, secrets: Mapping[str, str]) -> None:
    """Record a new job or tokenizer, under the same owner as any earlier one that these secrets open."""
    earlier = (
        row.owner
        for table in (tokenizers, jobs)
        for row in connection.execute(
            select(owners.c.owner, table.c.name, table.c.secret_hash)
            .join_from(owners, table, owners.c.name == table.c.name)
            .where(owners.c.name.in_(secrets))
        ).all()
        if matches(secrets[row.name], row.secret_hash)
    )
    owner = (next(earlier, None) if secrets else None) or unguessable()
    connection.execute(
        insert(owners), {"name": name, "owner": owner, "created": time.time(), "visits": UNOPENED}
    )


def note_visit(database: Database, name: str, *, renamed: bool = False) -> None:
    """Its owner has opened this job or tokenizer. That is written twice at most."""
    with database.reading() as connection:
        row = connection.execute(select(owners).where(owners.c.name == name)).first()
    if row is None:
        return
    visits = REVISITED if renamed or time.time() - row.created > quota.REVISIT_SECONDS else OPENED
    if visits > row.visits:
        with database.writing() as connection:
            connection.execute(
                update(owners).where(owners.c.name == name, owners.c.visits < visits).values(visits=visits)
            )


def has_used_share(connection: Connection, name: str, size: int) -> bool:
    """Whether storing this tokenizer would take its owner past their share."""
    owner = select(owners.c.owner).where(owners.c.name == name)
    theirs = select(_COUNT, _BYTES).select_from(_OWNED).where(owners.c.owner == connection.scalar(owner))
    count, used = connection.execute(theirs).one()
    return bool(count >= quota.SHARE_TOKENIZERS or (used or 0) + size > quota.SHARE_BYTES)


def next_to_displace(connection: Connection) -> str | None:
    """The tokenizer that gives way to a new one, if any does."""
    return _past_share(connection) or _from_burst(connection)


def sweep(connection: Connection) -> None:
    """Forget the owners of what no longer exists."""
    gone = (~select(t.c.name).where(t.c.name == owners.c.name).exists() for t in (tokenizers, jobs))
    connection.execute(delete(owners).where(*gone))


def _past_share(connection: Connection) -> str | None:
    """The newest of the owner who is furthest past their share."""
    past = (_COUNT > quota.SHARE_TOKENIZERS) | (_BYTES > quota.SHARE_BYTES)
    totals = select(owners.c.owner, _COUNT, _BYTES).select_from(_OWNED).group_by(owners.c.owner).having(past)
    if not (rows := connection.execute(totals).all()):
        return None
    owner = max(rows, key=lambda row: max(row[1] / quota.SHARE_TOKENIZERS, row[2] / quota.SHARE_BYTES))[0]
    theirs = select(owners.c.name).select_from(_OWNED).where(owners.c.owner == owner)
    name: str | None = connection.scalar(theirs.order_by(owners.c.created.desc()).limit(1))
    return name


def _from_burst(connection: Connection) -> str | None:
    """One from a burst that its owner never came back to; failing that, any that was never opened."""
    for visits, weight, above in (
        (UNOPENED, _COUNT, quota.BURST_TOKENIZERS),
        (UNOPENED, _BYTES, quota.BURST_BYTES),
        (OPENED, _COUNT, quota.BURST_TOKENIZERS),
        (OPENED, _BYTES, quota.BURST_BYTES),
        (UNOPENED, _COUNT, 0),
    ):
        rows = select(owners.c.name).select_from(_OWNED).where(owners.c.visits == visits)
        if burst := busiest_minute(connection, rows, owners.c.created, weight, above):
            return str(middle(burst).name)
    return None
