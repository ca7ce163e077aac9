"""A script for Pyodide: it plays a reader's first requests, notes the files read, and compiles modules."""

import json
import linecache
import sys
from importlib import import_module
from pathlib import Path

from app.language import LANGUAGES

HOST = Path("/host")


def main() -> None:
    host = import_module("host")

    def ask(path: str, language: str, body: str = "") -> None:
        headers = {"accept-language": language, "cookie": "cookies=1", "hx-request": "true"}
        headers["content-type"] = "application/x-www-form-urlencoded"
        host.answer(
            json.dumps({"method": "POST" if body else "GET", "url": path, "headers": headers, "body": body})
        )

    read: list[tuple[str, list[str], list[str]]] = []

    def end_group(name: str) -> None:
        """A module's source counts only where it was read as text, as anyio reads its own."""
        read.append((name, json.loads(host.files_read()), list(linecache.cache)))

    for language in LANGUAGES:
        ask("/lab/tokens", language, "merges=301")
        ask("/lab/tokens", language, "merges=301&at=0&text=d%C3%A9j%C3%A0+vu")
        end_group(language if read else "first")
    for language in LANGUAGES:
        ask("/", language)
    ask("/no/such/page", "en")  # Looking for it imports every route and widget.
    for module in ("app.training.job", "pygments.lexers.python", "pygments.formatters.html", "segno"):
        import_module(module)
    end_group("next")
    for module in ("chardet", "mergelab.formats.export"):
        import_module(module)
    end_group("training")
    (HOST / "read.json").write_text(json.dumps(read))

    import py_compile

    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for path, name in json.loads((HOST / "uncompiled.json").read_bytes()).items():
        is_ours = not path.startswith(sys.prefix.rstrip("/") + "/lib/")
        if is_ours or path in read[-1][1]:
            # Docstrings are a fifth of a library's size, but Pyodide's own modules read theirs.
            level = 0 if is_ours or "pyodide/" in path else 2
            py_compile.compile(path, str(HOST / name), optimize=level, invalidation_mode=unchecked, quiet=2)


if __name__ == "__main__":
    main()
