"""A plan computed in one language, as a lesson: the source of its deck, worksheet and reading page."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Any

from app.course.course import Course
from app.course.deck import headed
from app.course.errors import Location
from app.course.exercises.track import Exercise, Track
from app.course.lesson import PLAN_PREFIX, Lesson, LessonWidget, Section, Slide
from app.course.plans.lesson_parts import LessonPart, key_of, parts_of
from app.course.plans.own import paragraphs, question_from
from app.course.plans.plan import Item, LessonItem, OwnQuestion, Plan, QuestionItem, SlideItem
from app.course.prose import Link, Prose
from app.course.quiz.question import Question
from app.language import _, current
from mergelab.errors import NotFound, Problem

OPEN_LAB = {"show": ("text", "slider", "replay")}


@dataclass(frozen=True)
class BuiltItem:
    item: Item
    title: str
    start: int
    """The minute at which it begins."""
    slides: tuple[Slide, ...] = ()
    first_slide: int = 0
    source: Lesson | None = None
    part: LessonPart | None = None
    problem: Problem | None = None
    """Why it cannot be shown on this server. It stays in the plan."""


@dataclass(frozen=True, eq=False)
class BuiltPlan:
    name: str
    plan: Plan
    lesson: Lesson
    items: tuple[BuiltItem, ...]
    origins: Mapping[str, tuple[Lesson, Question] | OwnQuestion]
    """Where each of `lesson.questions` comes from."""

    @cached_property
    def slide_names(self) -> tuple[str, ...]:
        """For each slide, a name that it keeps when the plan is edited, in every language."""
        return ("title", *(f"{one.item.id} {key_of(slide)}" for one in self.items for slide in one.slides))

    @cached_property
    def digest(self) -> str:
        """It changes when a projected deck should be rendered again."""
        unseen: dict[str, Any] = {
            "removed": True,
            "notes": True,
            "length": True,
            "items": {"__all__": {"minutes", "notes"}},
        }
        return sha256(self.plan.model_dump_json(exclude=unseen).encode()).hexdigest()[:16]

    def with_titles(self) -> Plan:
        """The plan with its lessons' parts named as they are now, for a server that lacks them."""
        named = (b.item.model_copy(update={"title": b.title[:200]}) if b.part else b.item for b in self.items)
        return self.plan.model_copy(update={"items": tuple(named)})


def build_plan(name: str, plan: Plan, course: Course, find_widget: Callable[[str], Any]) -> BuiltPlan:
    """In the reader's language. `find_widget` gives a widget with a `title`, or raises."""
    builder = _Builder(plan, course, find_widget)
    for item in plan.items:
        builder.add(item)
    return BuiltPlan(name, plan, builder.lesson(name), tuple(builder.items), builder.origins)


def for_students(plan: Plan) -> Plan:
    """Only what the reading page may show, so that no mistake in a template can show the rest."""
    items = (item.model_copy(update={"notes": ""}) for item in plan.items if not item.class_only)
    return plan.model_copy(update={"notes": "", "items": tuple(items), "removed": ()})


@dataclass
class _Builder:
    plan: Plan
    course: Course
    find_widget: Callable[[str], Any]
    items: list[BuiltItem] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    slides: list[Slide] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    origins: dict[str, tuple[Lesson, Question] | OwnQuestion] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)
    track: Track | None = None
    sources: list[Lesson] = field(default_factory=list)
    minute: int = 0

    def add(self, item: Item) -> None:
        built = BuiltItem(item, _own_title(item), self.minute)
        self.minute += item.minutes
        try:
            if isinstance(item, LessonItem):
                source, part = self._find(item)
                built = replace(built, title=part.title, source=source, part=part)
                section = self._borrowed(item, source, part)
            else:
                section = self._slide(item) if isinstance(item, SlideItem) else self._question(item)
                built = replace(built, title=_shown_title(section.slides[0], built))
        except Problem as problem:
            self.items.append(replace(built, title=built.title or _("Live tool"), problem=problem))
            return
        self.items.append(replace(built, slides=section.slides, first_slide=len(self.slides) + 2))
        self.sections.append(section)
        self.slides += (self._noted(slide, built) for slide in section.slides)

    def lesson(self, name: str) -> Lesson:
        plan, language = self.plan, current.get()
        lead = paragraphs(plan.lead, plan.language)
        quiz = [question for question in self.questions.values() if question.trial is None]
        title = Slide(Prose.of(plan.title), lead, paragraphs(plan.notes, plan.language))
        return Lesson(
            slug=PLAN_PREFIX + name,
            number=0,
            language=language,
            languages=(language,),
            title=plan.title,
            lead=lead,
            lab=self.sources[0].lab if self.sources else OPEN_LAB,
            frame={},
            sections=tuple(self.sections),
            questions=self.questions,
            slides=(title, *(headed(slide, quiz) for slide in self.slides)),
            recorded=any(source.recorded for source in self.sources),
            track=self._track(),
        )

    def _find(self, item: LessonItem) -> tuple[Lesson, LessonPart]:
        source = self.course.lesson(item.lesson)
        if not (part := parts_of(source).get(item.part)):
            raise NotFound("The lesson “{lesson}” no longer has this part.", lesson=source.title)
        if any(isinstance(block, Exercise) for block in part.section.blocks):
            if self.track and self.track is not source.track:
                raise Problem("A plan takes all its exercises from one lesson.")
            self.track = source.track
        return source, part

    def _borrowed(self, item: LessonItem, source: Lesson, part: LessonPart) -> Section:
        kept = [slide for slide in part.section.slides if key_of(slide) not in item.without]
        left_out = [s.question or s.exercise for s in part.section.slides if key_of(s) in item.without]
        skipped = self._skipped_before(source, part)
        blocks: list[Any] = [_credit(source, skipped)] if skipped or self.sources[-1:] != [source] else []
        self.sources.append(source)
        for block in part.section.blocks:
            if block in left_out:
                continue
            if isinstance(block, LessonWidget):
                # Two lessons may give their widgets, or their questions, one name.
                blocks.append(replace(block, name=f"{item.id}-{block.name}"))
            elif isinstance(block, Question):
                first_time = f"{source.slug}-{block.name}" not in self.questions
                blocks += [self._asked(source, block)] * first_time
            elif isinstance(block, Exercise):
                blocks += [self._numbered(block)] if block.name not in self.exercises else []
            else:
                blocks.append(block)
        slides = (
            replace(
                slide,
                question=slide.question and self._asked(source, slide.question),
                exercise=slide.exercise and self._numbered(slide.exercise),
            )
            for slide in kept
        )
        return replace(part.section, blocks=tuple(blocks), slides=tuple(slides))

    def _skipped_before(self, source: Lesson, part: LessonPart) -> str:
        """The title of the section that leads up to this one, if the reader has not met it in the plan."""
        sections = (other for other in parts_of(source).values() if other.kind in ("section", "exercise"))
        earlier = next((before for before, after in pairwise(sections) if after is part), None)
        met = any(built.part is earlier for built in self.items)
        return earlier.title if earlier and earlier.section.heading and not met else ""

    def _asked(self, source: Lesson, question: Question) -> Question:
        name = f"{source.slug}-{question.name}"
        self.origins[name] = source, question
        return self.questions.setdefault(name, replace(question, name=name))

    def _numbered(self, exercise: Exercise) -> Exercise:
        return self.exercises.setdefault(exercise.name, replace(exercise, position=len(self.exercises) + 1))

    def _track(self) -> Track | None:
        if not (self.track and self.exercises):
            return None
        written = {function for exercise in self.exercises.values() for function in exercise.functions}
        # The reward says that it runs the student's own trainer and encoder.
        reward = self.track.entries.reward
        unearned = {} if reward and {reward.train, reward.encode} <= written else {"reward": None}
        entries = self.track.entries.model_copy(update=unearned)
        return replace(self.track, exercises=tuple(self.exercises.values()), entries=entries)

    def _slide(self, item: SlideItem) -> Section:
        words, tool, title = paragraphs(item.words, self.plan.language), None, item.heading
        if item.widget:
            untitled = _(self.find_widget(item.widget).title)
            if model := item.settings.get("model"):
                self.course.models.entry(model)
            tool = LessonWidget(item.id, item.widget, item.settings, Location(Path()))
            title = title or ("" if words else untitled)
        elif not (title or words):
            raise Problem("Give the slide a heading or some words.")
        heading = Prose.of(title) if title else Prose()
        blocks = tuple(block for block in (words, tool) if block)
        return Section(heading, blocks, slides=(Slide(heading, words, Prose(), tool),))

    def _question(self, item: QuestionItem) -> Section:
        question = replace(question_from(item.question, self.course.models), name=f"own_{item.id}")
        self.questions[question.name], self.origins[question.name] = question, item.question
        return Section(Prose(), (question,), slides=(Slide(Prose(), Prose(), Prose(), question=question),))

    def _noted(self, slide: Slide, built: BuiltItem) -> Slide:
        """The speaker sees an item's time and notes with each of its slides, since they may speak of any."""
        time = _("Minute {start} to {end}", start=built.start, end=built.start + built.item.minutes)
        timing = (f'<p class="note">{html.escape(time)}</p>',) if built.item.minutes else ()
        own = paragraphs(built.item.notes, self.plan.language).parts
        # The notes' page gives a question's explanation in its own place.
        repeated = slide.question and slide.notes == slide.question.explanation
        theirs = () if repeated else slide.notes.parts
        credit = html.escape(_("From the lesson"))
        label = (f'<h2 class="kicker">{credit}</h2>',) if own and theirs else ()
        return replace(slide, notes=Prose(timing + own + label + theirs))


def _own_title(item: Item) -> str:
    if isinstance(item, LessonItem):
        return item.title or item.part
    if isinstance(item, SlideItem):
        return item.heading or item.words.partition("\n")[0].strip()
    return item.question.prompt or getattr(item.question, "text", "")


def _shown_title(slide: Slide, built: BuiltItem) -> str:
    """A computed question is known by its task, without the sentences around it."""
    if slide.question and "<p>" in (parts := slide.question.prompt.parts):
        return Prose(parts[parts.index("<p>") : parts.index("</p>")]).plain
    return built.title or slide.heading.plain


def _credit(source: Lesson, skipped: str) -> Prose:
    """A lesson's words take its own lab for granted, so the reader can set theirs the same way."""
    lesson: list[Link | str] = [Link("lesson", source.slug), html.escape(source.title), "</a> · "]
    lab = (Link("try", "lab", source.lab), html.escape(_("Set the lab for this part")), "</a>")
    if skipped:
        lesson += (html.escape(_("There it follows “{section}”", section=skipped)), " · ")
    return Prose(('<p class="plan-credit">', *lesson, *lab, "</p>"))
