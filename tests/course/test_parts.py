import pytest

from app.course.course import Course
from app.course.course_file import CoursePart
from app.course.errors import LessonFileError
from app.course.progress import Progress
from app.language import use_language
from app.views.course.course_map import course_map
from mergelab.registry import ModelRegistry
from tests.pages import parse

PARTS = """parts:
  one: {title: {en: First, fr: Premier}}
  extra: {title: Extra, side: true}
  two: {title: Second}
also_finished_by: [[1, 2, 3, 4]]
"""


@pytest.fixture
def parted(write_lesson, models):
    """The main path is a, new, d. The side path is b, c."""
    write_lesson("number: 1\npart: one", slug="a")
    write_lesson("number: 2\npart: extra\nbuilds_on: a", slug="b")
    write_lesson("number: 3\npart: extra", slug="c")
    write_lesson("number: 4\npart: two", slug="d")
    folder = write_lesson("number: 9\npart: one", slug="new")
    (folder / "course.yaml").write_text(PARTS)
    return Course(ModelRegistry(models.sources), folder)


def test_people_see_places_in_the_order_of_the_parts(parted):
    parts = course_map(parted, Progress()).parts
    assert [(part.title, [(lesson.place, lesson.slug) for lesson in part.lessons]) for part in parts] == [
        ("First", [(1, "a"), (2, "new")]),
        ("Extra", [(3, "b"), (4, "c")]),
        ("Second", [(5, "d")]),
    ]


@pytest.mark.parametrize(
    ("passed", "last", "onward", "finished"),
    [
        ({1, 9}, 9, "d", False),
        ({1, 2}, 2, "c", False),
        ({1, 2, 3}, 3, "new", False),
        ({1, 9, 4}, 4, None, True),
        ({1, 2, 3, 4}, None, "new", True),
        ({1, 2, 4}, None, "new", False),
    ],
)
def test_continue_keeps_to_its_path_and_an_earlier_edition_stays_finished(
    parted, passed, last, onward, finished
):
    view = course_map(parted, Progress(frozenset(passed)), last)
    assert (view.next and view.next.slug, view.finished) == (onward, finished)


def test_a_lesson_outside_every_part_is_refused_with_the_parts_to_choose_from(parted, write_lesson):
    write_lesson("number: 5", slug="lost")
    with pytest.raises(LessonFileError, match="one, extra, two"):
        parted.outline("lost")


def test_whoever_passed_our_first_thirteen_lessons_has_finished(client):
    code = client.app.state.course.write_code(Progress(frozenset(range(1, 14))))
    client.post("/progress", data={"code": code})
    assert parse(client.get("/")).one("a", css="primary").words == "You have finished the course"


def test_position_zero_puts_a_lesson_first(write_lesson, models):
    write_lesson("number: 1", slug="a")
    folder = write_lesson("number: 7\nposition: 0", slug="b")
    assert [outline.slug for outline in Course(ModelRegistry(models.sources), folder).outlines] == ["b", "a"]


def test_a_parts_title_falls_back_as_a_lessons_words_do():
    with use_language("zh-Hant"):
        assert CoursePart(title={"en": "First", "zh-Hans": "第一"}).heading == "第一"
