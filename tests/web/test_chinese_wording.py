"""What a Chinese reader meets around the messages: spaces, names, and words that have two senses."""

import pytest

from app.homework.closing import in_words, zone_label
from app.language import use_language
from app.views.tools.language_names import translation_names
from app.views.training.query import TrainingQuery
from app.views.training.recipes import title
from app.web.templating import Templates
from mergelab.corpus.samples import sample_text
from tests.classroom import people as classroom
from tests.homework.people import CUT, Student, Teacher
from tests.pages import parse
from tests.plans.planner import Planner


@pytest.mark.parametrize(
    "source",
    [
        '{{ _("Right.") }} {{ _("Not yet.") }}',
        '{{ _("Right.") }}\n  {{ _("Not yet.") }}',
        '{{ _("Right.") }}{% if true %} {{ _("Not yet.") }}{% endif %}',
        '{{ _("Right.") }}\n  {% if true %}\n  {{ _("Not yet.") }}{% endif %}',
    ],
)
def test_sentences_have_a_space_between_them_except_in_chinese(source):
    template = Templates().environment.from_string(source)
    assert template.render().split() == ["Right.", "Not", "yet."]
    with use_language("zh-Hans"):
        assert template.render() == "答对了。还不对。"


def test_a_label_keeps_its_space_and_so_does_what_was_typed():
    template = Templates().environment.from_string('{{ _("Lab") }} {{ typed }}')
    with use_language("zh-Hans"):
        assert template.render(typed="好。 好") == "实验室 好。 好"


def test_a_time_zone_is_named_by_its_city():
    assert zone_label("America/New_York") == "America/New York"
    with use_language("zh-Hans"):
        assert zone_label("Asia/Shanghai") == "Asia/Shanghai（上海）"
        assert in_words(0, "Asia/Shanghai") == "1970年1月1日星期四 08:00（上海时间，UTC+08:00）"
        assert in_words(0, "UTC").endswith("00:00（UTC）")


def test_languages_with_chinese_names_come_first_by_their_pinyin():
    names = list(translation_names("zh-Hans").values())
    places = [names.index(name) for name in ("阿拉伯语", "德语", "日语", "英语", "Aguaruna", "Ayoreo")]
    assert places == sorted(places)


def test_a_title_from_a_chinese_text_is_no_wider_than_one_from_letters():
    assert title(TrainingQuery(corpus="text", text="好" * 50)) == f"BPE · {'好' * 20}…"
    assert title(TrainingQuery(corpus="text", text="a" * 50)) == f"BPE · {'a' * 40}…"


def test_homework_calls_a_right_answer_right(client, monkeypatch):
    monkeypatch.setitem(client.headers, "accept-language", "zh-CN")
    student = Student(client, Teacher(client).code, "张伟", "007").solve(CUT)
    assert student.page().one(id=f"q{CUT}-step").words == f"{CUT} 正确"


def test_a_teachers_chinese_word_gets_no_space_before_it(client):
    fields = {"spaced": "1", "model": "xiyouji-hans-bytes", "merges": "500"}
    teacher = classroom.Teacher(client)
    teacher.asks("word", word="悟空", **fields)
    assert "cut 悟空 ?" in classroom.words(teacher.page("wall"))
    planner = Planner(client)
    planner.saves("q", "computed", task="number", text="悟空", **fields)
    assert planner.items[0]["question"]["text"] == "悟空"


def test_a_training_on_clauses_shows_few_and_they_hold_the_winning_pair(client):
    page = parse(client.post("/train", data={"corpus": "text", "text": sample_text("chinese")[:200]}))
    rows = [row for row in page.all("tr") if "×" in row.words and row.all(css="token")]
    # Twelve clauses have about 400 bytes.
    assert 30 < sum(len(row.all(css="token")) for row in rows) < 200
    assert "e4 b8" in classroom.words(" ".join(chip.text for chip in rows[0].all(css="token")))


def test_a_chinese_sample_stands_in_for_a_chinese_readers_file(client):
    assert "夜班渡轮" in client.get("/train?corpus=files&lang=zh-Hans").text
    assert "夜班渡轮" not in client.get("/train?corpus=verne-en&lang=zh-Hans").text
