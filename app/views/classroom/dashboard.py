"""Students by lessons, and the most missed questions: for the screen, and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from app.classroom.code_table import CodeTable
from app.classroom.results import LessonResult, Missed, most_missed, standing_by_code, standings
from app.classroom.room import Poll, QuestionRecord, Room
from app.classroom.topics import WRITTEN, LessonTopic, question_of
from app.course.course import Course, Outline
from app.course.prose import Prose
from app.language import _, alphabetical, translate
from app.views.paging import Pager
from mergelab.errors import Problem
from mergelab.messages import N_

STATES = {
    "passed": N_("passed"),
    "stuck": N_("stuck"),
    "started": N_("started"),
    "untouched": N_("not started"),
}
STUDENTS_A_PAGE = 200
_MISSED_SHOWN = 8
_WRONG_SHOWN = 3


@dataclass(frozen=True)
class DashboardRow:
    number: int
    name: str
    standings: tuple[LessonResult, ...]
    details: tuple[str, ...] = ()
    """The cells after the first, in a teacher's own table."""

    @property
    def passed(self) -> int:
        return sum(standing.state == "passed" for standing in self.standings)


@dataclass(frozen=True)
class Table:
    lessons: tuple[Outline, ...]
    lines: tuple[DashboardRow, ...]
    headings: tuple[str, ...]
    """Of the name, and of each detail."""
    counts_questions: bool = True
    page: int | None = None
    """Which `STUDENTS_A_PAGE` lines to show, if not all. Totals and stuck students are the whole class's."""

    @property
    def pager(self) -> Pager:
        return Pager.of(len(self.lines), STUDENTS_A_PAGE, self.page or 1)

    @property
    def shown(self) -> tuple[DashboardRow, ...]:
        return self.lines if self.page is None else self.lines[self.pager.start : self.pager.stop]

    @property
    def page_starts(self) -> list[str]:
        """The first name on each page, to find a student by."""
        return [line.name for line in self.lines[::STUDENTS_A_PAGE]]

    @property
    def totals(self) -> list[int]:
        """How many students have passed each lesson."""
        return [
            sum(line.standings[i].state == "passed" for line in self.lines) for i in range(len(self.lessons))
        ]

    @cached_property
    def stuck(self) -> list[str]:
        return [line.name for line in self.lines if any(s.state == "stuck" for s in line.standings)]

    def word_for(self, standing: LessonResult) -> str:
        return translate(STATES[standing.state])

    def rows(self) -> Iterator[list[str | int]]:
        # Counts have columns of their own, because a spreadsheet would read “2/3” as a date.
        quizzes = {i: o for i, o in enumerate(self.lessons) if o.quiz and self.counts_questions}
        counts = (_("{lesson}: solved, out of {n}", lesson=o.title, n=len(o.quiz)) for o in quizzes.values())
        yield [*self.headings, _("Lessons passed"), *(lesson.title for lesson in self.lessons), *counts]
        for line in self.lines:
            solved = (
                len(lesson.quiz) if line.standings[i].state == "passed" else line.standings[i].solved
                for i, lesson in quizzes.items()
            )
            yield [line.name, *line.details, line.passed, *map(self.word_for, line.standings), *solved]


@dataclass(frozen=True)
class MissedQuestion:
    """A question that students got wrong."""

    lesson: str
    prompt: Prose
    missed: int
    answered: int
    replies: tuple[tuple[Prose, int], ...]


@dataclass(frozen=True)
class Asked:
    poll: Poll
    prompt: Prose


def class_table(room: Room, attempts: Sequence[QuestionRecord], course: Course, named: bool = False) -> Table:
    """In alphabetical order; or in order of arrival while names are hidden, unless they are asked for."""
    found = standings(room.students.values(), attempts, course.outlines)
    lines = [
        DashboardRow(s.number, s.name if named else room.name_of(s), found[s.id])
        for s in room.students.values()
    ]
    if named or not room.anonymous:
        lines.sort(key=lambda line: alphabetical(line.name))
    return Table(course.outlines, tuple(lines), (_("Name"),))


def list_table(read: CodeTable, course: Course) -> Table:
    """In the order of the list, so that it can go back beside its spreadsheet."""
    width = max([1, len(read.headings), *(len(row.cells) for row in read.students)])
    lines = []
    for row in read.students:
        name, *details = row.cells + ("",) * (width - len(row.cells))
        found = tuple(standing_by_code(row.progress, outline) for outline in course.outlines)
        lines.append(DashboardRow(row.line, name, found, tuple(details)))
    unnamed = [_("Name")] if width == 1 else [_("Column {number}", number=n + 1) for n in range(width)]
    headings = (given or default for given, default in zip_longest(read.headings, unnamed))
    return Table(course.outlines, tuple(lines), tuple(headings), counts_questions=False)


def missed_questions(
    attempts: Sequence[QuestionRecord], polls: Sequence[Poll], course: Course
) -> list[MissedQuestion]:
    found = (_missed_question(missed, course) for missed in most_missed(attempts, polls))
    return list(islice(filter(None, found), _MISSED_SHOWN))


def asked(polls: Sequence[Poll], course: Course) -> list[Asked]:
    found = []
    for poll in reversed(polls):
        with suppress(Problem):
            found.append(Asked(poll, question_of(poll.topic, course).prompt))
    return found


def vote_rows(room: Room, polls: Sequence[Poll], course: Course) -> Iterator[list[str | int]]:
    names = {student.id: student.name for student in room.students.values()}
    yield [_("Poll"), _("Question"), _("Round"), _("Name"), _("Answer"), _("Right")]
    for number, poll in enumerate(polls, 1):
        try:
            question = question_of(poll.topic, course)
        except Problem:
            question = None
        prompt = question.prompt.plain if question else _("A question that this server no longer has")
        for student, vote in poll.votes.items():
            reply = " ".join(vote.reply)
            if question and question.kind not in WRITTEN:
                reply = question.task.describe_stored(vote.reply).plain
            yield [
                number,
                prompt,
                poll.round,
                names.get(student, ""),
                reply,
                int(vote.correct) if poll.topic.graded else "",
            ]


def _missed_question(missed: Missed, course: Course) -> MissedQuestion | None:
    try:
        question = question_of(missed.topic, course)
        # Free text that nobody has approved stays off a page that may be projected.
        commonest = [] if question.kind in WRITTEN else missed.wrong.most_common(_WRONG_SHOWN)
        replies = tuple(
            (question.task.describe(question.task.read(reply)), count) for reply, count in commonest
        )
    except Problem:
        # The lesson has been edited since, and has lost this question or one of its choices.
        return None
    lesson = course.outline(missed.topic.lesson).title if isinstance(missed.topic, LessonTopic) else ""
    return MissedQuestion(lesson, question.prompt, missed.wrong.total(), missed.answered, replies)
