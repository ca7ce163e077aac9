"""Decks and their speaker notes, worksheets, the quiz for Moodle, and the tools' large mode."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import APIRouter, Request, Response

from app.course.banks.moodle import exportable, moodle_xml
from app.course.course import Course
from app.views.present.answers import answered
from app.views.present.deck import deck_at
from app.web.inputs import Models, Parameters
from app.web.replies import attachment, is_htmx, redirect, referring_page, render, set_cookie

# A school day: tomorrow's reader of this computer may not be projecting.
LARGE_SECONDS = 8 * 3600

router = APIRouter()


@router.get("/present")
def decks(request: Request) -> Response:
    return render(request, "present/decks.html", _course(request).outlines)


@router.get("/present/{slug}")
def deck(request: Request, slug: str, given: Parameters, models: Models) -> Response:
    view = deck_at(_course(request), slug, given)
    return render(request, "present/deck.html", view, placed=view.lesson_widget(given, models))


@router.get("/present/{slug}/notes")
def notes(request: Request, slug: str, given: Parameters) -> Response:
    view = deck_at(_course(request), slug, given)
    return render(request, "present/notes.html", view.from_notes(), deck=view)


@router.get("/present/{slug}/worksheet")
def worksheet(request: Request, slug: str) -> Response:
    return _sheet(request, slug, "present/worksheet.html")


@router.get("/present/{slug}/key")
def answer_key(request: Request, slug: str) -> Response:
    return _sheet(request, slug, "present/key.html")


@router.get("/present/{slug}/moodle.xml")
def moodle(request: Request, slug: str) -> Response:
    lesson = _course(request).lesson(slug)
    return attachment(f"{lesson.slug}-{lesson.language}-moodle.xml", moodle_xml(lesson), "application/xml")


@router.post("/present/large")
def large(request: Request, given: Parameters) -> Response:
    on = given.get("large") == "1"
    if is_htmx(request):
        reply = render(request, "present/large.html", large=on)
    else:
        reply = redirect(request, _page_before(request))
    set_cookie(request, reply, "large", "1", LARGE_SECONDS if on else 0)
    return reply


def _sheet(request: Request, slug: str, template: str) -> Response:
    lesson = _course(request).lesson(slug)
    ordered = sorted(lesson.questions.values(), key=lambda question: question in lesson.quiz)
    return render(request, template, [*map(answered, ordered)], lesson=lesson, for_moodle=exportable(lesson))


def _page_before(request: Request) -> str:
    """The page that a plain form came from, in the state that its address holds."""
    before = urlsplit(referring_page(request) or "/lab")
    fields = [pair for pair in parse_qsl(before.query, keep_blank_values=True) if pair[0] != "large"]
    return before._replace(query=urlencode(fields)).geturl()


def _course(request: Request) -> Course:
    course: Course = request.app.state.course
    return course
