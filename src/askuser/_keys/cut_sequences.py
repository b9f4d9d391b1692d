"""Joins a key that readchar returns in pieces: it gives ctrl+← as `ESC [ 1 ;`, then `5`, then `D`."""

import re

_UNFINISHED = re.compile(r"\x1b[\[O][0-?]+|\x1b\[\[")
_CONTINUES = re.compile("[$0-~]")


class CutSequences:
    def __init__(self) -> None:
        self._start = ""

    def joined(self, value: str) -> str | None:
        """The whole key that ends with `value`, or `None` if more of it is to come."""
        start, self._start = self._start, ""
        if start and _CONTINUES.fullmatch(value):
            value = start + value
        if _UNFINISHED.fullmatch(value):
            self._start = value
            return None
        return value
