"""A length of time as people type it: "30s", "5 min" or "1h 30m"."""

import re

_UNITS = {"seconds": 1, "secs": 1, "minutes": 60, "mins": 60, "ms": 0.001}
_UNITS |= {"hours": 3600, "hrs": 3600, "days": 86_400, "weeks": 7 * 86_400}
_PART = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([a-z]+) ?")


def seconds_in(text: str) -> float | None:
    """The seconds in lower-case `text`, or `None` unless it is numbers that each have a unit."""
    if not re.fullmatch(f"(?:{_PART.pattern})+", text):
        return None
    seconds = 0.0
    for number, unit in _PART.findall(text):
        # A unit may be shortened to any start of its name, so "m" is minutes.
        name = next((name for name in _UNITS if name.startswith(unit)), None)
        if name is None:
            return None
        seconds += float(number) * _UNITS[name]
    return seconds
