"""A tokenizer from whatever file or folder holds one. A file's format is told by its content.

Each reader is imported when it is needed, so that our own models open without any native library.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from mergelab.errors import Problem, TooMuch
from mergelab.formats.model_file import FORMAT, parse_model
from mergelab.formats.rank_file import read_rank_file
from mergelab.published.catalogue import is_tested
from mergelab.tokenizer import Tokenizer

MAX_TOKENIZER_BYTES = 64_000_000

_PAIR = ("vocab.json", "merges.txt")
_CONFIG = "tokenizer_config.json"
_NATIVE_NAME = re.compile(r"[^.].*\.(model(\.v\w+)?|tiktoken|spm)|tekken.*\.json")
_RANK_LINE = re.compile(rb"(\xef\xbb\xbf)?[A-Za-z0-9+/]+=*[ \t]+\d+\s")
# A SentencePiece model opens with its first piece: field 1, a length, then that piece's own field 1.
_SENTENCEPIECE = re.compile(rb"(?s)\n[\x03-\x7f]\n[\x01-\x7f]")
_OTHER_FORMATS = (
    (rb"GGUF", "GGUF"),
    (rb'(?s).{4}\0{4}\{"', "safetensors"),
    (rb"\x80[\x02-\x05]", "pickle"),
    (rb"\x1f\x8b", "gzip"),
    (rb"%PDF", "PDF"),
    (rb"version https://git-lfs", "Git LFS pointer"),
    (rb"(?i)\s*<(!doctype|html)", "HTML"),
    (rb"\[PAD\]\r?\n", "WordPiece vocab.txt"),
    (rb"<unk>\t", "SentencePiece .vocab"),
)


def read_path(path: Path, pattern: str | None = None) -> Tokenizer:
    """The tokenizer in a file or a model's folder; a refusal names the path.

    `pattern` is for the formats that do not say how text is split. Without it they raise `PatternNeeded`.
    """
    try:
        return read_upload(files_at(path), pattern)
    except OSError as error:
        raise Problem("{path}: {reason}", path=str(path), reason=f"{error.strerror}.") from None
    except Problem as problem:
        raise type(problem)("{path}: {reason}", path=str(path), reason=problem) from None


def read_upload(files: bytes | Mapping[str, bytes], pattern: str | None = None) -> Tokenizer:
    """The tokenizer in one file's bytes, in a zip archive, or in several files given by their names."""
    files = _unpacked(files)
    if len(files) == 1:
        return _read_one(next(iter(files.values())), pattern)
    from mergelab.formats.gpt2_files import read_gpt2_files

    return read_gpt2_files(files[_PAIR[0]], files[_PAIR[1]], files.get(_CONFIG), pattern)


def files_at(path: Path) -> dict[str, bytes]:
    return {file.name: read_bounded(file) for file in paths_at(path)}


def paths_at(path: Path) -> list[Path]:
    """The files that make up the tokenizer at a path. Either half of GPT-2's pair brings the other."""
    if path.is_dir():
        folder, names = path, [child.name for child in path.iterdir() if child.is_file()]
    elif path.name in _PAIR and all(path.with_name(name).is_file() for name in _PAIR):
        folder, names = path.parent, [name for name in (*_PAIR, _CONFIG) if path.with_name(name).is_file()]
    else:
        return [path]
    return [folder / name for name in needed_files(names)]


def needed_files(names: Collection[str]) -> list[str]:
    """Which of a model's files hold its tokenizer."""
    for name in ("tokenizer.json", "tekken.json"):
        if name in names:
            return [name]
    if all(name in names for name in _PAIR):
        return [name for name in (*_PAIR, _CONFIG) if name in names]
    found = sorted(filter(_NATIVE_NAME.fullmatch, names))
    if len(found) > 1:
        raise Problem(
            "There are several tokenizers here. Choose one of: {names}.", names=", ".join(found[:20])
        )
    if not found:
        raise Problem(
            "There is no tokenizer here. MergeLab looks for tokenizer.json, tekken.json, vocab.json with"
            " merges.txt, a .model file or a .tiktoken file."
        )
    return found


def as_one_file(files: bytes | Mapping[str, bytes]) -> bytes:
    """Bytes to store, from which `read_upload` gives the same tokenizer."""
    files = _unpacked(files)
    if len(files) == 1:
        return next(iter(files.values()))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in files.items():
            zipped.writestr(zipfile.ZipInfo(name), data)
    return archive.getvalue()


def is_model_file(data: bytes) -> bool:
    return _has_entry(data, rb'"format"\s*:\s*"%s"' % FORMAT.encode())


def is_tokenizer_json(data: bytes) -> bool:
    """An extended model of ours holds a “model” too, within the tokenizer.json that it started from."""
    return _has_entry(data, rb'"model"\s*:\s*\{') and not is_model_file(data)


def _has_entry(data: bytes, entry: bytes) -> bool:
    # Without its zero bytes, UTF-16 spells these entries as UTF-8 does.
    return _is_json(data) and bool(re.search(entry, data.replace(b"\0", b"")))


def read_bounded(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_TOKENIZER_BYTES + 1)
    _check_size(path.name, len(data))
    return data


def _check_size(name: str, size: int) -> None:
    if size > MAX_TOKENIZER_BYTES:
        raise TooMuch(
            "{path} is larger than a tokenizer may be ({limit} bytes).", path=name, limit=MAX_TOKENIZER_BYTES
        )


def _unpacked(files: bytes | Mapping[str, bytes]) -> Mapping[str, bytes]:
    files = {"The file": files} if isinstance(files, bytes) else files
    if len(files) != 1:
        files = {name: files[name] for name in needed_files(files)}
    for name, data in files.items():
        _check_size(name, len(data))
    if len(files) > 1 or not data.startswith(b"PK\x03\x04"):
        return files
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Of two files with one name, the one nearer the top wins.
            members = sorted(archive.infolist(), key=lambda member: -member.filename.count("/"))
            by_name = {PurePosixPath(member.filename).name: member for member in members}
            names = needed_files(by_name)
            _check_size(name, sum(by_name[inner].file_size for inner in names))
            return {inner: archive.open(by_name[inner]).read(by_name[inner].file_size) for inner in names}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise Problem("This zip archive is damaged or locked. Unpack it, and give its files.") from None


def _read_one(data: bytes, pattern: str | None) -> Tokenizer:
    if _RANK_LINE.match(data):
        return read_rank_file(data, pattern)
    if _is_json(data):
        return _read_json(data)
    if _SENTENCEPIECE.match(data):
        from mergelab.formats.sentencepiece_model import read_sentencepiece

        return read_sentencepiece(data)
    if data.startswith(b"#version"):
        raise _half_a_pair()
    for signature, name in _OTHER_FORMATS:
        if re.match(signature, data):
            raise _unreadable(name)
    if not data.strip():
        raise Problem("This file is empty. Give a tokenizer or a model file.")
    raise _unreadable("application/octet-stream" if b"\0" in data[:4096] else "text/plain")


def _read_json(data: bytes) -> Tokenizer:
    if is_tokenizer_json(data):
        from mergelab.formats.tokenizer_json import read_tokenizer_json, read_trusted

        # Comparing with the library doubles the time and the memory.
        return read_trusted(data) if is_tested(data) else read_tokenizer_json(data)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise Problem("This is not a tokenizer or a model file: it is not complete, valid JSON.") from None
    if document.get("format") == FORMAT:
        return parse_model(data).tokenizer
    if isinstance(document.get("config"), dict) and "vocab" in document:
        from mergelab.formats.tekken import read_tekken

        return read_tekken(document)
    if document and all(isinstance(id, int) for id in document.values()):
        raise _half_a_pair()
    is_config = {"tokenizer_class", "added_tokens_decoder", "model_max_length"} & document.keys()
    raise _unreadable(_CONFIG if is_config else "config.json" if "model_type" in document else "JSON")


def _is_json(data: bytes) -> bool:
    return data[:400].decode(json.detect_encoding(data), errors="replace").lstrip().startswith("{")


def _half_a_pair() -> Problem:
    return Problem("This is one of GPT-2’s two files. Give vocab.json and merges.txt together.")


def _unreadable(name: str) -> Problem:
    return Problem(
        "This file (format: {format}) holds no tokenizer that MergeLab reads. Give a MergeLab model file,"
        " tokenizer.json, tekken.json, a SentencePiece .model, a tiktoken rank file, or vocab.json with"
        " merges.txt.",
        format=name,
    )
