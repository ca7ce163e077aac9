"""The server's side of the exercises: their files, their results, and what a class makes of them."""

import json
import re

import pytest

from app.classroom.rate_limit import RateLimit
from app.course.exercises.checker import run
from app.language import use_language
from app.paths import VENDOR
from tests.classroom.people import Person, Student, Teacher, words

SLUG = "write-a-tokenizer"
TRACK = f"/lessons/{SLUG}"
MARKUP = '<img src=x onerror="alert(1)">'


def report(person, step, diagnosis=None, **result):
    result = {"passed": diagnosis is None, "diagnosis": diagnosis, **result}
    return person.request("POST", f"{TRACK}/exercises/steps/{step}", json=result)


def token(id, data):
    return {"id": id, "hex": data.hex()}


def passed_steps(person):
    return re.findall(r'data-step-link="(\w+)" data-passed', person.get(TRACK).text)


def test_only_a_lesson_with_exercises_names_python_and_the_editor(client):
    assert "/vendor/pyodide/" in client.get(TRACK).text
    for path in ("/", "/lab", "/lessons/replaying-merges", f"/present/{SLUG}"):
        assert not re.search("/vendor/|js/exercises", client.get(path).text)


def test_python_is_sent_compressed_and_kept_for_good(client):
    folder = re.search(r'data-pyodide="(.*?)"', client.get(TRACK).text)[1]
    reply = client.get(folder + "pyodide.asm.mjs")
    assert reply.content == (VENDOR / "pyodide/pyodide.asm.mjs").read_bytes()
    assert reply.headers["content-encoding"] == "gzip" and "immutable" in reply.headers["cache-control"]
    assert client.get("/vendor/pyodide/0.1/pyodide.mjs").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(
    "path", ["pyodide/1/console.html", "pyodide/1/..%2Fhtmx/package.json", "htmx/1/LICENSE"]
)
def test_no_other_file_of_a_package_is_served(client, path):
    assert client.get(f"/vendor/{path}").status_code == 404


def test_only_the_sandbox_may_run_webassembly_and_it_may_reach_nothing(client):
    page = client.get(TRACK)
    assert page.headers["content-security-policy"] == client.get("/").headers["content-security-policy"]
    sandbox = client.get(re.search(r'data-sandbox="(.*?)"', page.text)[1])
    (policy,) = sandbox.headers.get_list("content-security-policy")
    assert policy.startswith("default-src 'none';") and not re.search(r"self|http|\*", policy)


def test_all_that_a_students_code_can_say_stays_text(client):
    line = {"step": "count", "number": 2, "text": MARKUP}
    said = {"message": f"`{MARKUP}`", "detail": MARKUP, "output": MARKUP, "call": MARKUP, "trace": [line]}
    tokens = [token(5, MARKUP.encode()), {"id": -1, "hex": None, "text": MARKUP}]
    for difference in (
        {"kind": "value", "yours": MARKUP, "ours": MARKUP},
        {"kind": "tokens", "index": 0, "yours": tokens, "ours": []},
    ):
        reply = report(Person(client), "count", MARKUP, difference=difference, **said)
        assert reply.status_code == 200 and "<img" not in reply.text
        assert words(reply.text).count(MARKUP) >= 4


def test_a_different_merge_is_drawn_with_the_counts_and_who_chose_what(client):
    er, ou = [token(101, b"e"), token(114, b"r")], [token(111, b"o"), token(117, b"u")]
    counts = [{"pair": ou, "count": 9}, {"pair": er, "count": 7}]
    difference = {"kind": "merges", "number": 17, "yours": er, "ours": ou, "counts": counts}
    drawn = words(report(Person(client), "train", "wrong", difference=difference).text)
    assert "merge 17" in drawn and "o + u 9 our code e + r 7 your code" in drawn


def test_the_reward_writes_a_character_over_the_chips_that_share_it(client):
    tokens = [token(256, b"h\xc3"), token(169, b"\xa9"), token(33, b"!")]
    merge = [token(104, b"h"), token(195, b"\xc3")]
    answer = {"ok": True, "at": 1, "learned": 1, "yours": tokens, "ours": [], "merge": merge}
    html = client.post(f"{TRACK}/exercises/reward", json=answer).text
    assert re.findall(r'class="over"><bdi>(.*?)<', html) == ["é"]
    assert re.findall(r'fresh" data-token-id="(\d+)', html) == ["256"]


def test_passed_steps_travel_in_the_progress_code_and_ten_pass_the_lesson(client):
    student, elsewhere = Person(client), Person(client)
    report(student, "count")
    report(student, "replace", "overlap")
    code = words(re.search(r"data-progress-code[^>]*>(.*?)</", student.get("/progress").text)[1])
    elsewhere.post("/progress", code=code)
    assert passed_steps(student) == passed_steps(elsewhere) == ["count"]
    for step in ("bytes", "replace", "train", "decode", "encode", "split", "words", "special"):
        assert "Lesson passed" not in report(student, step).text
    assert "Lesson passed" in report(student, "gpt2").text


def test_a_step_that_needs_a_missing_vocabulary_says_so(client):
    assert client.get(f"{TRACK}/exercises/files/gpt2").status_code == 409
    assert client.get(f"{TRACK}/exercises/files/verne-en-bytes").status_code == 404
    assert client.get("/lessons/replaying-merges/exercises/checker").status_code == 404


def test_the_teacher_sees_who_is_stuck_on_which_diagnosis(client):
    client.app.state.class_registry.rate_limit = RateLimit()
    teacher = Teacher(client)
    aouda, fix, phileas = (Student(client, teacher.code, name) for name in ("Aouda", "Fix", "Phileas"))
    assert "by last diagnosis" not in teacher.page("dashboard")
    for diagnosis in ("syntax", "syntax", "mutated"):
        report(fix, "replace", diagnosis)
        report(phileas, "replace", diagnosis)
        report(aouda, "replace", "mutated", repeated=diagnosis == "syntax")
    report(phileas, "replace")
    report(aouda, "count", "not a diagnosis")
    label = client.app.state.course.lesson(SLUG).track.diagnoses("replace")["mutated"]
    page = teacher.page("dashboard")
    rows = re.findall(r"<tr>.*?</tr>", page.partition("class-steps")[2], re.DOTALL)
    assert words(rows[2]).endswith(" 0")
    assert words(rows[3]).endswith(f" 1 {label} Fix (stuck, 3 tries) , Aouda")
    assert words(re.search(r'class-stuck">(.*?)</p>', page)[1]) == "Stuck: Fix"
    teacher.does("arrange", anonymous=1, page="dashboard")
    assert "Fix" not in teacher.page("dashboard")


def test_the_worksheet_has_the_starters_and_only_the_key_has_the_solutions(client):
    sheet, key = (words(client.get(f"/present/{SLUG}/{name}").text) for name in ("worksheet", "key"))
    assert "def count_pairs" in sheet and "def count_pairs" in key
    assert "return counts" in key and "return counts" not in sheet


def test_whatever_the_checker_answers_can_be_drawn(client):
    spec = client.get(f"{TRACK}/exercises/checker").json()["spec"]
    odd = ("None", "[]", "[-1, 10**30]", "{(1, 2): -5}", "{(999, -1): 256}", "'`'", "1 / 0", "(", "[1.5]")
    for step in spec["steps"][:6]:
        for value in odd:
            code = {
                step["name"]: "".join(f"def {name}(*given): return {value}\n" for name in step["functions"])
            }
            answer = run(json.dumps({"action": "check", "spec": spec, "step": step["name"], "code": code}))
            reply = client.post(f"{TRACK}/exercises/steps/{step['name']}", json=json.loads(answer))
            assert "diagnosis failed" in reply.text, (step["name"], value, words(reply.text))


@pytest.mark.parametrize(
    ("language", "label"), [("zh-Hans", "码位不是字节"), ("en", "Code points are not bytes")]
)
def test_a_mistakes_label_is_the_first_sentence_of_its_feedback(client, language, label):
    with use_language(language):
        assert client.app.state.course.lesson(SLUG).track.diagnoses("bytes")["code_points"] == label
