"""An ask's one deadline, which is the `timeout` setting."""

import threading
import time
from collections.abc import Callable


class Deadline:
    """Calls `on_passed`, on a thread of its own, once it has run for `seconds`. With 0 it never runs.

    Any thread may call its methods. `on_restart` is called whenever `pause` or `restart` has changed it.
    """

    def __init__(
        self, seconds: float, on_passed: Callable[[], object], on_restart: Callable[[], None]
    ) -> None:
        self._seconds, self._on_passed, self._on_restart = seconds, on_passed, on_restart
        self._lock = threading.RLock()
        self._has_started, self._is_stopped, self._pauses = False, not seconds, 0
        self._timer: threading.Timer | None = None
        self._passes_at: float | None = None

    def seconds_left(self) -> float | None:
        """How long until it passes, or `None` while it is not running."""
        passes_at = self._passes_at
        return None if passes_at is None else max(0.0, passes_at - time.monotonic())

    def start(self) -> None:
        """The ask's turn has come."""
        self._has_started = True
        self._update()

    def stop(self) -> None:
        """Stop for good, because the person is at the frontend or the ask has ended."""
        if not self._is_stopped:
            self._is_stopped = True
            self._update()

    def pause(self) -> None:
        """Stop while somebody is answering elsewhere. Each call needs its own `restart`."""
        self._update(pauses=1)
        self._on_restart()

    def restart(self) -> None:
        """End a `pause`. After the last one, the whole time runs again."""
        self._update(pauses=-1)
        self._on_restart()

    def _update(self, *, pauses: int = 0) -> None:
        with self._lock:
            self._pauses += pauses
            should_run = self._has_started and not self._is_stopped and self._pauses <= 0
            if self._timer and not should_run:
                self._timer.cancel()
                self._timer = self._passes_at = None
            elif should_run and not self._timer:
                self._passes_at = time.monotonic() + self._seconds
                self._timer = threading.Timer(self._seconds, self._on_passed)
                self._timer.daemon = True
                self._timer.start()
