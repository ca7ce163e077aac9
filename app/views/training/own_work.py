"""The list of a browser's own trainings and tokenizers."""

from dataclasses import dataclass

from app.language import _, long_date, ngettext
from app.models.job_status import JobStatus
from app.models.trained import OwnedItem, trained_source
from mergelab.registry import ModelRegistry


@dataclass(frozen=True)
class JobView:
    name: str
    title: str
    status: JobStatus
    says: str
    is_owner: bool


@dataclass(frozen=True)
class OwnTokenizer:
    name: str
    title: str
    size: int
    until: str


@dataclass(frozen=True)
class OwnWork:
    jobs: tuple[JobView, ...]
    """Those that wait or run, and those that failed since the newest tokenizer was started."""
    tokenizers: tuple[OwnTokenizer, ...]
    running: bool


def job_view(name: str, status: JobStatus, own: OwnedItem | None) -> JobView:
    """Only a job's owner learns its title or why it failed, since either may name a file."""
    waiting = ngettext("In the queue, behind {n} job.", "In the queue, behind {n} jobs.", status.ahead)
    says = {
        "waiting": waiting if status.ahead else _("Next in the queue."),
        "reading": _("Reading and counting the words…"),
        "learning": _("Learning the vocabulary…"),
        "done": _("This tokenizer is ready."),
        "failed": _("This training failed."),
        "cancelled": _("This training was cancelled."),
    }
    shown = status if own else JobStatus(status.state, status.done, status.total, status.ahead)
    return JobView(name, own.title if own else "", shown, says[status.state], bool(own))


def own_work(models: ModelRegistry, without: str = "") -> OwnWork:
    jobs: list[JobView] = []
    tokenizers: list[OwnTokenizer] = []
    for made in trained_source(models).own_work():
        if made.status.state == "done":
            tokenizers.append(OwnTokenizer(made.name, made.title, made.vocab_size, long_date(made.expires)))
        elif made.name != without and not (made.status.finished and tokenizers):
            jobs.append(job_view(made.name, made.status, made))
    return OwnWork(tuple(jobs), tuple(tokenizers), any(not job.status.finished for job in jobs))
