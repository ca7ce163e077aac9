"""Closing times: typed on the clock of a time zone, kept as instants, and written with their zone."""

import time
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_date, get_timezone_location

from app.homework.limits import DAY, MAX_DAYS_AHEAD
from app.language import _, bracketed, current_info
from mergelab.errors import Problem, TooMuch

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific".split()  # noqa: SIM905


@cache
def zones() -> tuple[str, ...]:
    return ("UTC", *sorted(name for name in available_timezones() if name.partition("/")[0] in _REGIONS))


def zone_name(zone: str) -> str:
    """Its standard name, or its city for those who do not read that name's alphabet."""
    if current_info().latin or zone == "UTC":
        return zone.replace("_", " ")
    return get_timezone_location(ZoneInfo(zone), current_info().locale, return_city=True)


def zone_label(zone: str) -> str:
    """In a list, the standard name comes first, because it gives the order and can be typed."""
    standard, name = zone.replace("_", " "), zone_name(zone)
    return standard if name == standard else standard + bracketed(name)


def read_time(typed: str, zone: str) -> float:
    """The instant at which the zone's clocks show this time; the second, on the night when they go back."""
    if zone not in zones():
        raise Problem("Choose your time zone.")
    try:
        shown = datetime.strptime(typed.strip().replace(" ", "T")[:16], "%Y-%m-%dT%H:%M")
        instant = shown.replace(tzinfo=ZoneInfo(zone), fold=1).astimezone(UTC).timestamp()
    except (ValueError, OverflowError):
        raise Problem("Give a date and a time, as in 2027-03-15 23:59.") from None
    if instant > time.time() + MAX_DAYS_AHEAD * DAY:
        raise TooMuch("A closing time can be at most {limit} days away.", limit=MAX_DAYS_AHEAD)
    if instant < 0:
        raise already_past()
    if on_clock(instant, zone) != shown.isoformat(timespec="minutes"):
        raise Problem(
            "The clocks of {zone} go forward that night, and skip this time. Choose another.", zone=zone
        )
    return instant


def already_past() -> Problem:
    return Problem("This closing time has passed. Check the date and the time zone.")


def on_clock(instant: float, zone: str) -> str:
    """As a form's field takes it."""
    return datetime.fromtimestamp(instant, ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M")


def in_utc(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).isoformat(timespec="seconds")


def in_words(instant: float, zone: str) -> str:
    local = datetime.fromtimestamp(instant, ZoneInfo(zone))
    offset = f"UTC{local.isoformat(timespec='seconds')[19:]}"
    named = zone if zone == "UTC" else _("{zone}, {offset}", zone=zone_name(zone), offset=offset)
    return _(
        "{date} at {time} ({zone})",
        date=format_date(local, "full", current_info().locale),
        time=local.strftime("%H:%M"),
        zone=named,
    )
