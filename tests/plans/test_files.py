import json
import random
import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from app.course.plans.plan_file import read_plan_file
from app.settings import Settings
from app.web.application import create_app
from mergelab.errors import Problem
from tests.classroom.people import words
from tests.fuzzing import TIMES
from tests.plans.planner import Planner, file_of
from tests.quick import examples

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/plan-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_a_file_of_version_1_opens_whole_and_downloads_as_it_was(client):
    planner = Planner(client, SAMPLE.read_bytes())
    assert planner.file == json.loads(TEXT)
    assert "It stays in the plan" not in planner.page()
    assert "20 min · 30 min to spare · 6 slides" in words(planner.page())
    saved = planner.get(f"/plans/{planner.name}/plan.json").headers["content-disposition"]
    assert saved == "attachment; filename*=UTF-8''semaine-1-d%C3%A9couper.json"


def test_the_manuals_example_is_a_whole_plan(client):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/plans.md").read_text(encoding="utf-8"), re.S)[1]
    assert "6 slides" in Planner(client, example.encode()).page()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding):
    assert read_plan_file(TEXT.replace("\n", "\r\n").encode(encoding)) == read_plan_file(TEXT.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4\n\x00\xff", "not a plan"),
        (b'{"model": {}}', "not a plan"),
        (b"[" * 100_000, "not a plan"),
        (TEXT.replace('"version": 1,', '"version": 1').encode(), "damaged at line 4"),
        (file_of(version=2, novelty=1), "newer MergeLab"),
        (file_of(title=" "), "Give the plan a title"),
        (file_of({"id": "a", "kind": "slide", "minutes": -1}), "items › 1 › slide › minutes"),
        (file_of({"id": "a", "kind": "slide", "note": "Lost"}), "items › 1 › slide › note"),
        (file_of({"id": "a", "kind": "Slide"}), "items › 1 › kind"),
        (file_of(*[{"id": "a", "kind": "slide"}] * 2), "the same “id”"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(client, data, cause):
    reply = Planner(client, data).reply
    assert reply.status_code == 422
    assert cause in words(reply.text)


def test_fuzzed_files_are_refused_or_shown_and_never_crash(client):
    chance = random.Random(16)
    odd = [None, -1, 10**30, 1.5, True, "", " ", "\ud800", "\0", "好", [], [7], {}, {"\ud800": "1"}, "next"]

    def places(value):
        for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
            yield value, key
            yield from places(value[key])

    for _ in range(examples(100 * TIMES)):
        plan = json.loads(TEXT)
        del plan["items"][-1]
        holder, key = chance.choice(list(places(plan)))
        holder[key] = chance.choice(odd)
        reply = client.post("/teach/plans", files={"file": ("plan.json", json.dumps(plan))})
        assert reply.status_code in (200, 413, 422), (key, holder[key])


def test_served_plans_need_no_database(tmp_path):
    (file := tmp_path / "Week 1.json").write_text(TEXT, encoding="utf-8")
    settings = Settings(offline=True, data_dir=tmp_path, plans=[file], database_url="nonsense")
    with TestClient(create_app(settings)) as client:
        assert "Semaine 1" in client.get("/plans").text
        for page in ("", "/slides", "/slides/notes", "/guide", "/worksheet", "/key", "/plan.json", "/lab"):
            assert [client.get(f"/plans/{n}{page}").status_code for n in ("week-1", "school")] == [200, 200]


def test_a_file_to_serve_that_is_no_plan_stops_the_start(tmp_path):
    with pytest.raises(Problem, match=r"gone\.json cannot be read: No such file"):
        create_app(Settings(offline=True, data_dir=tmp_path, plans=[tmp_path / "gone.json"]))
