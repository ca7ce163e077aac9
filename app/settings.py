"""What a host can set, by flag or by `MERGELAB_*` environment variable."""

import json
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field
from pydantic_settings import NoDecode

from mergelab.settings import Address, LibrarySettings, shaped

_Link = Annotated[
    str,
    shaped(r"(https?://|mailto:)\S+", "write a link such as https://example.org or mailto:me@example.org"),
]
_Sites = Annotated[
    str, shaped(r"[\w .:/*'-]+", "write sites with spaces between them, such as 'self' https://example.org")
]


def _listed(value: object) -> object:
    """The environment gives one path, or a JSON list of them."""
    if isinstance(value, str):
        return json.loads(value) if value.startswith("[") else [value]
    return value


class Settings(LibrarySettings):
    host: str = Field("127.0.0.1", description="The address to listen on; 0.0.0.0 lets a class connect.")
    port: int = Field(8000, ge=0, le=65535, description="The port to listen on; 0 picks a free one.")
    workers: int = Field(1, ge=1, le=64, description="How many server processes to run.")
    models: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_listed)] = Field(
        (), description="A model file to serve, or a JSON list of them."
    )
    lessons: Path | None = Field(None, description="A folder of lessons to serve as your own course.")
    plans: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_listed)] = Field(
        (), description="A plan's file to serve, or a JSON list of them."
    )
    database_url: str | None = Field(None, description="A PostgreSQL URL, to use instead of SQLite.")
    public_url: Address | None = Field(None, description="The address that visitors use.")
    help_url: _Link | None = Field(None, description="Where Help leads.")
    frame_ancestors: _Sites = Field("'self'", description="The sites that may embed MergeLab in a frame.")

    @property
    def prefix(self) -> str:
        """The path under which a proxy serves MergeLab, such as `/mergelab`; empty at the root."""
        return urlsplit(self.public_url or "").path.rstrip("/")


SITE_VOCABULARIES = ("gpt2", "o200k_base")


class SiteSettings(Settings):
    """Those of a static site, where the application runs in the reader's browser."""

    base_path: Annotated[
        str, shaped(r"(/?[\w~%-][\w.~%-]*)?(/[\w~%-][\w.~%-]*)*/?", "write a path such as / or /mergelab/")
    ] = "/"
    vocabularies: tuple[str, ...] = SITE_VOCABULARIES

    @property
    def prefix(self) -> str:
        return f"/{self.base_path.strip('/')}".rstrip("/")
