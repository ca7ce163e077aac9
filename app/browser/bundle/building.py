"""A whole bundle: Pyodide's files, the packs, the worker's scripts and the manifest that they read."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar

from app.browser.application import create_site_app
from app.browser.bundle import libraries
from app.browser.bundle.bytecode import find_node, run_trial_visit
from app.browser.bundle.layout import (
    DATA,
    PYODIDE,
    ROOT,
    SCRIPTS,
    Files,
    copy_of,
    pyodide_info,
    site_packages,
    standard_library,
)
from app.browser.bundle.licences import licence_notes, licences_of
from app.browser.bundle.own_files import compiled_templates, own_files, prepared_files
from app.browser.bundle.packs import FIRST, Packs, pack
from app.browser.bundle.vocabularies import vocabulary_files
from app.browser.bundle.wheel import core_wheel
from app.paths import LESSONS
from app.settings import SiteSettings
from mergelab.published.catalogue import publication
from mergelab.published.source import PublishedSource

_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_SCRIPTS = sorted(path.name for path in SCRIPTS.glob("*.js*") if path.name != "node.js")
_CACHED_SECONDS = 30 * 24 * 3600
_COURSE_FILES = ("course.yaml", "excerpts.json", "glossary.*.md")
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
_RARELY_USED = ("pygments", "chardet", "segno", "pypinyin", "xlsxwriter")
_WITHOUT_NODE = (
    "Node.js 20 or later was not found, so readers’ browsers will compile the Python on their first visit. "
    "Install it and build again, and the lab starts in less than half the time."
)


@dataclass(frozen=True)
class Bundle:
    worker: ClassVar[str] = "worker.js"

    settings: SiteSettings
    """For `create_site_app` on this machine. They are good while the work folder exists."""
    packs: Packs
    there: dict[str, Any]
    """The same settings, with the paths of Pyodide's file system."""
    licences: dict[str, str]
    notes: tuple[str, ...] = ()
    has_bytecode: bool = True

    @cached_property
    def version(self) -> str:
        """It changes with anything that `write` writes."""
        named = json.dumps([self.packs.index, self.there, pyodide_info()]).encode()
        return sha256(named + b"".join((SCRIPTS / name).read_bytes() for name in _SCRIPTS)).hexdigest()[:12]

    def write(self, folder: Path, pyodide: str | None = None) -> None:
        """`pyodide` is the address of its folder, from this one. Without it, a copy is written."""
        manifest = {
            "pyodide": pyodide or "./",
            "lock": {"info": pyodide_info(), "packages": {}},
            "path": f"{standard_library()}:{ROOT}",
            "index": self.packs.index,
            "first": self.packs.first,
            "next": self.packs.next,
            "settings": self.there,
            "trained": f"{DATA}/trained",
            "keepsBytecode": not self.has_bytecode,
            "warmUp": "/lab/tokens",
        }
        files = self.packs.contents | {name: (SCRIPTS / name).read_bytes() for name in _SCRIPTS}
        files |= {
            "empty.zip": _EMPTY_ZIP,
            "manifest.js": f"export default {json.dumps(manifest)};\n".encode(),
        }
        if not pyodide:
            files |= {name: (PYODIDE / name).read_bytes() for name in _INTERPRETER}
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)


def build_bundle(settings: SiteSettings, work: Path) -> Bundle:
    """Downloads and bytecode are cached in the data folder. `work` is an empty folder, for the rest."""
    cache = settings.data_dir / "site"
    _forget_unused(cache)
    published = [publication(name) for name in dict.fromkeys(settings.vocabularies)]
    data: Files = {}
    for known in published:
        for name, content in vocabulary_files(PublishedSource(settings), known).items():
            data[f"vocabularies/{known.name}/{name}"] = content
    for name, content in data.items():
        (work / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "data" / name).write_bytes(content)
    fixed = {"offline": True, "shared_caches": False, "public_url": None, "models": ()}
    here = settings.model_copy(update={**fixed, "data_dir": work / "data"})
    environment = create_site_app(here).state.templates.environment

    teachers, paths = _teachers_files(settings)
    there = fixed | here.model_dump(include={"base_path", "vocabularies", "help_url"}) | paths
    there["data_dir"] = DATA
    files = own_files()
    packages = libraries.distributions_for(files)
    files |= prepared_files(files, settings.lessons or LESSONS) | compiled_templates(environment) | teachers
    files |= {f"{DATA}/{name}": content for name, content in data.items()}
    files |= libraries.standard_files() | libraries.wheel_files(core_wheel(cache, settings.offline))
    for package in packages:
        files |= libraries.files_of(package)
    licences, notes = licences_of(packages, published), licence_notes(published)

    if not (node := find_node()):
        packs = pack(files, _without_trial_visit(files), cache / "packs")
        return Bundle(here, packs, there, licences, (_WITHOUT_NODE, *notes), has_bytecode=False)

    def write_draft(draft: Files, folder: Path) -> None:
        Bundle(here, pack(draft, {}, cache / "packs"), there, {}).write(folder)

    compiled, groups = run_trial_visit(node, files, write_draft, cache / "bytecode", work / "trial_visit")
    return Bundle(here, pack(files | compiled, groups, cache / "packs"), there, licences, notes)


def _forget_unused(cache: Path) -> None:
    """Every change to a lesson or to MergeLab leaves packs and bytecode behind."""
    for path in cache.glob("*/*"):
        with suppress(OSError):  # Another build may be removing it.
            if time.time() - path.stat().st_mtime > _CACHED_SECONDS:
                path.unlink()


def _teachers_files(settings: SiteSettings) -> tuple[Files, dict[str, Any]]:
    """A teacher's lessons and plans, and the settings that lead to them."""
    files: Files = {}
    paths: dict[str, Any] = {}
    if settings.lessons and (folder := settings.lessons.resolve()).is_relative_to(LESSONS.resolve()):
        paths["lessons"] = f"{ROOT}/lessons/{folder.relative_to(LESSONS.resolve()).as_posix()}"
    elif settings.lessons:
        # The folder keeps its name, which progress codes depend on.
        paths["lessons"] = f"/site/lessons/{folder.name}"
        files |= _course_files(folder, paths["lessons"])
    plans = {f"/site/plans/{place}/{path.name}": path for place, path in enumerate(settings.plans)}
    paths["plans"] = list(plans)
    return files | {name: path.read_bytes() for name, path in plans.items()}, paths


def _course_files(folder: Path, place: str) -> Files:
    """Whatever else lies in a teacher's folder must not be published."""

    def is_of_course(name: str) -> bool:
        top, _, rest = name.partition("/")
        if not rest:
            return is_lesson or any(fnmatchcase(top, pattern) for pattern in _COURSE_FILES)
        return not top.startswith("_") and (folder / top / "lesson.yaml").is_file()

    is_lesson = (folder / "lesson.yaml").is_file()
    return copy_of(folder, place, is_of_course)


def _without_trial_visit(files: Files) -> dict[str, str]:
    """All the code comes first, since nothing tells which of it a start needs."""
    later = tuple(f"{site_packages()}/{name}/" for name in _RARELY_USED)
    return {path: FIRST for path in files if path.endswith((".py", ".so")) and not path.startswith(later)}
