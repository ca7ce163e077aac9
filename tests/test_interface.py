"""Links, lessons, scripts and learning platforms depend on these names, so none may disappear unnoticed.

The fields of a form that only our own pages send are held by the tests that send them.
"""

from inspect import signature
from pathlib import Path

import typer
from fastapi.routing import iter_route_contexts

from app.cli.main import command_line
from app.course.computations import computations
from app.settings import Settings
from app.views.present.deck import DeckPosition
from app.views.registry import registry
from app.web.application import create_app

SNAPSHOT = Path(__file__).parent / "samples" / "interface.txt"


def commands(command=None, name="mergelab"):
    """Each command by its full name."""
    command = command or typer.main.get_command(command_line())
    if not hasattr(command, "commands"):
        yield name, command
    for word, part in getattr(command, "commands", {}).items():
        yield from commands(part, f"{name} {word}")


def interface(app):
    """Each thing with the names of its parts."""
    for route in iter_route_contexts(app.routes):
        asked = getattr(getattr(route, "dependant", None), "query_params", ())
        for method in route.methods - {"HEAD"}:
            yield f"{method} {route.path}", [parameter.alias for parameter in asked]
    for widget in registry().values():
        yield f"widget {widget.name}", widget.query.model_fields
    for name, schema in app.openapi()["components"]["schemas"].items():
        yield f"schema {name}", schema.get("properties", ())
    for name, command in commands():
        yield name, [flag for option in command.params for flag in (*option.opts, *option.secondary_opts)]
    for name, function in computations().items():
        yield f"computation {name}", list(signature(function).parameters)[1:]
    root = typer.main.get_command(command_line())
    yield "mergelab", [flag for option in root.params for flag in option.opts]
    yield "slide", DeckPosition.model_fields
    yield "settings", [f"MERGELAB_{name.upper()}" for name in Settings.model_fields]


def names(rows):
    return {f"{thing}: {part}".strip() for thing, parts in rows for part in ("", *parts)}


def recorded():
    lines = (line.partition(" | ") for line in SNAPSHOT.read_text(encoding="utf-8").splitlines())
    return names((thing, parts.split()) for thing, _, parts in lines)


def test_no_route_parameter_field_or_flag_has_disappeared(client):
    gone = recorded() - names(interface(client.app))
    assert not gone, f"Keep these working, or strike them from {SNAPSHOT.name} by hand if that is meant."


def test_every_new_one_is_on_record(client):
    assert not names(interface(client.app)) - recorded(), "Add these: python -m tests.test_interface"


if __name__ == "__main__":
    things = {}
    for name in sorted(recorded() | names(interface(create_app()))):
        thing, _, part = name.rpartition(":")
        things.setdefault(thing, []).append(part.strip())
    rows = (f"{thing} | {' '.join(parts).strip()}".removesuffix(" | ") for thing, parts in things.items())
    SNAPSHOT.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
