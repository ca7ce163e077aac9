"""The models on this server, and how far each published one has been downloaded."""

from dataclasses import dataclass
from urllib.parse import urlencode

from app.language import long_date
from app.models.trained import OwnedItem, trained_source
from app.settings import Settings
from app.store import quota
from app.views.choices import title_of
from mergelab.formats.patterns import PATTERN_NAMES
from mergelab.language_model.catalogue import LANGUAGE_MODELS, ModelCard
from mergelab.published import downloads
from mergelab.published.catalogue import PUBLISHED, Publication
from mergelab.published.downloads import DownloadStatus
from mergelab.published.folder import Folder
from mergelab.registry import ModelInfo, ModelRegistry

_ALGORITHMS = {"bpe": "BPE", "wordpiece": "WordPiece", "unigram": "Unigram", "library": "tokenizers"}


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    status: DownloadStatus

    @property
    def megabytes(self) -> float:
        return self.size / 1e6

    @property
    def megabytes_received(self) -> float:
        return self.status.received / 1e6


@dataclass(frozen=True)
class Listed:
    entry: ModelInfo
    title: str
    algorithm: str
    link: str
    publication: Publication | None
    download: Download | None


@dataclass(frozen=True)
class Own:
    work: OwnedItem
    until: str


@dataclass(frozen=True)
class ModelsView:
    published: tuple[Listed, ...]
    others: tuple[Listed, ...]
    everything: Download
    """All that need no licence, together."""
    megabytes_left: float
    offline: bool
    running: bool
    own: tuple[Own, ...]
    days: int = quota.LIFETIME_DAYS
    patterns: tuple[str, ...] = PATTERN_NAMES
    language_models: tuple[ModelCard, ...] = tuple(LANGUAGE_MODELS.values())


def download_view(settings: Settings, publication: Publication) -> Download:
    return Download(publication.name, publication.size, downloads.status(Folder(settings), publication))


def models_view(settings: Settings, models: ModelRegistry) -> ModelsView:
    known = {
        name: download_view(settings, publication)
        for name in PUBLISHED
        if (publication := Folder(settings).published(name))
    }
    listed = [_listed(entry, known.get(entry.name)) for entry in models.entries()]
    known = {name: download for name, download in known.items() if not PUBLISHED[name].gated}
    states = {download.status.state for download in known.values()}
    size = sum(download.size for download in known.values())
    received = sum(download.status.received for download in known.values())
    status = DownloadStatus(
        "running" if "running" in states else "ready" if states == {"ready"} else "missing", received
    )
    return ModelsView(
        published=tuple(model for model in listed if model.download),
        others=tuple(model for model in listed if not model.download),
        everything=Download("all", size, status),
        megabytes_left=(size - received) / 1e6,
        offline=settings.offline,
        running=any(model.download and model.download.status.state == "running" for model in listed),
        own=own_view(models),
    )


def own_view(models: ModelRegistry) -> tuple[Own, ...]:
    """The reader's tokenizers and jobs. A failure shows until they start something else."""
    work = trained_source(models).own_work()
    return tuple(
        Own(made, long_date(made.expires)) for made in work if made is work[0] or not made.status.problem
    )


def _listed(entry: ModelInfo, download: Download | None) -> Listed:
    algorithm = _ALGORITHMS.get(entry.algorithm, entry.algorithm)
    link = "/lab?" + urlencode({"model": entry.name})
    return Listed(
        entry, title_of(entry), algorithm, link, PUBLISHED[entry.name] if download else None, download
    )
