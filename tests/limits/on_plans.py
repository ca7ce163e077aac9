"""Trials of a teacher's plan."""

from app.store.database import database
from app.store.plan_tables import plans
from tests.classroom.people import Person
from tests.limits.trials import accepted, alike, refuse_if, trial
from tests.plans.planner import Planner, file_of


def upload(user, *items, padding=0, **entries):
    data = file_of(*items, **entries).ljust(padding)
    return user.post("/teach/plans", files={"file": ("plan.json", data)})


def slides(count, **entries):
    return [{"id": f"s{n}", "kind": "slide", "heading": "Hello", **entries} for n in range(count)]


def write(user, kind, **fields):
    accepted(Planner(user.client).saves("new", kind, **fields))


def ask(user, **fields):
    write(user, "choice", **{"prompt": "Which?", "choice0": "A", "choice1": "B", "right0": "1"} | fields)


@trial("Parts in a plan", "at most 150 parts")
def parts(user, n):
    upload(user, *slides(n))


@trial("Tools of your own in a plan", "at most 20 tools", far=5)
def tools(user, n):
    upload(user, *slides(n, widget="lab"))


@trial("A plan's size", "at most [\\d,]+ bytes", far=5)
def size(user, n):
    items = slides(150, minutes=1, notes="x")
    spare = n - len(file_of(*items, language="en", length=0))
    for index, item in enumerate(items):
        item["notes"] += "x" * (spare // 150 + (index < spare % 150))
    upload(user, *items, language="en", length=0)


@trial("A plan's file", "file has at most", far=5)
def file(user, n):
    upload(user, padding=n)


@trial("A plan's title, or a slide's heading", "“Heading” is too long")
def heading(user, n):
    write(user, "slide", heading="é" * n)


@trial("The words on a slide of your own", "“Words” is too long")
def words(user, n):
    write(user, "slide", words="a\r\n" + "é" * (n - 2))


@trial("A part's notes", "“What to say” is too long")
def notes(user, n):
    write(user, "slide", heading="Hello", notes="é" * n)


@trial("A part's time", "600 or less")
def minutes(user, n):
    planner = Planner(user.client, file_of(*slides(1)))
    alike(
        lambda: write(user, "slide", heading="Hello", minutes=n),
        lambda: accepted(planner.post(planner.path, **{"minutes-s0": n})),
    )


@trial("A question in a plan", "“Question” is too long")
def prompt(user, n):
    ask(user, prompt="?" * n)


@trial("Choices in a plan's question", "choices")
def choices(user, n):
    question = {"kind": "choice", "prompt": "Which?", "choices": list(map(str, range(n))), "right": [0]}
    upload(user, {"id": "q", "kind": "question", "question": question})


@trial("A choice in a plan's question", "“Choice 2” is too long")
def choice(user, n):
    ask(user, choice1="b" * n)


@trial("A text whose tokens are to be counted", "to count has at most")
def counted(user, n):
    write(user, "computed", task="number", model="verne-en-bytes", text="a" * n)


@trial("A text in a plan's tool", "too long")
def setting(user, n):
    user.post("/teach/plans/tool/lab", text="a" * n)


@trial("A plan's life", "no plan at this address")
def lifetime(user, n):
    name = Planner(user.client).name
    with user.later(n):
        accepted(user.client.get(f"/plans/{name}"))


@trial("Plans on a server", "no room", lowered=("MAX_PLANS", 3))
def stored(user, n):
    with database(user.client.app.state.settings).writing() as connection:
        connection.execute(plans.delete())
    for _ in range(n):
        teacher = Person(user.client)
        teacher.get(accepted(teacher.post("/teach/plans")).headers["location"])


@trial("Plans opened by their edit links", "forgotten", lowered=("MAX_OPENED", 3), far=2)
def opened(user, n):
    colleague, planners = Person(user.client), [Planner(user.client) for _ in range(n)]
    for planner in planners:
        colleague.post("/teach/plans/open", key=planner.edit_link)
    refuse_if(colleague.get(planners[0].path).status_code == 403, "forgotten")
