"""What the replays say of generated words, against the definitions worked by brute force."""

from itertools import combinations, pairwise
from math import exp
from random import Random

import pytest

from app.views.replays.dispatch import replay_of
from app.views.replays.selected_token import SelectedToken
from mergelab.recipe import Recipe
from mergelab.training import train

pytestmark = pytest.mark.parametrize("seed", range(15))


def generated(seed, recipe):
    """A model, and words to try, some with a letter that it lacks."""
    random = Random(seed)

    def word(letters):
        return "".join(random.choices(letters, k=random.randint(1, 7)))

    model = train({word("abc"): random.randint(1, 5) for _ in range(8)}, recipe)
    return model, [word("aaabbbcccz") for _ in range(8)]


def replay(model, word, merges=0, step=None):
    piece = model.tokenizer.algorithm.encode(word, merges)[0]
    return replay_of(SelectedToken(model.tokenizer, word, piece, merges, step, False, False))


def texts(chips):
    return [chip.data.decode() for chip in chips]


def test_bpe_names_the_earliest_merge_its_rivals_and_why_it_stops(seed):
    model, words = generated(seed, Recipe(merges=8, base="chars", byte_fallback=True))
    numbers = {(left.decode(), right.decode()): n for n, (left, right, _) in enumerate(model.merges, 1)}

    def fitting(chips):
        return sorted({numbers[pair] for pair in pairwise(texts(chips)) if pair in numbers})

    for word, merges in zip(words, range(1, 9), strict=True):
        view = replay(model, word, merges)
        chips = view.start
        for row in view.rows:
            first, *others = fitting(chips)
            assert (row.winner.merge, row.count) == (first, model.merges[first - 1].count)
            assert [rival.merge for rival in row.rivals] == others[:4] and row.more_rivals == len(others[4:])
            chips = row.chips
        assert all(number > merges for number in fitting(chips))
        assert ([view.upcoming.merge] if view.upcoming else []) == fitting(chips)[:1]
        assert (view.one_token, view.fallback) == (texts(chips) == [word], "z" in word)


def test_wordpiece_calls_a_miss_only_what_its_vocabulary_lacks(seed):
    model, words = generated(seed, Recipe("wordpiece", merges=8))
    vocabulary = {model.tokenizer.spelling(id) for id in model.tokenizer.vocabulary}
    for word in words:
        view = replay(model, word)
        for row in view.rows:
            assert "".join(texts([*row.done, row.rest])) == word
            assert texts(lookup.chip for lookup in row.lookups) == [
                row.rest.data.decode()[: len(row.rest.data) - n] for n in range(len(row.lookups))
            ]
            assert all(lookup.found == (lookup.chip.spelling in vocabulary) for lookup in row.lookups)
        assert bool(view.stuck_on) == (texts(view.result) == ["[UNK]"])
        assert not view.stuck_on or (len(view.stuck_on.data), view.stuck_on.spelling in vocabulary) == (
            1,
            False,
        )


def test_unigram_counts_and_ranks_the_cuts_that_there_are(seed):
    model, words = generated(seed, Recipe("unigram", vocab_size=10, split="whitespace"))
    scores = {"z": -1010} | dict(model.tokens)

    def totals(word):
        places = (cuts for size in range(len(word)) for cuts in combinations(range(1, len(word)), size))
        cuts = ([word[start:end] for start, end in pairwise([0, *cuts, len(word)])] for cuts in places)
        return sorted((sum(map(scores.get, cut)) for cut in cuts if set(cut) <= set(scores)), reverse=True)

    def number(text):
        return float(text.replace("−", "-").replace(",", "").strip("<>% "))

    for word in words:
        view, every = replay(model, word), totals(word)
        assert (view.cut_count, view.unknown) == (len(every), "z" in word)
        assert [number(cut.score) for cut in view.best] == pytest.approx(every[:5], abs=0.0051)
        assert view.tied == (len(every) > 1 and every[0] - every[1] < 1e-9)
        share = 100 / sum(exp(total - every[0]) for total in every)
        assert number(view.best[0].share) == pytest.approx(share, abs=0.101)
        for end in range(1, len(word) + 1):
            arrivals = replay(model, word, step=end).arrivals
            assert len(arrivals) == sum(word[start:end] in scores for start in range(end))
            assert number(arrivals[0].total) == pytest.approx(totals(word[:end])[0], abs=0.0051)
