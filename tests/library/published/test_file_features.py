"""Each feature of a tokenizer.json, on a small file, beside the `tokenizers` library."""

import json
from itertools import product

import pytest
import tokenizers
from tokenizers import AddedToken, Regex, Tokenizer, models, normalizers, trainers
from tokenizers import pre_tokenizers as splits

from mergelab.errors import Problem
from mergelab.formats.reading import read_upload
from mergelab.stages import stages
from tests.quick import sample

CORPUS = ["abc ab bc a b c, cab abab!", "aa  bb \t cc fi"]
PARTS = ("a", "b", "c", "A", " ", "\t", "é", "鹦", "ﬁ", "<m>")
TEXTS = ["".join(text) for length in (1, 2, 3) for text in product(PARTS, repeat=length)]


def trained(normaliser=None, splitter=None, alphabet=(), suffix=None, **options):
    suffixed = {"end_of_word_suffix": suffix} if suffix else {}
    library = Tokenizer(models.BPE(unk_token="<unk>", **suffixed, **options))
    library.normalizer, library.pre_tokenizer = normaliser, splitter
    trainer = trainers.BpeTrainer(
        special_tokens=["<unk>"], initial_alphabet=list(alphabet), show_progress=False, **suffixed
    )
    library.train_from_iterator(CORPUS, trainer)
    return library


def with_tokens(library, *tokens):
    library.add_tokens(list(tokens))
    return library


def with_bytes_but(missing):
    document = json.loads(trained(None, splits.Metaspace(), byte_fallback=True, fuse_unk=True).to_str())
    vocab = document["model"]["vocab"]
    spellings = [f"<0x{byte:02X}>" for byte in range(256) if byte != missing]
    vocab |= {spelling: id for id, spelling in enumerate(spellings, len(vocab))}
    return Tokenizer.from_str(json.dumps(document))


def like_clip():
    words = splits.Split(Regex(r"\p{L}+|[^\s\p{L}]+"), "removed", invert=True)
    splitter = splits.Sequence([words, splits.ByteLevel(add_prefix_space=False)])
    return trained(normalizers.Lowercase(), splitter, splits.ByteLevel.alphabet(), "</w>")


def with_whole_word():
    return Tokenizer(
        models.BPE({"a": 0, "b": 1, "c": 2, "ab": 3, "abc": 4}, [("a", "b")], ignore_merges=True)
    )


LLAMA2 = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
FOLDING = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase(), normalizers.Strip()])
TYPED = AddedToken("<m>", normalized=False)
REPLAYED = {
    "ignore_merges": with_whole_word,
    "normalised and not": lambda: with_tokens(trained(), "ab", AddedToken("bc", normalized=False)),
    "normalised after folding": lambda: with_tokens(trained(FOLDING), "AB", "i", TYPED),
    "normalised after a prefix": lambda: with_tokens(trained(LLAMA2), "ab", "c", TYPED),
    "white space after rstrip": lambda: with_tokens(
        trained(), AddedToken("<m>", rstrip=True, normalized=False), AddedToken(" ", normalized=False)
    ),
    "single_word": lambda: with_tokens(trained(), AddedToken("ab", single_word=True)),
    "first": lambda: with_tokens(trained(None, splits.Metaspace("▁", "first", split=False)), TYPED, "bc"),
    "no byte for the tab": lambda: with_bytes_but(0x09),
    "no byte for a character": lambda: with_bytes_but(0xE9),
    "fuse_unk": lambda: trained(fuse_unk=True),
    "suffix": lambda: trained(None, splits.BertPreTokenizer(), suffix="</w>"),
    "suffix over bytes": like_clip,
}
BY_THE_LIBRARY = {
    "WordLevel": lambda: with_tokens(Tokenizer(models.WordLevel({"?": 0, "a": 1, "ab": 2}, "?")), TYPED),
    "replacement": lambda: trained(None, splits.Metaspace("_")),
    "continuing_subword_prefix": lambda: Tokenizer(
        models.BPE({"a": 0, "##b": 1, "ab": 2}, [("a", "##b")], continuing_subword_prefix="##")
    ),
}


@pytest.mark.parametrize("feature", [*REPLAYED, *BY_THE_LIBRARY])
def test_a_feature_gives_the_librarys_ids_in_order_within_the_text(feature):
    library = (REPLAYED | BY_THE_LIBRARY)[feature]()
    ours = read_upload(library.to_str().encode())
    if feature in REPLAYED:
        assert ours.no_replay is None and ours.merge_count
    else:
        assert f"uses “{feature}" in str(ours.no_replay) and not ours.merge_count
    for text in sample(TEXTS):
        tokens = stages(ours, text).tokens
        assert [token.id for token in tokens] == ours.ids(text) == library.encode(text).ids, text
        assert all(0 <= token.start <= token.end <= len(text.encode()) for token in tokens), text
        assert [token.start for token in tokens] == sorted(token.start for token in tokens), text


def test_a_token_that_is_not_normalised_is_found_first():
    ours = read_upload(REPLAYED["normalised and not"]().to_str().encode())
    assert [token.data for token in ours.encode("abc")] == [b"a", b"bc"]


def test_a_word_that_no_merge_makes_is_looked_up_at_the_end_of_the_slider():
    ours = read_upload(with_whole_word().to_str().encode())
    assert [ours.ids("abc", merges) for merges in (0, 1)] == [[0, 1, 2], [4]]
    assert ours.ids("abca") == [3, 2, 0]


def test_the_library_finds_typed_special_tokens_only_where_they_are_allowed():
    library = BY_THE_LIBRARY["WordLevel"]()
    library.add_special_tokens(["<s>"])
    ours = read_upload(library.to_str().encode())
    assert [ours.ids("<s>", allow_special=allow) for allow in (False, True, False)] == [[0], [4], [0]]


def test_dropout_is_turned_off_so_that_counts_repeat():
    ours = read_upload(trained(dropout=0.9).to_str().encode())
    assert ours.ids(CORPUS[0]) == trained().encode(CORPUS[0]).ids


def test_unigram_with_no_unknown_token_names_the_character_that_it_lacks():
    library = tokenizers.SentencePieceUnigramTokenizer()
    library.train_from_iterator(CORPUS, vocab_size=30, show_progress=False)
    ours = read_upload(library.to_str().encode())
    assert (ours.algorithm.name, ours.ids("cab, abc")) == ("unigram", library.encode("cab, abc").ids)
    with pytest.raises(Problem, match=r"no token for “z” \(U\+007A\)"):
        ours.ids("az")
