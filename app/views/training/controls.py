"""What the Train page's form offers."""

from dataclasses import dataclass
from functools import cached_property

from app import language
from app.language import _, translate
from app.store.quota import LIFETIME_DAYS
from app.training.tasks import MAX_MERGES, MAX_UPLOAD_BYTES
from app.views.query import form_value
from app.views.tools.language_names import translation_names
from app.views.training import recipes
from app.views.training.own_work import OwnWork, own_work
from app.views.training.query import TrainingQuery
from mergelab.corpus.encodings import ENCODINGS
from mergelab.corpus.samples import SAMPLES
from mergelab.errors import Unavailable
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

BASE_TITLES = {"bytes": N_("from bytes"), "chars": N_("from characters")}
SPLIT_TITLES = {
    "none": N_("no split"),
    "whitespace": N_("split at white space"),
    "bert": N_("split at white space and punctuation"),
    "words": N_("split into words and marks"),
    "gpt2": N_("GPT-2’s split"),
    "cl100k": N_("GPT-4’s split (cl100k)"),
    "o200k": N_("GPT-4o’s split (o200k)"),
    "jieba": N_("Chinese word segmentation (jieba)"),
}
_AUTOMATIC = {"": N_("Automatic")}
_MENUS = {
    "corpus": recipes.CORPUS_TITLES,
    "algorithm": recipes.ALGORITHM_TITLES,
    "base": _AUTOMATIC | BASE_TITLES,
    "split": _AUTOMATIC | SPLIT_TITLES,
    "ties": {
        "lowest": N_("the lowest ids"),
        "first": N_("the pair met first"),
        "greatest": N_("the greatest bytes"),
    },
    "unit": {"merges": N_("merges"), "tokens": N_("tokens")},
    "metaspace": _AUTOMATIC | {"1": N_("written ▁, with one added in front"), "0": N_("left as they are")},
    "sample": SAMPLES,
}


@dataclass(frozen=True)
class TrainingControls:
    menus: dict[str, list[tuple[str, str]]]
    withheld: frozenset[str]
    carried: tuple[tuple[str, str], ...]
    """Fields that were set, but whose controls this place does not show."""
    models: ModelRegistry
    days: int = LIFETIME_DAYS
    megabytes: int = MAX_UPLOAD_BYTES >> 20
    bytes: int = MAX_UPLOAD_BYTES
    most_merges: int = MAX_MERGES

    @cached_property
    def own(self) -> OwnWork:
        """Read only by the Train page itself, which opens even when the database does not."""
        try:
            return own_work(self.models)
        except Unavailable:
            return OwnWork((), (), running=False)


def training_controls(query: TrainingQuery, models: ModelRegistry) -> TrainingControls:
    menus = {
        name: [(value, translate(label)) for value, label in menu.items()] for name, menu in _MENUS.items()
    }
    menus["encoding"] = [("", _("Detect it")), *ENCODINGS.items()]
    if "corpus" in query.show:
        menus["translation"] = menus["translation2"] = [*translation_names(language.current.get()).items()]
    names = list(TrainingQuery.model_fields)
    corpus, settings = names[: names.index("algorithm")], names[names.index("base") : names.index("trained")]
    groups = {"corpus": corpus, "algorithm": ["algorithm"], "settings": settings}
    unseen = {name for control, fields in groups.items() if control not in query.show for name in fields}
    carried = tuple(
        (n, form_value(getattr(query, n))) for n in names if n in (unseen | {"show"}) & query.model_fields_set
    )
    return TrainingControls(menus, recipes.withheld(query), carried, models)
