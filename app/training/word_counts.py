"""Words with their counts, typed as `word count` pairs or as a JSON or Python dictionary."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterator

from mergelab.bpe.fast_encoder import END_OF_WORD
from mergelab.errors import Problem
from mergelab.ids import plain_digits
from mergelab.tokenizer import check_text

MAX_COUNT = 10**9

_PAIR = re.compile(
    r"""
    (?: "(?P<double>(?:[^"]|"")+)" | '(?P<single>[^']+)' | (?P<bare>[^\s,;，；、]+?) )
    (?: \s*+[,;:=|×，；：]\s*+ | \s++ )
    (?P<quote>"?) (?P<count>-?[0-9０-９]+(?:\.[0-9]+)?) (?P=quote)
    # A number after the count may be its thousands, or a third column.
    (?: [\s,;，；、]++ (?![0-9０-９]+\b) | $ )
    """,
    re.VERBOSE,
)
_DICTIONARY = re.compile(r"""\s*(?:Counter\()?(\{\s*["'].*?)\)?\s*""", re.DOTALL)
_TOTALS = {"total", "totals", "sum", "somme", "合计", "总计", "合計", "總計"}


def typed_words(typed: str) -> dict[str, int]:
    """Each word with its count. A word that is listed twice has the sum of its counts.

    >>> typed_words("low 5, lower 2") == typed_words("{'low': 5, 'lower': 2}") == {"low": 5, "lower": 2}
    True
    """
    typed = typed.removeprefix("\ufeff")
    dictionary = _DICTIONARY.fullmatch(typed)
    counts: Counter[str] = Counter()
    for word, count in _dictionary_items(dictionary[1]) if dictionary else _pairs(typed):
        _check_word(word)
        counts[word] += _count(word, count)
    if not dictionary:
        _refuse_total(counts)
    if not marks_word_ends(typed):
        return counts
    for word in counts:
        stem, symbol, rest = word.partition(END_OF_WORD)
        if rest or not (stem and symbol):
            raise Problem(
                "Check “{word}”: end every word with “</w>”, as in “low</w> 5”, or none.", word=word[:40]
            )
    return {word.removesuffix(END_OF_WORD): count for word, count in counts.items()}


def marks_word_ends(typed: str) -> bool:
    """Whether the words end in `</w>`, which `typed_words` takes off and a recipe puts back as one symbol."""
    return END_OF_WORD in typed


def _pairs(typed: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(typed.splitlines(), 1):
        rest = line.strip().rstrip(",;，；、")
        while rest:
            if not (pair := _PAIR.match(rest)):
                raise Problem(
                    "Line {number}, “{text}”, is not a word and its count. Write pairs such as “low 5” or "
                    "“low,5000”, with no heading. Put a word that holds a space or a comma in quotes.",
                    number=number,
                    text=rest[:60],
                )
            word = pair["bare"] or pair["single"] or pair["double"].replace('""', '"')
            yield word, plain_digits(pair["count"])
            rest = rest[pair.end() :]


def _dictionary_items(typed: str) -> list[tuple[str, str]]:
    try:
        try:
            entries = json.loads(typed)
        except json.JSONDecodeError:
            entries = ast.literal_eval(typed)
        if isinstance(entries, dict) and all(word and isinstance(word, str) for word in entries):
            return [(word, repr(count)) for word, count in entries.items()]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise Problem("This dictionary cannot be read. Write it as in {example}.", example='{"low": 5, "new": 2}')


def _check_word(word: str) -> None:
    check_text(word)
    # Textbooks print “l o w” to show a word's first tokens, but those could as well be three words.
    if re.fullmatch(r"\S(?: \S){2,}(?: </w>)?", word):
        raise Problem(
            "If “{letters}” is one word, write it without spaces. If not, give each its own count.",
            letters=word[:40],
        )


def _count(word: str, number: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", number) or not 1 <= int(number) <= MAX_COUNT:
        raise Problem("Give “{word}” a whole count from 1 to {limit}.", word=word[:40], limit=MAX_COUNT)
    return int(number)


def _refuse_total(counts: Counter[str]) -> None:
    """A spreadsheet's “Total” row looks like a word, but counts as much as all the others together."""
    for word, count in counts.items():
        others = counts.total() - count
        # A list of the commonest words may end in a larger total, but one other word is no such list.
        if word.casefold() in _TOTALS and (others == count or (others < count and len(counts) > 2)):
            raise Problem(
                "“{word}” looks like the total of the other rows: delete it. If it is a word, write the list "
                "as a dictionary, as in {example}.",
                word=word,
                example='{"total": 7, "low": 5}',
            )
