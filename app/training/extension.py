"""A training that goes on from an existing BPE model."""

from dataclasses import dataclass, field
from functools import partial

from app.models.sources import open_models
from app.models.stored_model import StoredModel, TrainingDetails
from app.settings import Settings
from app.training.tasks import Report, Training
from mergelab.extension.corpus import extend, read_corpus


@dataclass(frozen=True)
class ExtensionTraining(Training):
    """The worker loads the base by its name, since a published one is slow to send."""

    base: str = field(kw_only=True)
    settings: Settings = field(kw_only=True)

    def run(self, report: Report) -> StoredModel:
        self.check_unpacked_size()
        base = open_models(self.settings)[self.base]
        mix = read_corpus(base, self.parts, partial(report, "reading"))
        report("learning", 0, 0)
        extension = extend(base, mix, self.recipe, partial(report, "learning"))
        return StoredModel.of(extension, self.title, TrainingDetails.of(mix))
