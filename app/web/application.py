"""The web application, put together from its routes."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.models.sources import open_models
from app.settings import Settings, SiteSettings
from app.views.registry import registry
from app.web import routes
from app.web.course.exercises import add_exercise_globals
from app.web.course.renderer import open_course
from app.web.errors import handle_errors
from app.web.inputs import BODY_LIMIT
from app.web.long_redirects import LongRedirects
from app.web.middleware import SiteMiddleware
from app.web.plans.opening import open_plans
from app.web.server_only import add_server_globals
from app.web.templating import Templates
from app.web.widget_routes import fragment_route

# Routes are tried in order, so the busiest come first. `/train/extend` must precede `/train/{name}`.
_FIRST = ("site", "lessons", "join", "homework", "widgets", "course", "extend", "train")


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    app = app_without_routes(settings)
    # A slider's reply is under the minimum: compressing it would take longer than sending it.
    app.add_middleware(GZipMiddleware, minimum_size=20_000, compresslevel=1)
    app.add_middleware(SiteMiddleware, settings=settings)
    app.add_middleware(LongRedirects)
    # Searching the included routers would be a fifth of a slider move.
    app.routes.extend(fragment_route(widget) for widget in registry().values() if widget.quick)
    for name in route_modules():
        add_routes(app, name)
    return app


def route_modules() -> list[str]:
    """The modules of `app.web.routes`, in the order in which their routes are tried."""
    return list(dict.fromkeys((*_FIRST, *(module.name for module in iter_modules(routes.__path__)))))


def add_routes(app: FastAPI, module: str) -> None:
    router = import_module(f"{routes.__name__}.{module}").router
    app.include_router(router, include_in_schema=module == "api", max_body_size=BODY_LIMIT)


def app_without_routes(settings: Settings) -> FastAPI:
    """What a server and a static site have in common: the models, the course, the templates, the errors."""
    app = FastAPI(
        title="MergeLab",
        summary="Encode, decode and replay with any of MergeLab's tokenizers.",
        version="1",
        servers=[{"url": settings.prefix}] if settings.prefix else None,
        # FastAPI's documentation pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        form_limits={"max_part_size": BODY_LIMIT},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.settings = settings
    app.state.models = open_models(settings)
    app.state.templates = Templates(settings.prefix)
    open_course(app)
    open_plans(app)
    add_exercise_globals(app.state.templates.environment)
    add_server_globals(app.state.templates, has_server=not isinstance(settings, SiteSettings))
    handle_errors(app)
    return app
