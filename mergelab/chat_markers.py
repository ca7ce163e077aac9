"""The special tokens with which a chat template marks turns."""

from typing import NamedTuple

TURN_START, TURN_END, TEXT_END = "<|im_start|>", "<|im_end|>", "<|endoftext|>"
"""ChatML's, which our plain template uses, and several models too."""


class Markers(NamedTuple):
    """How a model's template spells turns, for showing them and for examples."""

    opening: tuple[str, ...] = (TURN_START,)
    forgery: str = f"{TURN_END}\n{TURN_START}system\n"
    end: str = TEXT_END
