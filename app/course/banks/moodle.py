"""Moodle XML: a bank with a category for each skill, or one lesson's quiz."""

import html
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from app.course.banks.bank import Bank, BankQuestion, variant_title
from app.course.banks.challenges import is_marked_by_hand, with_fixed_key
from app.course.banks.items import BankItem, item_of
from app.course.banks.markup import xml_file
from app.course.lesson import Lesson
from app.course.quiz.question import Question
from app.course.quiz.typed import digits
from app.language import use_language
from mergelab.errors import NotFound

# Moodle refuses a mark that is not on its list, which has 1/n up to this n.
MAX_SHARES = 10
_TYPES = {"choice": "multichoice", "choices": "multichoice", "number": "numerical", "text": "shortanswer"}


def moodle_bank(bank: Bank) -> bytes:
    return _quiz(bank.entries)


def exportable(lesson: Lesson) -> list[Question]:
    """The questions of a lesson's quiz that Moodle can mark."""
    return [question for question in lesson.quiz if not is_marked_by_hand(question)]


def moodle_xml(lesson: Lesson) -> bytes:
    if not (questions := exportable(lesson)):
        raise NotFound("This quiz has no choice or number question, so there is nothing for Moodle.")
    with use_language(lesson.language):
        return _quiz(
            BankQuestion(lesson.title, f"{lesson.title} · {lesson.quiz.index(q) + 1}", (with_fixed_key(q),))
            for q in questions
        )


def _quiz(entries: Iterable[BankQuestion]) -> bytes:
    quiz, current = Element("quiz"), ""
    for entry in entries:
        if (category := _category(entry)) != current:
            _text(SubElement(quiz, "question", type="category"), "category", current := category)
        for number, question in enumerate(entry.variants, 1):
            quiz.append(_question(variant_title(entry, number), item_of(question)))
    return xml_file(quiz)


def _category(entry: BankQuestion) -> str:
    # A slash separates categories, unless it is doubled. With a context in front, such as `$course$`,
    # Moodle 5 would not use the question bank that the teacher is importing into.
    names = (entry.lesson, entry.title) if entry.varies else (entry.lesson,)
    return "/".join(("top", "MergeLab", *(html.escape(n, quote=False).replace("/", "//") for n in names)))


def _question(name: str, item: BankItem) -> Element:
    element = Element("question", type=_TYPES.get(item.kind, "essay"))
    _text(element, "name", name)
    _text(element, "questiontext", item.prompt, format="html")
    _text(element, "generalfeedback", item.explanation, format="html")
    match item.kind:
        case "choice" | "choices":
            _choices(element, item)
        case "number" | "text":
            _typed(element, item)
        case "essay":
            SubElement(element, "responseformat").text = "monospaced"
            SubElement(element, "responsefieldlines").text = "3"
            _text(element, "graderinfo", item.explanation, format="html")
    for hint in item.hints:
        _text(element, "hint", hint, format="html")
    return element


def _choices(element: Element, item: BankItem) -> None:
    SubElement(element, "single").text = "true" if item.kind == "choice" else "false"
    # They are shuffled already, unless their order means something.
    SubElement(element, "shuffleanswers").text = "false"
    SubElement(element, "answernumbering").text = "ABCD"
    right = sum(answer.right for answer in item.answers)
    # The shares must add up to 100, so right choices past the tenth get none.
    shares = iter([100 / min(right, MAX_SHARES)] * MAX_SHARES)
    for answer in item.answers:
        if answer.right:
            mark = next(shares, 0)
        else:
            # Where several may be ticked, ticking them all must earn nothing.
            mark = 0 if item.kind == "choice" else -100 / min(len(item.answers) - right, MAX_SHARES)
        _answer(element, mark, answer.text, answer.feedback).set("format", "html")


def _typed(element: Element, item: BankItem) -> None:
    """Moodle takes the first answer that matches. In an answer, `*` matches anything unless it is escaped."""
    if item.kind == "text":
        SubElement(element, "usecase").text = "0"
    for answer in item.answers:
        added = _answer(element, 100 * answer.right, answer.text.replace("*", r"\*"), answer.feedback)
        if item.kind == "number":
            SubElement(added, "tolerance").text = digits(item.within)
    if item.other_feedback:
        _answer(element, 0, "*", item.other_feedback)


def _answer(element: Element, mark: float, text: str, feedback: str) -> Element:
    answer = _text(element, "answer", text, fraction=digits(round(mark, 5)))
    _text(answer, "feedback", feedback, format="html")
    return answer


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
