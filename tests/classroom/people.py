"""A teacher and students who use a class through its forms, as a browser would."""

import json
import re
from contextlib import contextmanager
from html import unescape

LESSON = "replaying-merges"
IN_PLACE = {"HX-Request": "true"}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Person:
    """One browser's cookies, on any client. `at` is the same person at another server."""

    def __init__(self, client, code=None, cookies=None):
        self.client, self.code, self.cookies = client, code, {} if cookies is None else cookies

    def at(self, client):
        other = object.__new__(type(self))
        Person.__init__(other, client, self.code, self.cookies)
        return other

    def request(self, method, path, headers=(), **options):
        self.client.cookies.clear()
        reply = self.client.request(
            method, path, headers=self._headers(headers), follow_redirects=False, **options
        )
        for line in reply.headers.get_list("set-cookie"):
            name, value = line.split(";")[0].split("=", 1)
            self.cookies[name] = value.strip('"')
            if not self.cookies[name]:
                del self.cookies[name]
        return reply

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, headers=(), **fields):
        return self.request("POST", path, headers, data=fields)

    @contextmanager
    def listening(self, path):
        with self.client.stream("GET", path, headers=self._headers(())) as reply:
            yield Stream(reply.iter_lines())

    def _headers(self, others):
        return {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            **dict(others),
        }


class Stream:
    def __init__(self, lines):
        self.lines, self.regions = lines, {}

    def next(self):
        """The regions of the next drawing, or None if the stream says that its reader is gone."""
        rendered, event = {}, None
        for line in self.lines:
            if line.startswith("event: "):
                event = line.removeprefix("event: ")
            elif line and event == "region":
                region = json.loads(line.removeprefix("data: "))
                rendered[region["name"]] = region["html"]
            elif line and event == "rendered":
                self.regions |= rendered
                return rendered
            elif line:
                assert event == "gone", "Nothing came before the next ping."
                return None
        raise EOFError

    def until(self, region, text):
        while text not in words(self.regions.get(region) or ""):
            assert self.next() is not None

    def until_gone(self):
        """Read on until the stream dismisses its reader. Drawings may still be on their way before that."""
        while self.next() is not None:
            pass


class Teacher(Person):
    def __init__(self, client, lesson=LESSON):
        super().__init__(client)
        self.code = self.post("/teach", lesson=lesson).headers["location"].rsplit("/", 1)[1]

    @property
    def secret(self):
        return self.cookies[f"teacher-{self.code}"]

    def page(self, name=""):
        return self.get(f"/teach/{self.code}/{name}".rstrip("/")).text

    def tries(self, act, **fields):
        return self.post(f"/teach/{self.code}/{act}", IN_PLACE, **fields)

    def does(self, act, **fields):
        reply = self.tries(act, **fields)
        assert reply.status_code == 200, reply.text

    @property
    def poll(self):
        return re.search(r'name="poll" value="(\d+)"', self.page())[1]

    def asks(self, source="own", **fields):
        colours = {"prompt": "Which?", "choice0": "Red", "choice1": "Green", "choice2": "Blue", "right1": "1"}
        self.does("ask", source=source, **(fields or colours))
        return self.poll

    def advances_poll(self, *steps):
        for step in steps:
            self.does("conduct", poll=self.poll, step=step)

    def counts(self, page=""):
        return [int(count) for count in re.findall(r'data-count="(\d+)"', self.page(page))]

    def events(self, page="console"):
        return self.listening(f"/teach/{self.code}/events?page={page}")


class Student(Person):
    def __init__(self, client, code, name):
        super().__init__(client, code)
        self.joined = self.post(f"/join/{code}", name=name)

    def page(self):
        return self.get(f"/join/{self.code}").text

    def votes(self, poll, *answer):
        return self.post(f"/join/{self.code}/vote", IN_PLACE, poll=poll, answer=list(answer))

    def events(self):
        return self.listening(f"/join/{self.code}/events")
