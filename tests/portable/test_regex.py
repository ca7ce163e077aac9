"""The site's stand-in for `regex`, beside the real one."""

import ast
import random
import re

import pytest
import regex

from app.browser import portable_regex
from app.browser.spelled_patterns import GRAPHEME, spell_out
from app.browser.unicode_tables import END, members
from app.paths import PACKAGE
from mergelab.corpus import counting
from mergelab.formats.patterns import PUBLISHED_PATTERNS
from mergelab.splits import ALTERNATIVES
from tests.quick import examples

AWKWARD = "aAzZsSſkKKiIıİ'’ \t\r\n\x1c\x85\xa0\u2028_-^]\\09²٣½é\u0301ǅʰ中あ한ᄀ€$!.,/"
AWKWARD += "\u200d\u2800𝐀😀🇫\U000e0001\ud800"


def texts(alphabet, count, longest=12):
    chance = random.Random(17)
    return ["".join(chance.choices(alphabet, k=chance.randrange(longest))) for _ in range(examples(count))]


def calls_in_the_source():
    for path in (*PACKAGE.rglob("*.py"), *PACKAGE.with_name("mergelab").rglob("*.py")):
        if "import regex" in (source := path.read_text("utf-8")):
            yield from ast.walk(ast.parse(source))


NODES = list(calls_in_the_source())


def is_of_regex(node):
    return isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "regex"


WRITTEN = {
    node.args[0].value
    for node in NODES
    if isinstance(node, ast.Call) and is_of_regex(node.func) and isinstance(node.args[0], ast.Constant)
}
BUILT = {
    *map("|".join, ALTERNATIVES.values()),
    *PUBLISHED_PATTERNS.values(),
    r"\b\w+\B",
    r"(?i)[a-z]+|\p{Sc}",
}


def test_it_has_every_name_that_the_source_uses():
    assert {node.attr for node in NODES if is_of_regex(node)} <= set(portable_regex.__all__)


@pytest.mark.parametrize("pattern", sorted((WRITTEN | BUILT) - {r"\X"}))
def test_each_of_our_patterns_matches_the_same(pattern):
    ours, theirs = portable_regex.compile(pattern), regex.compile(pattern)
    for text in (
        *texts(AWKWARD, 300),
        *texts([c for c in AWKWARD if c.isascii()], 100),
        AWKWARD,
        "'S 'ſ 'LL",
    ):
        assert [m.span() for m in ours.finditer(text)] == [m.span() for m in theirs.finditer(text)], ascii(
            text
        )


def test_graphemes_are_the_same_for_every_mix_of_kinds():
    kinds = {*re.findall(r"\\p\{.+?\}", GRAPHEME)}
    alphabet = [chr(edge) for kind in sorted(kinds) for edge in (members(kind)[0], members(kind)[-1] - 1)]
    ours, theirs = portable_regex.compile(r"\X"), regex.compile(r"\X")
    for text in texts([*alphabet, *"a\r\n\u200c\u200d\u200d\u094d\u094dकक😀😀"], 20_000, 8):
        assert ours.findall(text) == theirs.findall(text), ascii(text)


@pytest.mark.parametrize("pattern", [r"[^\s\p{L}\p{N}]+", r"(?V1)[[\p{L}\p{M}]--\p{Han}]+"])
def test_a_class_has_the_same_members_throughout_unicode(pattern):
    everything = "".join(map(chr, (*range(0x20000), *range(0x20000, END, 97))))
    assert portable_regex.findall(pattern, everything) == regex.findall(pattern, everything)


@pytest.mark.parametrize("letter", "aiIıİsßẞσςkǅ中.")
def test_ignoring_case_finds_the_same_letters(letter):
    text = AWKWARD + "ßẞssΣσςǄǅǆ"
    found = portable_regex.findall(portable_regex.escape(letter), text, portable_regex.IGNORECASE)
    assert found == regex.findall(regex.escape(letter), text, regex.IGNORECASE)


def test_searching_backwards_and_with_overlaps_finds_the_same_places():
    cuts = f"{counting._BETWEEN_CHUNKS}|{counting._AT_PUNCTUATION}"
    for text in texts(AWKWARD + "aaa  ", 300, 30):
        for pattern, flags, pos in ((cuts, regex.REVERSE, 0), ("a| ", regex.REVERSE, 2), ("aa|a ", 0, 2)):
            options = {} if flags else {"overlapped": True}
            found = [
                [m.span() for m in module.compile(pattern, flags).finditer(text, pos, 20, **options)]
                for module in (portable_regex, regex)
            ]
            assert found[0] == found[1], ascii(text)


@pytest.mark.parametrize(
    "pattern", [r"a\Kb", r"\Ga", "(?R)", "a{e<=1}", "[[:alpha:]]", r"(?i:\p{Lu})", "(*F)"]
)
def test_what_re_cannot_do_is_refused(pattern):
    with pytest.raises(re.error, match="no equal"):
        spell_out(pattern)
