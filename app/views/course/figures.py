"""A lesson's computed values, ready to render."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.course.prose import Figure, pair_note
from app.course.values import Code, Pair, Part, is_tokens
from app.views.chips import Chip, Cluster, clusters_of
from app.views.signs import Sign, signs


@dataclass(frozen=True)
class FigureView:
    kind: Literal["words", "literal", "tokens", "pair", "code", "list", "row"]
    alone: bool = False
    recorded: bool = False
    text: str = ""
    """The words themselves, a pair's note, or code as highlighted HTML."""
    signs: Sequence[Sign] = ()
    clusters: Sequence[Cluster] = ()
    items: Sequence["FigureView"] = ()


def figure_view(figure: Figure) -> FigureView:
    value, style, flags = figure.value, figure.style, (figure.alone, figure.recorded)
    match value:
        case str() if style not in ("plain", "number"):
            if figure.alone and "\n" in value:
                return FigureView("code", *flags, highlighted(Code(value.rstrip("\n"))))
            return FigureView("literal", *flags, signs=signs(value.encode()))
        case Part():
            return FigureView("tokens", *flags, clusters=[Cluster((_chip(value),))])
        case Pair():
            halves = [Cluster((_chip(half),)) for half in (value.left, value.right)]
            return FigureView("pair", *flags, pair_note(value, style), clusters=halves)
        case Code() if figure.alone:
            return FigureView("code", *flags, highlighted(value))
        case Code():
            return FigureView("literal", *flags, signs=signs(value.text.encode()))
        case tuple() if style == "ids":
            return FigureView("literal", *flags, signs=[Sign("text", figure.plain)])
        case tuple() if is_tokens(value):
            return FigureView(
                "tokens", *flags, clusters=clusters_of(_chip(p) for p in value if isinstance(p, Part))
            )
        case tuple():
            items = [figure_view(Figure(item, style)) for item in value]
            rows = [FigureView("row", items=item.items) if item.kind == "list" else item for item in items]
            return FigureView("list", *flags, items=rows)
    return FigureView("words", *flags, figure.plain)


def _chip(part: Part) -> Chip:
    return Chip(part.id, part.data, part.role, part.spelling)


def highlighted(code: Code) -> str:
    # Pygments would delay the first page.
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(code.language, stripnl=False)
    except ClassNotFound:
        lexer = get_lexer_by_name("text", stripnl=False)
    return highlight(code.text, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
