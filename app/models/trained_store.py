"""What any store of trained tokenizers offers: a server's database, or a static site's folder."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from app.models.job_status import JobStatus

Content = Literal["model", "background"]


class TokenizerRow(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def algorithm(self) -> str: ...
    @property
    def vocab_size(self) -> int: ...
    @property
    def merges(self) -> int: ...
    @property
    def secret_hash(self) -> str: ...
    @property
    def expires(self) -> float: ...


class UnfinishedJob(NamedTuple):
    """A job that has made no tokenizer: it waits, runs, failed or was cancelled."""

    name: str
    title: str
    secret_hash: str
    status: JobStatus


class TrainedStore(Protocol):
    def find_all(self, names: Collection[str]) -> Sequence[TokenizerRow]: ...

    def content(self, name: str, part: Content) -> bytes | None: ...

    def unfinished_jobs(self, names: Collection[str]) -> Iterator[UnfinishedJob]: ...

    def add(self, row: Mapping[str, Any], own: Collection[str], secrets: Mapping[str, str]) -> str:
        """Store a tokenizer, unless it is a copy of one of its owner's. Gives the name that it has."""

    def note_visit(self, name: str, renamed: bool) -> None: ...

    def rename(self, name: str, title: str) -> None: ...

    def remove(self, name: str) -> None: ...
