"""A language model: ids in, a probability for every token out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import ml_dtypes  # noqa: F401  It teaches NumPy bfloat16, which SmolLM2's file holds.
import numpy as np
from safetensors import safe_open

from mergelab.errors import Problem, TooMuch
from mergelab.language_model import files
from mergelab.language_model.catalogue import CONTEXT, ModelCard, model_card
from mergelab.language_model.layers import Array, State, Weights, linear, softmax
from mergelab.published.folder import Folder
from mergelab.published.source import PublishedSource
from mergelab.settings import LibrarySettings
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import TokenId


@dataclass(frozen=True, eq=False, repr=False)
class LanguageModel:
    card: ModelCard
    tokenizer: Tokenizer
    weights: Weights
    forward: Callable[[Weights, Sequence[TokenId], State], Array]
    embeddings: Array
    """One row for each id. The same table turns ids into vectors, and scores the next token."""

    def probabilities(self, ids: Sequence[TokenId], state: State | None = None) -> Array:
        """Each token's probability of coming next. With a `state`, the ids follow those read before."""
        return softmax(self.embeddings @ self.read(ids, state)[-1])

    def generate(self, ids: Sequence[TokenId], count: int) -> Iterator[tuple[TokenId, Array]]:
        """Up to `count` times, the likeliest token and all the probabilities. An end token is the last."""
        state = State()
        for _ in range(count):
            probabilities = self.probabilities(ids, state)
            ids = [int(probabilities.argmax())]
            yield ids[0], probabilities
            if ids[0] in self.card.end_ids:
                return

    def surprise(self, ids: Sequence[TokenId]) -> Array:
        """For each token but the first, -log2 of the probability that the model gave it: its bits."""
        scores = linear(self.read(ids)[:-1], self.embeddings)
        scores -= scores.max(-1, keepdims=True)
        nats = np.log(np.exp(scores).sum(-1)) - scores[np.arange(len(scores)), list(ids[1:])]
        bits: Array = nats / np.float32(np.log(2))
        return bits

    def attention(self, ids: Sequence[TokenId]) -> Array:
        """How much each token takes from each other: (layer, head, token that looks, token looked at)."""
        maps: list[Array] = []
        self.read(ids, State(maps=maps))
        return np.stack(maps)

    def read(self, ids: Sequence[TokenId], state: State | None = None) -> Array:
        """The forward pass, on checked ids."""
        state = state or State()
        if not len(ids):
            raise Problem("A model needs at least one token to go on from. Type something.")
        if (size := state.length + len(ids)) > CONTEXT:
            raise TooMuch(
                "This prompt has {size} tokens, and the limit is {limit}. Try a shorter one.",
                size=size,
                limit=CONTEXT,
            )
        self.tokenizer.decode(ids)  # It refuses an id that is not in the vocabulary.
        return self.forward(self.weights, ids, state)


def likeliest(probabilities: Array, count: int) -> list[TokenId]:
    """The ids with the highest values, highest first."""
    count = min(count, len(probabilities))
    ids = np.argpartition(-probabilities, count - 1)[:count].tolist()
    return sorted(ids, key=lambda id: (-probabilities[id], id))


def load(name: str, settings: LibrarySettings | None = None) -> LanguageModel:
    """`smollm2` or `gpt2`, from this machine. Raises `WeightsMissing` rather than download anything."""
    card, settings = model_card(name), settings or LibrarySettings()
    weights = _read(files.checked_path(Folder(settings), card))
    tokenizer = PublishedSource(settings).load(name)
    module = import_module(f"{__package__}.{card.name}")
    return LanguageModel(card, tokenizer, weights, module.forward, weights[module.TABLE])


def _read(path: Path) -> Weights:
    weights = {}
    # Mapping the file instead would keep all of it in memory beside the weights.
    with safe_open(path, "numpy", backend="pread") as file:
        for name in file.keys():  # noqa: SIM118
            if not name.endswith(".attn.bias"):  # GPT-2's file holds its masks too.
                tensor = file.get_tensor(name)
                # GPT-2 stores its matrices the other way round.
                weights[name] = np.ascontiguousarray(tensor.T if ".c_" in name else tensor, np.float32)
    return weights
