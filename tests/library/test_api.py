"""`import mergelab`, as a script or a notebook uses it."""

import doctest
import gc
import json
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import nbformat
import pytest
import tokenizers
from nbclient import NotebookClient

import mergelab
from app.cli.main import main
from tests.publisher import publishing
from tests.quick import full_run_only
from tests.servers import ROOT

HUGS = "hug " * 10 + "pug " * 5 + "pun " * 12 + "bun " * 4 + "hugs " * 5


@pytest.fixture(autouse=True)
def students_folder(tmp_path, monkeypatch):
    """The working folder, in which a student keeps an `app.py` of their own."""
    (tmp_path / "app.py").write_text("raise SystemExit('The student’s app.py was run.')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("MERGELAB_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("MERGELAB_SHARED_CACHES", "0")


def chips(value):
    """The text of each chip."""
    html = value._repr_html_().partition("</style>")[2]
    inner = re.findall(r'<span class="ml-token[^>]*>((?:<bdi>.*?</bdi>|<span.*?</span>)*)</span>', html)
    return [unescape(re.sub("<.*?>", "", chip)) for chip in inner]


def test_the_examples_of_the_manual_run(monkeypatch):
    with publishing(monkeypatch, ["gpt2"]):
        result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_notebook_runs_in_jupyter(tmp_path, monkeypatch):
    full_run_only()
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    notebook = NotebookClient(nbformat.read(ROOT / "docs/tour.ipynb", 4), timeout=120).execute()
    outputs = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    assert ["ml-token" in output.get("text/html", "") for output in outputs] == [True] * 3 + [False] * 2
    assert not any("\n" in output["text/plain"] for output in outputs)
    assert "'Around the world'" in outputs[3]["text/plain"]


def test_the_library_and_its_worker_processes_need_nothing_of_the_app():
    script = (
        "import sys, mergelab; assert 'pydantic' not in sys.modules;"
        "print(mergelab.train('ab cd ab ' * 1_000_000, merges=1, jobs=2).encode('ab'));"
        "mergelab.load('verne-en-bytes').tokens('a')._repr_html_();"
        "print({'app', 'fastapi', 'starlette', 'jinja2', 'sqlalchemy', 'sqlite3'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.stdout == "[256]\nset()\n", done.stderr


def test_a_published_name_is_downloaded_once_and_never_offline(monkeypatch):
    with publishing(monkeypatch, ["gpt2"]) as publisher:
        with pytest.raises(mergelab.Problem, match="offline"):
            mergelab.load("gpt2", offline=True)
        assert not publisher.requests
        mergelab.load("gpt2")
        publisher.requests.clear()
        gpt2 = mergelab.load("gpt2")
        assert gpt2.encode("<|endoftext|>", allow_special=True) == [50256] and not publisher.requests
    with pytest.raises(mergelab.Problem, match="Export gpt2"):
        gpt2.save("gpt2.json")


def test_python_and_the_command_write_the_same_model():
    Path("hugs.txt").write_text(HUGS)
    with pytest.raises(SystemExit):
        main(["train", "hugs.txt", "-o", "command.json", "--vocab-size", "262", "--special", "<|end|>"])
    mergelab.train(Path("hugs.txt"), vocab_size=262, special="<|end|>").save("python.json")
    assert Path("python.json").read_bytes() == Path("command.json").read_bytes()
    assert mergelab.load(Path("python.json")).encode("<|end|>", allow_special=True) == [261]


def test_texts_are_weighted_and_never_run_together():
    assert mergelab.train(iter(["ab", "cd"]), merges=1, weight=[1, 2]).encode("abcd") == [97, 98, 256]
    assert mergelab.train(["a", "b", "a", "b", "cd"], merges=1).decode([256]) == "cd"
    assert gc.isenabled()


def test_an_early_stop_and_a_file_name_given_as_text_are_reported(caplog):
    mergelab.train("app.py")
    assert "pathlib.Path" in caplog.messages[0] and "Merges learned: 3." in caplog.messages[-1]


def test_a_built_in_model_is_saved_and_exported():
    verne = mergelab.load("verne-fr-bytes")
    verne.save("copy.json")
    verne.export("tokenizer.json", format="hf")
    expected = tokenizers.Tokenizer.from_file("tokenizer.json").encode("Le cœur").ids
    assert mergelab.load("copy.json").encode("Le cœur") == expected
    assert mergelab.load("tokenizer.json").encode("Le cœur") == expected
    (ranks,) = verne.export("ranks/", format="tiktoken")
    assert mergelab.load(ranks, pattern="gpt2").encode("Le cœur") == expected
    with pytest.raises(mergelab.Problem, match="the model itself"):
        mergelab.load("copy.json").export("copy.json")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda mine: mergelab.load("gtp2"), mergelab.Problem, "Choose one of: .*gpt2"),
        (lambda mine: mergelab.train(b"hug"), TypeError, "not bytes"),
        (lambda mine: mergelab.train([]), mergelab.Problem, "text"),
        (lambda mine: mergelab.train([], extend=mine), mergelab.Problem, "text"),
        (lambda mine: mergelab.train("hug", weight=[1, 2]), mergelab.Problem, "one weight"),
        (lambda mine: mine.encode(["hug"]), TypeError, "not list"),
        (lambda mine: mine.tokens("hug", merges=-1), mergelab.Problem, "negative"),
        (lambda mine: mine.decode([999]), mergelab.Problem, "id 999"),
        (lambda mine: mine.replay("a" * 1001), mergelab.Problem, "1,000 characters"),
        (lambda mine: mine.export("a.json", format="onnx"), mergelab.Problem, "hf, tiktoken"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call(mergelab.train(HUGS, merges=2))


def test_part_of_a_character_is_shown_as_bytes_under_the_character():
    mine = mergelab.train(HUGS, merges=0)
    assert chips(mine.tokens("é\n")) == ["c3", "a9", "⏎"]
    assert '"ml-over"><bdi>é<' in mine.tokens("é")._repr_html_()
    assert (mine.decode([0xC3]), mine.decode_bytes([0xC3])) == ("�", b"\xc3")


def test_text_stays_text_in_a_notebook():
    text = '<img src=x onerror="a&b">'
    mine = mergelab.train(text, split="none", merges=50)
    assert chips(mine.tokens(text)) == [text.replace(" ", "␣")]
    assert "<img" not in mine.tokens(text)._repr_html_() + mine.replay(text)._repr_html_()


def test_wordpiece_replays_its_look_ups_and_unigram_its_best_cuts():
    rows = mergelab.train(HUGS, algorithm="wordpiece", merges=0).replay("hu")
    assert [(row.step, row.pieces) for row in rows] == [
        ("not a token", (b"hu",)),
        ("found", (b"h",)),
        ("found", (b"h", b"u")),
    ]
    assert chips(rows) == ["hu", "h", "h", "##u"]
    assert "##ux" in chips(mergelab.train(HUGS, algorithm="wordpiece", merges=0).replay("hux"))
    scores = [float(row.step.split()[1]) for row in mergelab.train(HUGS, algorithm="unigram").replay("hugs")]
    assert len(scores) > 1 and scores == sorted(scores)


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram", "characters", "words"])
def test_a_replay_ends_in_the_tokens_and_every_value_prints_as_one_line(algorithm):
    mine = mergelab.train(HUGS, algorithm=algorithm, special="<s>")
    for word in ("hugs", "mug", "<s>"):
        assert list(mine.replay(word, allow_special=True)[-1].ids) == mine.encode(word, allow_special=True)
    long = mine.tokens("hug\n€ " * 3000)
    assert len(chips(long)) == 2000 and f"The first 2,000 of {len(long):,}" in long._repr_html_()
    inner = mine.tokenizer
    for value in (mine, long, mine.replay("a\n"), mine.replay(""), inner, inner.algorithm, inner.model):
        assert len(repr(value)) < 120 and "\n" not in repr(value)


def test_a_notebooks_chips_have_the_labs_colours():
    def colours(path):
        lines = (ROOT / path).read_text(encoding="utf-8").splitlines()
        return [re.findall(r"#\w+", line) for line in lines if re.search(r"hue-\d", line)]

    assert colours("mergelab/display/notebook.css") == colours("static/css/tokens.css") != []


def test_a_tokenizer_that_only_its_library_runs_encodes_and_says_why_it_has_no_replay(tmp_path):
    model = {"type": "WordLevel", "vocab": {"?": 0, "hug": 1}, "unk_token": "?"}
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": model}))
    loaded = mergelab.load(tmp_path / "tokenizer.json")
    assert loaded.encode("hug") == [1]
    with pytest.raises(mergelab.Problem, match=r"replay are off.*WordLevel"):
        loaded.replay("hug")
