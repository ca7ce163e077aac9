"""The Train page: a training that can be walked a step at a time."""

from dataclasses import dataclass
from itertools import islice

from app import language
from app.language import _, ngettext, translate
from app.models.trained import trained_source
from app.views.chips import Chip, chip_for
from app.views.paging import Player
from app.views.registry import Widget
from app.views.training import recipes
from app.views.training.by_hand import ByHand, by_hand
from app.views.training.controls import BASE_TITLES, SPLIT_TITLES, training_controls
from app.views.training.merging import Merging, merging
from app.views.training.pruning import PruningView, pruning
from app.views.training.query import TrainingQuery
from app.views.training.replay import TrainingReplay, walk_of
from mergelab.corpus.books import NOVELS
from mergelab.corpus.mix import Counts, Text
from mergelab.corpus.notes import Note
from mergelab.corpus.samples import sample_text
from mergelab.errors import Problem
from mergelab.messages import N_
from mergelab.recipe import MERGING, Recipe
from mergelab.registry import ModelRegistry

_PREVIEW = 120
_BASELINE_TOKENS = 100
_STEPPED = (*MERGING, "unigram")


@dataclass(frozen=True)
class TrainingView:
    recipe: Recipe
    summary: str
    withheld: str
    preview: tuple[Chip, ...]
    cautions: tuple[str, ...]
    lost: tuple[Chip, ...] = ()
    notes: tuple[tuple[str, Note], ...] = ()
    sources: tuple[tuple[str, int], ...] = ()
    player: Player | None = None
    """None until a worker has done the training."""
    empty: bool = False
    private: bool = False
    """Whether the query names somebody else's training."""
    stopped: Problem | None = None
    merging: Merging | None = None
    pruning: PruningView | None = None
    by_hand: ByHand | None = None
    baseline: tuple[Chip, ...] = ()
    size: int = 0
    others: tuple[tuple[str, str], ...] = ()
    """The other algorithms that have steps, by name and title."""


def training_view(query: TrainingQuery, models: ModelRegistry) -> TrainingView:
    typed = {"words": query.words, "text": query.text}.get(query.corpus)
    empty = typed is not None and not typed.strip() and not query.trained
    private = bool(query.trained) and not trained_source(models).is_own(query.trained)
    walk = None if empty or private else walk_of(query, models)
    recipe = walk.model.recipe if walk else recipes.recipe(query)
    preview = _preview(recipe, _opening(query))
    common = (recipe, summary(recipe), " ".join(sorted(recipes.withheld(query))), preview, cautions(recipe))
    if not walk:
        return TrainingView(*common, empty=empty, private=private)
    player, tokenizer = Player.of(walk.last, query.step), walk.model.tokenizer
    stepped = recipe.algorithm in _STEPPED
    exercise = by_hand(walk, query, player.step) if query.mode == "split" and stepped else None
    shown = () if stepped else islice(tokenizer.vocabulary, _BASELINE_TOKENS)
    return TrainingView(
        *common,
        lost=_lost(walk),
        notes=tuple(walk.notes),
        sources=tuple(walk.sources),
        player=player,
        stopped=walk.model.stopped,
        merging=merging(walk, query, player.step) if recipe.algorithm in MERGING and not exercise else None,
        pruning=pruning(walk, player.step, query.word) if walk.journal.rounds and not exercise else None,
        by_hand=exercise,
        baseline=tuple(chip_for(tokenizer, id) for id in shown),
        size=tokenizer.vocab_size(),
        others=tuple((name, recipes.ALGORITHM_TITLES[name]) for name in _STEPPED if name != recipe.algorithm),
    )


def summary(recipe: Recipe, sized: bool = True) -> str:
    """A recipe in one line."""
    titles = (
        recipes.ALGORITHM_TITLES[recipe.algorithm],
        BASE_TITLES[recipe.base],
        SPLIT_TITLES[recipe.split],
    )
    parts = [*map(translate, titles)]
    if sized and recipe.merges is not None:
        parts.append(ngettext("up to {n} merge", "up to {n} merges", recipe.merges))
    elif sized and recipe.vocab_size is not None:
        parts.append(ngettext("up to {n} token", "up to {n} tokens", recipe.vocab_size))
    return " · ".join(parts)


def cautions(recipe: Recipe) -> tuple[str, ...]:
    """What these settings lose from any text."""
    unknown = recipe.base == "chars" and not recipe.byte_fallback
    by_word = recipe.algorithm in ("wordpiece", "words")
    dropped = recipe.cutter.drops_spaces
    said = {
        _("White space is dropped, so tabs, line ends and double spaces do not come back."): dropped,
        _("A character that the vocabulary lacks becomes the unknown token, and is lost."): unknown
        and not by_word,
        _("A word that the vocabulary cannot spell becomes one unknown token, and is lost whole."): by_word,
        _("The rarest characters may be left out of the vocabulary."): recipe.coverage < 1,
        _("A typed ▁ is read as a space."): recipe.metaspace,
    }
    return tuple(sentence for sentence, applies in said.items() if applies)


def _preview(recipe: Recipe, opening: str) -> tuple[Chip, ...]:
    """The opening's words, less a last one that may have been cut short."""
    words = recipe.cutter.words(opening)
    whole = words[:-1] if len(opening) == _PREVIEW else words
    return tuple(
        Chip(None, word.encode(), spelling=word.replace(" ", "</w>") if recipe.end_of_word else None)
        for word in whole or words
    )


def _lost(walk: TrainingReplay) -> tuple[Chip, ...]:
    return tuple(Chip(None, letter.encode(), "unknown") for letter in walk.journal.lost)


def _opening(query: TrainingQuery) -> str:
    """The start of the corpus; a sample stands in for a file or a novel, whose text is not at hand."""
    for part in recipes.parts(query):
        match part.source:
            case Text(text) if text:
                return text[:_PREVIEW]
            case Counts(counts) if counts:
                return " ".join(counts)[:_PREVIEW]
    written_in = next((tag for tag, name in NOVELS.items() if name == query.corpus), language.current.get())
    info = language.LANGUAGES[written_in]
    return sample_text(info.sample)[: _PREVIEW if info.latin else _PREVIEW // 3]


WIDGET = Widget(
    "training",
    N_("Train a tokenizer"),
    TrainingQuery,
    training_view,
    training_controls,
    intro=N_(
        "A tokenizer learns its vocabulary step by step. Watch it on five words, then give it your own text."
    ),
    page="/train",
)
