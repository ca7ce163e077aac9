"""What the forms for a class's own question and for a plan's have in common."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.course.plans.limits import MAX_CHOICES
from app.course.quiz.arranging import LONGEST_WORD
from app.views.query import problem_in
from mergelab.errors import Problem
from mergelab.segmentation.jieba import CHINESE_RUN
from mergelab.tokenizer import Tokenizer

Form = TypeVar("Form", bound=BaseModel)


def validated(form: type[Form], given: Mapping[str, Any]) -> Form:
    try:
        return form.model_validate(given)
    except ValidationError as error:
        raise problem_in(error.errors()[0], form) from None


def read_choices(given: Mapping[str, Any], clean: Callable[[str], str]) -> dict[str, Any]:
    """The `choices` that were not left empty, and the indexes of the `right` ones."""
    rows = [(clean(str(given.get(f"choice{n}", ""))), f"right{n}" in given) for n in range(MAX_CHOICES)]
    if any(right and not choice for choice, right in rows):
        raise Problem("A choice that is marked as right is empty.")
    choices = [choice for choice, _right in rows if choice]
    if len(set(choices)) < len(choices):
        raise Problem("Two of the choices are the same.")
    return {"choices": choices, "right": [choices.index(choice) for choice, right in rows if right]}


def with_space_before(word: str, tokenizer: Tokenizer) -> str:
    """The word as it stands in a sentence, unless it is Chinese or this tokenizer drops spaces."""
    if CHINESE_RUN.match(word) or word.startswith(" "):
        return word
    tokens = tokenizer.encode(f" {word}"[: LONGEST_WORD + 1])
    return f" {word}" if tokens and tokens[0].start == 0 else word
