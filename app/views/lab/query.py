"""The lab's state."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from app.language import Slider, _
from app.views.choices import ranges_of
from app.views.query import Count, ModelName, Query, Text
from mergelab.messages import N_

Panel = Literal["counts", "ids", "decode", "bytes", "stages", "link"]
Control = Literal["text", "slider", "replay", "model", "examples", "spelling", "special", Panel]
CONTROLS: tuple[Control, ...] = get_args(Control)
ALL = 10**9

Merges = Annotated[Count, BeforeValidator(lambda value: ALL if value == "all" else value)]


def first_sentence() -> str:
    return _("Passepartout travelled around the world in eighty days")


class LabQuery(Query):
    model: ModelName
    text: Text = Field(default_factory=first_sentence)
    merges: Merges | None = Field(None, title=N_("Merges"))
    range: Merges = Field(Slider().ends[0], description="Where the slider ends.")
    at: Count | None = Field(None, description="A byte of the text; the token that holds it is replayed.")
    nth: Count = Field(0, description="Which token, where normalising gave several the same bytes.")
    step: Count | None = Field(None, description="How far the replay has been played.")
    page: Count | None = None
    panel: Panel | None = None
    bytes_page: Count | None = None
    ids: Text = Field("", description="Ids to decode.")
    spelled: bool = Field(False, description="Show tokens as the libraries print them.")
    allow_special: bool = False
    show: tuple[Control, ...] = CONTROLS

    @classmethod
    def reconcile(cls, parameters: dict[str, Any]) -> None:
        """Of the slider and the number field, the one that was changed wins."""
        if parameters.get("number", "") not in ("", parameters.get("was")):
            parameters["merges"] = parameters["number"]
        if _changed(parameters, "model", "was_model") and not _changed(parameters, "merges", "was"):
            # Another model starts at its own position, unless the slider was moved as well.
            parameters.pop("merges", None)
        merges = str(parameters.get("merges"))
        if parameters.get("nudge") in ("-1", "1") and merges.isdecimal() and len(merges) < 16:
            parameters["merges"] = max(int(merges) + int(parameters["nudge"]), 0)

    @property
    def ranges(self) -> tuple[int, ...]:
        return ranges_of(self.model)

    def reach(self, merges: int, total: int) -> int:
        """Where the slider ends: the range chosen, or the next that holds `merges`."""
        least = min(max(self.range, merges), ALL)
        return min(total, next(end for end in (*self.ranges, ALL) if end >= least))


def _changed(parameters: dict[str, Any], name: str, former: str) -> bool:
    return former in parameters and parameters.get(name) != parameters[former]
