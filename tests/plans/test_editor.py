import json
import re
from html import escape, unescape

import pytest

from app.course.course import Course
from app.course.plans.building import build_plan
from app.course.plans.plan import LessonItem, Plan
from app.views.registry import find_widget, registry
from mergelab.builtin import NovelSource
from mergelab.registry import ModelRegistry
from tests.classroom.people import IN_PLACE, Person, words
from tests.pages import parse
from tests.plans.planner import COLOURS, Planner, file_of

MARKUP = "<script>alert(1)</script> **b** {{7*7}} [a](lesson:x) [tokens] {title}"


@pytest.fixture
def planner(client):
    return Planner(client, title="Week 1")


@pytest.fixture
def abc(planner):
    for id in "abc":
        planner.saves(id, heading=id.upper())
    return planner


def test_parts_of_two_lessons_make_one_deck_with_one_title_and_their_minutes(planner):
    planner.does("add strawberry section:you-are-the-model")
    planner.does("add replaying-merges question:cut")
    planner.does(**{f"minutes-{planner.ids[0]}": 61})
    assert "63 min · 4 slides" in words(planner.page())
    assert "1:01 Be the tokenizer" in words(planner.page())
    assert "Lesson 1" not in words(planner.shows("slides"))
    assert "Question 1 of 1 Be the tokenizer" in words(planner.shows("slides?slide=4"))
    assert "Minute 61 to 63" in words(planner.shows("slides/notes?slide=4"))


def test_questions_of_one_name_in_two_lessons_stay_apart(planner, client):
    for lesson in ("learning-merges", "replaying-merges"):
        planner.does(f"add {lesson} question:next")
    page = Person(client).get(f"/plans/{planner.name}").text
    assert re.findall(r'data-question="(.*?)"', page) == ["learning-merges-next", "replaying-merges-next"]


def test_a_section_names_the_one_before_it_only_if_the_plan_lacks_that(planner):
    planner.does("add strawberry section:you-are-the-model section:give-each-letter-an-id")
    page = words(planner.get(f"/plans/{planner.name}").text)
    assert re.findall("There it follows “(.*?)”", page) == ["Where the letters go"]
    [_first, last] = planner.ids
    planner.does("add strawberry section:where-the-letters-go")
    planner.does(f"move {last}")
    assert "There it follows" not in planner.get(f"/plans/{planner.name}").text


def test_a_slide_left_out_of_a_section_is_in_neither_the_deck_nor_the_page(planner):
    planner.does("add strawberry section:you-are-the-model")
    [id] = planner.ids
    planner.saves(id, seen=planner.seen(f"/items/{id}"), **{"without-question:blind": 1})
    for page in ("slides", "worksheet", "../" + planner.name):
        assert "three everyday words" not in planner.shows(page)


def test_every_change_sent_twice_is_made_once(client, abc):
    for action in ("move c a", "remove b", "add strawberry summary"):
        abc.does(action)
        abc.does(action)
    for _ in range(2):
        assert abc.saves("d", heading="D", before="a").status_code == 303
    assert [item.get("heading") or item["part"] for item in abc.items] == ["C", "D", "A", "summary"]
    made = {abc.post("/teach/plans", token="t", title="Twice").headers["location"] for _ in range(2)}
    assert len(made) == 1


def test_a_removed_part_comes_back_in_its_place_with_its_words(abc):
    editor = abc.get(abc.post(abc.path, do="remove b c").headers["location"]).text
    assert abc.ids == ["a", "c"]
    abc.does(re.search(r'id="undo" name="do" value="(.*?)"', editor)[1])
    assert [item["heading"] for item in abc.items] == ["A", "B", "C"]


def test_a_stale_tab_undoes_nothing_that_another_has_done(abc):
    stale = dict(re.findall(r'name="((?:was-)?minutes-\w)" value="(\d+)"', abc.page()))
    abc.does("remove b", **{"minutes-a": 9})
    abc.saves("d", heading="D")
    abc.does("move c a", **stale | {"minutes-c": 7})
    assert [(item["id"], item["minutes"]) for item in abc.items] == [("c", 7), ("a", 9), ("d", 2)]


@pytest.mark.parametrize(("page", "field"), [("/items/a", "heading"), ("/details", "title")])
def test_the_second_to_edit_a_part_sees_both_versions_and_chooses(abc, page, field):
    seen = abc.seen(page)
    abc.post(abc.path + page, seen=seen, **{field: "Theirs"})
    refused = abc.post(abc.path + page, seen=seen, **{field: "Mine"})
    assert refused.status_code == 422
    assert 'value="Mine"' in refused.text
    assert "The other version Theirs" in words(refused.text)
    seen = re.search(r'name="seen" value="(\w+)"', refused.text)[1]
    assert abc.post(abc.path + page, seen=seen, **{field: "Mine"}).status_code == 303
    assert "Theirs" not in abc.shows("plan.json")


def test_a_computed_key_is_previewed_and_then_marks_answers(planner, client):
    # With no merges, each byte is a token: “é” is two, and the space one.
    fields = {"task": "number", "model": "verne-en-bytes", "merges": "0", "text": "café", "spaced": "1"}
    preview = planner.post(f"{planner.path}/items/q/preview?new=computed", **fields).text
    assert "The answer 6 " in words(preview)
    assert "with 0 merges" in words(preview)
    planner.saves("q", "computed", **fields)
    for answer, verdict in (("6", "Right."), ("5", "Not yet.")):
        reply = Person(client).post(f"/plans/{planner.name}", IN_PLACE, question="own_q", answer=answer)
        assert words(reply.text).startswith(verdict)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("slide", {}, "a heading or some words"),
        ("slide", {"heading": "A", "minutes": "soon"}, "whole number"),
        ("choice", {"prompt": "Why?", "choice0": "A", "choice1": "B"}, "mark which is right"),
        ("choice", {**COLOURS, "right4": "1"}, "marked as right is empty"),
        ("choice", {**COLOURS, "choice1": "Red "}, "are the same"),
        ("computed", {"task": "cut", "model": "gpt2", "text": "hello"}, "not on this machine"),
        ("computed", {"task": "cut", "model": "verne-en-bytes", "text": "好好"}, "between its bytes"),
        ("computed", {"task": "next", "model": "verne-en-bytes", "text": "a b c"}, "first splits"),
        ("computed", {"task": "sing", "model": "verne-en-bytes", "text": "hello"}, "not a possible value"),
    ],
)
def test_a_part_that_cannot_be_shown_is_refused_with_its_cause_and_the_typed_text(
    planner, kind, fields, cause
):
    reply = planner.saves("x", kind, notes="My long notes", **fields)
    assert 400 <= reply.status_code < 500
    assert cause in words(re.search(r'role="alert">(.*?)</p>', reply.text.partition("<main")[2])[1])
    assert "My long notes</textarea>" in reply.text
    assert not planner.items


def test_a_teachers_text_stays_text_on_every_page(client):
    planner = Planner(client, title=MARKUP)
    planner.saves("a", heading=MARKUP, words=f"- {MARKUP}", notes=MARKUP)
    planner.saves("b", "choice", **COLOURS | {"prompt": MARKUP, "choice0": MARKUP, "explanation": MARKUP})
    planner.saves("c", "computed", task="number", model="verne-en-bytes", text=MARKUP, prompt=MARKUP)
    assert planner.ids == ["a", "b", "c"]
    shown = ("guide", "worksheet", "key", "slides", "slides?slide=3&reveal=2", "slides/notes?slide=2")
    others = ("/teach", f"/plans/{planner.name}", planner.path, f"{planner.path}/items/b")
    for html in (*map(planner.shows, shown), *(planner.get(path).text for path in others)):
        assert "<script>alert" not in html
        assert escape(MARKUP) in html


@pytest.mark.parametrize("name", registry())
def test_every_tool_offers_itself_to_a_plan_and_becomes_a_slide(client, name):
    planner = Planner(client)
    form = planner.post(f"/teach/plans/tool/{name}", widget=name).text
    fields = {n: unescape(value) for n, value in re.findall(r'name="(id|state)" value="(.*?)"', form)}
    planner.post(f"/teach/plans/tool/{name}/add", plan=planner.name, **fields)
    assert f'class="widget widget-{name}"' in planner.shows("slides?slide=2")
    page = planner.get(registry()[name].page_path).text
    # A button belongs to the first element with its form's id.
    form = re.search(f'form="([^"]+)" formaction="/teach/plans/tool/{name}\\?', page)[1]
    assert page.count(f' id="{form}"') == 1


def test_a_tool_is_set_again_and_keeps_its_words_and_notes(planner):
    planner.post(
        "/teach/plans/tool/lab/add", plan=planner.name, id="t", state="text=before&merges=7", words="See"
    )
    assert [item["words"] for item in planner.items] == ["See"]
    saved = planner.saves("t", seen=planner.seen("/items/t"), words="Look", notes="Slowly", tool=1)
    address = saved.headers["location"]
    assert "before</textarea>" in planner.get(address).text
    refused = planner.post(address, widget="lab", text="a" * 2001)
    assert "too long for a slide" in refused.text
    assert "a" * 2001 in refused.text
    planner.post(address, widget="lab", text=" after", merges=9)
    [item] = planner.items
    assert (item["words"], item["notes"]) == ("Look", "Slowly")
    assert item["settings"] == {"text": " after", "merges": "9", "show": "text,slider,replay"}


def test_a_tool_whose_tokenizer_is_gone_can_be_given_another(client):
    gone = {"id": "t", "kind": "slide", "widget": "lab", "settings": {"model": "t-gone", "text": "hugs"}}
    planner = Planner(client, file_of(gone))
    assert ">Live tool</a>" in planner.page()
    address = planner.saves("t", seen=planner.seen("/items/t"), tool=1).headers["location"]
    form = planner.get(address).text
    assert "hugs</textarea>" in form
    assert '<option value="verne-en-bytes"' in form
    planner.post(address, widget="lab", text="hugs", model="verne-en-bytes")
    assert "hugs" in planner.shows("slides?slide=2")


def test_the_spaces_that_start_a_choice_or_a_line_are_kept(planner):
    planner.saves("a", words="  if a:\n    b")
    planner.saves("b", "choice", prompt="Which?", choice0="the ", choice1=" the", right1=1)
    assert planner.items[1]["question"]["choices"] == ["the", " the"]
    assert "␣" in planner.shows("slides?slide=3").partition('id="slide"')[2].partition("</section>")[0]
    assert re.findall('"typed" lang="en">(.*?)<', planner.shows("slides?slide=2")) == ["  if a:", "    b"]


def test_a_sections_notes_stay_beside_each_of_its_slides(planner):
    planner.does("add strawberry section:you-are-the-model")
    [id] = planner.ids
    planner.saves(id, seen=planner.seen(f"/items/{id}"), notes="Wait for hands")
    assert all("Wait for hands" in planner.shows(f"slides/notes?slide={n}") for n in (2, 3))
    assert '<option value="strawberry" selected>' in planner.page()


def test_a_part_that_is_gone_is_named_kept_and_skipped(client):
    gone = [
        {"id": "a", "kind": "lesson", "lesson": "strawberry", "part": "section:old", "title": "Old words"},
        {"id": "b", "kind": "lesson", "lesson": "elsewhere", "part": "summary", "title": "Theirs"},
        {"id": "c", "kind": "slide", "heading": "Future", "widget": "hologram"},
        {"id": "d", "kind": "slide", "heading": "Expired", "widget": "lab", "settings": {"model": "t-gone"}},
    ]
    planner = Planner(client, file_of(*gone))
    planner.does("move d a")
    for page in map(words, (planner.page(), planner.shows("guide"))):
        assert re.search("Old words .* no longer has this part", page)
        assert page.count("It stays in the plan") == 4
    assert [item | {"minutes": 2} for item in (gone[3], *gone[:3])] == planner.items
    assert planner.get(f"/plans/{planner.name}/slides?slide=2").status_code == 404


def test_a_plan_has_the_reward_once_it_has_the_functions_that_the_reward_names(tmp_path):
    (folder := tmp_path / "course" / "write").mkdir(parents=True)
    (folder / "lesson.yaml").write_text("number: 1")
    steps = "".join(f"::: exercise {name}\nWrite it.\n:::\n" for name in ("learn", "cut"))
    (folder / "en.md").write_text(f"# Write\n\n{steps}")
    entries = {
        name: {"number": number, "functions": name, "starter": "", "solution": "", "examples": ["1"]}
        for number, name in enumerate(("learn", "cut"), 2)
    }
    (folder / "exercises.yaml").write_text(
        json.dumps({"reward": {"train": "learn", "encode": "cut"}, "exercises": entries})
    )
    course = Course(ModelRegistry([NovelSource()]), folder.parent)

    def reward(*names):
        items = [LessonItem(id=name, lesson="write", part=f"exercise:{name}") for name in names]
        return build_plan("p", Plan(title="P", items=items), course, find_widget).lesson.track.reward

    assert reward("learn", "cut") and not reward("learn")


def test_exercises_are_numbered_in_the_plan_and_checked_by_their_lesson(planner, client):
    planner.does("add write-a-tokenizer exercise:count exercise:decode")
    page = Person(client).get(f"/plans/{planner.name}").text
    assert re.findall(r'data-exercise="(\w+)"', page) == ["count", "decode"]
    assert "Step 2 of 2" in page
    assert 'data-track="/lessons/write-a-tokenizer/exercises"' in page
    assert "data-reward" not in page
    assert "Write decode(ids, merges)" in words(planner.shows("slides?slide=3"))
    assert "Usual mistakes" in planner.shows("slides/notes?slide=3")


def test_a_new_plan_has_the_length_that_was_asked_for(client):
    assert Planner(client, length=50).file["length"] == 50


def test_the_picture_of_a_draft_shows_the_slide_that_is_asked_for(planner):
    picture = f"{planner.path}/items/a/picture?heading=Draft&slide="
    shown = [parse(planner.get(f"{picture}{n}")).one(id="slide").words for n in (1, 2)]
    assert ["Draft" in slide for slide in shown] == [False, True]
