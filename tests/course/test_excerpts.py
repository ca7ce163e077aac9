"""Before any download, our own examples show what the real tokenizers give."""

import re

import pytest
from fastapi.testclient import TestClient

from app.course.evaluator import Evaluator
from app.course.lesson import lesson_widget
from app.course.records import RecordedResults
from app.language import LANGUAGES, use_language
from app.models.excerpts.registries import TOOLS_FILE
from app.settings import Settings
from app.views.registry import place, registry
from app.web.application import create_app
from app.web.course.checking import checker
from app.web.course.examples import example_states, uses_published
from mergelab.errors import NotDownloaded
from mergelab.published.source import PublishedSource
from mergelab.registry import ModelRegistry
from tests.pages import parse
from tests.record_tools import tools_excerpts
from tests.vocabularies import NAMES, course_source, with_vocabularies

LABEL = re.compile(r'<small class="recorded-label">[^<]*</small>\s*')
# The one thing that a recorded result leaves out is a publisher's chat template.
TEMPLATE = re.compile(r'(?s)<div><p class="row-title">[^<]*Jinja.*?</pre></div>')


def ids_in(reply):
    return [int(chip["data-token-id"]) for chip in parse(reply).all(data_token_id=True)]


def test_the_tools_excerpts_are_what_the_real_vocabularies_give(client):
    recorded = TOOLS_FILE.read_text(encoding="utf-8")
    is_current = tools_excerpts(client.app.state.templates) == recorded
    assert is_current, "Run python -m tests.record_tools"


def our_widgets(course, language):
    yield from ((name, {}) for name in registry())
    yield from (("lab", {"model": model}) for model in NAMES)
    for outline in course.outlines:
        lesson_file = outline.lesson_file
        evaluator = Evaluator(course.models, language, lesson_file, RecordedResults(lesson_file.path.parent))
        for name in ("lab", *lesson_file.entries.tries, *lesson_file.entries.widgets):
            shown = lesson_widget(name, lesson_file, evaluator)
            yield from ((shown.widget, {**shown.params, **change}) for change in ({}, *shown.typed))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_example_looks_the_same_without_its_vocabulary(client, language):
    state = client.app.state
    real = ModelRegistry(
        course_source() if isinstance(source, PublishedSource) else source for source in state.models.sources
    )

    def html(placed):
        return TEMPLATE.sub("", LABEL.sub("", state.templates.fragment(placed))).split()

    recorded = set()
    with use_language(language):
        for name, parameters in our_widgets(state.course, language):
            if not uses_published(name, parameters):
                continue
            opening = place(name, parameters, state.models)
            assert not opening.problem, (name, parameters)
            for given in (parameters, *example_states(opening, state.templates)):
                placed = place(name, given, state.models)
                if placed.recorded:
                    recorded.add(name)
                    assert html(placed) == html(place(name, given, real)), (name, given)
    assert recorded >= {"lab", "letters", "addition", "chat", "whisper", "compare", "languages"}


def test_strawberry_has_the_ids_that_tiktoken_gives(client):
    reply = client.get("/widgets/letters/result", params={"text": "strawberry", "show": "text"})
    assert ids_in(reply) == [302, 1618, 19772] and "Recorded result" in reply.text


@pytest.mark.parametrize("name", ["letters", "variants", "trailing", "glitch", "whisper", "lab"])
def test_a_text_of_the_learner_s_own_asks_for_the_download(client, name):
    model = {"model": "o200k_base"} if name == "lab" else {}
    placed = place(name, {"text": "berrystraw", **model}, client.app.state.models)
    assert isinstance(placed.problem, NotDownloaded) and not placed.recorded


def test_the_other_tokenizers_are_still_shown_beside_the_offer(client):
    model_set = place("compare", {"text": "berrystraw"}, client.app.state.models).view.model_set
    assert [member.name for member in model_set.members] == ["verne-en-bytes", "verne-fr-bytes"]
    assert [absence.name for absence in model_set.absences] == ["gpt2", "o200k_base"]


def test_an_article_that_is_not_recorded_leaves_the_bars(client):
    page = parse(client.get("/languages", params={"open": "hin", "article": 17}))
    assert page.all(css="bar") and page.one(css="offer") and not page.all(data_token_id=True)


def test_a_teacher_records_a_slide_and_projects_it_offline(write_lesson, tmp_path):
    lesson_file = "number: 1\nwidgets: {w: {widget: glitch, models: [gpt2], text: ' Hello zebra', show: []}}"
    folder = write_lesson(lesson_file, en="# T\n::: slide w\nOdd\n@recorded: Not shown\n:::\n")

    def slide():
        settings = Settings(lessons=folder, data_dir=tmp_path / "empty", offline=True)
        with TestClient(create_app(settings)) as client:
            return client.get("/present/one?slide=2")

    assert "offline" in parse(slide()).one(css="offer").words
    settings = Settings(lessons=folder, data_dir=with_vocabularies(tmp_path / "full", ["gpt2"]))
    assert not list(checker(settings, "record").errors())
    assert ids_in(slide())[:3] == [18435, 1976, 37052]
    path = folder / "one/excerpts.json"
    path.write_bytes(path.read_bytes().replace(b"18435", b"18436"))
    assert "not recorded as they are" in next(checker(settings, "verify").errors()).cause
