"""What the workshop says of generated corpora, against brute force and the `tokenizers` library."""

import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from math import exp, log, prod
from random import Random

import pytest
import tokenizers

from app.training.journal import Journal
from app.views.registry import place
from app.views.training.pruning import pruning
from app.views.training.query import TrainingQuery
from app.views.training.replay import TrainingReplay, walk_of
from mergelab.formats.export import FORMATS
from mergelab.model import Model
from mergelab.registry import ModelRegistry
from tests.pages import parse
from tests.quick import examples

MODELS = ModelRegistry([])


def view(**settings):
    placed = place("training", settings, MODELS)
    assert placed.problem is None
    return placed.view


def walk(**settings):
    return walk_of(TrainingQuery.read(settings)[0], MODELS)


def word_of(random, letters="abc"):
    return "".join(random.choices(letters, k=random.randint(1, 5)))


def corpus(random):
    """Counts, and the same as they are typed."""
    counts = {word_of(random) + "a": random.randint(1, 4) for _ in range(4)}
    return counts, "\n".join(f"{word} {times}" for word, times in counts.items())


def all_cuts(word):
    for size in range(len(word)):
        for cuts in combinations(range(1, len(word)), size):
            yield cuts, [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]


def chances(word, scores):
    return [prod(exp(scores[p]) for p in cut) for _, cut in all_cuts(word) if set(cut) <= set(scores)]


def shown(chips):
    return "|".join(chip.spelling or chip.data.decode() for chip in chips)


def number(text):
    return float(text.replace("−", "-"))


def test_the_first_round_ends_at_the_loss_of_the_probabilities_drawn(client):
    page = parse(client.get("/train", params={"algorithm": "unigram"}))
    assert "tokens. Estimating the probabilities takes the loss from 110.31 to 56.21. Of these" in page.words


@pytest.mark.parametrize("seed", range(8))
def test_every_round_states_the_loss_and_the_cuts_of_its_own_probabilities(seed):
    counts, typed = corpus(Random(seed))
    training = walk(algorithm="unigram", words=typed, size=6)
    for step, kept in enumerate(training.journal.rounds):
        loss = -sum(times * log(sum(chances(word, kept.scores))) for word, times in counts.items())
        for word in counts:
            round, ways = pruning(training, step, word), chances(word, kept.scores)
            assert number(round.after) == pytest.approx(loss, abs=0.0051)
            assert round.ways == len(ways)
            share = number(round.share.strip("<>% "))
            assert share == pytest.approx(100 * max(ways) / sum(ways), abs=0.101)


def test_a_journal_of_version_1_gets_its_final_losses_back_or_says_which_loss_it_has():
    training = walk(algorithm="unigram")
    stored = json.loads(training.journal.model_dump_json()) | {"version": 1}
    for round in stored["rounds"]:
        del round["final_loss"]
    whole = pruning(TrainingReplay(training.model, Journal.parse(json.dumps(stored))), 0, "")
    assert (whole.after, whole.halfway) == ("56.21", False)
    del stored["words"]["bun"]
    partial = pruning(TrainingReplay(training.model, Journal.parse(json.dumps(stored))), 0, "")
    assert (partial.after, partial.halfway) == ("68.21", True)


@pytest.mark.parametrize(("typed", "several"), [("cat", False), (" cat", False), ("cat sat", True)])
def test_the_word_of_a_lattice_goes_through_the_split(typed, several):
    text = "the cat sat on the mat, the cat ate the rat, the cat ran"
    round = view(algorithm="unigram", text=text, word=typed, step=99).pruning
    assert (shown(round.best), round.one_of_several) == (" cat", several)


@pytest.mark.parametrize(
    ("settings", "solution", "note"),
    [
        ({"algorithm": "unigram", "word": "slam", "cuts": "1"}, "s|<unk>", "l, a, m. A run"),
        ({"word": "mug", "cuts": "1"}, "<unk>|ug", "m. Each"),
        ({"word": "mug", "cuts": "1", "byte_fallback": "1"}, "m|ug", "its bytes"),
    ],
)
def test_a_word_with_unknown_characters_is_split_as_in_the_lab(settings, solution, note):
    task = view(mode="split", answer="cuts", step=99, **settings).by_hand
    assert task.verdict.right and shown(task.solution) == solution and note in task.unknown
    assert "1,0" not in task.verdict.reason


def library_at(training, step):
    model = replace(training.model, merges=training.model.merges[:step])
    if step < training.last and training.journal.rounds:
        scores = training.journal.rounds[step].scores
        model = Model(model.recipe, tokens=tuple(scores.items()))
    return tokenizers.Tokenizer.from_str(FORMATS["hf"].write(model.tokenizer)[0]), dict(model.tokens)


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
@pytest.mark.parametrize("seed", range(10))
def test_only_the_librarys_cut_is_right_and_each_reason_holds(algorithm, seed):
    random = Random(seed)
    settings = {"algorithm": algorithm, "words": corpus(random)[1], "size": 7}
    training = walk(**settings)
    for _ in range(3):
        step, word = random.randint(0, training.last), word_of(random, "aaabbccz")
        library, scores = library_at(training, step)
        encoded, vocabulary = library.encode(word), library.get_vocab()
        for cuts, pieces in all_cuts(word):
            answer = {"mode": "split", "answer": "cuts", "word": word, "cuts": ",".join(map(str, cuts))}
            task = view(**settings, **answer, step=step).by_hand
            reason, quoted = task.verdict.reason, re.findall("“(.*?)”", task.verdict.reason)
            assert shown(task.solution) == "|".join(map(library.id_to_token, encoded.ids))
            same = [*accumulate(map(len, pieces))] == [end for _, end in encoded.offsets]
            assert task.verdict.right == (same and encoded.tokens != ["[UNK]"])
            if "” is not in the vocabulary" in reason:
                assert quoted[0] not in vocabulary
            if "is a token" in reason or "is longer" in reason:
                assert set(quoted) <= set(vocabulary) and quoted == sorted(quoted, key=len)
            if "across your cut" in reason:
                assert any(
                    word[:cut].endswith(quoted[0]) and word[cut:].startswith(quoted[1]) for cut in cuts
                )
            if sums := [number(found) for found in re.findall(r"−\d+\.\d+", reason)]:
                mine, best = (sum(scores.get(piece, 0) for piece in cut) for cut in (pieces, encoded.tokens))
                assert (sums[0], sums[-1]) == pytest.approx((mine, best), abs=0.0051)
                assert ("likelier" in reason) == (sums[0] < sums[-1])


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece"])
@pytest.mark.parametrize("seed", range(examples(6)))
def test_what_is_said_of_a_merge_is_true_of_the_words_on_screen(client, algorithm, seed):
    settings = {"algorithm": algorithm, "words": corpus(Random(seed))[1]}
    for step in range(walk(**settings).last):
        page = parse(client.get("/widgets/training/result", params={**settings, "step": step}))
        singles, pairs = Counter(), Counter()
        for row in page.one("table", css="training-words").all("tr"):
            tokens = [chip.text for chip in row.all(css="token")]
            for _ in range(int(row.one("th").text.split()[0])):
                singles.update(tokens)
                pairs.update(pairwise(tokens))
        worth = {(a, b): Fraction(n, singles[a] * singles[b]) for (a, b), n in pairs.items()}
        worth = worth if algorithm == "wordpiece" else pairs
        says = page.one(css="training-message")
        named = [tuple(chip.text for chip in pair.all(css="token")) for pair in says.all(css="pair")]
        best = [pair for pair in worth if worth[pair] == max(worth.values())]
        assert named[0] in best
        assert Fraction(re.search(r"(?:occurs|score,) ([\d/]+)", says.words)[1]) == worth[named[0]]
        assert ("It ties with" in says.words, "and others" in says.words) == (len(best) > 1, len(best) > 2)
        assert len(best) == 1 or named[1] in best
        if algorithm == "wordpiece":
            assert pairs[named[0] if "the same pair" in says.words else named[-1]] == max(pairs.values())
