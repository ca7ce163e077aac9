"""The web application of a static site: every route that needs no server, each imported on first use."""

from functools import lru_cache

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from app.settings import SiteSettings
from app.views.registry import find_widget, widget_names
from app.web.application import add_routes, app_without_routes, route_modules
from app.web.inputs import BODY_LIMIT
from app.web.middleware import SiteMiddleware
from app.web.replies import is_htmx, render
from app.web.server_only import feature_at, is_server_module
from app.web.widget_routes import add_widget
from mergelab.published.catalogue import PUBLISHED

_OWN_PAGES = {"/teach": "without_server/teach.html", "/models": "without_server/models.html"}


def create_site_app(settings: SiteSettings) -> FastAPI:
    """It runs under CPython too, to render pages ahead. Only Pyodide gives it `state.jobs`."""
    app = app_without_routes(settings)
    app.add_middleware(RoutesOnDemand, site=app)
    app.add_middleware(SiteMiddleware, settings=settings)
    return app


def site_modules() -> list[str]:
    """The route modules that a site has, besides the one that would import every widget."""
    return [name for name in route_modules() if name != "widgets" and not is_server_module(name)]


class RoutesOnDemand:
    """Adds routes until one matches. Modules come in the server's order, so the same route wins."""

    def __init__(self, app: ASGIApp, site: FastAPI) -> None:
        self.app, self.site = app, site
        self._widgets = set(widget_names())
        self._modules = site_modules()
        self._add_routes_for = lru_cache(maxsize=1024)(self._add_until_matched)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (feature := self._add_routes_for(scope["method"], scope["path"])):
            return await _without_server(Request(scope), feature)(scope, receive, send)
        return await self.app(scope, receive, send)

    def _add_until_matched(self, method: str, path: str) -> str | None:
        """Gives the feature that the path belongs to, if it needs a server."""
        if feature := feature_at(path):
            return feature
        self._add_widget(path.removeprefix("/widgets").strip("/").partition("/")[0])
        scope = {"type": "http", "method": method, "path": path, "headers": []}
        while not any(route.matches(dict(scope))[0] == Match.FULL for route in self.site.routes):
            if self._modules:
                add_routes(self.site, self._modules[0])
                del self._modules[0]  # Only now: an import fails while the network is down.
            elif self._widgets:
                self._add_widget(min(self._widgets))
            else:
                break
        return None

    def _add_widget(self, name: str) -> None:
        if name in self._widgets:
            add_widget(router := APIRouter(), find_widget(name))
            self.site.include_router(router, max_body_size=BODY_LIMIT)
            self._widgets.remove(name)


def _without_server(request: Request, feature: str) -> Response:
    if is_htmx(request):
        return render(request, "without_server/fragment.html", feature)
    template = _OWN_PAGES.get(request.scope["path"], "without_server/page.html")
    bundled = request.app.state.settings.vocabularies
    return render(request, template, feature, published=PUBLISHED.values(), bundled=bundled)
