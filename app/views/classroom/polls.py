"""A poll, with as much of its result as its reader may see."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from app.classroom.room import Poll, PollAction, Room, Vote
from app.classroom.topics import WRITTEN, Costliest, CostliestTopic, WordTopic, mark_of, question_of
from app.course.course import Course
from app.course.prose import Prose
from app.course.quiz.arranging import CutTask
from app.course.quiz.choosing import Choice
from app.course.quiz.question import Question, Reply
from app.course.values import visible
from app.language import _, ngettext, use_language
from app.views.chips import Cluster, chips_of
from app.views.choices import title_of
from app.views.classroom.heat import Heat, heat_of, percent
from mergelab.errors import Problem

Reader = Literal["teacher", "wall", "student"]
_COMMONEST = {"cut": 3, "order": 3, "number": 5}
_TEXTS_SHOWN = {"teacher": 60, "wall": 6, "student": 10}


@dataclass(frozen=True)
class PollBar:
    label: Prose
    count: int
    percent: int
    earlier: int | None
    """The share in the round before."""
    right: bool


@dataclass(frozen=True)
class SubmittedVote:
    student: int
    name: str
    text: Prose
    mark: str
    approved: bool
    correct: bool
    place: int
    cost: int | None
    chips: list[Cluster]


@dataclass(frozen=True)
class PollView:
    poll: Poll
    question: Question
    setting: str
    """Which tokenizer a fresh question is about."""
    voted: int
    present: int
    turnout: int
    bars: tuple[PollBar, ...]
    heat: Heat | None
    submissions: tuple[SubmittedVote, ...]
    compared: bool
    right: int | None
    """The share of right answers, once the answer is shown."""
    right_earlier: int | None
    solution: Prose

    @property
    def written(self) -> bool:
        return self.question.kind in WRITTEN

    @property
    def lettered(self) -> bool:
        """Whether it has choices, which are called A, B and C on every screen."""
        return isinstance(self.question.task, Choice)

    @property
    def letters(self) -> list[str]:
        """The word to cut, if that is the question."""
        return list(visible(self.question.task.text)) if isinstance(self.question.task, CutTask) else []

    @property
    def next_step(self) -> PollAction:
        """What usually comes next."""
        poll = self.poll
        if poll.open:
            return "close"
        if not (poll.tally or poll.answer):
            return "tally"
        return "answer" if poll.topic.graded and not poll.answer else "away"


@dataclass(frozen=True)
class OwnVote:
    """A student's own answer."""

    poll: Poll
    reply: Prose
    cost: int | None
    right: bool | None
    feedback: tuple[Prose, ...]


def poll_view(room: Room, poll: Poll, course: Course, reader: Reader) -> PollView:
    question = question_of(poll.topic, course)
    task, votes = question.task, poll.votes
    earlier = room.earlier.votes if room.earlier else {}
    # Phones are rendered once for each of the teacher's actions, so they show a tally only when it is final.
    tally = reader == "teacher" or (poll.tally and (reader == "wall" or not poll.open))
    answer = poll.answer and poll.topic.graded
    heat = None
    if tally and isinstance(task, CutTask):
        heat = heat_of(task.text, _replies(votes), _replies(earlier), task.solution if answer else ())
    return PollView(
        poll=poll,
        question=question,
        setting=_setting(poll, question, course),
        voted=len(votes),
        present=len(room.students),
        turnout=percent(len(votes), len(room.students)),
        bars=tuple(_bars(question, votes, earlier, answer)) if tally else (),
        heat=heat,
        submissions=_submissions(room, poll, question, reader) if tally and task.kind in WRITTEN else (),
        compared=tally and bool(earlier) and task.kind not in WRITTEN,
        right=_share_right(votes) if answer and tally else None,
        right_earlier=_share_right(earlier) if answer and tally else None,
        solution=task.describe(task.solution) if answer and task.kind != "capstone" else Prose(),
    )


def receipt(poll: Poll, vote: Vote | None, course: Course) -> OwnVote:
    if vote is None:
        return OwnVote(poll, Prose(), None, None, ())
    question = question_of(poll.topic, course)
    task, judged = question.task, poll.answer and poll.topic.graded
    feedback: tuple[Prose, ...] = ()
    if judged and not vote.correct and poll.topic.source != "own":
        with suppress(Problem), use_language(poll.topic.language):
            feedback = question.grade(vote.reply).feedback
    cost = task.cost(vote.reply) if isinstance(task, Costliest) else None
    return OwnVote(poll, task.describe_stored(vote.reply), cost, vote.correct if judged else None, feedback)


def _setting(poll: Poll, question: Question, course: Course) -> str:
    if not isinstance(poll.topic, WordTopic | CostliestTopic):
        return ""
    title, merges = title_of(course.models.entry(poll.topic.model)), question.lab["merges"]
    return f"{title} · {ngettext('{n} merge', '{n} merges', merges)}" if merges else title


def _replies(votes: Mapping[int, Vote]) -> list[Reply]:
    return [vote.reply for vote in votes.values()]


def _share_right(votes: Mapping[int, Vote]) -> int | None:
    return percent(sum(vote.correct for vote in votes.values()), len(votes)) if votes else None


def _bars(
    question: Question, votes: Mapping[int, Vote], earlier: Mapping[int, Vote], answer: bool
) -> Iterator[PollBar]:
    """One for each choice; or else for the commonest replies, and one for the rest."""
    task = question.task

    def bar(label: Prose, count: int, before: int, right: bool) -> PollBar:
        share_before = percent(before, len(earlier)) if earlier else None
        return PollBar(label, count, percent(count, len(votes)), share_before, answer and right)

    if isinstance(task, Choice):
        ticks, ticks_before = (
            Counter(i for reply in _replies(cast) for i in reply) for cast in (votes, earlier)
        )
        for index, option in enumerate(task.options):
            yield bar(option, ticks[str(index)], ticks_before[str(index)], str(index) in task.solution)
    elif task.kind in _COMMONEST:
        now, before = Counter(_replies(votes)), Counter(_replies(earlier))
        correct = {vote.reply for vote in votes.values() if vote.correct}
        for reply, count in now.most_common(_COMMONEST[task.kind]):
            yield bar(task.describe_stored(reply), count, before.pop(reply, 0), reply in correct)
            del now[reply]
        if now or before:
            yield bar(Prose.of(_("Other answers")), now.total(), before.total(), False)


def _submissions(room: Room, poll: Poll, question: Question, reader: Reader) -> tuple[SubmittedVote, ...]:
    """The costliest first. Only the teacher sees a text that is not approved; no phone sees a name."""
    task = question.task
    names = {student.id: room.name_of(student) for student in room.students.values()}
    votes = {student: vote for student, vote in poll.votes.items() if vote.approved or reader == "teacher"}
    costs = {
        s: task.cost(v.reply) if isinstance(task, Costliest) else int(v.correct) for s, v in votes.items()
    }
    ranked = sorted(votes, key=lambda student: -costs[student])[: _TEXTS_SHOWN[reader]]
    return tuple(
        SubmittedVote(
            student=student,
            name="" if reader == "student" else names.get(student, ""),
            text=task.describe(vote.reply),
            mark=mark_of(vote.reply),
            approved=vote.approved,
            correct=vote.correct,
            place=1 + sum(cost > costs[student] for cost in costs.values()),
            cost=costs[student] if isinstance(task, Costliest) else None,
            chips=chips_of(task.tokenizer, vote.reply[0], task.merges) if isinstance(task, Costliest) else [],
        )
        for student in ranked
        for vote in [votes[student]]
    )
