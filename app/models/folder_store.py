"""Trained tokenizers as files, for a static site, whose worker copies the folder to the browser's storage.

`NAME.tokenizer` is a line of JSON, then the model and the background as a database holds them.
`NAME.job` is the JSON of a job that has made no tokenizer. Both are at version 1, and nothing expires.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from app.models.imported import unreadable
from app.models.job_status import JobStatus, dump_problem, parse_problem
from app.models.trained_store import Content, UnfinishedJob

VERSION = 1


class _FolderHeader(NamedTuple):
    name: str
    title: str
    algorithm: str
    vocab_size: int
    merges: int
    secret_hash: str
    expires: float
    model_bytes: int


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.running: dict[str, JobStatus] = {}
        """The jobs that this process runs. Their files say what holds if it ends first."""

    def find_all(self, names: Collection[str]) -> Sequence[_FolderHeader]:
        return [found[0] for name in names if (found := self._read(name, header_only=True))]

    def content(self, name: str, part: Content) -> bytes | None:
        if not (found := self._read(name)):
            return None
        header, data = found
        return data[: header.model_bytes] if part == "model" else data[header.model_bytes :]

    def unfinished_jobs(self, names: Collection[str]) -> Iterator[UnfinishedJob]:
        for name in names:
            with suppress(FileNotFoundError):
                job = _fields(self._path(name, "job").read_bytes())
                ended = JobStatus(job["state"], problem=job["problem"] and parse_problem(job["problem"]))
                yield UnfinishedJob(name, job["title"], job["secret_hash"], self.running.get(name, ended))

    def write_job(self, job: UnfinishedJob) -> None:
        problem = job.status.problem and dump_problem(job.status.problem)
        fields = {"title": job.title, "secret_hash": job.secret_hash, "state": job.status.state}
        self._write(job.name, "job", {**fields, "problem": problem})

    def add(self, row: Mapping[str, Any], own: Collection[str], secrets: Mapping[str, str]) -> str:
        data = row["model"] + row["background"]
        for name in own:
            if (found := self._read(name)) and found[1] == data:
                return name
        fields = {**row, "model_bytes": len(row["model"])}
        self._write(row["name"], "tokenizer", {field: fields[field] for field in _FolderHeader._fields}, data)
        self._path(row["name"], "job").unlink(missing_ok=True)
        return str(row["name"])

    def note_visit(self, name: str, renamed: bool) -> None:
        """Nothing gives way to make room, so visits do not matter."""

    def rename(self, name: str, title: str) -> None:
        if found := self._read(name):
            self._write(name, "tokenizer", found[0]._replace(title=title)._asdict(), found[1])

    def remove(self, name: str) -> None:
        self._path(name, "tokenizer").unlink(missing_ok=True)

    def _path(self, name: str, kind: str) -> Path:
        return self.folder / f"{name}.{kind}"

    def _read(self, name: str, header_only: bool = False) -> tuple[_FolderHeader, bytes] | None:
        try:
            with self._path(name, "tokenizer").open("rb") as file:
                fields = _fields(file.readline())
                return _FolderHeader(
                    *(fields[f] for f in _FolderHeader._fields)
                ), b"" if header_only else file.read()
        except FileNotFoundError:
            return None

    def _write(self, name: str, kind: str, fields: Mapping[str, object], data: bytes = b"") -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path(name, kind).write_bytes(json.dumps({"version": VERSION, **fields}).encode() + b"\n" + data)


def _fields(line: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        fields: dict[str, Any] = json.loads(line)
        if fields["version"] <= VERSION:
            return fields
    raise unreadable()
