"""What routes can ask of whatever runs their jobs."""

from collections.abc import Mapping
from typing import Protocol

from app.models.job_status import JobStatus
from app.models.stored_model import OwnerKey
from app.training.tasks import JobSpec


class JobQueue(Protocol):
    """What `app.state.jobs` is: a server's `Pool`, or the workers of a static site."""

    def submit(self, spec: JobSpec, earlier: Mapping[str, str] = {}) -> OwnerKey: ...

    def status(self, name: str) -> JobStatus: ...

    def cancel(self, name: str, secret: str) -> None: ...
