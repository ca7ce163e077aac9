import csv
import json

import pytest
from typer.testing import CliRunner

import mergelab
from app.cli.commands.compare import commands
from mergelab.comparison import run
from mergelab.errors import Problem


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mergelab.train("ab", merges=1).save("ab.json")
    mergelab.train("ab", merges=1, base="chars").save("chars.json")
    (tmp_path / "=a.txt").write_bytes(b"ab abc\r\n")
    (tmp_path / "b.csv").write_text("label,text\n1,ab\n2,c c\n")


def compare(*arguments, input=None):
    given = [*arguments, "--model", "ab.json"]
    return CliRunner().invoke(commands, given, input, catch_exceptions=False).stdout


def test_json_has_a_row_for_each_file_and_one_for_all():
    rows = json.loads(compare("=a.txt", "b.csv", "--json"))
    fields = ("file", "documents", "bytes", "words", "tokens", "vocabulary_used", "tokens_per_word")
    assert [[row[field] for field in fields] for row in rows] == [
        ["=a.txt", 1, 8, 2, 6, 5, 3],
        ["b.csv", 2, 5, 3, 4, 3, 1.3333],
        [None, 3, 13, 5, 10, 5, 2],
    ]
    assert rows[-1]["worst_words"][0] == {"word": "ab", "count": 2, "ids": [32, 256]}


def test_csv_keeps_a_file_name_from_being_a_formula():
    (row,) = csv.DictReader(compare("=a.txt", "--csv").splitlines())
    assert (row["file"], row["tokens"]) == ("'=a.txt", "6")


def test_the_table_shows_counts_and_cuts():
    printed = compare("=a.txt")
    assert "ab.json 6 1.33 3.00 0 0 1.9%" in " ".join(printed.split())
    assert "␣│ab│c" in printed


def test_piped_records_reach_each_model_in_its_own_process(monkeypatch):
    monkeypatch.setattr(run, "PARALLEL_FROM_BYTES", 0)
    rows = json.loads(compare("-", "--json", "--model", "chars.json", input='{"text": "abé"}\n'))
    assert [(row["model"], row["tokens"], row["unknown_characters"]) for row in rows] == [
        ("chars.json", 2, 1),
        ("ab.json", 3, 0),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["b.csv", "--json", "--csv"], "not both"), (["verne-en"], "word counts")]
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(Problem, match=cause):
        compare(*arguments)
