import pytest

from app.cli.main import main
from mergelab.formats.model_file import dump_model
from tests.library.recipes import model_named


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.json").write_text(dump_model(model_named("bpe-gpt2")), encoding="utf-8")

    def run(form, output, model="mine.json"):
        with pytest.raises(SystemExit) as ended:
            main(["export", "--model", model, "--format", form, "-o", output])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("form", "output"), [("hf", "it's.json"), ("hf", "."), ("tiktoken", "t"), ("gpt2", "a/b")]
)
def test_the_printed_lines_load_what_was_written(export, form, output):
    status, lines, _ = export(form, output)
    printed = []
    exec(lines, {"print": printed.append})
    assert (status, printed) == (0, [model_named("bpe-gpt2").tokenizer.ids("Le tour du monde")])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tiktoken", "out", "verne-fr-chars"), "bytes as the base"),
        (("hf", "mine.json"), "the model itself"),
        (("gpt2", "mine.json"), "a folder is needed"),
        (("onnx", "out"), "onnx"),
    ],
)
def test_a_refusal_is_one_sentence_and_writes_nothing(export, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, error = export(*arguments)
    assert (status, error.count("\n"), cause in error) == (2, 1, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_closing_slash_names_a_folder_that_need_not_exist(export, tmp_path):
    assert export("hf", "new/")[0] == 0
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["tokenizer.json"]


@pytest.mark.parametrize(("form", "name"), [("hf", "model"), ("gpt2", "model"), ("gpt2", "model/merges.txt")])
def test_no_file_of_a_model_in_a_folder_is_written_over(export, tmp_path, form, name):
    assert export(form, "model/")[0] == 0
    for path in (tmp_path / "model").glob("*.json"):
        path.write_bytes(path.read_bytes() + b"\n\n")
    before = {path: path.read_bytes() for path in (tmp_path / "model").iterdir()}
    status, _, error = export(form, "model/", name)
    assert status == 2 and "the model itself" in error
    assert {path: path.read_bytes() for path in (tmp_path / "model").iterdir()} == before


def test_an_export_may_be_named_as_a_built_in_model_is_and_be_repeated(export):
    assert [export("hf", "verne-en-bytes", "verne-en-bytes")[0] for _ in range(2)] == [0, 0]
