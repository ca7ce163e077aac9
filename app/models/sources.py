"""Where models come from: the registry that a server uses, and the one model that a command uses."""

from app.models.bundled import BundledSource
from app.models.folder_store import FolderStore
from app.models.trained import TrainedSource
from app.settings import Settings, SiteSettings
from mergelab.builtin import FileSource, NovelSource
from mergelab.loaded import LoadedTokenizers
from mergelab.loading import find_tokenizer
from mergelab.published.source import PublishedSource
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer


def open_models(settings: Settings) -> ModelRegistry:
    tokenizers = LoadedTokenizers()
    if isinstance(settings, SiteSettings):
        trained = TrainedSource(settings, tokenizers, FolderStore(settings.data_dir / "trained"))
        return ModelRegistry([NovelSource(), BundledSource(settings, tokenizers), trained])
    published = PublishedSource(settings, tokenizers)
    taken = [entry.name for entry in published.entries()] if settings.models else []
    files = FileSource(settings.models, taken)
    return ModelRegistry([NovelSource(), files, published, TrainedSource(settings, tokenizers)])


def find_model(name_or_path: str, settings: Settings) -> Tokenizer:
    """A model by its name, or else from a file or a folder."""
    return find_tokenizer(name_or_path, open_models(settings))
