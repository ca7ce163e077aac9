"""The nine vocabularies against known answers, and against their libraries on a sample of texts."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from app.models.chat_templates import chat_template
from app.models.sources import open_models
from app.models.whisper_tags import whisper_tags
from app.settings import Settings
from mergelab.corpus.declaration import declaration_text
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.errors import NotDownloaded, Problem
from mergelab.published.catalogue import PUBLISHED
from mergelab.published.source import PublishedSource
from tests.awkward_text import awkward_texts
from tests.outside import novel_body
from tests.vocabularies import (
    NAMES,
    RANK_FILES,
    library_tokenizer,
    published,
    reference,
    tiktoken_encoding,
    with_vocabularies,
)

TRANSLATIONS = ("cmn_hans", "hin", "arb", "tha", "kor", "vie", "ell_polytonic", "amh")


def sample():
    yield from (novel_body(language)[:6000] for language in ("fr", "en"))
    yield from (declaration_text(code)[:1200] for code in TRANSLATIONS)
    yield from map(sample_text, SAMPLES)


def spans(name, text):
    """Each token's spelling, with the typed text that it covers."""
    tokenizer, data = published(name), text.encode()
    return [(tokenizer.spelling(t.id), data[t.start : t.end].decode()) for t in tokenizer.encode(text)]


@pytest.mark.parametrize("name", NAMES)
def test_ids_and_decoding_equal_the_librarys(name):
    ours = published(name)
    if name in RANK_FILES:
        encoding = tiktoken_encoding(name)
        size, decode = len(encoding.token_byte_values()) + len(encoding.special_tokens_set), encoding.decode

        def encode(text):
            return encoding.encode(text, allowed_special="all")
    else:
        library = library_tokenizer(name)
        size = library.get_vocab_size()

        def encode(text):
            return library.encode(text).ids

        def decode(ids):
            return library.decode(ids, skip_special_tokens=False)

    def check(text):
        tokens = ours.encode(text, allow_special=True, add_special=True)
        ids = ours.ids(text, allow_special=True, add_special=True)
        assert ids == [token.id for token in tokens] == encode(text)
        assert ours.decode(ids).decode(errors="replace") == decode(ids)
        assert all(0 <= token.start <= token.end <= len(text.encode()) for token in tokens)
        assert [token.start for token in tokens] == sorted(token.start for token in tokens)

    listed = PUBLISHED[name]
    assert ours.vocab_size() == listed.vocab_size == size
    assert (ours.algorithm.name, ours.merge_count) == (listed.algorithm, listed.merges)
    for text in sample():
        check(text)
    settings(max_examples=60)(given(awkward_texts)(check))()


@pytest.mark.parametrize(
    ("name", "merges"), [("o200k_base", 0), ("o200k_base", 300), ("cl100k_base", 5000), ("smollm2", 300)]
)
def test_at_k_merges_ids_equal_those_of_a_table_cut_there(name, merges):
    theirs = reference(name, merges)
    for text in sample():
        assert published(name).ids(text[:1500], merges, allow_special=True) == theirs(text[:1500])


@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("o200k_base", "strawberry", [302, 1618, 19772]),
        ("o200k_base", " strawberry", [101830]),
        ("o200k_base", "🦜", [4103, 99, 250]),
        ("o200k_base", "fin<|endoftext|>", [6994, 27, 91, 419, 1440, 919, 91, 29]),
        ("cl100k_base", ".DefaultCellStyle", [98518]),
        ("gpt2", " SolidGoldMagikarp", [43453]),
        ("gpt2", "un\n\ndeux", [403, 198, 198, 2934, 2821]),
    ],
)
def test_known_ids(name, text, ids):
    assert published(name).ids(text) == [token.id for token in published(name).encode(text)] == ids


def test_known_cuts():
    for cut in ("123|45", "123|456", "lan|terne"):
        assert "|".join(typed for _, typed in spans("o200k_base", cut.replace("|", ""))) == cut
    assert [len(published(name).ids(".DefaultCellStyle")) for name in ("o200k_base", "gpt2")] == [3, 4]
    assert len(published("cl100k_base").ids(" SolidGoldMagikarp")) == 5
    assert [token.data.hex() for token in published("o200k_base").encode("🦜")] == ["f09f", "a6", "9c"]
    assert bytes.fromhex("9ae9") in published("gpt2").vocabulary.values()
    assert published("o200k_base").ids("fin<|endoftext|>", allow_special=True) == [6994, 199999]


@pytest.mark.parametrize("id", [199998, 200005, -1])
def test_an_id_in_a_gap_gets_a_message(id):
    with pytest.raises(Problem, match=f"No token has the id {id} "):
        published("o200k_base").decode([id])


def test_bert_gives_up_on_a_word_of_101_letters():
    assert len(spans("bert-base-uncased", "o" * 100)) > 1
    assert spans("bert-base-uncased", "o" * 101) == [("[UNK]", "o" * 101)]


@pytest.mark.parametrize("name", NAMES)
def test_a_typed_special_token_stays_text_unless_allowed(name):
    tokenizer = published(name)
    for special in [special for special in tokenizer.specials if not special.always][:5]:
        assert tokenizer.ids(special.text, allow_special=True) == [special.id]
        if special.id != tokenizer.algorithm.unknown:
            assert special.id not in tokenizer.ids(f"a {special.text}")


def test_spans_point_at_what_was_typed_before_normalising():
    assert spans("bert-base-uncased", "\x01É Cafe\u0301s") == [("e", "É"), ("cafes", "Cafe\u0301s")]
    assert published("t5-small").cutter.normalise("你好，m²") == "你好,m2"
    assert spans("t5-small", "你好，m²") == [
        ("▁", ""),
        ("<unk>", "你好"),
        (",", "，"),
        ("m", "m"),
        ("2", "²"),
    ]
    assert spans("t5-small", "\x01the  \tﬁne") == [("▁the", "the"), ("▁fine", "\tﬁne")]


def test_smollm2_drops_the_bytes_that_it_lacks():
    tokenizer = published("smollm2")
    assert sum(len(token) == 1 for token in tokenizer.algorithm.tokens) == 256 - 21
    assert [(token.start, token.end) for token in tokenizer.encode("a\x04,")] == [(0, 1), (2, 3)]


def test_whisper_always_matches_its_timestamps():
    tags = whisper_tags(published("whisper"))
    assert (len(tags.timestamps), len(tags.languages), tags.languages["fr"].id) == (1501, 99, 50265)
    assert published("whisper").ids("<|0.00|>") == [50364]


def test_the_chat_template_comes_with_smollm2(tmp_path):
    chosen = open_models(Settings(data_dir=tmp_path, shared_caches=False))
    with pytest.raises(NotDownloaded, match="vocab fetch smollm2"):
        chat_template(chosen, "smollm2")
    with_vocabularies(tmp_path, ["smollm2"])
    assert "<|im_start|>assistant" in chat_template(chosen, "smollm2")


def test_a_class_that_asks_at_once_shares_one_copy(tmp_path):
    source = PublishedSource(Settings(data_dir=with_vocabularies(tmp_path, ["t5-small"])))
    assert source.loaded("t5-small") is None
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(source.load, ["t5-small"] * 8)) == {source.loaded("t5-small")}
