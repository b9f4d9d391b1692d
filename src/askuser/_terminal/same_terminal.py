"""Whether two streams lead to one terminal."""

import os
import sys
from typing import Any


def on_same_terminal(theirs: Any, ours: Any) -> bool:
    try:
        return theirs is ours or _compare(theirs, ours)
    except (OSError, ValueError, AttributeError, NotImplementedError):
        return False


if sys.platform == "win32":

    def _compare(theirs: Any, ours: Any) -> bool:
        from askuser._terminal.keyboard.windows import is_console

        # A process has one console at most.
        return is_console(theirs)

else:

    def _compare(theirs: Any, ours: Any) -> bool:
        return os.isatty(theirs.fileno()) and _terminal_of(theirs.fileno()) == _terminal_of(ours.fileno())

    def _terminal_of(descriptor: int) -> tuple[str, int]:
        """`/dev/tty` is a device of its own, so the controlling terminal is known by its process group."""
        try:
            return "controlling", os.tcgetpgrp(descriptor)
        except OSError:
            return "device", os.fstat(descriptor).st_rdev
