"""The application's plans, as `app.state.plans`, and the check on who may present one."""

# Imports inside functions keep the database out of start-up, and out of a site that has none.

from functools import partial
from secrets import token_hex

from fastapi import FastAPI, Request

from app.course.lesson import PLAN_PREFIX
from app.course.plans.building import BuiltPlan
from app.course.plans.library import PlanLibrary, no_such_plan
from app.settings import Settings, SiteSettings
from app.store.database import database
from app.views.registry import find_widget


def open_plans(app: FastAPI) -> None:
    settings = app.state.settings
    app.state.plans = PlanLibrary(app.state.course, settings.plans, find_widget, partial(_stored, settings))
    app.state.templates.environment.globals.update(form_token=token_hex)


def plans_of(request: Request) -> PlanLibrary:
    plans: PlanLibrary = request.app.state.plans
    return plans


def presented(request: Request, name: str) -> BuiltPlan:
    """The whole plan, with its notes and keys. A stored one is only for its teacher."""
    plans = plans_of(request)
    if not plans.is_served(name):
        if isinstance(request.app.state.settings, SiteSettings):
            raise no_such_plan()
        from app.web.plans.keys import check_presenter

        check_presenter(request, name)
    return plans.find(name)


def check_teachable(request: Request, slug: str) -> None:
    """A class shows its teacher the notes and the keys, so a student's link cannot start one."""
    if slug.startswith(PLAN_PREFIX):
        presented(request, slug.removeprefix(PLAN_PREFIX))
    else:
        plans_of(request).course.outline(slug)


def _stored(settings: Settings, name: str) -> str | None:
    if isinstance(settings, SiteSettings):
        return None
    from app.store import plan_rows

    row = plan_rows.find(database(settings), name)
    return str(row.content) if row else None
