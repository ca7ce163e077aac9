"""A question recast for a platform that knows only choices, numbers, short texts and essays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise, permutations, product
from string import ascii_uppercase
from typing import Literal

from app.course.banks.markup import joined_html, to_html
from app.course.prose import Figure, Prose
from app.course.quiz.arranging import Cuts, OrderTask
from app.course.quiz.choosing import Choice
from app.course.quiz.question import Question, Reply
from app.course.quiz.short import ShortAnswer, TypedNumbers, TypedWords
from app.course.quiz.typed import Number, digits
from app.language import _

ItemKind = Literal["choice", "choices", "number", "text", "essay"]


@dataclass(frozen=True)
class ItemAnswer:
    text: str
    """An option in HTML, a number in digits, or a text to type."""
    right: bool
    feedback: str = ""


@dataclass(frozen=True)
class BankItem:
    """Everything but a typed answer is HTML."""

    kind: ItemKind
    prompt: str
    answers: tuple[ItemAnswer, ...]
    """Those to type begin with the right ones. An essay has none."""
    explanation: str
    hints: tuple[str, ...]
    within: float = 0
    other_feedback: str = ""
    """For a wrong answer that is none of those listed."""


def item_of(question: Question) -> BankItem:
    task, explanation = question.task, to_html(question.explanation)
    kind: ItemKind = "text"
    match task:
        case Choice():
            kind = "choices" if task.kind == "choices" else "choice"
            instruction, answers = Prose(), list(_options(question))
        case Number():
            kind, (instruction, answers) = "number", _number(question, task)
        case ShortAnswer():
            instruction, answers = _short(question, task)
        case Cuts():
            instruction, answers = _cut(question, task)
        case OrderTask():
            instruction, answers = _order(task)
        case _:
            kind, instruction, answers = "essay", Prose(), []
            if task.kind == "challenge":
                example = Prose.of(_("For example:"), " ", Figure(task.solution[0]))
                explanation = joined_html(_paragraph(example), question.explanation)
    other = question.feedback[""](task.solution) if "" in question.feedback and kind != "essay" else Prose()
    return BankItem(
        kind,
        joined_html(question.prompt, task.given, instruction),
        tuple(answers),
        explanation,
        tuple(map(to_html, question.hints)),
        task.within if isinstance(task, Number) else 0,
        to_html(other),
    )


def _paragraph(prose: Prose) -> Prose:
    return Prose(("<p>", *prose.parts, "</p>"))


def _feedback(question: Question, key: str, reply: Reply) -> str:
    return to_html(question.feedback[key](reply)) if key in question.feedback else ""


def _options(question: Question) -> Iterator[ItemAnswer]:
    for index, option in enumerate(question.task.options):
        right = str(index) in question.task.solution
        feedback = () if right else question.grade([str(index)]).feedback
        yield ItemAnswer(to_html(option), right, joined_html(*feedback))


def _number(question: Question, task: Number) -> tuple[Prose, list[ItemAnswer]]:
    """Platforms do not read “2 million”, “1/24” or “1,024” as our own quiz does."""
    instruction = [_("Write the number in digits only, with no unit and no thousands separator.")]
    instruction += [_("For “1 in 50”, write 50.")] if task.one_in else []
    answers = [ItemAnswer(digits(task.answer), True)]
    for key, trap in task.traps.items():
        if feedback := _feedback(question, key, (digits(trap),)):
            answers.append(ItemAnswer(digits(trap), False, feedback))
    return _paragraph(Prose.of(" ".join(instruction))), answers


def _typed(right: Sequence[str], traps: Sequence[tuple[Sequence[str], str]] = ()) -> list[ItemAnswer]:
    """Platforms trim what is typed. A mistake is listed in its first two forms, which are the likeliest."""
    answers = {form.strip(): ItemAnswer(form.strip(), True) for form in right}
    for forms, feedback in traps:
        for form in forms[:2] if feedback else ():
            answers.setdefault(form.strip(), ItemAnswer(form.strip(), False, feedback))
    return list(answers.values())


def _short(question: Question, task: ShortAnswer) -> tuple[Prose, list[ItemAnswer]]:
    traps = [(task.forms(trap), _feedback(question, key, (trap,))) for key, trap in task.traps.items()]
    if isinstance(task, TypedWords):
        instruction = _("Write the text alone, with no quotation marks.")
    else:
        instruction = _("Put one space between each value and the next.")
    return _paragraph(Prose.of(instruction)), _typed(task.forms(task.solution[0]), traps)


def _cut(question: Question, task: Cuts) -> tuple[Prose, list[ItemAnswer]]:
    text = task.text
    # Any other text is hard to type, or holds a sign that would be taken for a cut or a space.
    typable = all(" " <= sign <= "ÿ" and sign.isprintable() and sign not in "/_" for sign in text)

    def forms(cuts: Sequence[int]) -> list[str]:
        pieces = [text[start:end] for start, end in pairwise((0, *cuts, len(text)))]
        if typable:
            return _cut_forms(pieces)
        return TypedNumbers.forms(" ".join(str(len(piece)) for piece in pieces))

    if not typable:
        sentence = _(
            "Write how many characters each piece of [text] has, in order. For ab, c and def, write 2 1 3."
        )
    elif " " in text:
        sentence = _("Write [text] with / at each cut and _ for each space, as in ab/_c/def.")
    else:
        sentence = _("Write [text] with / at each cut, as in ab/c/def.")
    traps = [
        (forms(cuts), _feedback(question, key, tuple(map(str, cuts)))) for cuts, key in task.traps.items()
    ]
    return _paragraph(Prose.filled(sentence, text=text)), _typed(forms(task.cuts), traps)


def _cut_forms(pieces: Sequence[str]) -> list[str]:
    """
    >>> _cut_forms(["a", "bc"])
    ['a/bc', 'a|bc', 'a / bc', 'a | bc', 'a bc', 'a-bc', 'a,bc', 'a, bc', 'a/##bc', 'a|##bc', 'a ##bc']
    """
    text = "".join(pieces)
    marks = [
        mark for mark in ("/", "|", " / ", " | ", " ", "-", ",", ", ") if not set(mark.strip()) & set(text)
    ]
    forms = [mark.join(piece.replace(" ", "_") for piece in pieces) for mark in marks]
    if " " in text:
        # A space typed as it is could not be told from those around a mark.
        forms += [
            mark.join(pieces).replace(" ", space) for mark in marks if mark in ("/", "|") for space in " ␣"
        ]
    elif "#" not in text:
        forms += [
            f"{mark}##".join(pieces) for mark in marks if mark in ("/", "|", " ")
        ]  # As WordPiece spells.
    # A phone turns a straight apostrophe into a curly one.
    return forms + [form.replace("'", "’") for form in forms if "'" in form]


def _order(task: OrderTask) -> tuple[Prose, list[ItemAnswer]]:
    letters = ascii_uppercase[: len(task.options)]
    parts: list[str | Figure] = ["<p>"]
    for letter, merge in zip(letters, task.merges, strict=True):
        parts += (f"<b>{letter}</b>\xa0 ", Figure(merge, "count"), "<br>")
    sentence = _("Write their letters from the first merge to the last, as in {letters}.", letters=letters)
    rows = ["".join(letters[index] for index in order) for order in _right_orders(task)]
    forms = [between.join(row) for row in rows for between in ("", " ", ", ", ",", "-")]
    return Prose((*parts[:-1], "</p>", *_paragraph(Prose.of(sentence)).parts)), _typed(forms)


def _right_orders(task: OrderTask) -> Iterator[list[int]]:
    """Merges with the same count may change places, as in our own quiz."""
    learned = sorted(range(len(task.merges)), key=lambda index: int(task.solution[index]))
    ties = [
        list(tie) for _count, tie in groupby(learned, lambda index: task.merges[index].count or -index - 1)
    ]
    for orders in product(*map(permutations, ties)):
        order = list(chain(*orders))
        if not task.mistake(tuple(str(order.index(index) + 1) for index in range(len(order)))):
            yield order
