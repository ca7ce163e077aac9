"""Unigram's two estimates on a whole corpus: how often each token is used, and what losing it would cost.

Tokens are numbered by their place in one list, and each word's lattice is computed once.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import compress
from math import inf, log
from typing import NamedTuple

LONGEST_STRETCH = 32
"""Over this many characters, a product of probabilities that starts at `_ONE` stays within a float."""
_ONE = 1e250
_ROUNDING = 1e-9


class Graph(NamedTuple):
    """A word's lattice in three columns, which take a tenth of the memory of `Edge`s, in order of start."""

    times: int
    length: int
    starts: bytes
    ends: bytes
    ids: Sequence[int]

    def only(self, kept: Sequence[bool]) -> "Graph":
        """The lattice without the edges of tokens that are not kept."""
        mask = list(map(kept.__getitem__, self.ids))
        starts, ends = bytes(compress(self.starts, mask)), bytes(compress(self.ends, mask))
        return Graph(self.times, self.length, starts, ends, array("i", compress(self.ids, mask)))


def expected_counts(graphs: Sequence[Graph], probabilities: Sequence[float]) -> tuple[list[float], float]:
    """EM's expectation step: each token's uses over all ways to cut the corpus, and the corpus's loss.

    `forward[i]` sums the ways to reach node `i`, and `backward[i]` the ways to go on from it to the end, so
    an edge's share of the word is forward × its probability × backward, over the word's total.
    """
    counts = [0.0] * len(probabilities)
    loss = 0.0
    for times, length, starts, ends, ids in graphs:
        edges = list(zip(starts, ends, ids, strict=True))
        forward = [_ONE] + [0.0] * length
        for start, end, id in edges:
            forward[end] += forward[start] * probabilities[id]
        backward = [0.0] * length + [times / forward[length]]
        for start, end, id in reversed(edges):
            onward = probabilities[id] * backward[end]
            backward[start] += onward
            counts[id] += forward[start] * onward
        loss += times * (log(_ONE) - log(forward[length]))
    return counts, loss


def corpus_loss(graphs: Sequence[Graph], probabilities: Sequence[float]) -> float:
    """Minus the log probability of the corpus, over all its cuts."""
    return expected_counts(graphs, probabilities)[1]


def removal_costs(graphs: Sequence[Graph], scores: Sequence[float]) -> list[float]:
    """How much the loss of the words' best cuts would rise without each token, all else unchanged.

    Only a word whose best cut uses the token can suffer. A single character is never removed, and costs 0.
    """
    costs = [0.0] * len(scores)
    for times, length, starts, ends, ids in graphs:
        edges = list(zip(starts, ends, ids, strict=True))
        best = [0.0] + [-inf] * length
        arrivals = [(0, 0)] * (length + 1)
        for start, end, id in edges:
            if (score := best[start] + scores[id]) > best[end]:
                best[end], arrivals[end] = score, (start, id)
        for token, without in _best_without(edges, ids, scores, best, arrivals).items():
            if (gap := best[length] - without) > _ROUNDING:
                costs[token] += times * gap
    return costs


def _best_without(
    edges: Sequence[tuple[int, int, int]],
    ids: Sequence[int],
    scores: Sequence[float],
    best: Sequence[float],
    arrivals: Sequence[tuple[int, int]],
) -> dict[int, float]:
    """For each longer token of a word's best cut, the score of the best cut that avoids it.

    A cut that avoids an edge has some other edge over that edge's first character. One pass back from the end
    finds the best of those for all the edges at once.
    """
    length = node = len(best) - 1
    chosen: dict[int, int] = {}
    next_chosen = [length] * (length + 1)
    while node:
        start, id = arrivals[node]
        next_chosen[start + 1 : node] = [next_chosen[node]] * (node - start - 1)
        if node - start > 1:
            chosen[start], next_chosen[start] = id, start
        else:
            next_chosen[start] = next_chosen[node]
        node = start
    onward, detours = [-inf] * length + [0.0], [-inf] * length
    for start, end, id in reversed(edges):
        if (score := scores[id] + onward[end]) > onward[start]:
            onward[start] = score
        place = next_chosen[start]
        while place < end:
            if best[start] + score > detours[place] and (place != start or id != chosen[place]):
                detours[place] = best[start] + score
            place = next_chosen[place + 1]
    # A token that fits the word twice must be avoided at both places, which takes a search of its own.
    return {
        id: detours[start] if ids.count(id) == 1 else _search_without(id, edges, scores, length)
        for start, id in chosen.items()
    }


def _search_without(
    token: int, edges: Sequence[tuple[int, int, int]], scores: Sequence[float], length: int
) -> float:
    best = [0.0] + [-inf] * length
    for start, end, id in edges:
        if (score := best[start] + scores[id]) > best[end] and id != token:
            best[end] = score
    return best[length]


def graphs_of(words: Mapping[str, int], tokens: Sequence[str]) -> list[Graph]:
    """Each word's lattice. No word may be longer than `LONGEST_STRETCH`."""
    # Every beginning of a token is listed, so the search from a character ends at the first miss.
    known = {token[:end]: -1 for token in tokens for end in range(1, len(token))}
    known.update((token, id) for id, token in enumerate(tokens))
    graphs = []
    for word, times in words.items():
        starts, ends, ids = bytearray(), bytearray(), array("i")
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                if (id := known.get(word[start:end])) is None:
                    break
                if id >= 0:
                    starts.append(start)
                    ends.append(end)
                    ids.append(id)
        graphs.append(Graph(times, len(word), bytes(starts), bytes(ends), ids))
    return graphs
