"""The word that a learner tries on a training, as the algorithm receives it."""

from typing import NamedTuple

from app.views.training.replay import TrainingReplay
from mergelab.bpe.fast_encoder import END_OF_WORD


class TriedWord(NamedTuple):
    text: str
    one_of_several: bool = False
    """Whether the split made several words of what was typed, of which this is the first."""


def tried_word(walk: TrainingReplay, typed: str, usual: str) -> TriedWord:
    """What was typed goes through the split, as in the lab. The corpus's examples have been through it."""
    recipe = walk.model.recipe
    if typed in walk.journal.examples:
        return TriedWord(typed)
    words = recipe.cutter.words(typed.removesuffix(END_OF_WORD) if recipe.end_of_word else typed)
    words = [word for word in words if word.strip()] or words
    return TriedWord(words[0], len(words) > 1) if words else TriedWord(usual)
