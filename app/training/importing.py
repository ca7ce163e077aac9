"""Jobs that add a tokenizer that was made elsewhere. Only a worker downloads or first parses one."""

from dataclasses import dataclass

from app.models.imported import ImportedFile
from app.models.stored_model import StoredModel
from app.training.tasks import Report, Upload
from mergelab.formats.reading import as_one_file, is_model_file
from mergelab.published.added import download_tokenizer
from mergelab.published.catalogue import Hub


@dataclass(frozen=True)
class Import:
    title: str
    source: Hub | dict[str, bytes]
    pattern: str | None = None

    def run(self, report: Report) -> StoredModel:
        files = self.source
        if isinstance(files, Hub):
            files = download_tokenizer(files, lambda size: report("reading", size, 0), signed_in=False)
        data = as_one_file(files)
        if is_model_file(data):
            return Upload(self.title, data).run(report)
        return StoredModel.of_file(ImportedFile(data, self.pattern), self.title)
