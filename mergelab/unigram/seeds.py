"""Where Unigram training starts: every character, and far more substrings than will be kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from mergelab.unigram.estimation import LONGEST_STRETCH

LONGEST_TOKEN = 16
MAX_SEEDS = 1_000_000
_FEW = 200


def seeds(words: Mapping[str, int], wanted: int) -> dict[str, int]:
    """The substrings to choose `wanted` tokens from, with their counts; single characters are not listed.

    A small corpus gives all that it has. A larger one gives those that repeat, less any that only ever occurs
    inside a longer one, as `assepartou` does.

    >>> seeds({"hug": 10, "pug": 5}, wanted=2)
    {'hu': 10, 'ug': 15, 'pu': 5, 'hug': 10, 'pug': 5}
    """
    enough = max(2 * wanted, _FEW)
    repeated = substrings(words, at_least=2)
    inner = {
        part for text, n in repeated.items() for part in (text[1:], text[:-1]) if repeated.get(part) == n
    }
    found = {text: count for text, count in repeated.items() if text not in inner}
    if len(found) < enough:
        found = repeated if len(repeated) >= enough else substrings(words, at_least=1)
    most = min(max(8 * wanted, 30_000), MAX_SEEDS)
    if len(found) > most:
        found = {text: found[text] for text in sorted(found, key=lambda t: -found[t] * len(t))[:most]}
    return found


def substrings(words: Mapping[str, int], at_least: int) -> dict[str, int]:
    """The substrings of two or more characters that occur `at_least` times, shortest first."""
    found: dict[str, int] = {}
    # A substring is no commoner than its beginning, so only places that passed are tried longer.
    places = [(word, times, bytes(range(len(word) - 1))) for word, times in words.items()]
    for length in range(2, LONGEST_TOKEN + 1):
        counts: defaultdict[str, int] = defaultdict(int)
        for word, times, starts in places:
            for start in starts:
                counts[word[start : start + length]] += times
        found.update((text, count) for text, count in counts.items() if count >= at_least)
        if len(found) > 2 * MAX_SEEDS:
            break
        places = [
            (word, times, longer)
            for word, times, starts in places
            if (
                longer := bytes(
                    [s for s in starts if s + length < len(word) and word[s : s + length] in found]
                )
            )
        ]
    return found


def stretches(words: Mapping[str, int]) -> Counter[str]:
    """The words, with very long ones in parts that end before a space where there is one."""
    counts: Counter[str] = Counter()
    for word, times in words.items():
        for part in _parts(word):
            counts[part] += times
    return counts


def _parts(word: str) -> Iterator[str]:
    start = 0
    while len(word) - start > LONGEST_STRETCH:
        space = word.rfind(" ", start + LONGEST_STRETCH // 2, start + LONGEST_STRETCH + 1)
        end = space if space > 0 else start + LONGEST_STRETCH
        yield word[start:end]
        start = end
    yield word[start:]
