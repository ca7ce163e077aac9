"""The Train page's state."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from app.language import current_info
from app.views.query import Count, Query, Text, typed_text
from mergelab.bpe.fast_encoder import Base
from mergelab.bpe.trainer import Ties
from mergelab.corpus.mix import MAX_WEIGHT
from mergelab.messages import N_
from mergelab.recipe import AlgorithmName, RecipeSplit

FIVE_WORDS = "hug 10\npug 5\npun 12\nbun 4\nhugs 5"
PASTE_LIMIT = 1_000_000

Corpus = Literal["words", "text", "files", "verne-fr", "verne-en", "udhr", "sample", "mix"]
Control = Literal["corpus", "algorithm", "settings", "exercises", "vocabulary", "keep"]
CONTROLS: tuple[Control, ...] = get_args(Control)
Weight = Annotated[int, Field(ge=0, le=MAX_WEIGHT, title=N_("Weight: {source}"))]


class TrainingQuery(Query):
    corpus: Corpus = "words"
    words: Text = Field(FIVE_WORDS, description="Words, each followed by its count.")
    text: Annotated[str, typed_text(PASTE_LIMIT)] = ""
    translation: str = Field(default_factory=lambda: current_info().declaration, max_length=40)
    translation2: str = Field("eng", max_length=40)
    sample: str = Field("python", max_length=40)
    weight_words: Weight = Field(0, description=N_("A few words, with counts"))
    weight_text: Weight = Field(0, description=N_("A text that I paste"))
    weight_files: Weight = Field(0, description=N_("My own files"))
    weight_fr: Weight = Field(0, description=N_("The novel in French"))
    weight_en: Weight = Field(0, description=N_("The novel in English"))
    weight_udhr: Weight = Field(1, description=N_("Translation of the Declaration"))
    weight_udhr2: Weight = Field(1, description=N_("A second translation"))
    weight_sample: Weight = Field(0, description=N_("Sample"))
    encoding: str = Field("", max_length=40)
    field: str = Field("", max_length=200, description="The text field of JSON Lines, CSV or TSV.")
    raw: bool = False

    algorithm: AlgorithmName = "bpe"
    base: Base | None = None
    split: RecipeSplit | None = None
    ties: Ties = "lowest"
    size: Count | None = Field(None, title=N_("Size"))
    unit: Literal["merges", "tokens"] = "merges"
    specials: Text = Field("", description="Special tokens, with white space between them.")
    metaspace: bool | None = None
    byte_fallback: bool = False
    split_digits: bool = False
    coverage: float = Field(100, ge=1, le=100, allow_inf_nan=False, title=N_("Character coverage, in %"))
    hold_out: bool = Field(False, description="Keep the end of a long text out of training, to judge on.")

    trained: str = Field("", max_length=40, description="A stored training, in place of the above.")
    step: Count = Field(0, title=N_("Jump to step"))
    mode: Literal["watch", "pick", "split"] = "watch"
    guess: str = Field("", max_length=40, description="The step, then the pair that the learner picked.")
    word: Annotated[str, typed_text(24)] = Field(
        "", description="The word to split, or to draw a lattice of."
    )
    cuts: tuple[Count, ...] = Field((), max_length=100)
    answer: Literal["cuts", "unknown"] | None = None
    show: tuple[Control, ...] = CONTROLS

    @classmethod
    def reconcile(cls, parameters: dict[str, Any]) -> None:
        """A link or a lesson that gives only a text means that text to be the corpus."""
        if parameters.get("text") and "corpus" not in parameters:
            parameters["corpus"] = "text"
