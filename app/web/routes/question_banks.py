"""Banks of questions for Moodle, for Canvas and for paper."""

from fastapi import APIRouter, Request, Response

from app import language
from app.course.banks.bank import MAX_VARIANTS, BankSelection
from app.course.banks.formats import FORMATS
from app.views.course.banks import BankQuery, bank_of, lesson_choices, sheets_of
from app.web.inputs import Parameters
from app.web.replies import attachment, render, status_of
from mergelab.errors import Problem

router = APIRouter()


@router.get("/question-banks")
def choose(request: Request, given: Parameters) -> Response:
    query, problem = BankQuery.read(given)
    return _form(request, query, query.selection(request.app.state.course), problem)


# A POST keeps the seed out of the address, which browsers print at the foot of every sheet.
@router.post("/question-banks")
def make(request: Request, given: Parameters) -> Response:
    query, problem = BankQuery.read(given)
    try:
        if problem:
            raise problem
        bank = bank_of(request.app.state.course, query)
    except Problem as refusal:
        return _form(request, query, BankSelection(query.skill, query.question), refusal)
    if query.format == "sheets":
        return render(request, "banks/sheets.html", sheets_of(bank))
    write, suffix, media_type = FORMATS[query.format]
    name = f"mergelab-{query.format}-{language.current.get()}-{bank.code[:4]}.{suffix}"
    return attachment(name, write(bank), media_type)


def _form(request: Request, query: BankQuery, chosen: BankSelection, problem: Problem | None) -> Response:
    lessons = lesson_choices(request.app.state.course, chosen.questions)
    context = {"query": query, "chosen": chosen, "problem": problem, "most": MAX_VARIANTS}
    return render(request, "banks/choose.html", lessons, status_of(problem), **context)
