"""Stored plans, on both databases."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.cli.main import main
from app.store import plan_rows, quota
from app.store.database import database
from tests.classroom.people import Person
from tests.plans.planner import Planner
from tests.store.test_floods import server, site, url  # noqa: F401


@pytest.fixture
def client(site, monkeypatch):  # noqa: F811
    for name, value in {"MAX_PLANS": 8, "SHARE_PLANS": 3, "BURST_PLANS": 4}.items():
        monkeypatch.setattr(quota, name, value)
    return site


def later(monkeypatch, seconds):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)


def make(person, opens=True):
    reply = person.post("/teach/plans")
    if opens and reply.status_code == 303:
        person.get(reply.headers["location"])
    return reply.status_code


@pytest.mark.parametrize("flood", ["one browser", "no cookies", "no cookies, opened"])
def test_a_flood_gives_way_and_a_teachers_plan_stays(client, monkeypatch, flood):
    teacher, script = Planner(client), Person(client)
    later(monkeypatch, 120)
    teacher.page()
    for _ in range(12):
        make(script if flood == "one browser" else Person(client), opens=flood != "no cookies")
    assert Planner(client).shows("slides")
    assert teacher.shows("slides")


def test_opening_a_plan_keeps_it_longer_but_a_students_visit_does_not(client, monkeypatch):
    kept, left = Planner(client), Planner(client)
    later(monkeypatch, 399 * 24 * 3600)
    kept.shows("slides")
    assert Person(client).get(f"/plans/{left.name}").status_code == 200
    later(monkeypatch, 2 * 24 * 3600)
    assert [Person(client).get(f"/plans/{p.name}").status_code for p in (kept, left)] == [200, 404]


def test_changes_made_at_once_are_all_kept(client):
    name, store = Planner(client).name, database(client.app.state.settings)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: plan_rows.change(store, name, lambda old: ("", old + "~")), range(16)))
    assert plan_rows.find(store, name).content.endswith("}" + "~" * 16)


def test_the_host_lists_and_erases_plans(client, monkeypatch, capsys):
    settings = client.app.state.settings
    monkeypatch.setenv("MERGELAB_DATA_DIR", str(settings.data_dir))
    if settings.database_url:
        monkeypatch.setenv("MERGELAB_DATABASE_URL", settings.database_url)
    used, unused = Planner(client, title="Été\0"), Planner(client)
    used.page()

    def run(*arguments):
        with pytest.raises(SystemExit):
            main(["store", *arguments, "--plans"])
        return capsys.readouterr().out

    assert [(p["title"], p["used"]) for p in json.loads(run("list", "--json"))] == [
        ("Été", True),
        ("My plan", False),
    ]
    assert run("clear", "--unused", "--yes") == "Plans erased: 1 (0 in use).\n"
    assert [p.get(p.path).status_code for p in (used, unused)] == [200, 404]
