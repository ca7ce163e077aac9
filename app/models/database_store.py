"""A server's trained tokenizers, in its database."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from app.models.job_status import job_status
from app.models.trained_store import Content, UnfinishedJob
from app.settings import Settings
from app.store import job_rows, owner_rows, trained_rows
from app.store.database import database
from mergelab.errors import Unavailable


class DatabaseStore:
    def __init__(self, settings: Settings) -> None:
        self._database = database(settings)

    def find_all(self, names: Collection[str]) -> Sequence[Any]:
        return trained_rows.find_all(self._database, names)

    def content(self, name: str, part: Content) -> bytes | None:
        return trained_rows.content(self._database, name, part)

    def unfinished_jobs(self, names: Collection[str]) -> Iterator[UnfinishedJob]:
        for job in job_rows.find_all(self._database, names):
            if job.state != "done" and (status := job_status(self._database, job.name)):
                yield UnfinishedJob(job.name, job.title, job.secret_hash, status)

    def add(self, row: Mapping[str, Any], own: Collection[str], secrets: Mapping[str, str]) -> str:
        with self._database.writing(trained_rows.LOCK) as connection:
            if name := trained_rows.renew_copy(connection, row, own):
                return name
            owner_rows.add(connection, row["name"], secrets)
            trained_rows.add(connection, row)
        return str(row["name"])

    def note_visit(self, name: str, renamed: bool) -> None:
        with suppress(Unavailable):
            owner_rows.note_visit(self._database, name, renamed=renamed)

    def rename(self, name: str, title: str) -> None:
        trained_rows.rename(self._database, name, title)

    def remove(self, name: str) -> None:
        trained_rows.remove(self._database, name)
