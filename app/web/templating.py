"""The Jinja environment, and the few functions that every template may call."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape

from app import language
from app.cpu_time import count_cpu_time
from app.language import explain, localise, number, translate, translate_plural
from app.paths import TEMPLATES
from app.views.chips import Chip, Cluster
from app.views.query import LINK_LIMIT, exact_copy, form_value
from app.views.registry import PlacedWidget
from app.web.assets import fingerprint
from app.web.template_environment import TemplateEnvironment


class Templates:
    """Renders view models. Every address that it writes starts with the proxy's `prefix`."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        self.environment = TemplateEnvironment()
        # Dragging the slider asks for mostly the same chips again and again.
        self._chip_html = lru_cache(maxsize=32_768)(self._render_chip)
        self.environment.filters.update(bracketed=language.bracketed, listed=language.listed)
        self.environment.filters.update(number=number, form_value=form_value, exact_copy=exact_copy)
        self.environment.globals.update(
            _=_gettext,
            ngettext=_ngettext,
            translate=translate,
            explain=explain,
            lang=language.current.get,
            languages=language.LANGUAGES,
            punctuation=language.current_info,
            url=self.url,
            static=self.static,
            widget=self.widget,
            chip=self.chip,
            chips=self.chips,
        )

    @count_cpu_time()
    def render(self, name: str, /, **context: Any) -> Markup:
        return Markup(self.environment.get_template(name).render(context))

    def url(self, path: str) -> str:
        return self.prefix + path

    def static(self, name: str) -> str:
        return f"{self.prefix}/static/{fingerprint()}/{name}"

    def widget(self, placed: PlacedWidget) -> Markup:
        """A whole widget: its form, with its result in place."""
        if placed.html:
            return Markup(placed.html)
        result, more = self._regions(placed)
        context = {"query": placed.query, "controls": placed.controls, "uid": placed.uid}
        return self.render(
            "widgets/frame.html",
            placed=placed,
            result_html=result,
            more_html=more,
            limit=LINK_LIMIT,
            **context,
        )

    def fragment(self, placed: PlacedWidget) -> str:
        """What htmx swaps into a widget: the same result that the page includes."""
        result, more = self._regions(placed)
        if more is None:
            return result
        return f'{result}<hx-partial hx-target="#{placed.uid}-more">{more}</hx-partial>'

    def chip(self, chip: Chip) -> Markup:
        return self._chip_html(chip, language.current.get())

    def chips(self, clusters: Iterable[Cluster | Chip]) -> Markup:
        html, reader = self._chip_html, language.current.get()
        return Markup("".join([html(cluster, reader) for cluster in clusters]))

    def _render_chip(self, what: Cluster | Chip, reader: language.Language) -> Markup:
        macros: Any = self.environment.get_template("parts/tokens.html").module
        return Markup(macros.render_chip(what) if isinstance(what, Chip) else macros.render_cluster(what))

    def _regions(self, placed: PlacedWidget) -> tuple[Markup, Markup | None]:
        """A widget's result, and its second region if it has a `more.html`."""
        folder = f"widgets/{placed.widget.name}"
        more = Markup() if _exists(f"{folder}/more.html") else None
        if placed.problem:
            return self.render("widgets/problem.html", problem=placed.problem, uid=placed.uid), more
        context = {"view": placed.view, "query": placed.query, "uid": placed.uid}
        if more is not None:
            more = self.render(f"{folder}/more.html", **context)
        result = self.render(f"{folder}/result.html", **context)
        return result + self.render("widgets/recorded.html") if placed.recorded else result, more


@cache
def _exists(template: str) -> bool:
    return (TEMPLATES / template).is_file()


def _gettext(message: str, /, **values: object) -> Markup:
    """Messages are ours and may hold markup; the values that fill them are escaped."""
    return _fill(translate(message), values)


def _ngettext(singular: str, plural: str, n: int, /, **values: object) -> Markup:
    return _fill(translate_plural(singular, plural, n), {"n": n, **values})


def _fill(message: str, values: dict[str, object]) -> Markup:
    if values:
        message = message.format_map({name: escape(value) for name, value in localise(values).items()})
    return Markup(message)
