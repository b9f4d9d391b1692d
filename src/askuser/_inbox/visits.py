"""The inbox's side: a connection to each offered ask. Nothing here blocks for longer than it is told."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from weakref import WeakSet

from askuser._asking.flag import Flag
from askuser._inbox import folder
from askuser._inbox.messages import Ended, Link, Offered, Reply, Request, encoded, in_background, received
from askuser._model.outcome import Outcome

# A process that takes longer than this to reply, such as a stopped one, is left out until it does.
_REPLY_SECONDS = 1.0


class Visit:
    """One entry in the folder, followed on a thread of its own. `on_change` is called on that thread."""

    def __init__(self, entry: Path, on_change: Callable[[], object] = lambda: None) -> None:
        self.offered: Offered | None = None
        # The asking process's last word. If the visit is `over` without one, that process has died.
        self.ended: Ended | None = None
        self.is_unreadable = False
        # The answer that this inbox has given, which counts as sent only if `ended` says so.
        self.given: Outcome | None = None
        self.replied, self.over = Flag(), Flag()
        self.late_at = time.monotonic() + _REPLY_SECONDS
        self._entry, self._on_change = entry, on_change
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._link: Link | None = None
        self._has_writer = self._is_held = False
        in_background(self._follow)

    @property
    def is_late(self) -> bool:
        return not self.replied.is_set() and time.monotonic() >= self.late_at

    @property
    def was_sent(self) -> bool:
        return self.ended is not None and self.ended.is_yours

    def hold(self) -> None:
        """Stop the ask's timeout, until `release` or until this process ends."""
        if not self._is_held:
            self._is_held = True
            self._send(Request(kind="hold"))

    def release(self) -> bool:
        """Returns whether the timeout was being held."""
        was_held, self._is_held = self._is_held, False
        if was_held:
            self._send(Request(kind="release"))
        return was_held

    def answer(self, outcome: Outcome) -> None:
        """Raises `ValueError` if the answer is too large to send."""
        unsent: dict[str, object] = {"unsent": [], "unsent_secrets": [], "typed_ahead": ""}
        self._send(Request(kind="answer", outcome=outcome.model_copy(update=unsent)))
        self.given = outcome

    def _send(self, request: Request) -> None:
        self._requests.put(encoded(request))
        if not self._has_writer:
            self._has_writer = True
            in_background(self._write)

    def _write(self) -> None:
        with suppress(OSError):
            while self._link and (data := self._requests.get()):
                self._link.send_bytes(data)

    def _follow(self) -> None:
        try:
            with suppress(OSError, EOFError), folder.connect(self._entry) as self._link:
                self._link.send_bytes(encoded(Request(kind="look")))
                while isinstance(reply := received(self._link, Reply).root, Offered):
                    self.offered = self.offered or reply
                    self.replied.set()
                    self._on_change()
                self.ended = reply
        except ValueError:
            self.is_unreadable = True
        self._requests.put(None)
        self.over.set()
        self.replied.set()
        self._on_change()


Listed = tuple[Visit, Offered]


class Visits:
    """Every ask that is on offer. Each gets a number, which no other ask gets after it."""

    def __init__(self) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self.waiting: dict[int, Listed] = {}
        self._visits: dict[Path, Visit] = {}
        self._listed: WeakSet[Visit] = WeakSet()
        self._numbers = count(1)

    @property
    def unread(self) -> int:
        """How many entries are late to reply, or have replied in a form that cannot be read."""
        return sum(each.is_unreadable or each.is_late for each in self._visits.values())

    def look(self) -> None:
        """Visit the folder's new entries. Raises `OSError` if the folder cannot be trusted."""
        visits = self._visits.items()
        kept = {entry: each for entry, each in visits if each.is_unreadable or not each.over.is_set()}
        self._visits = {
            entry: kept.get(entry) or Visit(entry, lambda: self.on_change()) for entry in folder.entries()
        }

    def wait_for_replies(self) -> None:
        for visit in self._visits.values():
            visit.replied.wait(max(0, visit.late_at - time.monotonic()))

    def update(self) -> list[Listed]:
        """Bring `waiting` up to date, oldest first, and return the asks that have left it."""
        unlisted = (each for each in self._visits.values() if each not in self._listed)
        arrived = [(each, each.offered) for each in unlisted if each.offered]
        for visit, offered in sorted(arrived, key=lambda each: each[1].asked_at):
            self._listed.add(visit)
            self.waiting[next(self._numbers)] = visit, offered
        gone = [number for number, (visit, _) in self.waiting.items() if visit.over.is_set()]
        return [self.waiting.pop(number) for number in gone]
