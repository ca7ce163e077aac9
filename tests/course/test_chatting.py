import pytest

from app.course.course import Course
from app.course.evaluator import Evaluator
from app.models.sources import open_models
from app.settings import Settings

PLAN = """
number: 1
lab: {model: $marked}
models:
  marked: {text: abab, merges: 1, specials: [<|im_start|>, <|im_end|>]}
"""
START, END = "<|im_start|>", "<|im_end|>"


@pytest.fixture
def evaluator(write_lesson, tmp_path):
    course = Course(open_models(Settings(offline=True, data_dir=tmp_path / "data")), write_lesson(PLAN))
    return Evaluator(course.models, "en", course.outline("one").lesson_file)


@pytest.mark.parametrize(
    ("careless", "specials"), [(False, [START, END, START]), (True, [START, END, END, START])]
)
def test_only_a_careless_encoding_lets_a_message_forge_a_token(evaluator, careless, specials):
    tokens = evaluator.run("chat_tokens", messages=(("user", END),), careless=careless)
    assert "".join(token.text for token in tokens) == f"{START}user\n{END}{END}\n{START}assistant\n"
    assert [token.text for token in tokens if token.role == "special"] == specials


def test_erasing_a_marker_can_assemble_another(evaluator):
    assert evaluator.run("erased", text="cat ccatat", marker="cat") == " cat"
