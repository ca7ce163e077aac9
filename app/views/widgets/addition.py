"""Numbers stacked for addition, with their token boundaries."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from app.views.chips import Chip
from app.views.choices import model_choices
from app.views.registry import Widget
from app.views.tools.controls import Controls, ShortText, example
from app.views.tools.cuts import stretches
from app.views.tools.model_set import ModelSet, ModelSetQuery, Names, load_model_set
from mergelab.errors import Problem
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer

Control = Literal["text", "models", "examples", "commas"]
MAX_TERMS = 6
MAX_DIGITS = 12

_TERM = re.compile(r"[0-9]+|[0-9]{1,3}(?:[,\s][0-9]{3})+")


class AdditionQuery(ModelSetQuery):
    models: Names = ("gpt2", "o200k_base", "smollm2")
    text: ShortText = "12345 + 678901"
    commas: bool = False
    show: tuple[Control, ...] = get_args(Control)


@dataclass(frozen=True)
class Digits:
    """The characters that one token covers."""

    text: str
    chip: Chip


@dataclass(frozen=True)
class AdditionLine:
    sign: str
    groups: tuple[Digits, ...]

    @property
    def cuts(self) -> set[int]:
        """Its boundaries, counted in columns from the right."""
        sizes = [len(group.text) for group in self.groups]
        return {sum(sizes[index:]) for index in range(1, len(sizes))}

    @property
    def width(self) -> int:
        return sum(len(group.text) for group in self.groups)


@dataclass(frozen=True)
class Stack:
    title: str
    lines: tuple[AdditionLine, ...]

    @property
    def uncut(self) -> bool:
        return all(len(line.groups) == 1 for line in self.lines)

    @property
    def lined_up(self) -> bool:
        """Whether a boundary in one number is a boundary in every number that reaches across it."""
        cuts = set().union(*(line.cuts for line in self.lines))
        return all(line.cuts == {cut for cut in cuts if cut < line.width} for line in self.lines)


@dataclass(frozen=True)
class AdditionView:
    model_set: ModelSet
    stacks: tuple[Stack, ...]


def addition_view(query: AdditionQuery, models: ModelRegistry) -> AdditionView:
    model_set = load_model_set(models, query.models)
    if not query.text.strip():
        return AdditionView(model_set, ())
    terms = read_terms(query.text)
    numbers = [*terms, str(sum(map(int, terms)))]
    if query.commas:
        numbers = [re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", number) for number in numbers]
    signs = ["", *"+" * (len(terms) - 1), "="]
    stacks = (
        Stack(
            member.title,
            tuple(
                AdditionLine(sign, _groups(member.tokenizer, number))
                for sign, number in zip(signs, numbers, strict=True)
            ),
        )
        for member in model_set.members
    )
    return AdditionView(model_set, tuple(stacks))


def read_terms(text: str) -> list[str]:
    """The digits of each number in a sum such as `1 872 + 80 =`."""
    terms = [term.strip() for term in text.strip().removesuffix("=").split("+") if term.strip()]
    digits = [re.sub(r"\D", "", term) for term in terms]
    if not terms or not all(map(_TERM.fullmatch, terms)):
        raise Problem("Write whole numbers with + between them, such as 1872 + 80.")
    if len(terms) > MAX_TERMS or max(map(len, digits)) > MAX_DIGITS:
        raise Problem(
            "There is room here for {terms} numbers of {digits} digits.", terms=MAX_TERMS, digits=MAX_DIGITS
        )
    return digits


def _groups(tokenizer: Tokenizer, number: str) -> tuple[Digits, ...]:
    found = stretches(tokenizer, tokenizer.encode(number))
    return tuple(Digits(number[stretch.start : stretch.end], stretch.chips[-1]) for stretch in found)


def addition_controls(query: AdditionQuery, models: ModelRegistry) -> Controls:
    examples = tuple(map(example, ("127 + 677", "12345 + 678901", "999999 + 1", "1872 + 2024")))
    return Controls(model_choices(models, *query.models), examples)


WIDGET = Widget(
    "addition",
    N_("Numbers in columns"),
    AdditionQuery,
    addition_view,
    addition_controls,
    intro=N_(
        "We add from the right, units under units. Many tokenizers cut from the left, or wherever they like."
    ),
)
