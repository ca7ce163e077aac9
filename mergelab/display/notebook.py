"""Tokens and replays as lists that print as one line, and that Jupyter renders as the lab's chips."""

from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import Any

from mergelab.bpe.fast_encoder import Bpe
from mergelab.display.chips import character_groups, hue_of, kind_of, spelling_of
from mergelab.display.replay import ReplayRow
from mergelab.display.signs import signs_of
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token, TokenId

MAX_CHIPS = 2000
_LINE = 80


class TokenList(list[Token]):
    def __init__(self, tokens: Iterable[Token], tokenizer: Tokenizer, text: str) -> None:
        super().__init__(tokens)
        self._tokenizer, self._text = tokenizer, text

    def __repr__(self) -> str:
        pieces = _plain(token.data for token in self[:_LINE])
        return f"<{_count(len(self), 'token')}{': ' if self else ''}{pieces}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        shown, html = self[:MAX_CHIPS], []
        for first, last, over in character_groups(self._tokenizer, self._text.encode(), shown):
            chips = "".join(_chip(self._tokenizer, token.id, token.data) for token in shown[first:last])
            html.append(
                f'<span class="ml-cluster"><span class="ml-over">{_signs(over)}</span>{chips}</span>'
                if over
                else chips
            )
            if shown[last - 1].data.endswith(b"\n"):
                html.append("<br>")
        return _output(f"<div>{''.join(html)}</div>", len(shown), len(self), "token")


class ReplayTable(list[ReplayRow]):
    def __init__(self, rows: Iterable[ReplayRow], tokenizer: Tokenizer) -> None:
        super().__init__(rows)
        self._tokenizer = tokenizer

    def __repr__(self) -> str:
        ending = f", ending in {_plain(self[-1].pieces)}" if self else ""
        return f"<replay of {_count(len(self), 'row')}{ending}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        html, room, algorithm = [], MAX_CHIPS, self._tokenizer.algorithm
        for before, row in pairwise([*self[:1], *self]):
            if (room := room - len(row.pieces)) < 0:
                break
            step, made = row.step, None
            if row.rank is not None and isinstance(algorithm, Bpe):
                left, right, _ = algorithm.merges[row.rank]
                step, made = (
                    f"{step} · <span>{_signs(left)}</span> + <span>{_signs(right)}</span>",
                    left + right,
                )
            pieces = zip(row.ids, row.pieces, strict=True)
            chips = "".join(_chip(self._tokenizer, id, data, data == made) for id, data in pieces)
            new_word = (
                " ml-word" if before is not row and (row.word != before.word or row.step == "start") else ""
            )
            html.append(
                f'<div class="ml-row{new_word}"><div>{chips}</div><div class="ml-step">{step}</div></div>'
            )
        return _output(f'<div class="ml-replay">{"".join(html)}</div>', len(html), len(self), "row")


def _chip(tokenizer: Tokenizer, id: TokenId | None, data: bytes, fresh: bool = False) -> str:
    if id is None:
        return f'<span class="ml-token ml-absent">{_signs(data)}</span>'
    spelling = spelling_of(tokenizer, id)
    shown = _signs(data) if spelling is None else _signs(spelling.encode(), literal=True)
    classes = f"ml-token ml-hue-{hue_of(id)} ml-{kind_of(tokenizer, id)}{' ml-fresh' * fresh}"
    return f'<span class="{classes}" data-token-id="{id}" title="id {id}">{shown}</span>'


def _signs(data: bytes, literal: bool = False) -> str:
    return "".join(
        f"<bdi>{escape(shown)}</bdi>"
        if kind == "text"
        else f'<span class="ml-sign-{kind}" title="{escape(name)}">{escape(shown)}</span>'
        for kind, shown, name in signs_of(data, literal)
    )


def _plain(pieces: Iterable[bytes]) -> str:
    line = "|".join(
        "".join(f"<{shown}>" if kind in ("byte", "tag") else shown for kind, shown, _ in signs_of(piece))
        for piece in pieces
    )
    return line if len(line) <= _LINE else line[: _LINE - 1] + "…"


def _output(html: str, shown: int, total: int, noun: str) -> str:
    caption = f"The first {shown:,} of {total:,} {noun}s" if shown < total else _count(total, noun)
    # MathJax 2 and 3 each skip one of these classes, and would otherwise typeset a text's `$x$`.
    return (
        f'<div class="mergelab tex2jax_ignore mathjax_ignore"><style>{_styles()}</style>'
        f'{html}<div class="ml-step">{caption}</div></div>'
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@cache
def _styles() -> str:
    return files("mergelab.display").joinpath("notebook.css").read_text(encoding="utf-8")
