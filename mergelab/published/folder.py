"""Where vocabularies lie on this machine: in our data folder, or in tiktoken's or Hugging Face's cache."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import file_digest, sha1
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory, gettempdir

from mergelab.errors import NotDownloaded, Problem, Unavailable
from mergelab.formats.saving import save
from mergelab.published.catalogue import PUBLISHED, Hub, PinnedFile, Publication
from mergelab.settings import LibrarySettings

SCRATCH = ".download-"
CARD = "entry.json"
"""Describes a vocabulary that was added under a name of the user's own."""


@dataclass(frozen=True)
class Folder:
    """The `vocabularies` folder, which has a folder of files for each name."""

    settings: LibrarySettings

    @cached_property
    def root(self) -> Path:
        return self.settings.data_dir / "vocabularies"

    def path(self, name: str, file_name: str) -> Path:
        return self.root.joinpath(name, file_name)

    def published(self, name: str) -> Publication | None:
        """The catalogue's entry, unless a user gave this name to their own before the catalogue had it."""
        known = PUBLISHED.get(name)
        return known if known and (known.pinned or _size(self.path(name, CARD)) is None) else None

    def check_free(self, name: str) -> None:
        if name in PUBLISHED and not self.published(name):
            raise Problem(
                "A vocabulary of your own is named {name}. Run “mergelab vocab remove {name}” first.",
                name=name,
            )

    def has(self, publication: Publication, file: PinnedFile) -> bool:
        """Whether the file seems to be here. Only reading it checks its hash."""
        file = self._pinned(publication, file)
        return file.sha256 is not None and any(
            _size(path) == file.size for path in self._places(publication, file)
        )

    def complete(self, publication: Publication) -> bool:
        """Whether the data folder holds all of its files intact, so that it depends on nobody's cache."""
        return all(
            is_intact(self.path(publication.name, file.name), self._pinned(publication, file))
            for file in publication.files
        )

    def find(self, publication: Publication, file: PinnedFile) -> bytes | None:
        """The file's checked bytes, from wherever they are."""
        file = self._pinned(publication, file)
        return next(filter(None, (checked(path, file) for path in self._places(publication, file))), None)

    def locate(self, publication: Publication, file: PinnedFile) -> Path | None:
        """Where an intact copy is. The file is never held in memory."""
        file = self._pinned(publication, file)
        return next((path for path in self._places(publication, file) if is_intact(path, file)), None)

    def read(self, publication: Publication, file: PinnedFile) -> bytes:
        if data := self.find(publication, file):
            return data
        values = {"name": publication.name, "megabytes": publication.size / 1e6}
        if self.settings.offline:
            raise NotDownloaded(
                "The vocabulary {name} is not on this machine, and MergeLab is in offline mode. "
                "Bring its file and run “mergelab vocab add {name} FILE”, or choose another model.",
                offline=True,
                **values,
            )
        if _size(self.path(publication.name, file.name)) is not None:
            raise NotDownloaded(
                "The copy of {name} on this machine is damaged. Download it again, "
                "or run “mergelab vocab fetch {name}”.",
                **values,
            )
        raise NotDownloaded(
            "The vocabulary {name} is not on this machine yet. Download it, "
            "or run “mergelab vocab fetch {name}”.",
            title=publication.title,
            **values,
        )

    def write(self, name: str, file_name: str, data: bytes) -> None:
        """Keep a file whole or not at all."""
        path = self.path(name, file_name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            save(path, data)
        except OSError as error:
            raise self.unwritable(error) from None

    @contextmanager
    def scratch(self, publication: Publication) -> Iterator[Path]:
        """A temporary folder beside a vocabulary's files, from which a whole one can be moved in."""
        try:
            (self.root / publication.name).mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=SCRATCH, dir=self.root / publication.name) as scratch:
                yield Path(scratch)
        except OSError as error:
            raise self.unwritable(error) from None

    def move_in(self, publication: Publication, file: PinnedFile, path: Path) -> None:
        """Keep a checked file from `scratch`, and pin its hash if the catalogue has none."""
        if file.sha256 is None:
            pin = {"version": 1, "size": path.stat().st_size, "sha256": sha256_of(path)}
            self.write(publication.name, f".{file.name}.pin", json.dumps(pin).encode())
        path.replace(self.path(publication.name, file.name))

    def copy_in(self, publication: Publication, file: PinnedFile, path: Path) -> None:
        with self.scratch(publication) as scratch:
            self.move_in(publication, file, copyfile(path, scratch / file.name))

    def _pinned(self, publication: Publication, file: PinnedFile) -> PinnedFile:
        if file.sha256 is None:
            with suppress(OSError, ValueError, KeyError, TypeError):
                pin = json.loads(self.path(publication.name, f".{file.name}.pin").read_bytes())
                return PinnedFile(file.name, pin["size"], pin["sha256"])
        return file

    def unwritable(self, error: OSError) -> Problem:
        return Unavailable(
            "The data folder cannot be written to ({reason}). Make room, "
            "or set MERGELAB_DATA_DIR to another folder.",
            reason=error.strerror,
        )

    def _places(self, publication: Publication, file: PinnedFile) -> Iterator[Path]:
        yield self.path(publication.name, file.name)
        if not self.settings.shared_caches:
            return
        if isinstance(publication.origin, Hub):
            yield from _in_hub_cache(publication.origin, file)
        else:
            yield _in_tiktoken_cache(file)


def checked(path: Path, file: PinnedFile) -> bytes | None:
    """The bytes at the path, if they are exactly the publisher's."""
    with suppress(OSError):
        if _size(path) == file.size and file.matches(data := path.read_bytes()):
            return data
    return None


def is_intact(path: Path, file: PinnedFile) -> bool:
    try:
        state = path.stat()
    except OSError:
        return False
    return _intact_as_of(path, file, (state.st_ino, state.st_size, state.st_mtime_ns))


@lru_cache(maxsize=64)
def _intact_as_of(path: Path, file: PinnedFile, state: tuple[int, ...]) -> bool:
    """A page that shows progress asks often, so a file is hashed again only when it has changed."""
    try:
        return path.stat().st_size == file.size and sha256_of(path) == file.sha256
    except OSError:
        return False


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def _in_tiktoken_cache(file: PinnedFile) -> Path:
    """tiktoken names a cached file by the hash of its address."""
    folder = os.environ.get("TIKTOKEN_CACHE_DIR") or os.environ.get("DATA_GYM_CACHE_DIR")
    address = f"{LibrarySettings.model_fields['openai_url'].default}/{file.name}"
    key = sha1(address.encode(), usedforsecurity=False).hexdigest()
    return (Path(folder) if folder else Path(gettempdir(), "data-gym-cache")) / key


def _in_hub_cache(hub: Hub, file: PinnedFile) -> Iterator[Path]:
    """Any revision will do if its hash is right."""
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    with suppress(OSError, RuntimeError):
        cache = Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
        yield from cache.glob(f"models--{hub.repository.replace('/', '--')}/snapshots/*/{file.name}")
