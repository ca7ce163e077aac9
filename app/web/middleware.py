"""What holds for every request: the reader's language, the security headers, the Origin check, HEAD."""

import re
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import language
from app.errors import Forbidden
from app.language import LANGUAGES, preferred
from app.models.ownership import owner_secrets
from app.settings import Settings
from app.views.choices import OWN_COOKIE, OWN_LIMIT, own_models
from app.web.errors import problem_reply
from app.web.owner_cookies import OWNER_COOKIE, OWNER_LIMIT, read_secrets
from app.web.replies import is_htmx, set_cookie
from mergelab.errors import TooMuch

_ASKED = re.compile(rb"(?:^|&)lang=([\w-]+)(?:&|$)")
_POLICY = b"content-security-policy"
_STREAM = re.compile(r"/(?:join|teach)/[^/]+/events")


class SiteMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.prefix = settings.prefix
        self.public_host = urlsplit(settings.public_url or "").netloc.lower()
        # The speaker's notes hold our own slides in a frame, whatever other sites are allowed.
        framers = dict.fromkeys(["'self'", *settings.frame_ancestors.replace("'none'", "").split()])
        policy = (
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
            f"form-action 'self'; frame-ancestors {' '.join(framers)}"
        )
        self.headers = [
            (_POLICY, policy.encode()),
            (b"x-content-type-options", b"nosniff"),
            # Addresses hold students' text and teachers' secrets, so other sites are not told them.
            (b"referrer-policy", b"same-origin"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        # A proxy may or may not take its prefix off.
        if self.prefix and (scope["path"] + "/").startswith(self.prefix + "/"):
            scope["path"] = scope["path"].removeprefix(self.prefix) or "/"
        if scope["method"] == "HEAD" and not _STREAM.fullmatch(scope["path"]):
            # The server reads the first scope, to know that no body is due.
            scope, send = {**scope, "method": "GET"}, _without_body(send)
        request = Request(scope)
        headers = self.headers + _identify_reader(request)
        replaced = False

        async def send_guarded(message: Message) -> None:
            nonlocal replaced
            if message["type"] == "http.response.start":
                if message["status"] == 413 and _is_plain(message):
                    # The framework's body limit answers in plain English text.
                    problem = TooMuch("This is more than the server accepts at once. Try something smaller.")
                    await problem_reply(request, problem)(scope, receive, send_guarded)
                    replaced = True
                elif message["status"] == 307:
                    self._keep_on_site(message)
                own = message.get("headers", ())
                # A browser would obey both policies, and the exercises' sandbox brings its own.
                has_policy = any(name == _POLICY for name, _value in own)
                message["headers"] = [*own, *(h for h in headers if not (has_policy and h[0] == _POLICY))]
            if not replaced:
                await send(message)

        if self._is_foreign(request):
            refusal = Forbidden("This form was sent from another site. Open MergeLab itself and try again.")
            return await problem_reply(request, refusal)(scope, receive, send_guarded)
        return await self.app(scope, receive, send_guarded)

    def _keep_on_site(self, redirect: Message) -> None:
        """The framework sends `/lab/` to `/lab` by a whole address, which knows nothing of a proxy."""
        headers = MutableHeaders(scope=redirect)
        if (target := urlsplit(headers["location"])).netloc:
            headers["location"] = self.prefix + target._replace(scheme="", netloc="").geturl()

    def _is_foreign(self, request: Request) -> bool:
        """Whether another site's page is trying to change something. Programs send no Origin."""
        if request.method in ("GET", "HEAD", "OPTIONS") or "origin" not in request.headers:
            return False
        host = request.headers["origin"].partition("://")[2].lower()
        return not host or host not in (request.headers.get("host", "").lower(), self.public_host)


def _without_body(send: Send) -> Send:
    async def send_head(message: Message) -> None:
        await send({**message, "body": b""} if message["type"] == "http.response.body" else message)

    return send_head


def _identify_reader(request: Request) -> list[tuple[bytes, bytes]]:
    """Note who is reading, and return the header that remembers a language chosen by `?lang=`."""
    cookies = request.cookies
    found = _ASKED.search(request.scope["query_string"])
    asked = found[1].decode() if found and found[1].decode() in LANGUAGES else None
    chosen = asked or cookies.get("lang", "")
    reader = chosen if chosen in LANGUAGES else preferred(request.headers.get("accept-language", "")[:200])
    language.current.set(reader)
    owner_secrets.set(read_secrets(request, OWNER_COOKIE, OWNER_LIMIT))
    own_models.set(tuple(filter(None, cookies.get(OWN_COOKIE, "").split(".")))[:OWN_LIMIT])
    if not asked or reader == cookies.get("lang") or request.method != "GET" or is_htmx(request):
        return []
    reply = Response()
    set_cookie(request, reply, "lang", reader)
    return [header for header in reply.raw_headers if header[0] == b"set-cookie"]


def _is_plain(message: Message) -> bool:
    return bool(dict(message["headers"]).get(b"content-type", b"").startswith(b"text/plain"))
