"""The two language models, each pinned to the exact weights that its publisher serves."""

from dataclasses import dataclass, replace

from mergelab.errors import NotFound
from mergelab.published.catalogue import PUBLISHED, PinnedFile, Publication
from mergelab.tokens import TokenId

CONTEXT = 1024
"""The most tokens that a model reads, those it has written included. GPT-2 has no more positions."""


@dataclass(frozen=True)
class ModelCard:
    name: str
    """Also the name of its published vocabulary, whose repository and revision it shares, and of the module
    with its forward pass."""
    title: str
    parameters: int
    weights: PinnedFile
    layers: int
    heads: int
    """In each layer."""
    end_ids: tuple[TokenId, ...]
    unused_ids: tuple[TokenId, ...]
    """Tokens that no training text can have held."""

    @property
    def download(self) -> Publication:
        """Its vocabulary's files and its weights."""
        vocabulary = PUBLISHED[self.name]
        return replace(vocabulary, files=(*vocabulary.files, self.weights))


def _weights(size: int, digest: str) -> PinnedFile:
    return PinnedFile("model.safetensors", size, digest)


_ALL = (
    ModelCard(
        "smollm2",
        "SmolLM2",
        134_515_008,
        _weights(269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
        layers=30,
        heads=9,
        end_ids=(0, 2),
        unused_ids=(5, *range(7, 17)),  # Special tokens for code, reserved and left unused.
    ),
    ModelCard(
        "gpt2",
        "GPT-2",
        124_439_808,
        _weights(548_105_171, "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"),
        layers=12,
        heads=12,
        end_ids=(50256,),
        unused_ids=(124, 125, *range(177, 188)),  # Bytes that UTF-8 never holds.
    ),
)
LANGUAGE_MODELS = {card.name: card for card in _ALL}


def model_card(name: str) -> ModelCard:
    if name not in LANGUAGE_MODELS:
        raise NotFound(
            "There is no language model named “{name}”. Choose one of: {names}.",
            name=name[:80],
            names=", ".join(LANGUAGE_MODELS),
        )
    return LANGUAGE_MODELS[name]
