"""Trials of the command line and of the files that it reads."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.limits.trials import refuse_if, trial
from tests.servers import ROOT

SAMPLES = ROOT / "tests/samples"


def train(user, *flags, text="hug pug hugs"):
    return user.run("train", user.file("corpus.txt", text), "-o", user.folder / "model.json", *flags)


def padded(user, sample, n):
    """The sample with spaces after it, or with a hole that takes no room on the disk if it is huge."""
    path = user.folder / "padded.json"
    with path.open("wb") as file:
        file.write((SAMPLES / sample).read_bytes().ljust(n if n < 10**8 else 0))
        file.truncate(n)
    return path


def check(user, plan="number: 1", prose="# Title", flags=()):
    user.file("course/one/lesson.yaml", plan)
    user.file("course/one/en.md", prose)
    user.run("check", user.folder / "course", *flags)


@trial("Merges or tokens", "at most 500,000", far=10**30)
def size(user, n):
    train(user, "--merges", n)


@trial("Special tokens", "at most 1,000 special", far=3)
def specials(user, n):
    train(user, *(f"--special=<{k}>" for k in range(n)))


@trial("A special token", "1 to 100 characters", far=1000)
def special(user, n):
    train(user, "--special", "§" * n)


@trial("A text's weight", "1 to 1,?000|1<=x<=1000", far=10**30)
def weight(user, n):
    train(user, "--weight", n)


@trial("Learned tokens, end to end", "stopped early", lowered=("MAX_VOCABULARY_BYTES", 1000))
def learned(user, n):
    said = train(user, "--algorithm", "words", text="hug\nhug\n" + "z" * (n - len("hug\n")))
    refuse_if("too long" in (user.folder / "model.json").read_text(encoding="utf-8"), said)


@trial("A model file", "at most 64,000,000 bytes|larger than", far=10**4)
def model_file(user, n):
    user.run("merges", "--model", padded(user, "model-v1-bpe.json", n))


@trial("A `tokenizer.json`", "larger than", far=100)
def tokenizer_json(user, n):
    user.run("vocab", "add", "padded", padded(user, "vocabularies/tiny/tokenizer.json", n))


@trial("A fetched book", "larger|more than", lowered=("MAX_BOOK_BYTES", 10_000), far=1000)
def book(user, n):
    start, end = (f"\n*** {mark} OF THE PROJECT GUTENBERG EBOOK A ***\n" for mark in ("START", "END"))
    user.file("cache/epub/7/pg7.txt", start.ljust(n - len(end), "a") + end)
    user.patch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=user.folder)
    ) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            mirror = f"http://127.0.0.1:{site.server_port}"
            user.run("corpus", "fetch", 7, "--mirror", mirror, "-o", user.folder / "book.txt")
        finally:
            site.shutdown()


@trial("A lesson's number", "less than or equal to 40", far=10**30)
def number(user, n):
    check(user, f"number: {n}")


@trial("A lesson's file", "larger than 500,000 bytes")
def lesson_file(user, n):
    check(user, prose="# Title\n\nWords.".ljust(n))


@trial("Values in `lesson.yaml`", "more than 20,000 values", far=2)
def values(user, n):
    check(user, f"number: 1\nclaims: [{'1 == 1, ' * (n - 2)}]")


@trial("Nesting in `lesson.yaml`", "nested too deeply|recursion", far=1000)
def nesting(user, n):
    check(user, f"number: 1\nlab: {{text: {'{en: ' * (n - 2)}hug{'}' * (n - 2)}}}")


@trial(
    "A snippet's time",
    "ran for more than",
    lowered=("SNIPPET_SECONDS", 1),
    far=100,
)
def snippet(user, n):
    """The wait is real when it is too long. A busy machine can make any snippet slow, so one that is within
    the limit is given the usual time."""
    user.file("course/one/wait.py", f"import time\ntime.sleep({n - 0.9})\nprint('done')")
    if n == 1:
        user.patch.undo()
    plan = "number: 1\nfigures: {printed: {compute: output, file: wait.py}}"
    check(user, plan, "# Title\n\n{{ printed }}", ["--record"])


@trial("A file for `mergelab exercise check`", "larger than 1,000,000 bytes")
def exercise_file(user, n):
    code = "to_bytes = lambda t: list(t.encode())\nto_text = lambda i: bytes(i).decode()\n#"
    user.run("exercise", "check", user.file("mine.py", code.ljust(n)), "--step", "bytes")
