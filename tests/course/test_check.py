import json
import shutil
from contextlib import suppress

import pytest

from app.cli.main import main
from app.course.check import Checker
from app.course.course import Course
from app.settings import Settings
from app.web.course.checking import checker
from mergelab.registry import ModelRegistry
from tests.course.answers import SAMPLE_COURSE
from tests.vocabularies import with_vocabularies

ASKED = "# T\n\n::: question q\nWhy?\n@choice right: a\n@choice b: b\n:::\n"
BOMB = "number: 1\nfigures:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)
)


@pytest.fixture(scope="module")
def tools():
    """What renders widgets and follows addresses is the same for every folder, and slow to make."""
    return checker(Settings())


@pytest.fixture
def faults(tools):
    def found(folder, mode="read"):
        course = Course(ModelRegistry(tools.course.models.sources), folder)
        checking = Checker(course, tools.render_widget, tools.visit, tools.take_excerpts, mode)
        return [f"{error.place.path.name}:{error.place.line}: {error.cause}" for error in checking.errors()]

    return found


@pytest.mark.parametrize(
    ("files", "report"),
    [
        ({"plan": "number: 41"}, "lesson.yaml:1: number: Input should be less than or equal to 40"),
        ({"plan": "number: 1\nformat: 2"}, "lesson.yaml:2: This lesson needs a newer MergeLab"),
        ({"plan": "number: 1\nnumber: 2"}, "lesson.yaml:2: “number” is given twice"),
        ({"plan": "number: 1\nlab: {text: a"}, "lesson.yaml:2: This is not valid YAML"),
        ({"plan": "number:1"}, "lesson.yaml:1: Write each entry with a space after its colon"),
        ({"plan": "minutes: 5\nNumber: 1"}, "lesson.yaml:2: No entry is named “Number”"),
        ({"plan": "number: 1\nlab:\n\ttext: a"}, "lesson.yaml:3: This is not valid YAML: indent with spaces"),
        ({"fr_md_txt": "# Titre"}, "fr.md.txt:1: Rename fr.md.txt to fr.md"),
        ({"en": ASKED.replace("b: b", "b b")}, "en.md:6: A label ends with a colon"),
        ({"en": ASKED.replace("question q", "question My first")}, "en.md:3: A block’s name is one word"),
        (
            {"plan": "number: 1\ntries: {q: {text: a}}", "en": ASKED + "::: slide q\nThe answer\n:::\n"},
            "en.md:8: “q” is a question, and a try or widget too",
        ),
        ({"plan": "number: 1\nwidgets: {w: {widget: glitch, typed: a}}"}, "lesson.yaml:2: “typed” is a list"),
        (
            {
                "plan": "number: 1\nquestions:\n  q: {kind: challenge, goal: len(answer), example: ' a'}",
                "en": "# T\n::: question q\nWhich?\n:::\n",
            },
            "lesson.yaml:3: The example starts or ends with white space",
        ),
        ({"plan": BOMB}, "lesson.yaml:1: This file holds more than"),
        ({"plan": "number: 1\nfigures:\n  a: {compute: nope}"}, "lesson.yaml:3: No computation is named"),
        ({"plan": "number: 1\nfigures:\n  a: {compute: count}"}, "lesson.yaml:3: text: Field required"),
        ({"plan": "number: 1\nfigures:\n  a: $a"}, "lesson.yaml:3: The figure “a” depends on itself"),
        (
            {"plan": "number: 1\nfigures:\n  a: {compute: count, model: gpt2, text: a}"},
            "lesson.yaml:3: This needs gpt2",
        ),
        (
            {"plan": "number: 1\nfigures:\n  a: {compute: snippet, file: ../x}"},
            "lesson.yaml:3: The lesson’s folder has no",
        ),
        ({"plan": "number: 1\nclaims:\n  - 1 < 2\n  - 2 < 1"}, "lesson.yaml:4: The claim “2 < 1” is false"),
        ({"plan": "number: 1\nmodels:\n  m: {text: ab, colour: 1}"}, "lesson.yaml:3: A model has no setting"),
        ({"plan": "number: 1\nlab: {model: nope}"}, "lesson.yaml:2: There is no model named “nope”"),
        ({"plan": "number: 1\ntries:\n  t: {txt: a}"}, "lesson.yaml:3: The lab widget has no “txt”"),
        (
            {"plan": "number: 1\nwidgets:\n  w: {widget: utf8, bytes: zz}"},
            "lesson.yaml:3: “zz” is not a byte",
        ),
        ({"plan": "number: 1\nquestions:\n  q: {}"}, "lesson.yaml:3: en.md never asks “q”"),
        (
            {"plan": "number: 1\nquestions:\n  q: {answer: c}", "en": ASKED},
            "lesson.yaml:3: The right answer is “c”",
        ),
        ({"plan": "number: 1\nmodels:\n  m: {en: 1}"}, "lesson.yaml:3: models.m: Input should be"),
        ({"plan": 'number: 1\nlab: {text: "\\ud800"}'}, "lesson.yaml:2: Character 1 is U+D800"),
        ({"plan": "number: 1\nfigures: {a: {b: 1}}", "en": "# T\n\n{{a}}"}, "en.md:3: “a” is not a number"),
        ({"en": "Text"}, "en.md:1: Start with the title"),
        ({"en": "# T\n\n::: goals\nx"}, "en.md:3: This goals block needs a closing"),
        ({"en": "# T\n\n::: goal\n:::"}, "en.md:3: A block opens with"),
        ({"en": "# T\n\nA\n{{b}}"}, "en.md:4: lesson.yaml has no figure named “b”"),
        ({"en": "# T\n\nA\n[b](try:c)"}, "en.md:4: lesson.yaml has no try named “c”"),
        ({"en": "# T\n\nA\n[b](term:c)"}, "en.md:4: The glossary has no term “c”"),
        ({"en": "# T\n\nA\n[b](lesson:c)"}, "en.md:4: The course has no lesson “c”"),
        ({"en": "# T\n\n[a](/lab?text=a)\n[b](/nowhere)"}, "en.md:4: MergeLab has no page at /nowhere"),
        ({"en": ASKED.replace("b: b", "b: b\n@wrong c: x")}, "en.md:7: No wrong answer is named “c”"),
        ({"en": ASKED, "fr_md": "# T"}, "en.md:3: The translation lacks this “question q"),
        (
            {"en": ASKED, "fr_md": ASKED.replace("b: b", "c: b")},
            "fr.md:3: This is “question q @choice right @choice c”",
        ),
        ({"recorded_json": '{"format": 2}'}, "recorded.json:1: This file needs a newer MergeLab"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(write_lesson, faults, files, report):
    assert [found[: len(report)] for found in faults(write_lesson(**files))] == [report]


def test_two_lessons_cannot_share_a_number(write_lesson, faults):
    write_lesson(slug="a")
    assert faults(write_lesson(slug="b")) == ["lesson.yaml:1: a already has this number."]


def test_a_plain_check_never_runs_a_snippet(write_lesson, faults, tmp_path):
    plan = "number: 1\nfigures:\n  a: {compute: output, file: s.py}"
    folder = write_lesson(plan, s_py=f"open({str(tmp_path / 'ran')!r}, 'w'); print(6 * 7)")
    assert "No result is recorded" in faults(folder)[0] and not (tmp_path / "ran").exists()
    assert faults(folder, "record") == faults(folder) == []
    assert list(json.loads((folder / "one/recorded.json").read_text())["results"].values()) == [
        {"code": "42", "language": "text"}
    ]


def test_verifying_finds_a_recorded_result_that_the_real_vocabulary_denies(tmp_path):
    folder = shutil.copytree(SAMPLE_COURSE, tmp_path / "course")
    path = folder / "every-kind/recorded.json"
    path.write_text(path.read_text(encoding="utf-8").replace('"id": 19772', '"id": 19773'), encoding="utf-8")
    settings = Settings(lessons=folder, data_dir=with_vocabularies(tmp_path, ["o200k_base"]))
    (error,) = checker(settings, "verify").errors()
    assert error.cause.startswith("tokens(model='o200k_base', text='strawberry') is not recorded as it is")


def test_the_command_prints_each_mistake_and_fails(write_lesson, capsys):
    for folder, status, printed in [
        (SAMPLE_COURSE, 0, "Lessons checked: 2."),
        (write_lesson(en="# T\n\n{{x}}"), 2, "en.md:3: lesson.yaml has no figure"),
        (SAMPLE_COURSE / "missing", 2, "There is no folder of lessons"),
    ]:
        with pytest.raises(SystemExit) as stop:
            main(["check", str(folder)])
        assert stop.value.code == status and printed in "".join(capsys.readouterr())


def test_the_examples_in_the_docs_are_sound(write_lesson):
    docs = (SAMPLE_COURSE.parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
    plan, words = (docs.split(f"```{kind}\n")[1].split("```")[0] for kind in ("yaml", "markdown"))
    folder = write_lesson(plan, words + "::: question how_many\nHow many?\n:::")
    assert list(checker(Settings(lessons=folder)).errors()) == []


def test_a_lesson_typed_loosely_in_notepad_keeps_every_choice(write_lesson, faults, models):
    words = (
        "# T\n\n  ::: Question q \n  Why?\n  @Choice  right : a\n  @choice très-B: b\n @choice C: c\n  :::\n"
    )
    folder = write_lesson(en=words.replace("\n", "\r\n").encode("utf-8-sig"))
    assert faults(folder) == []
    [question] = Course(ModelRegistry(models.sources), folder).lesson("one").quiz
    assert sorted(option.plain for option in question.task.options) == ["a", "b", "c"]


def test_a_snippet_s_output_is_recorded_whatever_the_terminal_s_encoding(write_lesson, faults, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    folder = write_lesson("number: 1\nfigures:\n  a: {compute: output, file: s.py}", s_py="print('é好')")
    assert faults(folder, "record") == []
    results = json.loads((folder / "one/recorded.json").read_text(encoding="utf-8"))["results"]
    assert [result["code"] for result in results.values()] == ["é好"]


def test_check_says_which_files_are_not_unicode(write_lesson, capsys):
    folder = write_lesson("number: 1", "# L’été à Noël\n".encode("cp1252"), fr="# L’été à Noël\n")
    with suppress(SystemExit):
        main(["check", str(folder)])
    notes = [line for line in capsys.readouterr().out.splitlines() if "Read as" in line]
    assert notes == [
        f"{folder / 'one/en.md'}: Read as Windows-1252. If its letters look wrong, save it as UTF-8."
    ]
