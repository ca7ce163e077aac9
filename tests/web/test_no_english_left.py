"""On a Chinese page, only examples and names are in English."""

import re
from functools import cache
from types import SimpleNamespace

import pytest

from app.language import LANGUAGES, catalogue
from app.paths import LESSONS
from app.views.registry import registry
from app.views.widgets import surprise
from mergelab.corpus.declaration import articles
from mergelab.corpus.samples import SAMPLES, sample_text
from tests.messages import ROOT
from tests.pages import parse
from tests.web.visits import VISITS

CHINESE = [tag for tag in LANGUAGES if tag.startswith("zh")]
SLUGS = sorted(plan.parent.name for plan in LESSONS.glob("*/lesson.yaml"))
PAGES = """/ /tools /practice /present /glossary /display /about /progress /teach /teach/codes /join /models
/x /compare/files /train/extend /question-banks /plans /homework /teach/homework/new"""
# Elements and classes that hold code, tokens, titles, or what a person or a model wrote.
EXAMPLE_TAGS = {"code", "pre", "textarea", "script", "template", "cite", "em", "kbd", "samp"}
EXAMPLE_CLASSES = {"tokens", "token", "literal", "model-text", "model-answer", "article-text", "screen"}
PHRASE = re.compile(r"[A-Za-z][A-Za-z'’-]*(?:,? [A-Za-z][A-Za-z'’-]*){2,}")
HEX = re.compile("[a-f]{1,2}")
QUOTED = re.compile("“[^”]*”|「[^」]*」|《[^》]*》")
INLINE = {"a", "b", "bdi", "small", "span", "strong", "time"}
HAN = "\u4e00-\u9fff"
# A Latin mark beside Chinese, unless it is a formula's bracket.
LATIN_MARK = re.compile(rf"[{HAN}）][,.;:?!](?!\w)|[,;] [{HAN}]|[{HAN}）] ?\((?![a-z])")


def is_example(element):
    given = element.attributes
    return (
        element.tag in EXAMPLE_TAGS
        or EXAMPLE_CLASSES & set(given.get("class", "").split())
        or (element.tag != "html" and given.get("lang") in ("en", "fr"))
        or given.get("href", "").startswith("https:")
    )


def running_text(element):
    """A line for each block, so that what stands between two messages can be seen."""
    if isinstance(element, str):
        return re.sub(r"\s+", " ", element)
    inside = "x" if is_example(element) else "".join(map(running_text, element.children))
    return inside if element.tag in INLINE and "class" not in element.attributes else f"\n{inside}\n"


def texts(element):
    """Each text that a reader or a screen reader meets, outside examples."""
    if is_example(element):
        return
    yield from filter(None, map(element.attributes.get, ("title", "aria-label", "placeholder", "alt")))
    for child in element.children:
        yield from [" ".join(child.split())] if isinstance(child, str) else texts(child)


@cache
def examples(slug):
    files = [*LESSONS.glob(f"{slug}/*.yaml"), *LESSONS.glob(f"{slug}/recorded.json")]
    # The language models' prompts are English.
    files += (ROOT / "app/inference/results").glob("*.jsonl")
    known = [path.read_text(encoding="utf-8") for path in files]
    # The catalogue's own English is its example texts.
    known += [forms[0] for forms in catalogue("zh-Hans").values()]
    known += [
        *surprise.TEXTS,
        *map(sample_text, SAMPLES),
        *articles("eng").values(),
        *articles("fra").values(),
    ]
    return " ".join(" ".join(known).replace("’", "'").split())


def english_in(reply, language, slug="none"):
    page, messages = parse(reply), catalogue(language)
    found = ["This lesson is not translated."] * bool(page.all(data_untranslated=True))
    for text in texts(page):
        if messages.get(text, (text,))[0] != text and text not in examples(slug):
            found.append(text)
        for phrase in PHRASE.findall(QUOTED.sub("。", text)):
            is_name = sum(word.islower() and not HEX.fullmatch(word) for word in phrase.split()) < 2
            if not is_name and phrase.replace("’", "'") not in examples(slug):
                found.append(phrase)
    running = running_text(page)
    found += [running[max(0, mark.start() - 8) : mark.end() + 8] for mark in LATIN_MARK.finditer(running)]
    return sorted(set(found))


@pytest.mark.parametrize("language", CHINESE)
@pytest.mark.parametrize("slug", SLUGS)
def test_a_lesson_its_slides_and_its_sheets_are_in_chinese(client, slug, language):
    for path in (f"/lessons/{slug}", *(f"/present/{slug}{end}" for end in ("", "/worksheet", "/key"))):
        reply = client.get(path, params={"lang": language})
        assert reply.status_code == 200, path
        assert english_in(reply, language, slug) == [], path


@pytest.mark.parametrize("language", CHINESE)
def test_the_tools_and_other_pages_are_in_chinese(client, language):
    paths = [*PAGES.split(), *(widget.page_path for widget in registry().values())]
    found = {path: english_in(client.get(path, params={"lang": language}), language) for path in paths}
    assert {path: english for path, english in found.items() if english} == {}


@pytest.mark.parametrize("language", CHINESE)
@pytest.mark.parametrize("visit", VISITS)
def test_the_pages_of_work_under_way_are_in_chinese(client, monkeypatch, short_samples, visit, language):
    monkeypatch.setitem(client.headers, "accept-language", language)
    found = {}
    for name, reply in visit(client):
        assert reply.status_code in (200, 422), name
        found[name] = found.get(name, []) + english_in(reply, language, "*")
    assert {name: english for name, english in found.items() if english} == {}


@pytest.mark.parametrize("text", ["<b>张伟</b>, <b>李娜</b>", "所有人 (2)", "七个词元."])
def test_the_search_notices_latin_punctuation(text):
    assert english_in(SimpleNamespace(text=f"<p>{text}</p>"), "zh-Hans")


def test_the_search_notices_english_but_not_examples():
    html = "<p>请看 this is left over。<b title='Start over'>“it is quoted here”</b><code>a b c d</code></p>"
    assert english_in(SimpleNamespace(text=html), "zh-Hans") == ["Start over", "this is left over"]
