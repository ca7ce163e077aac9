"""Pages, fragments and redirects."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal
from urllib.parse import quote, urlencode, urlsplit

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app import language
from app.errors import Forbidden, ModelBusy, TooOften
from app.settings import Settings
from app.views.navigation import section_of
from app.web.templating import Templates
from mergelab.errors import NotDownloaded, NotFound, Problem, TooMuch, Unavailable
from mergelab.language_model.files import WeightsMissing

_YEAR = 365 * 24 * 3600
_LONGEST_WAY_BACK = 1_000
DISPLAY = {
    "layout": ("side", "stacked"),
    "panes": ("even", "text", "lab"),
    "size": ("usual", "small", "large", "larger"),
    "theme": ("system", "light", "dark"),
}
"""Each display cookie with its values, the usual one first."""
_DISPLAY_COOKIES = ("ml-", "last-", *DISPLAY)
_STATUSES: dict[type[Problem], int] = {
    Forbidden: 403,
    NotFound: 404,
    NotDownloaded: 409,
    TooMuch: 413,
    TooOften: 429,
    ModelBusy: 202,
    WeightsMissing: 409,
    Unavailable: 503,
}


@dataclass(frozen=True)
class Chrome:
    """What the frame around every page needs."""

    path: str
    theme: str | None
    size: str | None
    language_links: dict[str, str]
    """This page in each language but the reader's."""
    help_url: str | None
    display_link: str
    """The display settings, with the way back to this page."""
    stamp: str | None
    """The `cookie_stamp` that this page was rendered with, if it can be loaded again."""

    @property
    def section(self) -> str | None:
        return section_of(self.path)


def render(
    request: Request, template: str, view: object = None, status: int = 200, **context: Any
) -> Response:
    """A template, given its view model as `view`."""
    templates: Templates = request.app.state.templates
    html = templates.render(template, view=view, request=request, chrome=_chrome(request), **context)
    # Back takes a page from the browser's cache without asking, unless a header named in Vary has changed.
    return HTMLResponse(str(html), status, {"Vary": "Cookie"})


def redirect(request: Request, path: str) -> Response:
    """After a form, send the browser to one of our own pages."""
    return RedirectResponse(request.app.state.templates.url(path), 303)


def attachment(name: str, content: bytes, media_type: str) -> Response:
    """A file for the browser to save."""
    named = f'filename="{name}"' if quote(name) == name else f"filename*=UTF-8''{quote(name)}"
    return Response(content, 200, {"Content-Disposition": f"attachment; {named}"}, media_type)


def private(response: Response) -> Response:
    """The response, marked so that no proxy and no shared computer keeps it."""
    response.headers["Cache-Control"] = "no-store"
    return response


def referring_page(request: Request) -> str:
    """The address on this site that a plain form came from, or nothing."""
    try:
        page = urlsplit(request.headers.get("referer", ""))._replace(scheme="", netloc="").geturl()
    except ValueError:
        return ""
    page = page.removeprefix(request.app.state.settings.prefix)
    return page if is_own_path(page) else ""


def is_own_path(path: str) -> bool:
    """Whether an address that a form sent us stays on this site."""
    return path.startswith("/") and not path.startswith("//") and "\\" not in path and path.isprintable()


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int = _YEAR) -> None:
    """Set a cookie that works over a classroom's plain HTTP, and in a frame; 0 seconds deletes it."""
    settings: Settings = request.app.state.settings
    secure = (settings.public_url or "").startswith("https:")
    # A browser sends cookies into another site's frame only when they say so.
    framed = secure and settings.frame_ancestors != "'self'"
    path = settings.prefix or "/"
    same_site: Literal["none", "lax"] = "none" if framed else "lax"
    if framed and name in request.cookies and (not seconds or request.cookies[name] != value):
        # The cookie may date from before frames were allowed, and a partitioned one would not replace it.
        response.set_cookie(name, max_age=0, path=path, secure=True, samesite="none")
    response.set_cookie(name, value, seconds, path=path, secure=secure, httponly=True, samesite=same_site)
    if framed:
        # Starlette writes this attribute only from Python 3.14.
        header, cookie = response.raw_headers[-1]
        response.raw_headers[-1] = header, cookie + b"; Partitioned"


def chosen_display(request: Request) -> dict[str, str]:
    """The display settings that the reader has changed."""
    cookies = request.cookies
    return {name: cookies[name] for name, values in DISPLAY.items() if cookies.get(name) in values[1:]}


def cookie_stamp(request: Request) -> str:
    """A digest that changes with the reader's progress and display settings."""
    cookies = sorted(item for item in request.cookies.items() if item[0].startswith(_DISPLAY_COOKIES))
    return sha256(repr(cookies).encode()).hexdigest()[:12]


def status_of(error: Problem | None) -> int:
    if error is None:
        return 200
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def _chrome(request: Request) -> Chrome:
    settings: Settings = request.app.state.settings
    others = (tag for tag in language.LANGUAGES if tag != language.current.get())
    kept = [(name, value) for name, value in request.query_params.multi_items() if name != "lang"]
    display = chosen_display(request)
    return Chrome(
        path=request.scope["path"],
        theme=display.get("theme"),
        size=display.get("size"),
        language_links={tag: "?" + urlencode([*kept, ("lang", tag)]) for tag in others},
        help_url=settings.help_url,
        display_link=_display_link(request, kept),
        stamp=cookie_stamp(request) if request.method == "GET" else None,
    )


def _display_link(request: Request, query: list[tuple[str, str]]) -> str:
    path = quote(request.scope["path"])
    if path == "/display":
        back = dict(query).get("back", "")
    else:
        back = f"{path}?{urlencode(query)}" if query else path
    # The way back ends in a Location header, which proxies limit.
    back = back if len(back) <= _LONGEST_WAY_BACK else path
    return "/display?" + urlencode({"back": back}) if back and request.method == "GET" else "/display"
