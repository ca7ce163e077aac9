"""`mergelab site`: the course and the lab as a folder of files."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.progress import progress_bar

commands = typer.Typer()


@commands.command()
def site(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new or empty folder, or an earlier site.")
    ],
    base_path: Annotated[
        str, typer.Option(metavar="/P/", help="The path of the site's address, such as /mergelab/.")
    ] = "/",
    lessons: Annotated[Path | None, typer.Option(help="Publish the lessons in this folder.")] = None,
    plan: Annotated[
        list[Path] | None, typer.Option(help="Also publish this plan, named by its stem.")
    ] = None,
    vocab: Annotated[
        list[str] | None, typer.Option(help="Include this vocabulary, besides gpt2 and o200k_base.")
    ] = None,
) -> None:
    """Write a static site, which any file server can serve. The app then runs in its readers' browsers."""
    from app.settings import SITE_VOCABULARIES, SiteSettings
    from app.site.build import build_site

    flags = {
        "base_path": base_path,
        "lessons": lessons,
        "plans": plan,
        "vocabularies": tuple(dict.fromkeys((*SITE_VOCABULARIES, *(vocab or ())))),
    }
    settings = SiteSettings(**{name: value for name, value in flags.items() if value})  # type: ignore[arg-type]
    with progress_bar("Rendering pages") as report:
        built = build_site(settings, output, report)
    for note in built.notes:
        print(note)
    for path, page in built.dead_links.items():
        print(f"{page} links to {path}, where there is nothing.")
    print(
        f"Wrote {built.pages} pages to {output} ({built.size / 1e6:.0f} MB). Serve it at {settings.prefix}/."
    )
