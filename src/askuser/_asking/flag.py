"""An event that both threads and tasks can wait for."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress


class Flag(threading.Event):
    def __init__(self) -> None:
        super().__init__()
        self._listeners: deque[Callable[[], object]] = deque()

    def set(self) -> None:
        super().set()
        self._tell()

    def when_set(self, listener: Callable[[], object]) -> None:
        """Call `listener` once, on any thread, when the flag is set."""
        self._listeners.append(listener)
        if self.is_set():
            self._tell()

    def forget(self, listener: Callable[[], object]) -> None:
        with suppress(ValueError):
            self._listeners.remove(listener)

    def _tell(self) -> None:
        while True:
            try:
                listener = self._listeners.popleft()
            except IndexError:
                return
            listener()
