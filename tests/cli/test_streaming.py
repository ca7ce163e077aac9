import io
import json
import random
import sys

import pytest

from app.cli import streaming
from app.cli.commands import encode
from app.cli.main import main
from app.cli.streaming import StreamEncoder
from app.models.sources import find_model
from app.settings import Settings
from mergelab.recipe import Recipe
from mergelab.training import train
from tests import vocabularies

PARTS = [*"aetnsAE1270.-' \n", "the", " the", "\r\n", "é", "中", "🦜", "ﷺ", "e\u0301", "<s>", "<|endoftext|>"]


def texts():
    pick = random.Random(1).choices
    yield "".join(pick(PARTS, k=900))
    yield "".join(pick([part for part in PARTS if part.split() == [part]], k=900))
    for letters in ("etaoin", "0123456789", "中文字", "a", " ", "-", " \n"):
        yield "so <s>  " + "".join(pick(letters, k=900)) + " it ends"
    yield "中" + "A" * 900 + "a"
    yield "a\n" + " " * 900 + "\nb"


@pytest.fixture(autouse=True)
def short_overlaps(monkeypatch):
    monkeypatch.setattr(streaming, "OVERLAP_TOKENS", 16)
    monkeypatch.setattr(streaming, "OVERLAP_BYTES", 64)


def in_parts(text, size=301):
    return (text[start : start + size] for start in range(0, len(text), size))


def check_equal_to_the_whole(tokenizer, merges=None):
    encoder = StreamEncoder(tokenizer, merges, allow_special=True)
    for text in texts():
        blocks = list(encoder.blocks_with_layout(in_parts(text)))
        placed = [(t.id, t.start + b.offset, t.end + b.offset) for b in blocks for t in encoder.tokens(b)]
        assert placed == [(t.id, t.start, t.end) for t in tokenizer.encode(text, merges, True, True)]
        assert [id for b in blocks for id in encoder.ids(b)] == tokenizer.ids(text, merges, True, True)


@pytest.mark.parametrize(
    "settings",
    [
        *({"split": split} for split in ("none", "whitespace", "gpt2", "cl100k", "o200k")),
        {"base": "chars", "split": "words", "metaspace": True},
        {"base": "chars", "split": "whitespace", "end_of_word": True},
    ],
    ids=str,
)
def test_blocks_give_the_whole_texts_tokens_with_every_split(settings):
    corpus = {text[:300]: 1 for text in texts()}
    tokenizer = train(corpus, Recipe(merges=60, specials=("<s>",), **settings)).tokenizer
    check_equal_to_the_whole(tokenizer)
    check_equal_to_the_whole(tokenizer, merges=10)


@pytest.mark.parametrize("name", vocabularies.NAMES)
def test_blocks_give_the_whole_texts_tokens_in_published_vocabularies(name):
    check_equal_to_the_whole(vocabularies.published(name))


@pytest.mark.parametrize("unit", ["the wager ", "thewager", "中文", "1872", "a", " "])
def test_no_block_grows_with_the_input(unit):
    encoder = StreamEncoder(find_model("verne-en-bytes", Settings()))
    sizes = [len(encoder.ids(block)) for block in encoder.blocks(in_parts(unit * (9000 // len(unit))))]
    assert len(sizes) > 10 and max(sizes) < 2500


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.fixture
def run(monkeypatch, capsys):
    def command(source, *options):
        monkeypatch.setattr(encode, "BLOCK_BYTES", 101)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
        with pytest.raises(SystemExit) as stop:
            main(["encode", "--model", "verne-fr-bytes", *options])
        return stop.value.code, *capsys.readouterr()

    return command


@pytest.mark.parametrize("source", [io.BytesIO, Pipe])
@pytest.mark.parametrize("text", ["", "l’été 🦜\r\n" * 60 + "été" * 300], ids=["empty", "long"])
def test_the_command_prints_what_the_api_replies(run, client, source, text):
    reply = client.post("/api/v1/encode", json={"model": "verne-fr-bytes", "text": text}).text
    assert run(source(text.encode()), "--json") == (0, reply + "\n", "")
    assert run(source(text.encode()))[1] == " ".join(map(str, json.loads(reply)["ids"])) + "\n"


@pytest.mark.parametrize("ending", [b"\xe9 x", b"\xe2\x80"])
def test_a_late_bad_byte_is_placed_and_a_file_prints_nothing(run, ending):
    data = "é ".encode() * 202 + ending
    status, printed, said = run(io.BytesIO(data))
    assert (status, printed) == (2, "") and f"byte 607 is 0x{ending[0]:x}" in said
    assert run(Pipe(data))[::2] == (2, said)


def test_running_out_of_memory_is_one_sentence(run, monkeypatch):
    monkeypatch.setattr(StreamEncoder, "ids", lambda *_: bytearray(1 << 60))
    status, _, said = run(io.BytesIO(b"a"))
    assert (status, said.count("\n")) == (2, 1) and "not enough memory" in said


@pytest.mark.parametrize(
    "command", ["encode --model verne-en-bytes", "train - -o m.json", "model next --model gpt2 -"]
)
def test_a_closed_standard_input_is_one_sentence(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 2 and "Standard input is closed" in capsys.readouterr().err
