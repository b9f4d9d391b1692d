"""One panel at a time: every ask on the terminal waits in one queue. Other frontends may have their own."""

import atexit
import os
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from askuser._terminal import restoring

_GIVING_BACK_TAKES = 2.0

# Signal handlers call into this module, and may interrupt a call that is under way. So the lock is
# reentrant, and waking uses a `SimpleQueue`, whose `put` is safe there as `Event.set` is not.
_lock = threading.RLock()
_closed = False

Queue = list["QueuedAsk"]
TERMINAL: Queue = []


class QueuedAsk:
    """One ask's place in a queue. Whoever calls `join` must also call `finish`."""

    def __init__(self, queue: Queue) -> None:
        self.is_for_terminal = queue is TERMINAL
        self.cancelled = False
        # Whether it was ctrl+c that cancelled the ask.
        self.interrupted = False
        # The frontend sets this to a function that ends its wait for keys.
        self.wake: Callable[[], None] = lambda: None
        self._queue = queue
        self._called: SimpleQueue[None] = SimpleQueue()

    @property
    def others(self) -> int:
        """How many other asks are waiting in the queue."""
        return sum(each is not self and not each.cancelled for each in self._queue.copy())

    def join(self) -> None:
        """Take the last place in the queue."""
        with _lock:
            self.cancelled |= _closed and self.is_for_terminal
            self._queue.append(self)
            if self.cancelled or len(self._queue) == 1:
                self.end_wait()
            self._queue[0].wake()

    def wait(self) -> None:
        """Wait until this ask is first in the queue, or is cancelled."""
        self._called.get()

    def end_wait(self) -> None:
        self._called.put(None)

    def cancel(self, *, interrupted: bool = False) -> None:
        self.interrupted |= interrupted
        self.cancelled = True
        self.end_wait()
        self.wake()

    def finish(self) -> None:
        with _lock:
            # The ask is not in the queue if it never joined, or if this is a forked child.
            if self in self._queue:
                self._queue.remove(self)
                if self._queue:
                    self._queue[0].end_wait()
                    self._queue[0].wake()


def cancel_all(*, interrupted: bool = False) -> None:
    with _lock:
        for queued in TERMINAL:
            queued.cancel(interrupted=interrupted)


def wake_all() -> None:
    with _lock:
        for queued in TERMINAL:
            queued.wake()


def close() -> None:
    """Cancel every ask, and any that comes before `reopen`, because the process is about to end."""
    global _closed
    _closed = True
    cancel_all()


def is_closed() -> bool:
    return _closed


def reopen() -> None:
    global _closed
    _closed = False


def wait_until_empty() -> None:
    deadline = time.monotonic() + _GIVING_BACK_TAKES
    while TERMINAL and time.monotonic() < deadline:
        time.sleep(0.005)


@atexit.register
def _give_the_terminal_back() -> None:
    """Close any open panel at exit. One on a daemon thread would otherwise leave the terminal raw."""
    close()
    wait_until_empty()
    if panel := restoring.open_panel():
        panel.abandon()


def _forget_in_child() -> None:
    global _lock, _closed
    _lock, _closed = threading.RLock(), False
    TERMINAL.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_in_child)
