"""A teacher's forms, each read into one change."""

from collections.abc import Mapping
from typing import Any, get_args

from app.homework import teaching
from app.homework.closing import read_time
from app.homework.identities import read_class_list, read_person
from app.homework.records import Homework
from app.homework.store import HomeworkStore
from app.homework.terms import read_terms, whole_number
from mergelab.errors import NotFound, Problem


async def change_homework(
    store: HomeworkStore, homework: Homework, action: str, given: Mapping[str, Any]
) -> str:
    """Returns the page to show next, under the homework's address."""
    code = homework.code
    match action:
        case "terms":
            # A form that was opened before the first student started still has its questions.
            fixed = homework if homework.arrivals and "skill" not in given else None
            await store.write(code, teaching.revise, read_terms(given, fixed))
        case "close":
            await store.write(code, teaching.close_now)
        case "lock":
            await store.write(code, teaching.update_settings, locked=bool(given.get("locked")))
        case "list":
            ids = await store.compute(read_class_list, str(given.get("ids", "")))
            await store.write(code, teaching.set_class_list, ids)
        case "admit":
            return (
                f"students/{await store.write(code, teaching.admit, *read_person(given, homework.asks_id))}"
            )
        case "remove":
            crowd, after = given.get("crowd"), whole_number(given.get("after"))
            if crowd not in get_args(teaching.EntryFilter) or (crowd == "latest" and after < 0):
                raise Problem("Choose which entries to remove.")
            return f"settings?removed={await store.write(code, teaching.remove_entries, crowd, after)}"
        case _:
            raise _unknown()
    return "settings?saved=1"


async def change_entry(
    store: HomeworkStore, homework: Homework, number: int, action: str, given: Mapping[str, Any]
) -> str:
    code = homework.code
    match action:
        case "extend":
            until = read_time(str(given.get("closes", "")), str(given.get("zone", "")))
            await store.write(code, teaching.extend, number, until)
        case "unextend":
            await store.write(code, teaching.extend, number, None)
        case "choose":
            await store.write(code, teaching.choose, number)
        case "namesakes":
            await store.write(code, teaching.count_namesakes, number)
        case "aside" | "restore":
            await store.write(code, teaching.set_aside, number, action == "aside")
        case "rename":
            await store.write(code, teaching.rename, number, *read_person(given, homework.asks_id))
        case "recode":
            await store.write(code, teaching.replace_personal_code, number)
        case "remove":
            await store.write(code, teaching.remove, number)
            return "marks"
        case _:
            raise _unknown()
    return f"students/{number}?saved=1"


def _unknown() -> NotFound:
    return NotFound("There is nothing at this address.")
