"""A trial of a limit does something of size `n`, and raises `Refused` if it cannot."""

import re
import time
from dataclasses import dataclass
from importlib import import_module
from unittest import mock

import pytest

from app.cli.main import main
from app.views.registry import registry
from tests.classroom.people import IN_PLACE, words
from tests.servers import ROOT

UNITS = {"KiB": 1 << 10, "MiB": 1 << 20, "MB": 10**6, "GB": 10**9}
TRIALS = {}


class Refused(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    attempt: object
    says: str
    lowered: tuple[str, int] | None
    far: int


def trial(what, says, *, lowered=None, far=10):
    """Tries the row of docs/limits.md that is called `what`. `says` is a pattern for the refusal.

    A limit that takes too long to reach is `lowered`: give its constant's name and a smaller value.
    """

    def register(attempt):
        assert what not in TRIALS, what
        TRIALS[what] = Trial(attempt, says, lowered, far)
        return attempt

    return register


def stated_limits():
    """Each row's first cell and its figure."""
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (?!What \|)(.*?) \| ([^ |]*) ?(\w*)", page, re.MULTILINE)
    return [(what, int(figure.replace(",", "")) * UNITS.get(unit, 1)) for what, figure, unit in rows]


def all_trials():
    for path in sorted((ROOT / "tests/limits").glob("on_*.py")):
        import_module(f"tests.limits.{path.stem}")
    return TRIALS


def accepted(reply):
    assert reply.status_code != 500, reply.text
    if reply.status_code >= 400:
        raise Refused(words(reply.text))
    return reply


def refuse_if(condition, cause):
    if condition:
        raise Refused(cause)


def alike(*attempts):
    """Several ways to the same limit: all must be refused, or none."""
    refusals = []
    for attempt in attempts:
        try:
            attempt()
        except Refused as refusal:
            refusals.append(str(refusal))
    assert len(refusals) in (0, len(attempts)), refusals
    refuse_if(refusals, " ".join(refusals))


@dataclass
class User:
    """Someone with a browser, a terminal and a folder."""

    client: object
    folder: object
    capture: object
    patch: object

    def post(self, path, files=None, **fields):
        return accepted(self.client.post(path, data=fields, files=files, follow_redirects=False))

    def widget(self, name, **fields):
        return accepted(self.client.post(registry()[name].fragment_path, data=fields, headers=IN_PLACE))

    def api(self, name, model="verne-en-bytes", **body):
        return accepted(self.client.post(f"/api/v1/{name}", json={"model": model, **body}))

    def run(self, *arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        said = "".join(self.capture.readouterr())
        assert ended.value.code in (0, 2), said
        refuse_if(ended.value.code, said)
        return said

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, path="/train/start", **fields):
        """The name of a new tokenizer, or of the job that is making it."""
        return re.search(r"t-\w{24}", self.post(path, **fields).headers["location"])[0]

    def wait_for(self, name):
        while not (status := self.client.app.state.jobs.status(name)).finished:
            time.sleep(0.1)
        refuse_if(status.problem, status.problem)

    def later(self, days):
        """A block in which that many days have passed, but for a minute."""
        then = time.time() + days * 24 * 3600 - 60
        return mock.patch("time.time", lambda: then)
