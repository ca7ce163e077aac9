"""The pages that appear only once somebody has done something, each with a name."""

from app.classroom.rate_limit import RateLimit
from app.course.variants.registry import SKILLS
from mergelab.corpus.samples import sample_text
from tests.classroom import people as classroom
from tests.homework import people as homework
from tests.plans.planner import Planner
from tests.web.test_train import finished

NAMES = ("张伟", "李娜", "王芳")


def practice(client):
    for skill in SKILLS:
        yield skill, client.post("/practice", params={"skill": skill, "n": 1}, data={"answer": "1"})
    yield (
        "sheets",
        client.post("/question-banks", data={"skill": [*SKILLS], "variants": 1, "format": "sheets"}),
    )


def lab(client):
    for panel in ("counts", "ids", "decode", "bytes", "stages", "link"):
        yield panel, client.get("/lab", params={"panel": panel, "at": 0})
    yield "rivals", client.get("/lab?model=verne-en-bytes&text=+there&at=1&step=1")


def training(client):
    for algorithm in ("bpe", "wordpiece", "unigram"):
        for mode in ("watch", "pick", "split"):
            yield f"{algorithm} {mode}", client.get(f"/train?algorithm={algorithm}&mode={mode}&step=1")
    yield "by hand", client.get("/train?mode=split&word=猴子&answer=cuts")
    text = sample_text("chinese")
    for split, size in (("jieba", 50), ("gpt2", 40)):
        fields = {"corpus": "files", "size": size, "split": split}
        upload = {"files": ("渡口.txt", text.encode("gb18030"))}
        name, page = finished(client, client.post("/train/start", data=fields, files=upload))
        yield f"trained with {split}", page
    yield "its steps", client.get(f"/train?trained={name}&step=3")
    yield "pasted", finished(client, client.post("/train/start", data={"corpus": "text", "text": text}))[1]


def exercises(client):
    line = {"step": "count", "number": 2, "text": "pass"}
    result = {"passed": False, "trace": [line], "difference": {"kind": "value", "yours": "1", "ours": "2"}}
    yield "failed", client.post("/lessons/write-a-tokenizer/exercises/steps/count", json=result)
    for path in ("/progress", "/progress/record"):
        yield path, client.get(path)


def live_class(client):
    client.app.state.class_registry.rate_limit = RateLimit()
    teacher = classroom.Teacher(client)
    students = [classroom.Student(client, teacher.code, name) for name in NAMES]

    def screens(moment, pages=("", "wall")):
        for page in pages:
            yield f"{moment} {page}", teacher.get(f"/teach/{teacher.code}/{page}".rstrip("/"))
        yield f"{moment} phone", students[0].get(f"/join/{teacher.code}")

    for student in students[1:]:
        for cut in "121":
            student.post(f"/lessons/{classroom.LESSON}", classroom.IN_PLACE, question="cut", answer=cut)
    yield from screens("start", ("", "wall", "dashboard", "settings"))
    word = {"source": "word", "word": "悟空", "model": "xiyouji-hans-bytes", "merges": "500"}
    own = {"prompt": "哪一个？", "choice0": "红", "choice1": "绿", "right1": "1"}
    for fields in (word, own):
        teacher.asks(**fields)
        students[0].votes(teacher.poll, "1")
        yield from screens("open")
        teacher.advances_poll("close", "again")
        students[0].votes(teacher.poll, "1")
        teacher.advances_poll("close", "tally", "answer")
        yield from screens("answered")
    students[0].votes(teacher.asks("costliest", model="xiyouji-hans-bytes", merges="0", length="3"), "鹦鹉")
    teacher.advances_poll("close", "tally")
    yield from screens("costliest", ("", "wall", "dashboard"))


def set_homework(client):
    teacher = homework.Teacher(client, title="第三周", zone="Asia/Shanghai")
    yield "invitation", homework.Student(client, teacher.code).open()
    student = homework.Student(client, teacher.code, NAMES[0], "007").solve(homework.CUT)
    homework.Student(client, teacher.code, NAMES[0], "008")
    student.answer(homework.NUMBER, "900")
    yield "answering", student.open()
    for page in ("links", "marks", "questions", "settings", "students/1"):
        yield page, teacher.open(page)
    with homework.later(48):
        yield "closed", student.open()


def plans(client):
    planner = Planner(client, title="第一讲")
    yield "empty", planner.get(planner.path)
    planner.does("add strawberry section:you-are-the-model")
    planner.does("add replaying-merges question:cut")
    for page in ("", "?lesson=strawberry", "/details"):
        yield f"editor{page}", planner.get(planner.path + page)
    for kind in ("slide", "choice", "computed"):
        yield kind, planner.get(f"{planner.path}/items/q?new={kind}")
    for page in ("", "/guide", "/slides", "/slides/notes", "/worksheet", "/key"):
        yield f"plan{page}", planner.get(f"/plans/{planner.name}{page}")


VISITS = (practice, lab, training, exercises, live_class, set_homework, plans)
