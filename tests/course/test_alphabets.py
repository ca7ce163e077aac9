import pytest

from app.course.course import Course
from app.course.errors import LessonError
from app.course.evaluator import Evaluator
from app.course.values import as_text
from app.models.sources import open_models
from app.settings import Settings

PLAN = """
number: 1
models:
  letters: {algorithm: unigram, words: {a: 90, b: 9, c: 1}, split: whitespace, vocab_size: 4}
  narrow: {algorithm: unigram, words: {a: 90, b: 9, c: 1}, split: whitespace, vocab_size: 3, coverage: 0.95}
"""


@pytest.fixture
def evaluator(write_lesson, tmp_path):
    course = Course(open_models(Settings(offline=True, data_dir=tmp_path / "data")), write_lesson(PLAN))
    return Evaluator(course.models, "en", course.outline("one").lesson_file)


def test_only_chinese_characters_are_set_apart(evaluator):
    assert evaluator.run("chinese_apart", text="我喜欢Python かな") == "我 喜 欢 Python かな"


def test_coverage_leaves_out_the_rarest_characters(evaluator):
    assert as_text(evaluator.run("left_out", model=evaluator.named("narrow"))) == "c"


def test_a_tokens_chance_is_its_share_of_all_uses(evaluator):
    chances = evaluator.run("token_chances", model=evaluator.named("letters"), ids=(1, 0))
    assert {token.text: chance for token, chance in chances} == pytest.approx({"a": 0.9, "b": 0.09})


def test_a_model_of_the_wrong_kind_is_refused(evaluator):
    with pytest.raises(LessonError, match="Unigram"):
        evaluator.run("token_chances", ids=(0,))
    with pytest.raises(LessonError, match="own models"):
        evaluator.run("left_out")
