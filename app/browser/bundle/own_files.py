"""MergeLab's own part of a bundle: its code and data, and what the build computes ahead."""

import re
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, ModuleLoader, TemplateAssertionError

from app import language
from app.browser import unicode_tables
from app.browser.bundle.layout import COMPILED_TEMPLATES, ROOT, Files, copy_of, site_packages
from app.browser.spelled_patterns import GRAPHEME
from app.course.lesson_file import read_yaml
from app.paths import LESSONS, PACKAGE, TEMPLATES, VENDOR
from app.prepared import prepare
from app.web.assets import fingerprint
from app.web.server_only import is_server_module
from mergelab import paths
from mergelab.errors import Problem

_LEFT_OUT = ("cli/", "site/", "browser/bundle/", "browser/js/", "_bundled/", "_vendor/", "store/migrations/")
_PROPERTY = re.compile(r"\\[pP]\{+([\w=]+)\}")
# A published vocabulary's pattern may name any of these.
_CATEGORIES = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P S Z C"


def own_files() -> Files:
    files = copy_of(PACKAGE, f"{ROOT}/app", _is_needed)
    files |= copy_of(Path(paths.__file__).parent, f"{ROOT}/mergelab", _is_needed)
    files |= copy_of(paths.DECLARATION, f"{ROOT}/mergelab/_vendor/udhr")
    for path in VENDOR.glob("*/package.json"):  # Addresses hold their versions.
        files[f"{ROOT}/app/_vendor/{path.parent.name}/{path.name}"] = path.read_bytes()
    for name, folder in (("corpora", paths.CORPORA), ("templates", TEMPLATES), ("lessons", LESSONS)):
        files |= copy_of(folder, f"{ROOT}/{name}")
    return files | {
        f"{site_packages()}/regex.py": b"from app.browser.portable_regex import *\n",
        f"{ROOT}/mergelab/formats/tokenizer_json.py": b"from app.browser.portable_json import *\n",
    }


def _is_needed(name: str) -> bool:
    is_server_route = name.startswith("web/routes/") and is_server_module(Path(name).stem)
    return not (is_server_route or name.startswith(_LEFT_OUT))


def prepared_files(ours: Files, lessons: Path) -> Files:
    """The results of the functions that are marked `prepared`."""
    source = "".join(content.decode() for path, content in ours.items() if path.endswith(".py"))
    properties = {*_PROPERTY.findall(source + GRAPHEME), *_CATEGORIES.split()}
    results = [prepare(fingerprint), prepare(unicode_tables.cases)]
    results += (prepare(language.catalogue, tag) for tag in language.LANGUAGES)
    for escape in (r"\s", r"\w", r"\d", *(rf"\p{{{name}}}" for name in sorted(properties))):
        results.append(prepare(unicode_tables.members, escape))
    for path in sorted(lessons.rglob("*.yaml")):
        with suppress(Problem):  # If the course uses this file, it reports the mistake itself.
            results.append(prepare(read_yaml, path))
    return {f"{ROOT}/app/_prepared/{name}": content for name, content in results}


def compiled_templates(environment: Environment) -> Files:
    """Each template as the Python module that Jinja's `ModuleLoader` looks for."""
    files = {}
    for name in environment.list_templates():
        source = (TEMPLATES / name).read_text("utf-8")
        with suppress(TemplateAssertionError):  # It uses a filter that its routes add.
            code = environment.compile(source, name, f"{ROOT}/templates/{name}", raw=True, defer_init=True)
            files[f"{COMPILED_TEMPLATES}/{ModuleLoader.get_module_filename(name)}"] = code.encode()
    return files
