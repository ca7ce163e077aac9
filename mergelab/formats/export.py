"""The formats that a tokenizer can be taken away in, each with the lines of Python that use it."""

import io
import zipfile
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mergelab.end_of_word import EndOfWord
from mergelab.errors import Problem
from mergelab.extension.model import extension_of
from mergelab.formats import byte_tables, extension_export, hugging_face
from mergelab.formats.saving import make_folder, names_folder, save
from mergelab.segmentation.jieba import CHINESE_RUN, Segmented
from mergelab.splits import Split
from mergelab.tokenizer import Tokenizer

FormatName = Literal["hf", "tiktoken", "gpt2"]


@dataclass(frozen=True)
class Format:
    title: str
    file_names: tuple[str, ...]
    check: Callable[[Tokenizer], object]
    """Raises the reason why the format cannot express a tokenizer."""
    write: Callable[[Tokenizer], tuple[str, ...]]
    usage: Callable[..., str]
    """Lines of Python that load it, given the tokenizer and the path of each file."""
    encoding: str = "tokenizer.encode({}).ids"
    """The expression that then gives a text's ids."""

    def refusal(self, tokenizer: Tokenizer) -> Problem | None:
        """Why this format cannot hold this tokenizer, if it cannot."""
        if extension_of(tokenizer) and not isinstance(tokenizer.cutter, EndOfWord):
            return None if self is FORMATS["hf"] else extension_export.other_formats()
        # A tokenizer.json is expected to add a model's <s> and </s>, which ours does not.
        adds_tokens = self is FORMATS["hf"] and any(slot.special is not None for slot in tokenizer.layout)
        if (
            adds_tokens
            or not isinstance(tokenizer.cutter, Split)
            or any(s.always for s in tokenizer.specials)
        ):
            return Problem(
                "This tokenizer has stages that only its publisher’s own file describes. Use that file."
            )
        if isinstance(tokenizer.cutter, EndOfWord):
            return Problem(
                "This format cannot hold “</w>” as a symbol of its own."
                " Keep MergeLab’s model file, or train without the symbol."
            )
        try:
            self.check(tokenizer)
        except Problem as problem:
            return problem
        return None

    def files(self, tokenizer: Tokenizer) -> dict[str, bytes]:
        """Each file by its usual name."""
        if problem := self.refusal(tokenizer):
            raise problem
        if extension := extension_of(tokenizer):
            return extension_export.files(extension)
        return dict(zip(self.file_names, map(str.encode, self.write(tokenizer)), strict=True))

    def download(self, tokenizer: Tokenizer) -> tuple[str, bytes]:
        """One file with its name: a zip archive where the format has several."""
        files = self.files(tokenizer)
        if len(files) == 1:
            return files.popitem()
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as zipped:
            for name, data in files.items():
                zipped.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return "tokenizer.zip", archive.getvalue()

    def lines(self, tokenizer: Tokenizer, *paths: str) -> str:
        """A program that loads the files, under their usual names unless others are given, and prints ids."""
        loading = self.usage(tokenizer, *(paths or self.file_names))
        if not isinstance(tokenizer.cutter, Segmented):
            return f"{loading}print({self.encoding.format(repr('Le tour du monde'))})\n"
        return (
            "# No exported file can segment Chinese, so these lines do it first: pip install rjieba\n"
            f"import re, rjieba\n{loading}\n"
            "def encode(text):\n"
            f"    for place, stretch in enumerate(re.split(r'{CHINESE_RUN.pattern}', text)):\n"
            "        for word in rjieba.cut(stretch) if place % 2 else [stretch]:\n"
            f"            yield from {self.encoding.format('word')}\n\n"
            f"print(list(encode({'南京市长江大桥'!a})))\n"
        )


FORMATS: Mapping[FormatName, Format] = {
    "hf": Format(
        "Hugging Face", ("tokenizer.json",), hugging_face.check, hugging_face.write, hugging_face.usage
    ),
    "tiktoken": Format(
        "tiktoken",
        ("tokenizer.tiktoken",),
        byte_tables.check_ranks,
        byte_tables.write_ranks,
        byte_tables.ranks_usage,
        "tokenizer.encode_ordinary({})",
    ),
    "gpt2": Format(
        "GPT-2",
        ("vocab.json", "merges.txt"),
        byte_tables.check_gpt2,
        byte_tables.write_gpt2,
        byte_tables.gpt2_usage,
    ),
}


def write_export(
    tokenizer: Tokenizer, name: FormatName, output: str, keep: Collection[Path]
) -> tuple[list[Path], str]:
    """Write to a file, a folder or a .zip, never over `keep`. Gives the files, and Python to use them."""
    if name not in FORMATS:
        raise Problem("“{name}” is not one of: {names}.", name=name[:40], names=", ".join(FORMATS))
    form, place, in_folder = FORMATS[name], Path(output), names_folder(output)
    several = len(form.file_names) > 1
    if several and place.suffix == ".zip" and not in_folder:
        files, usage = {place: form.download(tokenizer)[1]}, form.lines(tokenizer)
    else:
        in_folder |= several
        written = form.files(tokenizer)
        paths = {file: place / file if in_folder else place for file in form.file_names}
        # What comes with an export, such as an extension's new tokens, goes beside it.
        beside = {file: place / file if in_folder else place.with_suffix(f".{file}") for file in written}
        files = {(beside | paths)[file]: data for file, data in written.items()}
        usage = form.lines(tokenizer, *map(str, paths.values()))
    for path in filter(Path.exists, files):
        if any(own.exists() and path.samefile(own) for own in keep):
            raise Problem("{path} is the model itself. Choose another place for the export.", path=str(path))
    for path, data in files.items():
        make_folder(path.parent)
        save(path, data)
    return list(files), usage
