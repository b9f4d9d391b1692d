"""The list of waiting asks: what is in it, and what its keys do. It does no I/O.

An ask that arrives or vanishes must never change what the next key means. So a number and the pointer belong
to an ask and not to a row, an ask that has gone keeps its row until all is quiet, and keys that were meant
for a panel that has vanished do nothing here.
"""

import math
from collections.abc import Mapping

from askuser._inbox import listing
from askuser._inbox.visits import Listed
from askuser._panel.events import Input, Key

_QUIET_SECONDS = 3.0
_STEPS = {"up": -1, "ctrl+p": -1, "down": 1, "ctrl+n": 1}


class Chooser:
    """One showing of the list. With no `pointer`, it starts on the oldest ask, and opens a lone one."""

    def __init__(self, pointer: int | None = None) -> None:
        self._pointer, self._opens_at_once = pointer, pointer is None
        self._rows: dict[int, Listed] = {}
        self._open: set[int] = set()
        self._typed = ""
        self._quiet_at = self._deaf_until = 0.0
        # What was typed for a panel after it had vanished.
        self.stray = ""

    def ignore_keys(self, now: float, *, is_typing: bool) -> None:
        """Ignore keys until `esc`, which in the vanished panel would have led to this list as well.

        If nobody `is_typing`, a moment of quiet is enough.
        """
        self._deaf_until = math.inf if is_typing else now + _QUIET_SECONDS

    def update(self, waiting: Mapping[int, Listed], now: float) -> int | None:
        """Returns the number of an ask to open with no key pressed, if there is one."""
        if self._open.difference(waiting):
            self._quiet_at = now + _QUIET_SECONDS
        self._open = set(waiting)
        is_quiet = now >= max(self._quiet_at, self._deaf_until)
        self._rows = dict(waiting) if is_quiet else {**self._rows, **waiting}
        if is_quiet and not waiting:
            self._opens_at_once, self._typed = True, ""
        elif self._opens_at_once and waiting:
            self._opens_at_once, self._pointer = False, min(waiting)
            return self._chosen() if len(waiting) == 1 else None
        return None

    def receive(self, event: Input, now: float) -> int | None:
        """Returns the number of the ask to open, if this input chooses one."""
        name, text = event.name if isinstance(event, Key) else "", getattr(event, "text", "")
        numbers = list(self._rows)
        self._quiet_at, self._opens_at_once = now + _QUIET_SECONDS, False
        if name == "esc":
            self._deaf_until, self._typed = 0, ""
        elif now < self._deaf_until:
            self._deaf_until = math.inf
            self.stray = self.stray[:-1] if name == "backspace" else self.stray + text
        elif name == "enter":
            self._typed = ""
            return self._chosen()
        elif name in _STEPS and numbers:
            row = numbers.index(self._pointer) + _STEPS[name] if self._pointer in numbers else 0
            self._pointer, self._typed = numbers[min(max(row, 0), len(numbers) - 1)], ""
        elif text or name == "backspace":
            self._typed = self._typed + text if text else self._typed[:-1]
            self._pointer = next((each for each in numbers if str(each) == self._typed), None)
        return None

    def screen(self, now: float, height: int, unread: int = 0) -> listing.Screen:
        numbers, most = list(self._rows), max(1, height // 2 - 2)
        top = max(0, numbers.index(self._pointer) + 1 - most) if self._pointer in numbers else 0
        rows = []
        for number in numbers[top : top + most]:
            visit, offered = self._rows[number]
            *origin, question = listing.columns(offered)
            state = "(gone) " if number not in self._open else "(not confirmed) " if visit.given else ""
            rows.append((number == self._pointer, (f"{number}.", *origin, state + question)))
        return listing.Screen(len(self._open), unread, rows, self._typed, now < self._deaf_until)

    def _chosen(self) -> int | None:
        if self._pointer is None or self._pointer not in self._open:
            return None
        visit, offered = self._rows[self._pointer]
        return self._pointer if offered.answerable and not visit.given else None
