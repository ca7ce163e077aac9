"""`mergelab store list` and `clear`."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from app.classroom.limits import LIFETIME_SECONDS
from app.cli.groups import group
from app.cli.terminal import escape_controls
from mergelab.errors import NotFound, Problem

if TYPE_CHECKING:
    from sqlalchemy import Column, Connection

    from app.store.database import Database
    from app.store.inventory import ClassRecord, OwnedRecord

commands = typer.Typer()
store = group("List and erase the tokenizers, classes, plans and homework that a server has stored.")
commands.add_typer(store, name="store")

Names = Annotated[list[str] | None, typer.Argument(help="Tokenizers' names, or other things' codes.")]
Classes = Annotated[bool, typer.Option("--classes", help="Classes, rather than tokenizers.")]
Homework = Annotated[bool, typer.Option("--homework", help="Homework, rather than tokenizers.")]
Plans = Annotated[bool, typer.Option("--plans", help="Teachers' plans, rather than tokenizers.")]
Unused = Annotated[bool, typer.Option("--unused", help="Only those never opened, or never joined.")]
Owner = Annotated[str | None, typer.Option(help="Only this owner's tokenizers or plans.")]
_TIME = ["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"]
Since = Annotated[datetime | None, typer.Option(formats=_TIME, help="Only those made from this local time.")]
Before = Annotated[datetime | None, typer.Option(formats=_TIME, help="Only those made before it.")]


@dataclass(frozen=True)
class _Kind:
    """One kind of stored thing."""

    label: str
    lock: str
    find: Callable[["Connection"], Sequence["OwnedRecord | ClassRecord"]]
    keys: Sequence["Column[str]"]


def _kind(**flags: bool) -> _Kind:
    from app.classroom import teaching as class_teaching
    from app.homework import teaching
    from app.store import inventory, plan_rows, trained_rows
    from app.store.class_tables import classes
    from app.store.homework_tables import homeworks
    from app.store.plan_tables import plans

    list_classes = partial(inventory.list_classes, lifetime=LIFETIME_SECONDS)
    kinds = {
        "classes": _Kind("Classes", class_teaching.LOCK, list_classes, [classes.c.code]),
        "plans": _Kind("Plans", plan_rows.LOCK, inventory.list_plans, [plans.c.name]),
        "homework": _Kind("Homework", teaching.LOCK, inventory.list_homeworks, [homeworks.c.code]),
    }
    if len(chosen := [flag for flag, given in flags.items() if given]) > 1:
        raise Problem("Choose one of {flags}.", flags=", ".join(f"--{flag}" for flag in chosen))
    if chosen:
        return kinds[chosen[0]]
    return _Kind("Tokenizers", trained_rows.LOCK, inventory.list_tokenizers, inventory.TOKENIZER_KEYS)


@dataclass(frozen=True)
class _Selection:
    names: list[str] | None
    kind: _Kind
    unused: bool
    owner: str | None
    since: datetime | None
    before: datetime | None

    def records(self, connection: "Connection") -> list["OwnedRecord | ClassRecord"]:
        if self.kind.label not in ("Tokenizers", "Plans") and self.owner is not None:
            raise Problem("Only a tokenizer or a plan has a recorded owner, so leave out --owner.")
        found = self.kind.find(connection)
        if unknown := set(self.names or ()) - {record.name for record in found}:
            raise NotFound(
                "Nothing is stored as {name}. For a class, add --classes; for homework, --homework; "
                "for a plan, --plans.",
                name=min(unknown),
            )
        return [
            record
            for record in found
            if (not self.names or record.name in self.names)
            and not (self.unused and record.used)
            and (self.owner is None or getattr(record, "owner", None) == self.owner)
            and (self.since is None or record.created >= self.since.timestamp())
            and (self.before is None or record.created < self.before.timestamp())
        ]


@store.command("list")
def list_stored(
    names: Names = None,
    classes: Classes = False,
    homework: Homework = False,
    plans: Plans = False,
    unused: Unused = False,
    owner: Owner = None,
    since: Since = None,
    before: Before = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List what is stored, oldest first, in columns separated by tabs."""
    kind = _kind(classes=classes, homework=homework, plans=plans)
    with _database().reading() as connection:
        records = _Selection(names, kind, unused, owner, since, before).records(connection)
    rows = [asdict(r) | {"created": f"{datetime.fromtimestamp(r.created):{_TIME[-1]}}"} for r in records]
    if as_json:
        print(json.dumps(rows))
    elif not rows:
        print("Nothing stored matches.")
    else:
        print(*rows[0], sep="\t")
        for row in rows:
            print(*map(_cell, row.values()), sep="\t")


@store.command()
def clear(
    names: Names = None,
    classes: Classes = False,
    homework: Homework = False,
    plans: Plans = False,
    unused: Unused = False,
    owner: Owner = None,
    since: Since = None,
    before: Before = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase them. Without it they are only counted.")] = False,
) -> None:
    """Erase what “store list” shows with the same options. The server may be running."""
    from app.store.inventory import erase

    kind = _kind(classes=classes, homework=homework, plans=plans)
    with _database().writing(kind.lock) as connection:
        records = _Selection(names, kind, unused, owner, since, before).records(connection)
        if yes:
            erase(connection, kind.keys, [record.name for record in records])
    counted = f"{kind.label} {'erased' if yes else 'to erase'}: {len(records):,}"
    advice = "" if yes or not records else " Add --yes to erase them."
    print(f"{counted} ({sum(record.used for record in records):,} in use).{advice}")


def _database() -> "Database":
    from app.settings import Settings
    from app.store.database import database

    return database(Settings())


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else escape_controls(str(value))
