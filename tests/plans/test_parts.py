"""The names of lessons' parts. Run as a module, it adds our course's new ones to their list."""

import re
from pathlib import Path

import pytest

from app.course.course import Course
from app.course.errors import LessonFileError
from app.course.lesson_file import read_yaml
from app.course.plans.lesson_parts import parts_of
from app.course.plans.ready_made import FOLDER, NAMES
from app.language import LANGUAGES, use_language
from app.models.sources import open_models
from app.paths import LESSONS
from app.settings import Settings
from mergelab.builtin import NovelSource
from mergelab.registry import ModelRegistry

RELEASED = Path(__file__).parents[1] / "samples/plan-parts.txt"


def names(course, language="en"):
    with use_language(language):
        return {f"{o.slug} {key}" for o in course.outlines for key in parts_of(course.lesson(o.slug))}


def keys(folder, language="en", **scripts):
    (folder / "one").mkdir(exist_ok=True)
    (folder / "one/lesson.yaml").write_text("number: 1", encoding="utf-8")
    for tag, text in scripts.items():
        (folder / f"one/{tag}.md").write_text(f"# Title\n\n{text}", encoding="utf-8")
    with use_language(language):
        lesson = Course(ModelRegistry([NovelSource()]), folder).lesson("one")
    return {key: part.title for key, part in parts_of(lesson).items()}


def slide(words, opening=""):
    return f"::: slide {opening}\n{words}\n:::\n"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_part_of_our_course_has_lost_its_name_in_any_language(client, language):
    lost = set(RELEASED.read_text(encoding="utf-8").splitlines()) - names(client.app.state.course, language)
    assert not lost, "Teachers' plans hold these names. Keep each with {#name}: see docs/plans.md."


def test_a_translation_has_the_names_of_the_first_language(tmp_path):
    found = keys(
        tmp_path, "fr", en="## The way back\n" + slide("Decode"), fr="## Le retour\n" + slide("Décoder")
    )
    assert found == {"section:the-way-back": "Le retour", "slide:the-way-back": "Décoder"}


def test_a_name_outlives_a_move_and_with_a_pin_a_rewording(tmp_path):
    found = keys(tmp_path, en="## New\n" + slide("A") + "## Going home {#the-way-back}\n" + slide("B"))
    assert (found["section:the-way-back"], found["slide:the-way-back"]) == ("Going home", "B")


def test_a_new_slide_never_takes_the_name_of_an_old_one(tmp_path):
    assert keys(tmp_path, en="## Back\n" + slide("Old"))["slide:back"] == "Old"
    assert "slide:back" not in keys(tmp_path, en="## Back\n" + slide("New") + slide("Old"))
    pinned = keys(tmp_path, en="## Back\n" + slide("New") + slide("Old", "{#back}"))
    assert (pinned["slide:back"], pinned["slide:back-new"]) == ("Old", "New")


def test_two_parts_cannot_be_pinned_to_one_name(tmp_path):
    with pytest.raises(LessonFileError, match=r"en\.md:4.*already named “x”"):
        keys(tmp_path, en="## A {#x}\n## B {#x}\n")


def test_our_lessons_never_point_to_a_neighbour_that_a_plan_may_lack():
    by_place = re.compile(
        r"(next|later|previous|last|earlier) \[?lesson|question before this|prochaine leçon"
        r"|leçon (suivante|précédente)|question précédente|[下上]一课",
        re.IGNORECASE,
    )
    texts = {path: path.read_text(encoding="utf-8") for path in LESSONS.glob("*/*.md")}
    assert not [f"{path}: {found[0]}" for path, text in texts.items() if (found := by_place.search(text))]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "minutes"), list(zip(NAMES, (50, 90, 120), strict=True)))
def test_each_of_our_plans_is_whole_and_fills_its_time(client, name, minutes, language):
    with use_language(language):
        built = client.app.state.plans.find(name)
    assert not [one.problem for one in built.items if one.problem]
    assert sum(item.minutes for item in built.plan.items) == built.plan.length == minutes
    assert all(item.notes for item in built.plan.items)


def test_the_translations_of_our_plans_have_the_same_entries():
    def shape(words):
        if isinstance(words, dict):
            return {name: shape(value) for name, value in words.items()}
        return len(words) if isinstance(words, list) else None

    for path in (path for path in FOLDER.glob("*/*.yaml") if path.stem != "plan"):
        assert shape(read_yaml(path)[0]) == shape(read_yaml(path.with_stem("en"))[0]), path


if __name__ == "__main__":
    known = set(RELEASED.read_text(encoding="utf-8").splitlines()) if RELEASED.exists() else set()
    now = names(Course(open_models(Settings(offline=True))))
    RELEASED.write_text("".join(f"{name}\n" for name in sorted(known | now)), encoding="utf-8")
