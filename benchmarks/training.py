"""Training, from text in memory to a finished model, beside tokenizers, rustbpe and sentencepiece."""

import gc
import io
from collections import Counter
from collections.abc import Iterator
from functools import partial

import rustbpe
import sentencepiece
import tokenizers

from benchmarks.measure import Row, best_time
from mergelab.corpus.declaration import declaration_text, translations
from mergelab.recipe import Recipe
from mergelab.splits import Split, chunks
from mergelab.training import train
from tests.outside import novel_body

SIZE = 5000


def run() -> Iterator[Row]:
    novel = novel_body("fr")
    yield from _beside_peers(novel)
    yield from _growth(novel)


def _beside_peers(novel: str) -> Iterator[Row]:
    work, bpe = "Train 5,000 BPE merges on the novel", _time(novel, Recipe(merges=SIZE), repeats=5)
    yield Row(work, bpe, "s", best_time(partial(_hugging_face, novel), 5), "tokenizers", at_most=1.25)
    yield Row(work, bpe, "s", best_time(partial(_rustbpe, novel), 5), "rustbpe")

    ours, bpe = (_time(novel, Recipe(algorithm, vocab_size=SIZE)) for algorithm in ("wordpiece", "bpe"))
    yield Row("Train WordPiece, 5,000 tokens, on the novel", ours, "s", bpe, "our BPE", at_most=5)

    # sentencepiece reads a line at a time and drops the line ends, so both sides get text without any.
    paragraphs = [" ".join(part.split()) for part in novel.split("\n\n") if part.strip()]
    ours = _time(" ".join(paragraphs), Recipe("unigram", vocab_size=SIZE))
    peer = best_time(partial(_sentencepiece, paragraphs))
    yield Row("Train Unigram, 5,000 tokens, on the novel", ours, "s", peer, "sentencepiece", at_most=10)


def _growth(novel: str) -> Iterator[Row]:
    """A text beside its own first tenth. No text is repeated, since a repeat adds no distinct word."""
    codes = [code for code, translation in translations().items() if code.startswith("cmn_")]
    chinese = "".join(map(declaration_text, codes))
    for name, text, split in (
        ("the novel", novel, None),
        ("Chinese", chinese, None),
        ("no split", novel, "none"),
    ):
        for recipe in (
            Recipe("bpe", merges=SIZE, split=split),
            Recipe("wordpiece", merges=SIZE, split=split),
            Recipe("unigram", vocab_size=SIZE, split=split),
        ):
            whole, tenth = _time(text, recipe, repeats=2), _time(text[: len(text) // 10], recipe, repeats=2)
            work = f"Train {recipe.algorithm} on ten times the text: {name}"
            yield Row(work, whole, "s", tenth, "a tenth of it", at_most=12)


def _time(text: str, recipe: Recipe, repeats: int = 3) -> float:
    """With garbage collection off, as the command and the Train page's workers both train."""
    gc.disable()
    try:
        return best_time(
            lambda: train(Counter([text] if recipe.split == "none" else chunks(text)), recipe), repeats
        )
    finally:
        gc.enable()


def _hugging_face(text: str) -> None:
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE())
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = tokenizers.pre_tokenizers.ByteLevel.alphabet()
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=256 + SIZE, initial_alphabet=alphabet, show_progress=False
    )
    # Given lines rather than one string, it can use every core.
    tokenizer.train_from_iterator(text.splitlines(keepends=True), trainer)


def _rustbpe(text: str) -> None:
    lines = iter(text.splitlines(keepends=True))
    rustbpe.Tokenizer().train_from_iterator(lines, 256 + SIZE, pattern=Split("gpt2").pattern.pattern)


def _sentencepiece(paragraphs: list[str]) -> None:
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(paragraphs),
        model_writer=io.BytesIO(),
        vocab_size=SIZE,
        character_coverage=1.0,
        normalization_rule_name="identity",
        max_sentence_length=100_000,
        bos_id=-1,
        eos_id=-1,
        minloglevel=2,
    )
