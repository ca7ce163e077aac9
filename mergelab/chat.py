"""A conversation as a model receives it: one text from a template, with special tokens to mark turns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, NoReturn

from jinja2 import Template, UndefinedError
from jinja2.ext import loopcontrols
from jinja2.sandbox import ImmutableSandboxedEnvironment

from mergelab.errors import Problem
from mergelab.loaded import cache_by_tokenizer
from mergelab.specials import SpecialFinder
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token

PLAIN_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
"""The same turn markers, for a tokenizer that has no template of its own."""

_BLANK = re.compile("\0([0-9]+)\0")
_TRIMMED = re.compile(r"(?s)\S(?:.*\S)?")


class Message(NamedTuple):
    role: str
    content: str


@dataclass(frozen=True)
class Chat:
    tokenizer: Tokenizer
    template: str
    names: Mapping[str, str] = field(default_factory=dict)
    """The special tokens that a template knows by name, such as `bos_token`."""

    def text(self, messages: Sequence[Message], prompt: bool) -> str:
        """What the template writes. With `prompt`, it ends by opening the assistant's turn."""
        turns = [message._asdict() for message in messages]
        try:
            return _compiled(self.template).render(self.names, messages=turns, add_generation_prompt=prompt)
        except UndefinedError:
            if messages:
                raise
            return ""  # Most templates take a first message for granted.

    def unsafe(self, messages: Sequence[Message], prompt: bool) -> list[Token]:
        """Fill in the template, then look for special tokens: those typed in a message are found too."""
        return self.tokenizer.encode(self.text(messages, prompt), allow_special=True)

    def safe(self, messages: Sequence[Message], prompt: bool) -> list[Token]:
        """Look for special tokens in the template, then fill it in: a message can only ever be text."""
        tokens: list[Token] = []
        start = 0
        probe = self.text([Message(role, "a") for role in ("user", "assistant", "user")], True)
        guarded = _without_typed_markers(self.tokenizer, probe)
        for text, special in self._stretches(messages, prompt, SpecialFinder(guarded.specials)):
            found = (self.tokenizer if special else guarded).encode(text, allow_special=special)
            tokens += (token.moved(start) for token in found)
            start += len(text.encode())
        return tokens

    def _stretches(
        self, messages: Sequence[Message], prompt: bool, finder: SpecialFinder
    ) -> Iterator[tuple[str, bool]]:
        """Blanks stand for what was typed, except what templates act on: outer spaces, and `</think>`."""
        typed: list[str] = []

        def blank(found: re.Match[str]) -> str:
            typed.append(found[0])
            return f"\0{len(typed) - 1}\0"

        def blanked(content: str) -> str:
            parts = finder.stretches(content, False)
            return "".join(_TRIMMED.sub(blank, text) if special is None else text for text, special in parts)

        written = self.text([Message(role, blanked(content)) for role, content in messages], prompt)
        for text, special in finder.stretches(written, True):
            yield _BLANK.sub(lambda found: typed[int(found[1])], text), special is not None


@lru_cache(maxsize=4)
def _compiled(template: str) -> Template:
    """A template is someone else's program, so it runs in the sandbox, set up as Hugging Face sets it up."""
    sandbox = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols])
    return sandbox.from_string(
        template,
        {"raise_exception": _refuse, "strftime_now": lambda form: datetime.now().astimezone().strftime(form)},
    )


def _refuse(reason: str) -> NoReturn:
    raise Problem("This model’s template refuses the conversation: “{reason}”", reason=str(reason)[:300])


@cache_by_tokenizer(maxsize=4)
def _without_typed_markers(tokenizer: Tokenizer, conversation: str) -> Tokenizer:
    """DeepSeek's turn markers are not marked special, so its library finds them even in plain text."""
    specials = tuple(
        special._replace(always=False) if special.text.strip() and special.text in conversation else special
        for special in tokenizer.specials
    )
    return tokenizer if specials == tuple(tokenizer.specials) else replace(tokenizer, specials=specials)
