"""What the widgets on a language model have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.inference.calls import Candidate, ModelToken
from app.views.chips import Chip, Cluster, clusters_of
from app.views.query import Query
from app.views.tools.controls import Example
from mergelab.language_model.catalogue import LANGUAGE_MODELS

LanguageModelName = Literal["smollm2", "gpt2"]


class ModelQuery(Query):
    """A widget with such a query is always answered by the server process, which owns the model's worker."""

    model: LanguageModelName = "smollm2"

    @property
    def model_title(self) -> str:
        return LANGUAGE_MODELS[self.model].title

    @property
    def model_titles(self) -> list[tuple[str, str]]:
        """Every model that can be chosen."""
        return [(card.name, card.title) for card in LANGUAGE_MODELS.values()]

    def models_needed(self) -> tuple[str, ...]:
        """None: a lesson's examples are recorded, tokens included."""
        return ()


@dataclass(frozen=True)
class ModelControls:
    examples: tuple[Example, ...] = ()
    recorded: tuple[str, ...] = ()
    """More states, as query strings, that can be shown without a download."""


class ProbabilityBar(NamedTuple):
    chip: Chip
    probability: float
    marked: bool = False


def bars_of(
    candidates: Iterable[Candidate], action: Callable[[int], str] | None = None, marked: int | None = None
) -> tuple[ProbabilityBar, ...]:
    """`action` gives, for an id, the fields that a click on its bar sets. `marked` is an id."""
    return tuple(
        ProbabilityBar(
            model_chip(token, action(token.id) if action else None), probability, token.id == marked
        )
        for token, probability in candidates
    )


def model_chip(token: ModelToken, action: str | None = None) -> Chip:
    return Chip(token.id, token.data, "special" if token.special else "plain", action=action)


def model_clusters(tokens: Sequence[ModelToken], actions: Iterable[str] = ()) -> list[Cluster]:
    """Tokens for the `chips` macro, with each character written over the chips that share it."""
    remaining = iter(actions)
    return clusters_of(model_chip(token, next(remaining, None)) for token in tokens)
