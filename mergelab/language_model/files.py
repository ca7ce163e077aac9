"""A language model's weights on this machine. They lie beside its vocabulary, and are fetched as it is."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mergelab.errors import Problem, Unavailable
from mergelab.language_model.catalogue import ModelCard
from mergelab.messages import N_
from mergelab.published import downloads
from mergelab.published.downloads import DownloadStatus
from mergelab.published.folder import Folder, is_intact


class WeightsMissing(Unavailable):
    """The language model given as `name` is not on this machine, or its copy is damaged."""


def is_here(folder: Folder, card: ModelCard) -> bool:
    """Whether its files seem to be here. Only loading it checks their hashes."""
    return all(folder.has(card.download, file) for file in (card.download.files[0], card.weights))


def checked_path(folder: Folder, card: ModelCard) -> Path:
    if is_here(folder, card) and (path := folder.locate(card.download, card.weights)):
        return path
    raise missing(folder, card)


def missing(folder: Folder, card: ModelCard) -> WeightsMissing:
    return WeightsMissing(
        N_(
            "The language model {name} is not on this machine, or is damaged. Run “mergelab model fetch "
            "{name}”, or bring its files and run “mergelab model add {name} FOLDER”."
        ),
        name=card.name,
        title=card.title,
        megabytes=card.download.size / 1e6,
        offline=folder.settings.offline,
    )


def fetch(folder: Folder, card: ModelCard, report: Callable[[int], None] = lambda _: None) -> None:
    """Download the weights and the vocabulary, check them, and `report` the bytes so far."""
    try:
        downloads.fetch(folder, card.download, report)
    except Unavailable as problem:
        raise _failure(card, problem) from None


def status(folder: Folder, card: ModelCard) -> DownloadStatus:
    found = downloads.status(folder, card.download)
    return replace(found, problem=found.problem and _failure(card, found.problem))


def add(folder: Folder, card: ModelCard, source: Path) -> None:
    """Copy the publisher's files from a folder. Nothing is copied unless all that are needed are right."""
    needed = [f for f in card.download.files if not is_intact(folder.path(card.name, f.name), f)]
    for file in needed:
        if not is_intact(source / file.name, file):
            raise Problem(
                "{path} is missing, or is not the file that {publisher} published for {title}. "
                "Give a folder that holds {files}.",
                path=str(source / file.name),
                publisher=card.download.publisher,
                title=card.title,
                files=", ".join(file.name for file in needed),
            )
    for file in needed:
        folder.copy_in(card.download, file, source / file.name)


def _failure(card: ModelCard, problem: Problem) -> Problem:
    reason = problem.values.get("reason")
    return Unavailable(
        "{title} was not downloaded. {reason} You can also bring its files from another machine and run "
        "“mergelab model add {name} FOLDER”.",
        name=card.name,
        title=card.title,
        reason=reason if isinstance(reason, Problem) else problem,
    )
