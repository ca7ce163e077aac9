"""Where a `training` widget in lesson format 1 differs from the Train page's form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from app.course.errors import Location
from app.course.lesson_file import LessonFile
from app.training.word_counts import typed_words
from mergelab.errors import Problem

_HEADING = re.compile(
    r"""\A\W*(?:(?:word|token|mot|count|fr[eé]q|effectif|nombre|occurrence)\w*[^\w\n]*){2}\n""", re.I
)
_LIST = re.compile(r"[,:]\s?\d+\s?[)\]}]|\s\(\d+\)")
_COUNT = r"[1-9]\d{0,2}(?:[ ,\u00a0\u202f]\d{3})+|\d+"


def training_parameters(written: Mapping[str, Any]) -> dict[str, Any]:
    """The form's fields for what a lesson wrote. `whole` asks for what training always does."""
    fields = {name: value for name, value in written.items() if name != "whole"}
    if isinstance(fields.get("words"), str):
        fields["words"] = as_pairs(fields["words"])
    if fields.get("algorithm") == "wordpiece":
        fields.setdefault("split", "whitespace")  # As for the lesson's models, whose figures its prose gives.
    return fields


def as_pairs(words: str) -> str:
    """The list as `word count` pairs. One that is so already, or is unclear, comes back as it is.

    >>> as_pairs("5 low"), as_pairs("low (5), lower")
    ('low 5', 'low 5, lower 1')
    """
    words = _HEADING.sub("", words)
    with suppress(Problem):
        typed_words(words)
        return words
    between = r"\s,;:=×|" + (r"()\[\]{}" if _LIST.search(words) else "")
    field = re.compile(
        rf"""({_COUNT})(?![^{between}])|(?:"([^"]+)"|'([^']+)')(?![^{between}])|([^{between}]+)"""
    )
    pairs: list[list[str]] = []
    for line in words.splitlines():
        fields = field.findall(line)
        if fields and fields[0][0]:  # Each count comes before its word.
            fields = [one for index in range(0, len(fields), 2) for one in fields[index : index + 2][::-1]]
        for count, double, single, bare in fields:
            if not count:
                pairs.append([bare or '"' + (double or single).replace('"', '""') + '"'])
            elif pairs and len(pairs[-1]) == 1:
                pairs[-1].append(re.sub(r"\D", "", count))
            else:
                return words
    return ", ".join(" ".join([*pair, "1"][:2]) for pair in pairs)


def reinterpreted_lists(files: Iterable[LessonFile]) -> Iterator[tuple[Location, str]]:
    """Each list that is not written as pairs, with the pairs that it is taken for."""
    for file in files:
        for name, widget in file.entries.model_dump()["widgets"].items():
            words = widget.get("words") if widget.get("widget") == "training" else None
            for written in words.values() if isinstance(words, dict) else [words]:  # It may be by language.
                if isinstance(written, str) and (pairs := as_pairs(written)) != written:
                    yield file.place("widgets", name), pairs
