"""Files other than tokenizer.json, folders, and all that MergeLab exports."""

import io
import weakref
from functools import cache

import pytest
import sentencepiece
from hypothesis import given, settings

import mergelab
from app.views.encoded_text import read
from mergelab.corpus.samples import sample_text
from mergelab.errors import Problem
from mergelab.formats import tokenizer_json
from mergelab.formats.export import FORMATS
from mergelab.formats.rank_file import PatternNeeded
from mergelab.formats.reading import read_path, read_upload
from mergelab.loaded import LoadedTokenizers, weight
from mergelab.published import added
from mergelab.published.folder import Folder
from mergelab.settings import LibrarySettings
from mergelab.stages import stages
from tests.awkward_text import awkward_texts
from tests.quick import examples
from tests.vocabularies import vocabulary_file

TEXT = "L’été, it's 1872!\n\n  Le tour du monde 鹦 ....."


@cache
def ours(**options):
    return mergelab.train(sample_text("french"), **options).tokenizer


@cache
def sentencepiece_file(kind, fallback=False):
    file = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sample_text("french").splitlines()),
        model_writer=file,
        model_type=kind,
        vocab_size=150 + 256 * fallback,
        hard_vocab_limit=False,
        byte_fallback=fallback,
        user_defined_symbols=["<sep>"],
        minloglevel=2,
    )
    return file.getvalue()


@pytest.mark.parametrize("fallback", [False, True])
@pytest.mark.parametrize("kind", ["bpe", "unigram"])
def test_a_sentencepiece_model_gives_its_librarys_ids(kind, fallback):
    data = sentencepiece_file(kind, fallback)
    tokenizer, library = read_upload(data), sentencepiece.SentencePieceProcessor(model_proto=data)
    assert tokenizer.algorithm.name == kind

    def check(text):
        tokens = stages(tokenizer, text).tokens
        assert [token.id for token in tokens] == tokenizer.ids(text) == library.encode(text)
        assert all(0 <= token.start <= token.end <= len(text.encode()) for token in tokens)
        assert tokenizer.decode(library.encode(text)).decode() == library.decode(library.encode(text))

    for text in (TEXT, "a<sep>b <sep> ﬁn<s>", "<sep>", "  ", "鹦鹉 é"):
        check(text)
    settings(max_examples=examples(40))(given(awkward_texts)(lambda text: check(text)))()
    words = tokenizer.encode("  été là")
    assert (words[0].start, words[-1].end) == (2, 11)


@pytest.mark.parametrize(
    ("format_name", "options"),
    [
        *(("hf", {"algorithm": name, "vocab_size": 150}) for name in ("wordpiece", "unigram", "words")),
        ("hf", {"algorithm": "characters"}),
        ("hf", {"merges": 60, "base": "chars", "metaspace": True, "byte_fallback": True}),
        ("hf", {"merges": 60, "split": "o200k", "split_digits": True}),
        ("gpt2", {"merges": 60}),
        ("tiktoken", {"merges": 60, "split": "cl100k"}),
    ],
)
def test_what_we_export_we_read(format_name, options, tmp_path):
    tokenizer, form = ours(**options), FORMATS[format_name]
    pattern = "cl100k" if format_name == "tiktoken" else None
    for name, data in form.files(tokenizer).items():
        (tmp_path / name).write_bytes(data)
    copies = read_path(tmp_path, pattern), read_path(tmp_path / name, pattern)
    for copy in (*copies, read_upload(form.download(tokenizer)[1], pattern)):
        assert copy.ids(TEXT) == tokenizer.ids(TEXT)
        assert bool(copy.no_replay) == (options.get("algorithm") == "words")


def test_an_unknown_rank_file_asks_for_its_pattern_and_keeps_it_once_added(tmp_path):
    path = tmp_path / "tokenizer.model"
    path.write_bytes(FORMATS["tiktoken"].download(ours(merges=60))[1])
    with pytest.raises(PatternNeeded, match="--pattern"):
        read_path(path)
    with pytest.raises(Problem, match="“gtp2” is neither"):
        read_path(path, "gtp2")
    folder = Folder(LibrarySettings(data_dir=tmp_path))
    added.add_other(folder, "mine", str(path), print, pattern=r"\S")
    assert added.load(folder, "mine").ids("le s") == [ord("l"), ord("e"), ord("s")]


def test_merges_saved_again_by_an_editor_open_and_merges_cut_short_do_not():
    files = FORMATS["gpt2"].files(ours(merges=60))
    for line_end in (b"\r", b"\r\n", b" \n\n"):
        edited = {**files, "merges.txt": files["merges.txt"].replace(b"\n", line_end)}
        assert read_upload(edited).ids(TEXT) == ours(merges=60).ids(TEXT)
    with pytest.raises(Problem, match="cut short"):
        read_upload({**files, "merges.txt": b"\n".join(files["merges.txt"].splitlines()[:30])})


def test_gpt2s_files_are_not_given_its_split_when_they_belong_to_another_class():
    files = FORMATS["gpt2"].files(ours(merges=60))
    with pytest.raises(PatternNeeded, match="Qwen2Tokenizer"):
        read_upload({**files, "tokenizer_config.json": b'{"tokenizer_class": "Qwen2Tokenizer"}'})


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"GGUF\3\0\0\0", "GGUF"),
        (b"[PAD]\n[unused0]\n", "vocab.txt"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b'{"tokenizer_class": "X"}', "tokenizer_config.json"),
        (b'{"a": 0}', "merges.txt together"),
        (b"#version: 0.2\na b\n", "merges.txt together"),
        (b'{"config": {}, "vocab": []}', "tekken.json is damaged"),
        (b"\n\x0e\n\x05<unk", "SentencePiece .model is damaged"),
        (b"PK\x03\x04", "zip archive is damaged"),
        (b'{"model": {"type": "Telepathy"}}', "tokenizer.json is damaged or too new"),
        (b"", "empty"),
    ],
)
def test_anything_else_is_refused_with_its_format_named(data, named):
    with pytest.raises(Problem, match=named):
        read_upload(data)


def test_the_least_recently_used_vocabulary_is_unloaded_and_its_memory_freed():
    data = FORMATS["hf"].download(ours(merges=60))[1]
    loaded = LoadedTokenizers(budget=2 * weight(ours(merges=60)))
    held = {name: weakref.ref(loaded.load(name, lambda: read_upload(data))) for name in "ab"}
    read(loaded.get("b"), "The lab remembers this text.")
    loaded.get("a")
    loaded.load("c", lambda: read_upload(data))
    assert [name for name in "abc" if loaded.get(name)] == ["a", "c"]
    assert held["b"]() is None


def test_room_to_parse_a_large_file_is_made_before_it_is_read():
    small, seen = ours(merges=60), []
    loaded = LoadedTokenizers(budget=3 * weight(small))
    loaded.load("a", lambda: small)
    loaded.load("b", lambda: seen.append(loaded.get("a")) or small, file_size=weight(small))
    assert seen == [None]


def test_only_a_tested_file_skips_the_comparison_with_its_library(monkeypatch):
    data, compared = vocabulary_file("bert-base-uncased").read_bytes(), []
    monkeypatch.setattr(tokenizer_json, "read_tokenizer_json", compared.append)
    assert read_upload(data).ids("hello") == [7592]
    read_upload(data + b" ")
    assert compared == [data + b" "]
