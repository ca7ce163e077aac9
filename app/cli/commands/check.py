"""`mergelab check`: find what is wrong in a folder of lessons."""

import os
from pathlib import Path
from typing import Annotated

import typer

from mergelab.errors import Problem

commands = typer.Typer()


@commands.command()
def check(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="A folder of lessons, or one lesson. By default, our course."),
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Write the results that need a download or run a snippet.")
    ] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Work out the recorded results again, and compare.")
    ] = False,
    list_names: Annotated[
        bool, typer.Option("--list", help="Only list the computations and widgets that lessons can name.")
    ] = False,
) -> None:
    """Render every widget, compute every figure and answer, follow links, and compare translations."""
    from app.course.errors import legacy_encodings
    from app.course.training_widget import reinterpreted_lists
    from app.settings import Settings
    from app.web.course.checking import catalogue, checker

    if list_names:
        print(*catalogue(), sep="\n")
        return
    if record and verify:
        raise Problem("Give --record or --verify, not both.")
    settings = Settings(lessons=folder) if folder else Settings()
    checking = checker(settings, "record" if record else "verify" if verify else "read")
    if not (lessons := len(checking.course.folders)):
        raise Problem("No folder in {path} holds a lesson.yaml.", path=str(checking.course.folder))
    for file, encoding in legacy_encodings(checking.course.folders):
        print(f"{file}: Read as {encoding}. If its letters look wrong, save it as UTF-8.")
    mistakes = 0
    for error in checking.errors():
        mistakes += 1
        path = error.place.path
        shown = os.path.relpath(path) if path.is_relative_to(Path.cwd()) else path
        print(f"{shown}:{error.place.line}: {error.cause}", flush=True)
    if mistakes:
        raise Problem("Mistakes found: {count}.", count=mistakes)
    for place, pairs in reinterpreted_lists(outline.lesson_file for outline in checking.course.outlines):
        print(f"{place.path}:{place.line}: Read as “{pairs}”. If that is wrong, write “word count” pairs.")
    print(f"Lessons checked: {lessons}. No mistakes found.")
