import re
from random import Random

import pytest

from app.classroom.code_table import read_table
from app.course.progress import OUR_COURSE, Progress, write_code
from tests.classroom.test_results import sheet
from tests.fuzzing import TIMES
from tests.quick import examples

ONE, MANY = Progress(frozenset({1})), Progress(frozenset(range(1, 21)))
A, B = write_code(ONE), write_code(MANY)


def read(text, has_headings=False):
    table = read_table(text, OUR_COURSE, has_headings)
    return [(row.cells, row.progress) for row in table.students], [row.line for row in table.unread]


@pytest.mark.parametrize(
    "layout",
    [
        "007\t{name}\t{code}\r\n",
        "{code}\t007\t{name}\n\n",
        '007, {code}, "{name}"\r',
        '"007";"{name}";"{code}";;\n',
        "007;{name};{code}\n;;\n",
        "007\t{name}\thttp://school.test:8000/progress?code={code}&lang=fr\n",
        '007,"{name}",https://filter.test/?url=http%3A%2F%2Fs.test%2Fprogress%3Fcode%3D{code}&data=x\n',
    ],
)
def test_the_code_is_in_any_column_and_the_other_cells_are_kept(layout):
    text = layout.format(name="Best, Zoé", code=A) + layout.format(name="Lien", code=B)
    assert read(text) == ([(("007", "Best, Zoé"), ONE), (("007", "Lien"), MANY)], [])


@pytest.mark.parametrize(
    "code", [A.lower(), A.replace("-", " "), A.replace("-", ""), A.replace("-", "‑"), A[3:], f"\xa0{A} "]
)
def test_a_code_is_read_however_it_is_spelt(code):
    assert read(f"Link\tML 101\t{code}") == ([(("Link", "ML 101"), ONE)], [])


def test_a_bare_list_and_twins_get_a_row_each():
    assert read(f"{A}\n{B}\n{A}") == ([((A,), ONE), ((B,), MANY), ((A,), ONE)], [])


def test_no_row_lends_its_name_to_another():
    text = f"Class 4B\nAda\n{A}\nGood luck marking\n老师好\nBo,{B}"
    assert read(text) == ([((A,), ONE), (("Bo",), MANY)], [1, 2, 4, 5])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"Ada\t{A[:-1]}{'3' if A[-1] == '2' else '2'}", "typing mistake"),
        (f"Ada\t{A[:-1]}", "too few"),
        (f"Ada\t{write_code(ONE, 'ABC')}", "another course"),
        ("Ada\t", "no progress code"),
        (f"Ada {A}", "column of its own"),
        (f"Ada\t{A}\t{B}", "several codes"),
        (f'{A}\t"Ada\n{B}\tBo', "quotation mark"),
    ],
)
def test_a_row_that_is_left_out_has_its_line_and_its_cause(row, cause):
    table = read_table(f'"Zoé\r\nMarie"\t{A}\n{row}', OUR_COURSE)
    assert [student.cells for student in table.students] == [("Zoé\nMarie",)]
    assert [(row.line, cause in str(row.problem)) for row in table.unread] == [(3, True)]


@pytest.mark.parametrize("name", ["Bo", "Anna", "Aouda"])
def test_a_name_in_the_cell_of_a_code_is_not_dropped(name):
    assert read(f"{A} {name}\n{name} {A}") == ([], [1, 2])


def test_headings_are_found_under_a_title_when_asked_for():
    text = f"Class 4B,,\nCode,Student ID,Class\n,12,4B\n{A},13,4B"
    assert read_table(text, OUR_COURSE, True).headings == ("Student ID", "Class")
    assert (read(text, True)[1], read(text)[1]) == ([1, 3], [1, 2, 3])


def test_noise_never_breaks_the_reader_or_invents_progress():
    random, pieces = Random(6), [A, B, A[:9], "ML-", "1VRN-", "progress?code=", *'\t\n\r ,;"İß好\0\u202e9x']
    for _ in range(examples(500 * TIMES)):
        noise = "".join(random.choices(pieces, k=random.randrange(14)))
        assert {progress for _cells, progress in read(noise, True)[0]} <= {ONE, MANY}


@pytest.mark.parametrize(
    ("name", "encoding", "said"),
    [
        ("Zoé Lefèvre", "cp1252", "Windows-1252"),
        ("José Muñoz", "cp1252", "Windows-1252"),
        ("Zoé", "utf-8-sig", "UTF-8"),
        ("王小明", "gbk", "GB18030"),
        ("Zoé", "utf-16", "UTF-16"),
        ("王小明", "utf-8", "UTF-8"),
    ],
)
def test_an_upload_says_its_encoding_and_its_columns_reach_the_csv(client, name, encoding, said):
    upload = {"file": ("4B.csv", f"Id;Nom;Code\r\n007;{name};{A}\r\n".encode(encoding))}
    page = client.post("/teach/codes", data={"list": "old", "headings": "1"}, files=upload).text
    assert f"was read as {said}." in page and f"<bdi>{name}</bdi>" in page
    typed = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.DOTALL)[1]
    (row,) = sheet(client.post("/teach/codes", data={"list": typed, "headings": "1", "csv": "1"}))
    assert list(row.items())[:3] == [("Id", "007"), ("Nom", name), ("Lessons passed", "1")]


@pytest.mark.parametrize(
    ("data", "status", "said"),
    [(b"PK\3\4" + bytes(99), 422, "as CSV"), (b"", 422, "choose a file"), (b"x" * 800_001, 413, "in parts")],
    ids=["workbook", "empty", "long"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(client, data, status, said):
    reply = client.post("/teach/codes", files={"file": ("4B", data)})
    assert reply.status_code == status and said in reply.text


@pytest.mark.parametrize(("name", "encoding"), [("Jiří Dvořák", "cp1250"), ("Ελένη", "cp1253")])
def test_a_teacher_can_choose_the_encoding(client, name, encoding):
    def page(chosen):
        upload = {"file": ("4B.csv", f"{name};{A}".encode(encoding))}
        return client.post("/teach/codes", data={"encoding": chosen}, files=upload).text

    assert f"<bdi>{name}</bdi>" in page(encoding) and f'value="{encoding}" selected' in page(encoding)
    assert "This file is not in UTF-8." in page("utf-8")
    assert "There is no encoding named" in page("zlib")
