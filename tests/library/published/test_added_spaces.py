"""Every way in which a tokenizer.json adds or respells a space, on text full of spaces and their signs."""

from itertools import product

import pytest
from tokenizers import Tokenizer, models, normalizers, trainers
from tokenizers import pre_tokenizers as splits

from mergelab.formats.tokenizer_json import read_tokenizer_json
from mergelab.stages import stages
from tests.quick import sample

NORMALISERS = {
    "none": None,
    "nfkc-strip": normalizers.Sequence([normalizers.NFKC(), normalizers.Strip()]),
    "prepend": normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]),
    "bert": normalizers.BertNormalizer(),
}
SPLITTERS = {
    "bytes": [splits.ByteLevel(add_prefix_space=True)],
    "bytes-whole": [splits.ByteLevel(add_prefix_space=True, use_regex=False)],
    "words-bytes": [splits.WhitespaceSplit(), splits.ByteLevel(add_prefix_space=True)],
    "digits-bytes": [splits.Digits(individual_digits=True), splits.ByteLevel(add_prefix_space=True)],
    "metaspace": [splits.Metaspace()],
    "metaspace-whole": [splits.Metaspace(split=False)],
    "words-metaspace": [splits.WhitespaceSplit(), splits.Metaspace()],
    "digits-metaspace": [splits.Digits(individual_digits=True), splits.Metaspace()],
    "metaspace-digits": [splits.Metaspace(), splits.Digits(individual_digits=True)],
    "metaspace-marks": [splits.Metaspace(), splits.Punctuation()],
    "metaspace-removed": [splits.Metaspace(), splits.Split("a", "removed")],
}
TEXTS = ["".join(text) for length in (1, 2, 3) for text in product("▁ \nĠa1.´", repeat=length)]


def library_with(normaliser, splitter):
    library = Tokenizer(models.BPE(unk_token="<unk>"))
    library.normalizer, library.pre_tokenizer = NORMALISERS[normaliser], splits.Sequence(SPLITTERS[splitter])
    alphabet = splits.ByteLevel.alphabet() if "bytes" in splitter else []
    trainer = trainers.BpeTrainer(initial_alphabet=alphabet, special_tokens=["<unk>"], show_progress=False)
    library.train_from_iterator(["a a1 ▁a ▁▁ 1."], trainer)
    return library


@pytest.mark.parametrize("normaliser", NORMALISERS)
@pytest.mark.parametrize("splitter", SPLITTERS)
def test_tokens_have_the_librarys_ids_and_lie_in_order_within_the_text(normaliser, splitter):
    library = library_with(normaliser, splitter)
    ours = read_tokenizer_json(library.to_str().encode())
    for text in sample(TEXTS):
        tokens = stages(ours, text).tokens
        assert [token.id for token in tokens] == ours.ids(text) == library.encode(text).ids, text
        assert all(0 <= token.start <= token.end <= len(text.encode()) for token in tokens), text
        assert [token.start for token in tokens] == sorted(token.start for token in tokens), text


def test_over_bytes_a_typed_marker_is_a_character_after_the_added_space():
    ours = read_tokenizer_json(library_with("none", "bytes").to_str().encode())
    (word,) = ours.cut("▁")
    assert (word.text, word.origins) == (" ▁", ((0, 0), (0, 1), (1, 2), (2, 3)))
