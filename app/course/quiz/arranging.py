"""Tasks in which the reader does the tokenizer's work: cutting a word, and putting merges in order."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from app.course.computations.encoding import cut_at
from app.course.errors import LessonError
from app.course.evaluator import Evaluator
from app.course.prose import Figure, Prose
from app.course.quiz.question import Mistake, QuizTask, Reply, indexes, shuffled
from app.course.values import Pair, Part, as_text, is_tokens
from app.language import _
from mergelab.errors import Problem

LONGEST_WORD = 40
MAX_MERGES = 8


class Cuts(QuizTask):
    """A reply lists the cuts, each as the number of characters before it."""

    kind = "cut"

    def __init__(
        self,
        text: str,
        cuts: tuple[int, ...],
        known: Collection[bytes],
        traps: Mapping[tuple[int, ...], str],
    ) -> None:
        """`known` holds the vocabulary's tokens within the text, and `traps` names some wrong cuts."""
        if cuts in traps:
            raise LessonError(f"The trap “{traps[cuts]}” is the right answer.")
        self.text, self.cuts, self.known, self.traps = text, cuts, known, traps
        self.solution = tuple(map(str, cuts))

    def read(self, reply: Sequence[str]) -> Reply:
        return tuple(map(str, sorted(set(indexes(reply, range(1, len(self.text)))))))

    def mistake(self, reply: Reply) -> Mistake | None:
        if reply == self.solution:
            return None
        places = tuple(map(int, reply))
        key, reason, start = self._first_slip(places)
        keys = (self.traps[places], key) if places in self.traps else (key,)
        return Mistake(keys, reason, {"at": len(self.text[:start].encode())} if self.lab else {})

    def describe(self, reply: Reply) -> Prose:
        return Prose.of(Figure(cut_at(self.text, tuple(map(int, reply)))))

    def wrong_keys(self) -> set[str]:
        return {*self.traps.values(), "no_token", "too_short", "too_long"}

    def _first_slip(self, places: tuple[int, ...]) -> tuple[str, Prose, int]:
        """The first piece that is not the tokenizer's: what kind of slip it is, why, and where it starts."""
        spans = zip(*(pairwise((0, *cuts, len(self.text))) for cuts in (places, self.cuts)), strict=False)
        (start, end), (_start, right_end) = next(pair for pair in spans if pair[0] != pair[1])
        piece = Part(self.text[start:end].encode())
        if end < right_end:
            key, sentence = "too_short", _("[piece] does not stay alone: its token goes on further.")
        elif piece.data not in self.known:
            key, sentence = "no_token", _("[piece] is not in this vocabulary, so it needs another cut.")
        else:
            key, sentence = "too_long", _("[piece] is in the vocabulary, but it is not the token used here.")
        return key, Prose.filled(sentence, piece=piece), start


class CutTask(Cuts):
    """Where one of the lab's models cuts a text."""

    def __init__(
        self,
        evaluator: Evaluator,
        model: str,
        text: str,
        merges: int | None,
        traps: Mapping[str, Any] | None = None,
    ) -> None:
        if not 2 <= len(text) <= LONGEST_WORD:
            raise Problem("Choose a word of 2 to {limit} characters.", limit=LONGEST_WORD)
        case = {"model": model, "text": text, "merges": merges}
        super().__init__(
            text,
            evaluator.run("cuts", **case),
            {token.data for token in evaluator.run("tokens_within", **case)},
            {_places(text, trap): key for key, trap in (traps or {}).items()},
        )
        self.lab = {**case, "merges": evaluator.run("merge_count", model=model) if merges is None else merges}


class OrderTask(QuizTask):
    """A reply gives each option's place, from 1."""

    kind = "order"

    def __init__(self, merges: Sequence[Pair], lab: Mapping[str, Any]) -> None:
        if not 2 <= len(merges) <= MAX_MERGES:
            raise Problem("Choose a word that takes 2 to {limit} merges.", limit=MAX_MERGES)
        self.merges = shuffled(merges, "order", as_text)
        if self.merges == list(merges):
            self.merges.append(self.merges.pop(0))
        self.options = tuple(Prose.of(Figure(merge, "count")) for merge in self.merges)
        self.solution = tuple(str(merges.index(merge) + 1) for merge in self.merges)
        self.lab = {**lab, "merges": max(merge.number or 0 for merge in merges)}

    def read(self, reply: Sequence[str]) -> Reply:
        if sorted(reply) != sorted(self.solution):
            raise Problem("Give each merge a place of its own, from 1 to {last}.", last=len(self.merges))
        return tuple(reply)

    def mistake(self, reply: Reply) -> Mistake | None:
        ordered = self._ordered(reply)
        swaps = [
            (a, b) for i, a in enumerate(ordered) for b in ordered[i:] if (a.number or 0) > (b.number or 0)
        ]
        for early, late in swaps:
            if late.left.data + late.right.data in (early.left.data, early.right.data):
                sentence = _("[early] needs the token that [late] makes, so it cannot come first.")
                return Mistake(("needs",), Prose.filled(sentence, early=early, late=late))
        for early, late in swaps:
            # Two merges with one count look alike to the reader, so either order is accepted.
            if early.count is None or early.count != late.count:
                sentence = _("[late] was commoner than [early], so it was learned earlier.")
                return Mistake(("rarer",), Prose.filled(sentence, early=early, late=late))
        return None

    def describe(self, reply: Reply) -> Prose:
        return Prose.of(Figure(tuple(self._ordered(reply))))

    def wrong_keys(self) -> set[str]:
        return {"needs", "rarer"}

    def _ordered(self, reply: Reply) -> list[Pair]:
        return [self.merges[reply.index(str(place))] for place in range(1, len(reply) + 1)]


def _places(text: str, trap: Any) -> tuple[int, ...]:
    """The cuts of a wrong answer, given as tokens or as in `lant|erne`."""
    pieces = [part.text for part in trap] if is_tokens(trap) else str(trap).split("|")
    if "".join(pieces) != text:
        raise LessonError(f"A trap must spell “{text}”.")
    return tuple(accumulate(map(len, pieces[:-1])))
