"""A trained tokenizer as it is stored: the model, and a little of where it came from."""

import time
import zlib
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from app.models.imported import SIGNATURE, ImportedFile, parse_imported, unreadable
from app.store.quota import LIFETIME_DAYS
from app.store.secret import hashed, unguessable
from mergelab.corpus.mix import Mix
from mergelab.corpus.notes import Note
from mergelab.formats.model_file import dump_model, parse_model
from mergelab.model import Model
from mergelab.tokenizer import Tokenizer

VERSION = 1
MAX_TITLE = 80


@dataclass(frozen=True)
class OwnerKey:
    """What the owner gets: a name to share, and a secret that proves who made it."""

    name: str
    secret: str

    @classmethod
    def new(cls) -> "OwnerKey":
        return cls(f"t-{unguessable()}", unguessable())


class TrainingDetails(BaseModel, frozen=True):
    """What the Train page needs to show a training again and to judge it. An uploaded model has none.

    It quotes the corpus, so it is for the owner alone.
    """

    version: int = Field(VERSION, le=VERSION)
    journal: str = ""
    """The training's steps, as `app/training/journal.py` writes them."""
    held_out: str = ""
    notes: list[tuple[str, Note]] = []
    sources: list[tuple[str, int]] = []
    """The titles of a mix's texts, with their weights."""

    @classmethod
    def of(cls, mix: Mix) -> "TrainingDetails":
        return cls(held_out=mix.held_out, notes=mix.notes, sources=mix.sources)

    @classmethod
    def unpack(cls, packed: bytes) -> "TrainingDetails":
        try:
            return cls.model_validate_json(_expanded(packed))
        except ValidationError:
            raise unreadable() from None


@dataclass(frozen=True)
class StoredModel:
    """Ready to store. Making one is slow for a large model, so a job does it in its worker."""

    title: str
    algorithm: str
    vocab_size: int
    merges: int
    model: bytes
    background: bytes

    @classmethod
    def of(cls, model: Model, title: str, background: TrainingDetails) -> "StoredModel":
        return cls._of(model.tokenizer, dump_model(model).encode(), title, background)

    @classmethod
    def of_file(cls, file: ImportedFile, title: str) -> "StoredModel":
        return cls._of(file.tokenizer, file.dump(), title, TrainingDetails())

    @classmethod
    def _of(
        cls, tokenizer: Tokenizer, content: bytes, title: str, background: TrainingDetails
    ) -> "StoredModel":
        return cls(
            tidy_title(title),
            tokenizer.algorithm.name,
            tokenizer.vocab_size(),
            tokenizer.merge_count,
            zlib.compress(content),
            zlib.compress(background.model_dump_json().encode()),
        )

    def row(self, ticket: OwnerKey) -> dict[str, Any]:
        return {
            **asdict(self),
            "name": ticket.name,
            "secret_hash": hashed(ticket.secret),
            "size": len(self.model) + len(self.background),
            "expires": time.time() + LIFETIME_DAYS * 24 * 3600,
        }


def tidy_title(title: str) -> str:
    # PostgreSQL refuses a NUL, and UTF-8 half a surrogate pair.
    return " ".join(title.replace("\0", "").encode(errors="replace").decode().split())[:MAX_TITLE]


def unpack_model(packed: bytes) -> Model | Tokenizer:
    """One of our models, or the tokenizer of an imported file."""
    content = _expanded(packed)
    return parse_imported(content) if content.startswith(SIGNATURE) else parse_model(content)


def _expanded(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except zlib.error:
        raise unreadable() from None
