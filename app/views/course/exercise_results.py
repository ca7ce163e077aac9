"""What the checker answered in a student's browser, ready to render.

The student's code could have written any of it, so it is all bounded here and escaped when drawn.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from app.views.chips import Chip, Cluster, clusters_of

_LONGEST_TEXT = 20_000
_MAX_TOKENS = 8_000

ClippedText = Annotated[str, AfterValidator(lambda text: text[:_LONGEST_TEXT])]
Whole = Annotated[int, Field(ge=-(2**53), le=2**53)]
Measure = Annotated[float, Field(ge=0, le=1e9)]


class ReportedToken(BaseModel):
    id: Whole
    hex: Annotated[str, Field(pattern="^([0-9a-f]{2})*$", max_length=2 * _MAX_TOKENS)] | None
    text: ClippedText = ""

    @property
    def chip(self) -> Chip:
        if not self.hex:
            return Chip(self.id, b"", "unknown", spelling=self.text or "?")
        return Chip(self.id, bytes.fromhex(self.hex))


ReportedTokens = Annotated[list[ReportedToken], Field(max_length=_MAX_TOKENS)]
ReportedPair = tuple[ReportedToken, ReportedToken]


class TokensDifference(BaseModel):
    kind: Literal["tokens"]
    index: Whole
    yours: ReportedTokens
    ours: ReportedTokens
    start: Whole = 0


class CountRow(BaseModel):
    pair: ReportedPair
    yours: Whole | None
    ours: Whole | None


class CountsDifference(BaseModel):
    kind: Literal["counts"]
    rows: Annotated[list[CountRow], Field(max_length=100)]


class ReportedCount(BaseModel):
    pair: ReportedPair
    count: Whole


class MergesDifference(BaseModel):
    kind: Literal["merges"]
    number: Whole
    yours: ReportedPair | None
    ours: ReportedPair | None
    counts: Annotated[list[ReportedCount], Field(max_length=100)]


class ValueDifference(BaseModel):
    kind: Literal["value"]
    yours: ClippedText
    ours: ClippedText


class StudentLine(BaseModel):
    step: ClippedText
    number: Whole
    text: ClippedText
    function: ClippedText = ""


class ReportedTiming(BaseModel):
    yours: Measure
    ours: Measure
    ratio: Measure
    goal: Measure


class ReportedSample(BaseModel):
    text: ClippedText
    tokens: ReportedTokens


class CheckerReply(BaseModel):
    message: ClippedText = ""
    detail: ClippedText = ""
    line: StudentLine | None = None
    trace: Annotated[list[StudentLine], AfterValidator(lambda lines: lines[-8:])] = []
    borrowed: Annotated[list[ClippedText], Field(max_length=100)] = []


class CheckResult(CheckerReply):
    passed: bool
    diagnosis: str | None = None
    output: ClippedText = ""
    output_cut: bool = False
    call: ClippedText | None = None
    difference: TokensDifference | CountsDifference | MergesDifference | ValueDifference | None = None
    timing: ReportedTiming | None = None
    sample: ReportedSample | None = None
    repeated: bool = False
    """Whether the same code was checked just before, which says nothing new about being stuck."""


class RewardResult(CheckerReply):
    ok: bool
    at: Whole = 0
    learned: Whole = 0
    yours: ReportedTokens = []
    ours: ReportedTokens = []
    same: bool = False
    merge: ReportedPair | None = None

    def clusters(self, tokens: Sequence[ReportedToken]) -> list[Cluster]:
        """Chips that share a character go under it. Those that the latest merge made stand out."""
        latest = b"".join(token.chip.data for token in self.merge or ()) if self.at <= self.learned else b""
        chips = (token.chip for token in tokens)
        return clusters_of(chip._replace(fresh=bool(latest) and chip.data == latest) for chip in chips)
