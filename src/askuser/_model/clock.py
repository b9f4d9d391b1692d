"""The time in records."""

from datetime import datetime


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
