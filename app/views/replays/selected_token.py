"""The token that was clicked, which is all that a replay is told."""

from dataclasses import dataclass

from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Piece


@dataclass(frozen=True)
class SelectedToken:
    tokenizer: Tokenizer
    word: str
    piece: Piece
    merges: int
    step: int | None
    """How far the replay has been played; None is the end."""
    spelled: bool
    """Whether to show tokens as the libraries print them."""
    novel: bool
    """Whether the model was trained on the novel."""
