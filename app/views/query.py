"""What a widget is asked: parameters from a form, a link or a lesson, checked once."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Self, get_args, get_origin
from urllib.parse import parse_qsl, quote, unquote, urlencode

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from app import language
from app.views.labels import field_name
from mergelab.errors import Problem, TooMuch
from mergelab.ids import plain_digits
from mergelab.tokenizer import check_text

TEXT_LIMIT = 100_000
LINK_LIMIT = 2_000


def typed_text(limit: int = TEXT_LIMIT) -> AfterValidator:
    """Text from a textarea, which a plain form sends with CRLF and htmx with LF."""

    def check(text: str) -> str:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if len(text) > limit:
            raise TooMuch(
                "This text has {size} characters, and the limit here is {limit}. Try a shorter part of it.",
                size=len(text),
                limit=limit,
            )
        check_text(text)
        return text

    return AfterValidator(check)


def novel_model() -> str:
    """The model that a page opens on: the novel in the reader's language, from bytes."""
    return language.current_info().opening_model


Text = Annotated[str, typed_text()]
ModelName = Annotated[str, Field(default_factory=novel_model, max_length=200)]
Count = Annotated[int, Field(ge=0, le=10**15)]


class Query(BaseModel):
    """A widget's whole state. Every field has a default, so that the widget can always be rendered."""

    # A query's validator is built on first use, which spares the server's start.
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def reconcile(cls, parameters: dict[str, Any]) -> None:
        """Reconcile fields that JavaScript would have kept in step."""

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> tuple[Self, Problem | None]:
        """The query, and what was wrong with it. A wrong field takes its default, but typed text stays."""
        parameters = dict(given)
        _restore_nul(parameters)
        cls.reconcile(parameters)
        if isinstance(pressed := parameters.get("set"), str):
            parameters.update(parse_qsl(pressed, keep_blank_values=True))
        fields = _tidy(cls, parameters)
        try:
            return cls.model_validate(fields), None
        except ValidationError as error:
            errors = error.errors(include_url=False)
        wrong = {error["loc"][0] for error in errors if error["loc"]}
        typed = {name: value for name, value in fields.items() if name in wrong and _kinds(cls)[name] is str}
        try:
            query = cls.model_validate({name: value for name, value in fields.items() if name not in wrong})
        except ValidationError:
            query = cls()
        problem = problem_in(errors[0], cls)
        return query.model_copy(update={k: str(v) for k, v in typed.items()}), problem

    @classmethod
    def prefilled(cls) -> str:
        """The names of the texts and lists whose default is not empty. A link keeps them when emptied."""
        return _prefilled(cls)

    @property
    def picks_model(self) -> bool:
        """Whether the form shows a list of models, which includes the reader's own."""
        return any(control.startswith("model") for control in getattr(self, "show", ("model",)))

    def models_needed(self) -> tuple[str, ...]:
        """The models without which the widget cannot show this state."""
        return (getattr(self, "model", ""),)

    def parameters(self) -> dict[str, str]:
        """The fields that were given, as a form or a link spells them."""
        given = {
            name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set
        }
        return {name: form_value(value) for name, value in given.items() if value is not None}

    def link(self, path: str, **extra: str) -> str | None:
        """The address that reproduces this state, unless a text is too long for one."""
        parameters = self.parameters() | extra
        if any(len(value) > LINK_LIMIT for value in parameters.values()):
            return None
        return f"{path}{'&' if '?' in path else '?'}{urlencode(parameters)}" if parameters else path


def form_value(value: object) -> str:
    """A field's value as a form holds it."""
    if isinstance(value, tuple | list):
        return ",".join(map(form_value, value))
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value)


def exact_copy(text: str) -> str:
    """HTML cannot hold NUL, so a text that has one travels beside its textarea, percent-encoded."""
    return quote(text) if "\0" in text else ""


def _restore_nul(parameters: dict[str, Any]) -> None:
    for key in [key for key in parameters if key.startswith("exact_")]:
        name, exact = key.removeprefix("exact_"), unquote(str(parameters[key]))
        if str(parameters.get(name)).replace("\r\n", "\n") == exact.replace("\0", "\ufffd"):
            parameters[name] = exact


@cache
def _kinds(query: type[Query]) -> dict[str, Any]:
    return {name: get_origin(f.annotation) or f.annotation for name, f in query.model_fields.items()}


@cache
def _numeric(query: type[Query]) -> frozenset[str]:
    return frozenset(name for name, field in query.model_fields.items() if _takes_number(field.annotation))


def _takes_number(kind: Any) -> bool:
    return kind in (int, float) or any(map(_takes_number, get_args(kind)))


@cache
def _prefilled(query: type[Query]) -> str:
    fields, kinds = query.model_fields, _kinds(query)
    return " ".join(
        n for n, f in fields.items() if kinds[n] in (str, tuple) and (f.default_factory or f.default)
    )


def _tidy(query: type[Query], parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Forms know only strings: an empty one means “not given”, and a list is repeated or has commas."""
    fields = {}
    kinds = _kinds(query)
    for name, value in parameters.items():
        kind = kinds.get(name)
        if kind is tuple:
            items = value.split(",") if isinstance(value, str) else value
            fields[name] = [item for item in items if item != ""] if isinstance(items, list) else items
        elif kind is not None:
            value = value[-1] if isinstance(value, list) and value else value
            if isinstance(value, str) and not value.isascii() and name in _numeric(query):
                value = plain_digits(value)
            if value != "" or (kind is str and name != "model"):
                fields[name] = value
    return fields


def problem_in(error: ErrorDetails, *forms: type[BaseModel]) -> Problem:
    """One of pydantic's findings, as a sentence for the reader. `forms` declare the fields' labels."""
    context = error.get("ctx", {})
    if isinstance(context.get("error"), Problem):
        problem: Problem = context["error"]
        return problem
    field = field_name(error["loc"], forms)
    values = {"field": field, "value": str(error["input"])[:40]}
    match error["type"]:
        case "missing":
            return Problem("“{field}” is missing.", field=field)
        case "int_parsing" | "int_from_float" | "int_type":
            return Problem("“{field}” must be a whole number, and “{value}” is not one.", **values)
        case "float_parsing" | "finite_number":
            return Problem("“{field}” must be a number, and “{value}” is not one.", **values)
        case "greater_than_equal":
            return Problem(
                "“{field}” must be {least} or more, not {value}.", least=_plain(context["ge"]), **values
            )
        case "less_than_equal":
            return Problem(
                "“{field}” must be {most} or less, not {value}.", most=_plain(context["le"]), **values
            )
        case "string_too_long" | "too_long":
            return TooMuch(
                "“{field}” is too long: its limit is {most}.", field=field, most=context["max_length"]
            )
    return Problem("“{value}” is not a possible value of “{field}”.", **values)


def _plain(bound: float) -> float:
    """A whole bound is written without decimals, even for a field that takes them."""
    return int(bound) if bound == int(bound) else bound
