"""Prose as HTML that needs no style sheet and no MergeLab, and HTML as the text of an XML file."""

import html
import re
from xml.etree.ElementTree import Element, indent, tostring

from app.course.prose import Figure, Link, Prose
from app.course.values import Code, Pair, Part, is_tokens, visible

_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_file(root: Element) -> bytes:
    """The document, with each character that XML cannot hold named by its code point."""
    indent(root)
    text = _NOT_XML.sub(lambda found: f"U+{ord(found[0]):04X}", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def joined_html(*passages: Prose) -> str:
    return "\n".join(map(to_html, filter(None, passages)))


def to_html(prose: Prose) -> str:
    """Prose that stands alone: links into MergeLab keep only their words."""
    rendered, linked = [], False
    for part in prose.parts:
        if isinstance(part, Link):
            linked = True
        elif isinstance(part, Figure):
            rendered.append(f"<div>{_figure(part)}</div>" if part.alone else _figure(part))
        elif linked and "</a>" in part:
            rendered.append(part.replace("</a>", "", 1))
            linked = False
        else:
            rendered.append(part)
    # No style sheet travels with a question, and without lines a table's columns run together.
    return re.sub(r"<table[^>]*>", '<table border="1" cellpadding="6">', "".join(rendered).strip())


def _figure(figure: Figure) -> str:
    value, style = figure.value, figure.style
    match value:
        case Code():
            return f"<pre>{html.escape(value.text)}</pre>"
        case tuple() if not is_tokens(value):
            between = "<br>" if figure.alone else " " if style == "counted" else ", "
            return between.join(_figure(Figure(item, style)) for item in value)
        case str() if style not in ("plain", "number"):
            return f"<code>{html.escape(visible(value))}</code>"
        case tuple() | Part() | Pair():
            return f"<code>{html.escape(figure.plain)}</code>"
    return html.escape(figure.plain)
