"""Which replay goes with which algorithm."""

from app.views.replays.bpe import bpe_replay, bpe_steps
from app.views.replays.selected_token import SelectedToken
from app.views.replays.unigram import unigram_replay, unigram_steps
from app.views.replays.wordpiece import wordpiece_replay, wordpiece_steps
from mergelab.bpe.fast_encoder import Bpe
from mergelab.errors import Problem, TooMuch
from mergelab.formats.library_tokenizer import LibraryModel
from mergelab.tokenizer import Algorithm
from mergelab.unigram.encoder import Unigram
from mergelab.unigram.seeds import LONGEST_TOKEN
from mergelab.wordpiece.encoder import WordPiece


def replay_of(subject: SelectedToken) -> object:
    """The view model for `templates/replays/<algorithm>.html`, or None if there is nothing to replay."""
    algorithm = subject.tokenizer.algorithm
    if isinstance(algorithm, Bpe) and algorithm.name == "bpe":
        return bpe_replay(algorithm, subject)
    if isinstance(algorithm, WordPiece):
        return wordpiece_replay(algorithm, subject)
    if isinstance(algorithm, Unigram):
        return unigram_replay(algorithm, subject)
    return None


def steps_of(algorithm: Algorithm, word: str, merges: int | None, budget: int) -> list[dict[str, object]]:
    """A word's steps for the API. A word whose steps could hold over `budget` items raises `TooMuch`."""
    if isinstance(algorithm, LibraryModel):
        raise Problem(algorithm.no_replay.message, **algorithm.no_replay.values)
    if isinstance(algorithm, Bpe):
        return bpe_steps(algorithm, word, merges, budget)
    if isinstance(algorithm, WordPiece) and min(len(word), algorithm.limit) ** 2 <= budget:
        return wordpiece_steps(algorithm, word)
    # A character can end a token of every length, and each of those is three numbers.
    if isinstance(algorithm, Unigram) and len(word) * LONGEST_TOKEN * 3 <= budget:
        return unigram_steps(algorithm, word)
    if isinstance(algorithm, WordPiece | Unigram):
        raise TooMuch("The replay of this text is too large to send. Try a shorter text, or shorter words.")
    return []
