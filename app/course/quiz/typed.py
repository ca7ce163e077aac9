"""Tasks that are answered by typing: a number, a text that meets a goal, or the link to a tokenizer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from app.course.errors import LessonError
from app.course.evaluator import Evaluator
from app.course.prose import Figure, Prose
from app.course.quiz.question import Mistake, QuizTask, Reply
from app.language import CHINESE_SCALE, LANGUAGES, Language, _, chinese_scale, current, number
from app.models import trained
from mergelab.errors import Problem, TooMuch
from mergelab.ids import plain_digits
from mergelab.tokenizer import check_text

LONGEST_ANSWER = 500
Spaces = Literal["ignored", "leading", "counted"]
"""Which white space at the ends of a text is part of it. A phone's keyboard adds a space after each word."""

_BLANKS = " \t\n\r\xa0"
_NUMBER = re.compile(r"(?:[~≈×x第]|大?[约約])?([-+]?[0-9.,]*[0-9])[.,]?(?:[%×]|[^\W\d]*)\.?")
_SCALES = {"k": 10**3, "thousand": 10**3, "mille": 10**3, "m": 10**6, "million": 10**6}
_SCALED = re.compile(rf"(.*\d)[\s\xa0\u202f]*({'|'.join(_SCALES)})s?(?:[\s.]\D*)?", re.IGNORECASE | re.ASCII)
_CHINESE_SCALED = re.compile(rf"(.*\d)\s*({CHINESE_SCALE})\D*")
_CHINESE_ODDS = re.compile(r"(.+)分之\s*[1一]\.?")
_ODDS = re.compile(
    r"\s*(?:([1-9]\d{0,8})|one|une?)\s*(?:chance\s*)?(?:[/÷:]|in|over|out of|sur)(.+)", re.IGNORECASE
)


def readings(typed: str, language: Language) -> list[float]:
    """The numbers that someone may have meant, the likeliest first. A unit after the number is ignored."""
    signs = re.sub(r"[\s'’_€$£¥]", "", plain_digits(typed[:100])).replace("−", "-")
    if not (found := _NUMBER.fullmatch(signs)):
        return []
    numbers = []
    for point, thousands in (",.", ".,") if LANGUAGES[language].decimal_sign == "," else (".,", ",."):
        whole = rf"[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+|[0-9]*"
        if re.fullmatch(rf"[-+]?(?:{whole})(?:[{point}][0-9]+)?", found[1]):
            numbers.append(float(found[1].replace(thousands, "").replace(point, ".")))
    return numbers


class Number(QuizTask):
    kind = "number"

    def __init__(
        self, answer: float, within: float | None, traps: Mapping[str, float], one_in: bool = False
    ) -> None:
        """With `one_in`, the question asks for the N of “1 in N”, and takes the whole fraction too."""
        self.answer, self.traps, self.one_in = answer, traps, one_in
        self.within = within if within is not None else 0 if answer == int(answer) else 0.05
        if clash := [key for key, trap in traps.items() if self._near(trap, answer)]:
            raise LessonError(f"The trap “{clash[0]}” is the right answer.")
        self.solution = (digits(answer),)

    def read(self, reply: Sequence[str]) -> Reply:
        if not (numbers := self._readings(reply[0][:100].strip() if reply else "")):
            raise Problem("Type a number, in digits.")
        return (digits(self._meant(numbers)),)

    def mistake(self, reply: Reply) -> Mistake | None:
        if self._near(typed := float(reply[0]), self.answer):
            return None
        keys = [key for key, trap in self.traps.items() if self._near(typed, trap)]
        if typed < self.answer:
            return Mistake((*keys, "low"), Prose.of(_("The answer is higher.")))
        return Mistake((*keys, "high"), Prose.of(_("The answer is lower.")))

    def describe(self, reply: Reply) -> Prose:
        return Prose.of(number(float(reply[0]), min(2, len(reply[0].partition(".")[2]))))

    def wrong_keys(self) -> set[str]:
        return {*self.traps, "low", "high"}

    def _meant(self, numbers: Sequence[float]) -> float:
        return next((n for n in numbers if self._near(n, self.answer)), numbers[0])

    def _readings(self, typed: str) -> list[float]:
        typed, scale = plain_digits(typed), 1.0
        if self.one_in and (found := _CHINESE_ODDS.fullmatch(typed)):
            typed = found[1]
        if found := _CHINESE_SCALED.fullmatch(typed):
            typed, scale = found[1], chinese_scale(found[2])
        if self.one_in and (found := _ODDS.fullmatch(typed)):
            typed, scale = found[2], 1 / int(found[1] or 1)
        numbers = readings(typed, current.get())
        if self.one_in and numbers and 0 < numbers[0] < 1:
            return [round(1 / numbers[0])]  # The chance itself, as a calculator gives it.
        if not (found := _SCALED.fullmatch(typed)):
            return [n * scale for n in numbers]
        scaled = [n * _SCALES[found[2].casefold()] for n in readings(found[1], current.get())]
        # A single letter may be a unit instead: “5 m”.
        return [n * scale for n in scaled + (numbers if len(found[2]) == 1 else [])]

    def _near(self, a: float, b: float) -> bool:
        return abs(a - b) <= self.within + 1e-6


class MarkedNumber(Number):
    """A number whose key is secret. Its answer is whole if `within` is 0, and otherwise under a thousand.

    A reply is shown as it was read, so the reading of “1.234” or “37 m” must not depend on the key.
    """

    def _meant(self, numbers: Sequence[float]) -> float:
        return min(numbers) if self.within else max(numbers)


class Challenge(QuizTask):
    """Find a text that meets a goal. The `measures` are figures that may use it, as `$answer`."""

    kind = "challenge"
    setting = "text"
    """The setting of the lab that an answer fills."""

    def __init__(
        self,
        evaluator: Evaluator,
        measures: Mapping[str, Any],
        goal: str,
        traps: Mapping[str, str],
        example: str,
        spaces: Spaces = "ignored",
        case: str = "answer",
        candidates: Sequence[str] = (),
    ) -> None:
        """`candidates` are other texts, right or wrong, to choose among where nothing can measure a reply."""
        self.candidates = candidates
        self._evaluator, self._measures, self._goal, self._traps = evaluator, measures, goal, traps
        self._spaces, self._case = spaces, case
        self.solution = (example,)
        if self._trimmed(example) != example:
            raise LessonError(
                "The example starts or ends with white space. Add “spaces: leading” or “spaces: counted”."
            )
        if self.mistake(self.solution):
            raise LessonError("The example does not meet the goal.")
        if not isinstance(self.measured(self.solution).figure(case)[0], str):
            raise LessonError("The case must be a text, as in “case: answer + answer”.")
        if self.measured(self.solution).records.fresh:
            raise LessonError(
                "A challenge is graded before any download, so it cannot use a published vocabulary."
            )

    def measured(self, reply: Reply) -> Evaluator:
        evaluator = self._evaluator.knowing(reply[0], self._measures)
        for name in self._measures:
            evaluator.named(name)
        return evaluator

    def read(self, reply: Sequence[str]) -> Reply:
        if not (text := self._trimmed(reply[0] if reply else "")):
            raise Problem("Type your answer first.")
        if len(text) > LONGEST_ANSWER:
            raise TooMuch("An answer can have at most {limit} characters.", limit=LONGEST_ANSWER)
        check_text(text)
        return (text.replace("\r\n", "\n"),)

    def mistake(self, reply: Reply) -> Mistake | None:
        try:
            evaluator = self.measured(reply)
            if evaluator.figure(self._goal)[0]:
                return None
            keys = tuple(key for key, formula in self._traps.items() if evaluator.figure(formula)[0])
            shown = evaluator.figure(self._case)[0]
        except LessonError as error:
            if reply == self.solution:
                raise
            raise Problem("This answer cannot be measured. Try another.") from error
        reason, aside = Prose.of(_("That does not meet the goal yet.")), Prose()
        if reply[0] != reply[0].strip(_BLANKS):
            aside = Prose.of(_("Your text starts or ends with a space or a line end. Here, that counts too."))
        return Mistake(keys, reason, {self.setting: shown, "at": None}, aside)

    def describe(self, reply: Reply) -> Prose:
        return Prose.of(Figure(reply[0]))

    def wrong_keys(self) -> set[str]:
        return set(self._traps)

    def _trimmed(self, text: str) -> str:
        if self._spaces == "counted":
            return text
        return text.rstrip(_BLANKS) if self._spaces == "leading" else text.strip(_BLANKS)


class Capstone(Challenge):
    """Train a tokenizer that meets a goal. A reply is its name, or any link that holds the name."""

    kind = "capstone"
    setting = "model"

    def read(self, reply: Sequence[str]) -> Reply:
        if found := trained.NAME.search(super().read(reply)[0]):
            return (self._evaluator.models.entry(found[0]).name,)
        raise Problem("This is not the link to a tokenizer trained here. Train one, then paste its link.")


def digits(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
