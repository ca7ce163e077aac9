"""Trials of a live class, and of answers."""

from app.classroom import rate_limit, teaching
from tests.classroom.people import IN_PLACE, Student, Teacher, words
from tests.limits.trials import accepted, alike, refuse_if, trial

CODE = "ML-1VRN-2000-0AMX"
MODEL = "verne-en-bytes"


def ask(user, teacher=None, **fields):
    own = {"source": "own", "prompt": "Which?", "choice0": "Red", "choice1": "Green"}
    teacher = teacher or Teacher(user.client)
    accepted(teacher.tries("ask", **own | fields))
    return teacher


@trial("Students", "class is full", lowered=("MAX_STUDENTS", 5))
def students(user, n):
    code = Teacher(user.client).code
    for k in range(n):
        accepted(Student(user.client, code, f"Student {k}").joined)


@trial("Polls", "Start a new class", lowered=("MAX_POLLS", 3))
def polls(user, n):
    teacher = Teacher(user.client)
    for k in range(n):
        ask(user, teacher, prompt=f"Question {k}?")


@trial("A class's life", "No class")
def lifetime(user, n):
    code = Teacher(user.client).code
    with user.later(n):
        accepted(Student(user.client, code, "Aouda").joined)


@trial("Classes on a server", "already holds", lowered=("MAX_CLASSES", 3))
def classes(user, n):
    for _ in range(n):
        Student(user.client, user.post("/teach").headers["location"].rsplit("/", 1)[1], "Aouda")


@trial("Wrong join codes from one address", "Many wrong codes", far=2)
def guesses(user, n):
    user.patch.setattr(rate_limit, "SECONDS_A_TURN", 0)
    for _ in range(n):
        reply = user.client.get("/join/222222")
        refuse_if(reply.status_code != 404, words(reply.text))


@trial("Your classes on `/teach`", "not listed", far=2)
def listed(user, n):
    user.patch.setattr(teaching, "BURST_CLASSES", n)
    pages = [user.post("/teach").headers["location"] for _ in range(n)]
    home = user.client.get("/teach").text
    refuse_if(not all(page in home for page in pages), "not listed")


@trial("A student's name", "at most 40 characters", far=10**4)
def name(user, n):
    accepted(Student(user.client, Teacher(user.client).code, "é" * n).joined)


@trial("A teacher's question", "its limit is 200", far=1000)
def prompt(user, n):
    ask(user, prompt="?" * n)


@trial("Choices in a question", "left out")
def choices(user, n):
    teacher = ask(user, **{f"choice{k}": f"Colour {k}" for k in range(n)})
    refuse_if(len(teacher.counts()) < n, "left out")


@trial("A choice", "its limit is 100", far=1000)
def choice(user, n):
    ask(user, choice0="a" * n)


@trial("A costliest text", "40 or less", far=10**30)
def costliest(user, n):
    teacher = ask(user, source="costliest", model=MODEL, length=40)
    alike(
        lambda: ask(user, source="costliest", model=MODEL, length=n),
        lambda: accepted(Student(user.client, teacher.code, "Fix").votes(teacher.poll, "🦜" * min(n, 400))),
    )


@trial("A word to ask about", "2 to 40 characters", far=10**4)
def word(user, n):
    ask(user, source="word", kind="cut", model=MODEL, word=("wager" * n)[:n])


@trial("Merges to put in order", "2 to 3 merges", lowered=("MAX_MERGES", 3), far=2)
def order(user, n):
    """Each of these pairs is a merge of the novel's, and a q keeps it from the next."""
    pairs = ["he", "in", "er", "on", "at", "ou"]
    ask(user, source="word", kind="order", model=MODEL, word="".join(f"{pair}q" for pair in pairs[:n]))


@trial("A pasted list of codes", "Paste it in parts")
def pasted_list(user, n):
    user.post("/teach/codes", list=(f"Aouda,{CODE}".ljust(499) + "\n") * (n // 500) + " " * (n % 500))


@trial("Lines in a list of codes", "Paste it in parts", far=3)
def pasted_lines(user, n):
    assert (
        f"S{n - 1}" in user.post("/teach/codes", csv=1, list="\n".join(f"S{k},{CODE}" for k in range(n))).text
    )


@trial("Columns in a row", "more than 200 columns", far=100)
def pasted_columns(user, n):
    page = user.post("/teach/codes", list=f"{'x,' * (n - 1)}{CODE}\nPassepartout,{CODE}").text
    assert "<bdi>Passepartout" in page
    refuse_if("This row has more than" in page, words(page))


@trial("The answer to a challenge", "at most 500 characters", far=1000)
def answer(user, n):
    course = user.client.app.state.course
    questions = ((o.slug, q) for o in course.outlines for q in course.lesson(o.slug).questions.values())
    slug, question = next(found for found in questions if found[1].kind == "challenge")
    reply = user.client.post(
        f"/lessons/{slug}", data={"question": question.name, "answer": "a" * n}, headers=IN_PLACE
    )
    refuse_if("An answer can have" in accepted(reply).text, words(reply.text))
