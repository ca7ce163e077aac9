"""The lab's row of chips.

A slider move changes few words, so the others' chips are reused: making them again would double its time.
"""

from collections.abc import Collection
from dataclasses import dataclass

from app.views.chips import Cluster, clusters
from app.views.encoded_text import TokensAtMerges
from mergelab.tokens import TokenId


@dataclass(frozen=True)
class ChipRow:
    position: TokensAtMerges
    spelled: bool
    clickable: bool
    chosen: int | None
    fresh: Collection[TokenId]

    def between(self, start: int, stop: int) -> list[Cluster]:
        """The chips of the tokens numbered from `start` up to `stop`."""
        position, encoded = self.position, self.position.encoded
        # Once normalised, several words can come from one byte, and a chip's action depends on them all.
        if not encoded.is_short or encoded.normalised or (start, stop) != (0, position.count):
            return self._make(start, stop)
        known = encoded.chips.setdefault((self.spelled, self.clickable), {})
        chosen = -1 if self.chosen is None else self.chosen
        changed = encoded.changed_by.get(position.merges, ())
        row: list[Cluster] = []
        for index, stop in enumerate(position.firsts[1:]):
            if index in changed or start <= chosen < stop:
                row += self._make(start, stop)
            else:
                # Each merge shortens a word, so its length says which stage it has reached.
                stage = index, stop - start
                row += known.get(stage) or known.setdefault(stage, self._make(start, stop))
            start = stop
        return row

    def _make(self, start: int, stop: int) -> list[Cluster]:
        encoded, tokens = self.position.encoded, self.position.tokens(start, stop)
        actions = (self._action(number, token.start) for number, token in enumerate(tokens, start))
        return clusters(
            encoded.tokenizer,
            encoded.source,
            tokens,
            spelled=self.spelled,
            actions=actions if self.clickable else None,
            selected=None if self.chosen is None else self.chosen - start,
            fresh=self.fresh,
        )

    def _action(self, number: int, byte: int) -> str:
        """A token is named by a byte of the text, so that it stays selected while the slider moves."""
        nth = number - self.position.token_at(byte) if self.position.encoded.normalised else 0
        return f"at={byte}&nth={nth or ''}&step="
