"""The cookies by which a browser remembers the tokenizers that it made."""

from collections.abc import Container, Iterable
from itertools import islice

from fastapi import Request, Response

from app.models.ownership import owner_secrets
from app.models.stored_model import OwnerKey
from app.models.trained import NAME, trained_source
from app.training.tasks import JobSpec
from app.views.choices import OWN_COOKIE, OWN_LIMIT, own_models
from app.web.replies import set_cookie

OWNER_COOKIE = "maker"  # Browsers hold it under this name.
OWNER_LIMIT = 50


def read_secrets(request: Request, cookie: str, limit: int) -> dict[str, str]:
    """The names of jobs or tokenizers with their secrets, newest first."""
    entries = (entry.partition("_") for entry in request.cookies.get(cookie, "").split(".")[:limit])
    return {name: secret for name, _, secret in entries if NAME.fullmatch(name) and secret.isascii()}


def write_secrets(secrets: Iterable[tuple[str, str]], limit: int) -> str:
    return ".".join(map("_".join, islice(secrets, limit)))


def submit(request: Request, spec: JobSpec) -> OwnerKey:
    """Queue a job that is to make a tokenizer for this browser."""
    ticket: OwnerKey = request.app.state.jobs.submit(spec, owner_secrets.get())
    return ticket


def secret_of(name: str) -> str:
    """The secret that lets this browser cancel or delete; empty if it has none."""
    return owner_secrets.get().get(name, "")


def keep_ticket(request: Request, response: Response, ticket: OwnerKey) -> Response:
    """Remember a new job or tokenizer, and offer it. Cancelled and deleted ones give up their places."""
    work = trained_source(request.app.state.models).own_work()
    others = [(made.name, secret_of(made.name)) for made in work if made.name != ticket.name]
    newest = write_secrets([(ticket.name, ticket.secret), *others], OWNER_LIMIT)
    set_cookie(request, response, OWNER_COOKIE, newest)
    lost = owner_secrets.get().keys() - {made.name for made in work if made.status.state != "failed"}
    offer_model(request, response, ticket.name, without=lost)
    return response


def offer_model(request: Request, response: Response, name: str, without: Container[str] = ()) -> None:
    """Put a tokenizer first in this browser's model pickers, and take others out of them."""
    names = dict.fromkeys((name, *own_models.get()))
    offered = [own for own in names if own not in without and NAME.fullmatch(own)]
    set_cookie(request, response, OWN_COOKIE, ".".join(offered[:OWN_LIMIT]))
