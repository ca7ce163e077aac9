"""`mergelab quiz`: the course's questions, for a school's own platform."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.groups import group
from app.cli.lessons import LessonsOption, checked_language, open_course
from mergelab.formats.saving import check_writable, save

commands = typer.Typer()
quiz = group("Export the course's questions to Moodle or Canvas, with other numbers for each student.")
commands.add_typer(quiz, name="quiz")

LanguageOption = Annotated[str, typer.Option("--lang", help="The language of the questions.")]


@quiz.command()
def export(
    format: Annotated[
        Literal["moodle", "qti"], typer.Option("--format", help="Moodle XML, or a QTI zip for Canvas.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PATH")],
    slugs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LESSON]...", help="Take these lessons' skills and quizzes. By default, all."
        ),
    ] = None,
    variants: Annotated[int, typer.Option("--variants", metavar="N", help="How many of each skill.")] = 20,
    skills: Annotated[
        list[str] | None, typer.Option("--skill", metavar="NAME", help="Take this skill. Repeatable.")
    ] = None,
    questions: Annotated[
        list[str] | None,
        typer.Option("--question", metavar="LESSON/NAME", help="Take this question of a quiz. Repeatable."),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(
            "--seed", help="Make the same bank again. Whoever guesses it gets the key. By default, random."
        ),
    ] = None,
    lessons: LessonsOption = None,
    lang: LanguageOption = "en",
) -> None:
    """Write a bank of questions, with several variants of each skill."""
    from app.course.banks.bank import BankSelection, draw_bank, of_lessons
    from app.course.banks.challenges import is_marked_by_hand
    from app.course.banks.formats import FORMATS
    from app.language import use_language

    check_writable(output)
    course = open_course(lessons)
    everything = [] if skills or questions else [outline.slug for outline in course.outlines]
    whole = of_lessons(course, slugs or everything)
    selection = BankSelection([*whole.skills, *(skills or ())], [*whole.questions, *(questions or ())])
    with use_language(checked_language(lang)):
        bank = draw_bank(course, selection, variants, seed)
        save(output, FORMATS[format].write(bank))
    varied = sum(entry.varies for entry in bank.entries)
    by_hand = sum(is_marked_by_hand(entry.variants[0]) for entry in bank.entries)
    # Standard error, so that the bank itself can go to standard output.
    typer.echo(
        f"Wrote {output}. Skills: {varied}, with {variants} variants each. "
        f"Fixed questions: {len(bank.entries) - varied}, of which {by_hand} must be marked by hand.",
        err=True,
    )
    if varied and not seed:
        typer.echo(
            f"To make the same bank again, add --seed {bank.seed} and keep it from students.", err=True
        )


@quiz.command(name="list")
def list_questions(lessons: LessonsOption = None, lang: LanguageOption = "en") -> None:
    """List each lesson, with the names of its skills and of its quiz's questions."""
    from app.course.variants.registry import by_lesson
    from app.language import use_language

    course = open_course(lessons)
    with use_language(checked_language(lang)):
        for lesson in by_lesson(course):
            typer.echo(f"{lesson.slug}: {lesson.title}" if lesson.slug else lesson.title)
            for skill in lesson.skills:
                typer.echo(f"  --skill {skill.name:<20} {skill.title}")
            for name in course.outline(lesson.slug).quiz if lesson.slug else ():
                typer.echo(f"  --question {lesson.slug}/{name}")
