import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import mergelab
from mergelab.errors import Problem, TooMuch
from mergelab.formats import model_file
from mergelab.formats.model_file import dump_model, parse_model, read_model
from mergelab.formats.reading import read_path
from tests.fuzzing import TIMES
from tests.library.recipes import RECIPES, TEXT, model_named

SAMPLES = Path(__file__).parents[1] / "samples"


def edited(name, **changes):
    return json.dumps(json.loads(dump_model(model_named(name))) | changes).encode()


@pytest.mark.parametrize("name", RECIPES)
def test_a_model_comes_back_from_its_file(name):
    text = dump_model(model_named(name))
    assert parse_model(text.encode()) == model_named(name)
    assert dump_model(parse_model(text.encode())) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_by_an_editor_still_opens(encoding):
    text = dump_model(model_named("unigram")).replace("\n", "\r\n")
    assert parse_model(text.encode(encoding)) == model_named("unigram")


@pytest.mark.parametrize(
    ("algorithm", "tokens"),
    [("bpe", ["hug", "s"]), ("wordpiece", ["hu", "##gs"]), ("unigram", ["hug", "s"])],
)
def test_files_of_version_1_open(algorithm, tokens):
    tokenizer = read_model(SAMPLES / f"model-v1-{algorithm}.json").tokenizer
    assert list(map(tokenizer.spelling, tokenizer.ids("hugs"))) == tokens


@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("v2-end-of-word", "low, lot", [6, 8, 7, 6, 4, 0]),
        ("v3-extension", "low lo", [258, 32, 256]),  # The base's special token keeps 257.
    ],
)
def test_files_of_later_versions_open(name, text, ids):
    assert mergelab.load(SAMPLES / f"model-{name}.json").encode(text) == ids


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not complete, valid JSON"),
        (b"\x80\x04\x95pickle", "not complete, valid JSON"),
        (b"[" * 100_000, "not complete, valid JSON"),
        (b'{"model": {}}', "not a MergeLab model file"),
        (edited("bpe-gpt2", version=99, news=[]), "version 99.*Update"),
        (edited("bpe-gpt2", recipe=None), "“recipe”"),
        (edited("bpe-gpt2", merges=[[97, 97, 1], *([id, id, 1] for id in range(256, 999))]), "“merges.0.0”"),
        (edited("bpe-gpt2", merges=[["a", "b", 2], ["ab", "cd", 1]]), "merge 2"),
        (edited("bpe-gpt2", merges=[["a", "b", 2], ["a", "b", 1]]), "merge 2"),
        (edited("bpe-chars", alphabet=["a", "a"]), "“alphabet”"),
        (edited("bpe-chars", alphabet=["\ud800"]), "“alphabet.0”"),
        (edited("wordpiece", merges=[["l", "l", 1]]), "merge 1"),
        (edited("unigram", tokens=[["a", float("nan")]]), "“tokens.0.1"),
        (edited("unigram", tokens=[["a" * 1000, -1.0]]), "“tokens”"),
        (edited("unigram", tokens=[]), "“tokens”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        parse_model(data)


def test_a_refusal_names_the_file(tmp_path, monkeypatch):
    with pytest.raises(Problem, match=r"gone\.json: No such file"):
        read_path(tmp_path / "gone.json")
    monkeypatch.setattr(model_file, "MAX_FILE_BYTES", 50)
    with pytest.raises(TooMuch, match=r"bpe\.json: .* at most 50 bytes"):
        read_path(SAMPLES / "model-v1-bpe.json")


@pytest.mark.parametrize("name", ["bpe-gpt2", "bpe-llama", "wordpiece", "unigram-fallback", "words"])
def test_a_fuzzed_file_is_refused_or_works(name):
    random, opened = Random(name), 0
    junk = [
        None,
        True,
        -1,
        0,
        2**70,
        -0.5,
        "",
        "a",
        "##",
        "<unk>",
        "\ud800",
        "unigram",
        "bytes",
        [],
        {},
        [[]],
    ]
    for _ in range(200 * TIMES):
        holder = document = json.loads(dump_model(model_named(name)))
        while True:
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], list | dict) or random.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = random.choice(junk)
        with suppress(Problem):
            tokenizer = parse_model(json.dumps(document).encode()).tokenizer
            opened += 1
            assert all(tokenizer.spelling(token.id) for token in tokenizer.encode(TEXT))
    assert 0 < opened < 150 * TIMES
