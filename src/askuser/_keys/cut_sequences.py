"""Joins a key that readchar returns in pieces: it gives ctrl+← as `ESC [ 1 ;`, then `5`, then `D`."""

import re

_UNFINISHED = r"\x1b[\[O][0-?]+|\x1b\[\["
_CONTINUES = "[$0-~]"


class CutSequences:
    def __init__(self) -> None:
        self._start = ""

    def joined(self, value: str) -> str | None:
        """The whole key that ends with `value`, or `None` if more of it is to come."""
        start, self._start = self._start, ""
        if start and re.fullmatch(_CONTINUES, value):
            value = start + value
        if value.startswith("\x1b") and re.fullmatch(_UNFINISHED, value):
            self._start = value
            return None
        return value
