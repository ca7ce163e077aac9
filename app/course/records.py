"""Results kept in a generated file, so that a lesson reads and grades before anything is downloaded."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from app.course.errors import LessonFileError, Location, read_text
from app.course.values import Value, from_json, to_json

FILE = "recorded.json"
FORMAT = 1


class RecordedResults:
    """One lesson's file. When `live`, it is not consulted: everything is computed again."""

    def __init__(self, folder: Path | None = None, live: bool = False) -> None:
        self.path = folder / FILE if folder else None
        self.live = live
        self.fresh: dict[str, Value] = {}
        """The results that were computed here and belong in the file."""
        self.stored = {} if live else self.read()

    def read(self) -> dict[str, Value]:
        if not self.path or not self.path.exists():
            return {}
        text = read_text(self.path)
        try:
            data = json.loads(text)
            newer = data["format"] > FORMAT
            results = {} if newer else {key: from_json(value) for key, value in data["results"].items()}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise LessonFileError(
                Location(self.path), "This file is damaged. Run mergelab check --record."
            ) from None
        if newer:
            raise LessonFileError(Location(self.path), "This file needs a newer MergeLab.")
        return results

    def dump(self) -> str:
        """The file's contents, one result a line."""
        lines = (f"{_json(key)}: {_json(to_json(value))}" for key, value in sorted(self.fresh.items()))
        head = f'"format": {FORMAT}, "generated_by": "mergelab check --record"'
        return f'{{{head}, "results": {{\n' + ",\n".join(lines) + "\n}}\n"


def record_key(computation: str, arguments: Mapping[str, Any]) -> str:
    """A call as the file names it. A long argument is replaced by its hash."""
    shown = ((name, ascii(value)) for name, value in sorted(arguments.items()))
    short = (f"{n}={v if len(v) <= 80 else sha256(v.encode()).hexdigest()[:16]}" for n, v in shown)
    return f"{computation}({', '.join(short)})"


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)
