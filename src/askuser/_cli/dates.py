"""The dates and times that people type after `--since` and `--until`."""

import re
from datetime import date, datetime, time, timedelta, timezone

from askuser._store.durations import seconds_in

_DAYS_AGO = {"today": 0, "yesterday": 1}
# The year comes first, since 01/02/2026 is another day in another country.
_DATE_AND_TIME = re.compile(
    r"""
    (?: (?P<name>today|yesterday) | (?P<date>\d{4} [-/.] \d\d? [-/.] \d\d? | \d{8}) )
    (?: (?:t|,?\ |_) (?P<hour>\d\d?)
        (?: [:.,h]? (?P<minute>\d\d) (?: [:.]? (?P<second>[0-5]\d (?:\.\d+)?) )? )?
        (?: \ ? (?P<half>[ap])m )?
        (?: \ ? (?P<offset>z|utc|[-+]\d\d (?::?\d\d)?) )?
    )?
    """,
    re.VERBOSE,
)
_LENGTHS = {"second": timedelta(seconds=1), "minute": timedelta(minutes=1), "hour": timedelta(hours=1)}


def period(text: str) -> tuple[datetime, datetime]:
    """The first and last moment of the day, hour, minute or second that `text` names.

    A length of time, such as "7d", names the moment that long ago. Raises `ValueError` or `OverflowError`.
    """
    text = " ".join(text.lower().split())
    if (seconds := seconds_in(text.removesuffix("ago"))) is not None:
        moment = datetime.now().astimezone() - timedelta(seconds=seconds)
        return moment, moment
    if not (parts := _DATE_AND_TIME.fullmatch(text)):
        raise ValueError(text)
    start = datetime.combine(_day(parts), _time(parts)) + timedelta(seconds=float(parts["second"] or 0))
    length = next((length for unit, length in _LENGTHS.items() if parts[unit]), timedelta(days=1))
    return start, start + (length - timedelta.resolution)


def _day(parts: re.Match[str]) -> date:
    if parts["name"]:
        return date.today() - timedelta(days=_DAYS_AGO[parts["name"]])
    digits = "".join(number.zfill(2) for number in re.split("[-/.]", parts["date"]))
    return date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))


def _time(parts: re.Match[str]) -> time:
    hour = int(parts["hour"] or 0)
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "p")
    zone = None
    if offset := parts["offset"]:
        zone = (
            timezone.utc if offset in ("z", "utc") else datetime.strptime(offset.ljust(5, "0"), "%z").tzinfo
        )
    return time(hour, int(parts["minute"] or 0), tzinfo=zone)
