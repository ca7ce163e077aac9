"""What has been recorded of one tokenizer, and the files that hold it."""

import json
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from mergelab.errors import Problem
from mergelab.tokenizer import Tokenizer

FILE = "excerpts.json"
FORMAT = 1
_LONGEST_KEY = 40

Tables = dict[str, dict[str, Any]]


class NotRecorded(Exception):
    """An excerpt was asked something that it does not hold. It is no `Problem`, so that no view hides it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class Facts:
    """Answers by table and key. One that is missing is computed with `full`, if that is given."""

    def __init__(self, name: str, tables: Tables, full: Tokenizer | None = None) -> None:
        self.name, self.tables, self.full = name, tables, full

    def recall(self, table: str, key: str, compute: Callable[[Tokenizer], Any]) -> Any:
        if len(key) > _LONGEST_KEY:
            key = sha256(key.encode()).hexdigest()[:24]
        if key not in self.tables.get(table, ()):
            if self.full is None:
                raise NotRecorded(self.name)
            value = json.loads(json.dumps(compute(self.full)))
            self.tables.setdefault(table, {})[key] = value
        return self.tables[table][key]


def dump_excerpts(excerpts: Mapping[str, Tables]) -> str:
    """A file's contents, one table a line."""
    lines = (
        f'"{name} {table}": {json.dumps(facts, ensure_ascii=False, sort_keys=True, separators=(",", ":"))}'
        for name, tables in sorted(excerpts.items())
        for table, facts in sorted(tables.items())
    )
    return f'{{"format": {FORMAT}, "tables": {{\n' + ",\n".join(lines) + "\n}}\n"


def read_excerpts(paths: Iterable[Path]) -> dict[str, Tables]:
    """All that these files hold, by vocabulary. A file that does not exist holds nothing."""
    excerpts: dict[str, Tables] = {}
    for path in filter(Path.exists, paths):
        try:
            data = json.loads(path.read_bytes())
            if data["format"] != FORMAT:
                raise ValueError("Another format.")
            for heading, facts in data["tables"].items():
                name, table = heading.split()
                excerpts.setdefault(name, {}).setdefault(table, {}).update(facts)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Problem(
                "{path} is damaged, or comes from a newer MergeLab. Run mergelab check --record.",
                path=f"{path.parent.name}/{path.name}",
            ) from None
    return excerpts
