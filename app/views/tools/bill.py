"""What a number of tokens costs in money, room and time, at the rates that the reader typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor, log10
from typing import NamedTuple

from app.language import _, ngettext, number
from app.views.tools.amounts import Amount, Field, read_amount
from mergelab.errors import Problem

COPIES = 1_000


class ParsedRate(NamedTuple):
    field: Field
    typed: str
    standard: str
    words: str


@dataclass(frozen=True)
class Rates:
    typed: Mapping[Field, str]
    amounts: Mapping[Field, Amount]
    """The price is for a million tokens, and the speed in tokens a second."""
    problems: tuple[Problem, ...]

    @classmethod
    def read(cls, price: str, context: str, speed: str) -> "Rates":
        """A field that cannot be read is left out and explained, so that the chart stays while one types."""
        typed: dict[Field, str] = {"price": price, "context": context, "speed": speed}
        amounts, problems = {}, []
        for field, text in typed.items():
            try:
                if amount := read_amount(text, field):
                    amounts[field] = amount
            except Problem as problem:
                problems.append(problem)
        return cls(typed, amounts, tuple(problems))

    @property
    def understood(self) -> list[ParsedRate]:
        return [
            ParsedRate(field, self.typed[field], amount.standard, _in_words(field, amount))
            for field, amount in self.amounts.items()
        ]

    def bill(self, tokens: float) -> list[tuple[str, str]]:
        """A heading and a figure for each rate that was given."""
        lines = []
        if price := self.amounts.get("price"):
            cost = COPIES * tokens * float(price.value) / 1e6
            money = _money(cost, 1 - floor(log10(cost)) if cost else 2, price.currency)
            lines.append((_("Cost of the text, {copies} times over", copies=COPIES), money))
        if context := self.amounts.get("context"):
            # Rounding up would promise room that is not there.
            copies = floor(100 * int(context.value) / max(tokens, 1)) / 100
            lines.append(
                (
                    _("Times the text fits in the context"),
                    number(copies) if copies < 100 else number(int(copies)),
                )
            )
        if speed := self.amounts.get("speed"):
            lines.append((_("Time to generate the text"), _duration(tokens / float(speed.value))))
        return lines


def _in_words(field: Field, amount: Amount) -> str:
    if field == "price":
        return _(
            "{price} for a million tokens",
            price=_money(float(amount.value), amount.decimals, amount.currency),
        )
    if field == "context":
        return ngettext("a context of {n} token", "a context of {n} tokens", int(amount.value))
    return _("{speed} tokens/s", speed=number(float(amount.value), amount.decimals))


def _money(value: float, decimals: int, currency: str) -> str:
    apart = currency + "\xa0" if currency[-1:].isalpha() else currency
    return _("{currency}{amount}", currency=apart, amount=number(value, max(2, decimals))).strip()


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return _("{seconds} s", seconds=number(seconds, 1 if seconds < 10 else 0))
    if minutes < 60:
        return _("{minutes} min {seconds} s", minutes=minutes, seconds=str(rest).zfill(2))
    return _("{hours} h {minutes} min", hours=minutes // 60, minutes=str(minutes % 60).zfill(2))
