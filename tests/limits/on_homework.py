"""Trials of homework."""

from app.homework import joining, store, teaching
from app.store.database import database
from app.store.homework_tables import homeworks
from tests.homework.people import SKILLS, Student, Teacher, in_hours
from tests.limits.trials import accepted, trial


def homework(user, **changes):
    teacher = Teacher(user.client, **changes)
    accepted(teacher.created)
    return teacher


@trial("Entries", "homework is full", lowered=("MAX_ENTRIES", 4))
def entries(user, n):
    user.patch.setattr(store, "MAX_SPARE_ENTRIES", 0)
    code = homework(user).code
    for k in range(n):
        accepted(Student(user.client, code, "Fix", str(k)).started)


@trial("Spare entries from one network", "is full", lowered=("MAX_SPARE_ENTRIES", 2))
def spare_entries(user, n):
    user.patch.setattr(joining, "MAX_ENTRIES", 4)
    code = homework(user).code
    for k in range(4 + n):
        accepted(Student(user.client, code, "Fix", str(k)).started)


@trial("Ids on a class list", "at most")
def class_list(user, n):
    accepted(homework(user).tries("list", ids="\n".join(map(str, range(n)))))


@trial("Questions in a homework", "at most", lowered=("MAX_QUESTIONS", 3), far=2)
def questions(user, n):
    homework(user, **{f"times-{SKILLS[0]}": n - 2})


@trial("Questions of one kind", "Ask each kind")
def of_a_skill(user, n):
    homework(user, **{f"times-{SKILLS[0]}": n})


@trial("Tries", "Allow 1 to")
def tries(user, n):
    homework(user, tries=n)


@trial("Time until it closes", "days away")
def days_ahead(user, n):
    homework(user, closes=in_hours(24 * n))


@trial("A homework's life", "No homework")
def lifetime(user, n):
    teacher = homework(user)
    teacher.act("close")
    with user.later(n):
        accepted(Student(user.client, teacher.code).open())


@trial("Homeworks on a server", "already holds", lowered=("MAX_HOMEWORKS", 3))
def on_a_server(user, n):
    with database(user.client.app.state.settings).writing(teaching.LOCK) as connection:
        connection.execute(homeworks.delete())
    for _ in range(n):
        Student(user.client, homework(user).code, "Fix", "1")


@trial("A homework's title", "at most")
def title(user, n):
    homework(user, title="x" * n)


@trial("A student id", "at most")
def student_id(user, n):
    accepted(Student(user.client, homework(user).code, "Fix", "1" * n).started)
