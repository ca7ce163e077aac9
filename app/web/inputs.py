"""What routes take from a request."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl

from fastapi import Depends, Request

from app.settings import Settings
from app.training.job import no_room
from app.training.tasks import MAX_PARTS
from mergelab.errors import TooMuch
from mergelab.registry import ModelRegistry

BODY_LIMIT = 8 << 20
_FIELD_LIMIT = 1_000


class SubmittedForm(NamedTuple):
    fields: dict[str, Any]
    """Those of the address and of the body. A repeated one is a list."""
    files: list[tuple[str, bytes]]
    """The name and the content of each file that was chosen."""


async def read_form(request: Request, max_files: int = 0) -> SubmittedForm:
    pairs, files = _pairs(request.scope["query_string"]), []
    if request.method == "POST" and request.headers.get("content-type", "").startswith("multipart/"):
        async with request.form(max_files=max_files, max_part_size=BODY_LIMIT) as form:
            for name, value in form.multi_items():
                if isinstance(value, str):
                    pairs.append((name, value))
                elif value.filename:
                    files.append((value.filename[:100], await value.read()))
    elif request.method == "POST":
        pairs += _pairs(await request.body())
    fields: dict[str, list[str]] = {}
    for name, value in pairs:
        fields.setdefault(name, []).append(value)
    given = {name: values if len(values) > 1 else values[0] for name, values in fields.items()}
    return SubmittedForm(given, files)


def _form_with_files(most: int) -> Callable[[Request], Awaitable[SubmittedForm]]:
    async def read(request: Request) -> SubmittedForm:
        try:
            return await read_form(request, most)
        except OSError as error:  # A large file arrives by way of the disk.
            raise no_room() from error

    return read


def read_key(given: Mapping[str, Any]) -> tuple[str, str]:
    """The name and the secret in a pasted link that ends in `#NAME.SECRET`."""
    name, _dot, secret = str(given.get("key", "")).strip(" \t\r\n<>.").rpartition("#")[2].partition(".")
    return name, secret


async def parameters(request: Request) -> dict[str, Any]:
    return (await read_form(request)).fields


def _pairs(data: bytes) -> list[tuple[str, str]]:
    try:
        return parse_qsl(data.decode(errors="replace"), keep_blank_values=True, max_num_fields=_FIELD_LIMIT)
    except ValueError:
        raise TooMuch("This form has more than {limit} fields.", limit=_FIELD_LIMIT) from None


async def _models(request: Request) -> ModelRegistry:
    models: ModelRegistry = request.app.state.models
    return models


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


Parameters = Annotated[dict[str, Any], Depends(parameters)]
FilesForm = Annotated[SubmittedForm, Depends(_form_with_files(MAX_PARTS))]
OneFileForm = Annotated[SubmittedForm, Depends(_form_with_files(1))]
Models = Annotated[ModelRegistry, Depends(_models)]
AppSettings = Annotated[Settings, Depends(_settings)]
