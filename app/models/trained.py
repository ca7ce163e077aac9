"""Tokenizers that people have trained: stored for a stated time, under unguessable names."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from weakref import WeakSet

from cachetools import LRUCache

from app.errors import Forbidden
from app.models.job_status import JobStatus
from app.models.ownership import made_by_reader, owner_secrets
from app.models.stored_model import (
    MAX_TITLE,
    OwnerKey,
    StoredModel,
    TrainingDetails,
    tidy_title,
    unpack_model,
)
from app.models.trained_store import TrainedStore
from app.settings import Settings
from app.store.secret import matches
from mergelab.errors import NotFound, Problem
from mergelab.loaded import LoadedTokenizers
from mergelab.model import Model, ModelTokenizer
from mergelab.registry import ModelInfo, ModelRegistry
from mergelab.tokenizer import Tokenizer

NAME = re.compile(r"t-[a-z2-7]{24}")
TRUSTED_SECONDS = 2.0
"""How long a loaded model is served before the database is asked whether it still exists."""
MAX_LOADED = 64
MAX_LOADED_TOKENS = 300_000
LARGE_VOCABULARY = 20_000
"""From this size a model counts in the memory budget of the published vocabularies."""
_FILE_BYTES_A_TOKEN = 100


@dataclass(frozen=True)
class _Record:
    entry: ModelInfo
    expires: float
    secret_hash: str
    checked: float
    """When it was read from the database, by the monotonic clock."""


@dataclass(frozen=True)
class Trained:
    record: _Record
    tokenizer: Tokenizer

    @property
    def model(self) -> Model:
        if not isinstance(self.tokenizer, ModelTokenizer):
            raise Problem("This tokenizer came as a file, which does not hold the steps of its training.")
        return self.tokenizer.model

    @property
    def expires(self) -> float:
        """In seconds since 1970."""
        return self.record.expires


@dataclass(frozen=True)
class OwnedItem:
    """A tokenizer that the reader made, or the job that is to make it."""

    name: str
    title: str
    status: JobStatus
    vocab_size: int = 0
    expires: float = 0


class TrainedSource:
    """Whoever has a name can use its model, so none is listed. Its title and background are its owner's."""

    def __init__(
        self, settings: Settings, large: LoadedTokenizers | None = None, store: TrainedStore | None = None
    ) -> None:
        self._large = large or LoadedTokenizers()
        self._settings, self._store = settings, store
        self._loaded: LRUCache[str, Trained] = LRUCache(MAX_LOADED_TOKENS, _cache_weight)
        self._lock, self._loading = Lock(), Lock()
        self._trusted_from = 0.0
        _sources.add(self)

    @property
    def store(self) -> TrainedStore:
        if self._store is None:
            from app.models.database_store import DatabaseStore  # SQLAlchemy would delay the first page.

            self._store = DatabaseStore(self._settings)
        return self._store

    def entries(self) -> Sequence[ModelInfo]:
        return ()

    def entry(self, name: str) -> ModelInfo | None:
        """The title, which names files or quotes the corpus, is empty for all but the owner."""
        if not NAME.fullmatch(name):
            return None
        record = self._record(name)
        return record.entry if made_by_reader(name, record.secret_hash) else replace(record.entry, title="")

    def load(self, name: str) -> Tokenizer:
        return self.trained(name).tokenizer

    def loaded(self, name: str) -> Tokenizer | None:
        trained = self._fresh(name)
        return trained.tokenizer if trained else None

    def trained(self, name: str) -> Trained:
        """A model with all that is known of it."""
        if trained := self._fresh(name):
            return trained
        record = self._look_up(name)
        if trained := self._cached(name):
            return trained
        with self._loading:  # A class that opens one link loads it once.
            if not (trained := self._cached(name)):
                read, size = partial(self._read, name), record.entry.vocab_size
                if size < LARGE_VOCABULARY:
                    tokenizer = read()
                else:
                    tokenizer = self._large.load(
                        name, read, size * _FILE_BYTES_A_TOKEN, partial(self._forget, name)
                    )
                self._remember(trained := Trained(record, tokenizer))
            return trained

    def _read(self, name: str) -> Tokenizer:
        if not (packed := self.store.content(name, "model")):
            raise _gone()
        content = unpack_model(packed)
        tokenizer = content.tokenizer if isinstance(content, Model) else content
        tokenizer.vocab_size()  # Built here, so that `loaded` is always quick.
        return tokenizer

    def recheck(self) -> None:
        """Ask the database about each loaded model at its next use."""
        self._trusted_from = time.monotonic()

    def is_own(self, name: str) -> bool:
        """Whether the present reader made this tokenizer."""
        return made_by_reader(name, self._record(name).secret_hash)

    def check_own(self, name: str) -> None:
        if not self.is_own(name):
            raise Forbidden(
                "The steps of a training quote its corpus, so they show only in the browser that made it."
            )

    def background(self, name: str) -> TrainingDetails:
        """For the owner alone. Whoever caches what is in it must ask `is_own` for each reader."""
        self.check_own(name)
        if not (packed := self.store.content(name, "background")):
            raise _gone()
        return TrainingDetails.unpack(packed)

    def own_work(self, *only: str) -> list[OwnedItem]:
        """The reader's tokenizers and jobs, newest first, without those that were cancelled."""
        if not (names := [name for name in owner_secrets.get() if name in only or not only]):
            return []
        found = {}
        # Jobs are read first: one that ends meanwhile is then found as a tokenizer.
        for job in self.store.unfinished_jobs(names):
            if job.status.state != "cancelled" and made_by_reader(job.name, job.secret_hash):
                found[job.name] = OwnedItem(job.name, job.title, job.status)
        for row in self.store.find_all(names):
            if made_by_reader(row.name, row.secret_hash):
                found[row.name] = OwnedItem(
                    row.name, row.title, JobStatus("done"), row.vocab_size, row.expires
                )
        return [found[name] for name in names if name in found]

    def distinct_title(self, title: str) -> str:
        """The title, numbered if the reader has used it already."""
        taken = {made.title for made in self.own_work() if made.status.state != "failed"}
        stem, title, number = tidy_title(title), tidy_title(title), 1
        while title in taken:
            number += 1
            title = f"{stem[: MAX_TITLE - len(f' ({number})')].rstrip()} ({number})"
        return title

    def keep(self, model: Model, title: str, background: TrainingDetails | None = None) -> OwnerKey:
        """Store a model that was quick enough to train without a job, unless the reader already has it."""
        ticket, own = OwnerKey.new(), [made.name for made in self.own_work()]
        row = StoredModel.of(model, title, background or TrainingDetails()).row(ticket)
        name = self.store.add(row, own, owner_secrets.get())
        return ticket if name == ticket.name else OwnerKey(name, owner_secrets.get()[name])

    def note_visit(self, name: str, *, renamed: bool = False) -> None:
        """The owner has opened this job or tokenizer. Reading it must work even if nothing can be written."""
        self.store.note_visit(name, renamed)

    def rename(self, name: str, title: str) -> None:
        if not self.is_own(name):
            raise Forbidden("Only the person who made this tokenizer can rename it.")
        if not tidy_title(title):
            raise Problem("Type a name for this tokenizer.")
        self.store.rename(name, tidy_title(title))
        self.note_visit(name, renamed=True)
        self._look_up(name)

    def delete(self, name: str, secret: str) -> None:
        if not matches(secret, self._look_up(name).secret_hash):
            raise Forbidden("Only the person who made this tokenizer can delete it.")
        self.store.remove(name)
        for source in list(_sources):
            source._forget(name)

    def _record(self, name: str) -> _Record:
        return trained.record if (trained := self._fresh(name)) else self._look_up(name)

    def _look_up(self, name: str) -> _Record:
        if not (NAME.fullmatch(name) and (row := next(iter(self.store.find_all([name])), None))):
            self._forget(name)
            raise _gone()
        if made_by_reader(name, row.secret_hash):
            self.note_visit(name)
        entry = ModelInfo(name, row.title, "trained", row.algorithm, row.vocab_size, row.merges)
        record = _Record(entry, row.expires, row.secret_hash, time.monotonic())
        with self._lock:
            if name in self._loaded:
                self._loaded[name] = replace(self._loaded[name], record=record)
        return record

    def _cached(self, name: str) -> Trained | None:
        with self._lock:
            return self._loaded.get(name)

    def _fresh(self, name: str) -> Trained | None:
        trained = self._cached(name)
        self._large.get(name)  # Marks it as recently used.
        since = max(time.monotonic() - TRUSTED_SECONDS, self._trusted_from)
        return trained if trained and trained.record.checked > since else None

    def _remember(self, trained: Trained) -> None:
        with self._lock:
            self._loaded[trained.record.entry.name] = trained

    def _forget(self, name: str) -> None:
        with self._lock:
            self._loaded.pop(name, None)


_sources: WeakSet[TrainedSource] = WeakSet()


def _cache_weight(trained: Trained) -> int:
    """Its tokens, unless they count in the other budget, but enough that only `MAX_LOADED` fit."""
    size = trained.record.entry.vocab_size
    return min(
        max(size if size < LARGE_VOCABULARY else 0, MAX_LOADED_TOKENS // MAX_LOADED), MAX_LOADED_TOKENS
    )


def _gone() -> NotFound:
    return NotFound("No tokenizer is kept at this link. It may have expired, or its owner deleted it.")


def trained_source(models: ModelRegistry) -> TrainedSource:
    """The one that a model registry uses, so that pages share its cache."""
    return next(source for source in models.sources if isinstance(source, TrainedSource))
