"""One panel at a time: every ask in the process waits in one queue."""

import atexit
import os
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

_GIVING_BACK_TAKES = 2.0

# Signal handlers come through here too: hence a reentrant lock, and queues in the place of events.
_lock = threading.RLock()
_queue: list["QueuedAsk"] = []
_closed = False


class QueuedAsk:
    """A place in the queue, taken when it is made. Whoever makes one must `finish` it."""

    def __init__(self) -> None:
        self.interrupted = False
        # Ends the wait for keys, once the panel is open.
        self.wake: Callable[[], None] = lambda: None
        self._called: SimpleQueue[None] = SimpleQueue()
        with _lock:
            self.cancelled = _closed
            _queue.append(self)
            if self.cancelled or len(_queue) == 1:
                self._called.put(None)

    def wait(self) -> bool:
        """Wait until the terminal is ours. False if the ask was cancelled first."""
        self._called.get()
        return not self.cancelled

    def cancel(self, *, interrupted: bool = False) -> None:
        self.interrupted |= interrupted
        self.cancelled = True
        self._called.put(None)
        self.wake()

    def finish(self) -> None:
        with _lock:
            # A forked child has forgotten its parent's asks.
            if self in _queue:
                _queue.remove(self)
                if _queue:
                    _queue[0]._called.put(None)


def cancel_all(*, interrupted: bool = False) -> None:
    with _lock:
        for queued in _queue:
            queued.cancel(interrupted=interrupted)


def wake_all() -> None:
    with _lock:
        for queued in _queue:
            queued.wake()


def close() -> None:
    """The process is about to end: cancel every ask, and any that comes before `reopen`."""
    global _closed
    _closed = True
    cancel_all()


def reopen() -> None:
    global _closed
    _closed = False


def wait_until_empty() -> None:
    deadline = time.monotonic() + _GIVING_BACK_TAKES
    while _queue and time.monotonic() < deadline:
        time.sleep(0.005)


@atexit.register
def _give_the_terminal_back() -> None:
    """A panel on a daemon thread would otherwise leave the terminal raw."""
    close()
    wait_until_empty()


def _forget_in_child() -> None:
    global _lock, _closed
    _lock, _closed = threading.RLock(), False
    _queue.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_in_child)
