import io
import zipfile

import pytest
import tokenizers
from hypothesis import example, given, settings

from mergelab.bpe.merges import Rule
from mergelab.builtin import NovelSource
from mergelab.errors import Problem
from mergelab.formats.export import FORMATS
from mergelab.model import Model
from mergelab.recipe import Recipe
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Slot
from mergelab.training import train
from tests.library.recipes import RECIPES, TEXT, losses, model_named, reads_typed_marker, typed_texts
from tests.outside import novel_body
from tests.quick import examples

BYTE_MODELS = ["bpe-gpt2", "bpe-cl100k", "bpe-o200k", "bpe-none", "bpe-whitespace", "bpe-bert"]


def run_usage(form, tokenizer, folder):
    """The library's tokenizer, made by running the lines that we give to people."""
    files = {folder / name: data for name, data in FORMATS[form].files(tokenizer).items()}
    for path, data in files.items():
        path.write_bytes(data)
    printed = []
    names = {"print": printed.append}
    exec(FORMATS[form].lines(tokenizer, *map(str, files)), names)
    assert printed == [tokenizer.ids("Le tour du monde")]
    return names["tokenizer"]


@pytest.mark.parametrize("name", RECIPES)
def test_tokenizers_gives_our_ids_and_our_text(name, tmp_path):
    ours = model_named(name).tokenizer
    library = run_usage("hf", ours, tmp_path)
    allowing = tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    assert library.get_vocab_size() == ours.vocab_size()

    @settings(max_examples=examples(30))
    @given(typed_texts)
    @example(TEXT + "a \n b  \n\x1c\x85 ")
    @example("les élèves écrivent")
    def check(text):
        assert library.encode(text).ids == ours.ids(text)
        assert allowing.encode(text).ids == ours.ids(text, allow_special=True)
        if all(kind == "spaces" for kind, _, _ in losses(ours, text)) and not reads_typed_marker(ours, text):
            assert library.decode(ours.ids(text)) == ours.decode(ours.ids(text)).decode()

    check()


@pytest.mark.parametrize("name", BYTE_MODELS)
def test_tiktoken_gives_our_ids(name, tmp_path):
    ours = model_named(name).tokenizer
    library = run_usage("tiktoken", ours, tmp_path)

    @settings(max_examples=examples(30))
    @given(typed_texts)
    @example(TEXT)
    def check(text):
        text = text.replace("[FIN][FIN]", "[FIN]")  # Which of two overlapping special tokens it finds varies.
        assert library.encode_ordinary(text) == ours.ids(text)
        assert library.encode(text, allowed_special="all") == ours.ids(text, allow_special=True)

    check()


def test_gpt2s_files_give_our_ids(tmp_path):
    ours = model_named("bpe-gpt2").tokenizer
    library = run_usage("gpt2", ours, tmp_path)
    assert library.encode(TEXT).ids == ours.ids(TEXT)
    library.add_special_tokens([special.text for special in ours.specials])
    assert library.encode(TEXT).ids == ours.ids(TEXT, allow_special=True)
    name, archive = FORMATS["gpt2"].download(ours)
    assert (name, zipfile.ZipFile(io.BytesIO(archive)).namelist()) == (
        "tokenizer.zip",
        ["vocab.json", "merges.txt"],
    )


@pytest.mark.parametrize("form", FORMATS)
def test_the_novels_model_gives_our_ids_on_the_other_novel(form, tmp_path):
    ours, text = NovelSource().load("verne-fr-bytes"), novel_body("en")[:50_000]
    encoded = run_usage(form, ours, tmp_path).encode(text)
    assert getattr(encoded, "ids", encoded) == ours.ids(text)


@pytest.mark.parametrize(
    ("form", "name", "reason"),
    [
        ("tiktoken", "unigram", "only BPE"),
        ("gpt2", "wordpiece", "only BPE"),
        ("tiktoken", "bpe-chars", "bytes as the base"),
        ("gpt2", "bpe-digits", "digits"),
        ("gpt2", "bpe-o200k", "“o200k”"),
    ],
)
def test_a_format_that_cannot_hold_a_model_says_why(form, name, reason):
    with pytest.raises(Problem, match=reason):
        FORMATS[form].files(model_named(name).tokenizer)


def test_a_special_token_spelled_like_another_token_is_refused():
    tokenizer = train({"ab": 1}, Recipe(specials=("é",))).tokenizer
    assert "two different tokens “é”" in str(FORMATS["hf"].refusal(tokenizer))
    assert FORMATS["tiktoken"].refusal(tokenizer) is None


def test_a_token_that_the_merges_never_reach_cannot_go_in_a_rank_file():
    model = Model(Recipe(), merges=(Rule(b"a", b"b"), Rule(b"b", b"c"), Rule(b"a", b"bc")))
    assert "never build token 258" in str(FORMATS["tiktoken"].refusal(model.tokenizer))


def test_a_model_that_adds_tokens_around_a_text_is_not_exported_without_them():
    plain = model_named("bpe-gpt2").tokenizer
    adding = Tokenizer(
        plain.cutter, plain.algorithm, plain.specials, layout=(Slot(plain.specials[0].id), Slot())
    )
    with pytest.raises(Problem, match="stages that only its publisher"):
        FORMATS["hf"].files(adding)
    assert FORMATS["gpt2"].refusal(adding) is None
