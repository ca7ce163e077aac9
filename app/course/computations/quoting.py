"""Code that a lesson shows: MergeLab's own source as it runs, and snippets that `check` executes."""

import ast
import inspect
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from app.course.computations import computation
from app.course.errors import LessonError, read_text
from app.course.evaluator import Evaluator
from app.course.values import Code

SNIPPET_SECONDS = 60
# The names that lesson folders use for modules which are laid out otherwise. They are part of the format.
MODULES = {
    "bpe": "bpe.fast_encoder",
    "bpe_incremental": "bpe.fast_trainer",
    "bpe_joins": "bpe.joins",
    "bpe_training": "bpe.trainer",
    "lattice": "unigram.lattice",
    "merges": "bpe.merges",
    "problem": "errors",
    "start": "training_input",
    "unigram": "unigram.encoder",
    "unigram_em": "unigram.estimation",
    "unigram_seeds": "unigram.seeds",
    "unigram_training": "unigram.trainer",
    "wordpiece": "wordpiece.encoder",
    "wordpiece_incremental": "wordpiece.fast_trainer",
    "wordpiece_training": "wordpiece.trainer",
}
RENAMED = {
    ("bpe_joins", "by_queue"): ("mergelab.bpe.joins", "joins"),
    ("bpe_joins", "by_scanning"): ("mergelab.bpe.encoder", "encode"),
    ("memo", "Memo"): ("mergelab.word_cache", "cache_words"),
    ("problem", "Forbidden"): ("app.errors", "Forbidden"),
    ("problem", "TooOften"): ("app.errors", "TooOften"),
    ("start", "Start"): ("mergelab.training_input", "TrainingInput"),
    ("wordpiece", "Attempt"): ("mergelab.wordpiece.encoder", "Lookup"),
    ("wordpiece_training", "Candidate"): ("mergelab.wordpiece.trainer", "ScoredPair"),
}


@computation
def source(evaluator: Evaluator, module: str, name: str) -> Code:
    """A function or method of `mergelab.MODULE`, without the examples in its docstring."""
    first_name, *attributes = name.split(".")
    place = f"mergelab.{MODULES.get(module, module)}"
    place, first_name = RENAMED.get((module, first_name), (place, first_name))
    try:
        found = import_module(place)
        for attribute in (first_name, *attributes):
            found = getattr(found, attribute)
        text = dedent(inspect.getsource(found))
    except (ImportError, AttributeError, TypeError):
        raise LessonError(f"mergelab.{module} has no function named “{name}”.") from None
    node = ast.parse(text).body[0]
    if isinstance(node, ast.FunctionDef) and ">>>" in (docstring := ast.get_docstring(node) or ""):
        lines, first = text.splitlines(), node.body[0]
        lines[first.lineno - 1 : first.end_lineno] = [f'    """{docstring.splitlines()[0]}"""']
        text = "\n".join(lines)
    return Code(text.rstrip(), "python")


@computation
def snippet(evaluator: Evaluator, file: str, language: str = "python") -> Code:
    """A file in the lesson's folder, as code."""
    return Code(file_text(evaluator, file).rstrip(), language)


@computation
def file_text(evaluator: Evaluator, file: str) -> str:
    """A file in the lesson's folder, as text."""
    return read_text(_in_folder(evaluator, file))


@computation
def output(evaluator: Evaluator, file: str, files: dict[str, str] | None = None) -> Code:
    """What a Python file in the lesson's folder prints, in a new folder holding `files`. It is recorded."""
    evaluator.only_when_recording()
    command = [sys.executable, "-X", "utf8", str(_in_folder(evaluator, file).resolve())]
    with TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            Path(folder, Path(name).name).write_bytes(text.encode())
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        try:
            run = subprocess.run(
                command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=SNIPPET_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise LessonError(f"{file} ran for more than {SNIPPET_SECONDS} seconds.") from None
    if run.returncode:
        raise LessonError(f"{file} failed: {run.stderr.strip().rpartition(chr(10))[2]}")
    return Code(run.stdout.strip("\n"))


def _in_folder(evaluator: Evaluator, file: str) -> Path:
    if (
        not evaluator.lesson_file
        or Path(file).name != file
        or not (path := evaluator.lesson_file.path.parent / file).is_file()
    ):
        raise LessonError(f"The lesson’s folder has no file named “{file}”.")
    return path
