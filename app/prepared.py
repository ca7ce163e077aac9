"""Results that a static site's build computes ahead, because they would be slow in the reader's browser."""

import pickle
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

from app.paths import PREPARED

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_namers: dict[str, Callable[..., str]] = {}


def prepared(
    key: Callable[..., str] = lambda *arguments: repr(arguments),
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """In a site's bundle, the function's result is read from a file if there is one for this `key`."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        def file_name(*arguments: Any) -> str:
            return f"{function.__name__}/{sha256(key(*arguments).encode()).hexdigest()[:16]}.pickle"

        @wraps(function)
        def look_up(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            if not named and (path := PREPARED / file_name(*arguments)).is_file():
                result: Result = pickle.loads(path.read_bytes())
                return result
            return function(*arguments, **named)

        _namers[function.__name__] = file_name
        return look_up if PREPARED.is_dir() else function

    return decorate


def prepare(function: Callable[..., object], *arguments: object) -> tuple[str, bytes]:
    """The file that holds a call's result: its name within `PREPARED`, and its content."""
    return _namers[function.__name__](*arguments), pickle.dumps(function(*arguments), 5)
