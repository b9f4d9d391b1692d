"""Watches an open ask's progress, to save it for crash recovery and to call a host's `on_progress`."""

import contextvars
import threading
from collections.abc import Callable

from askuser._model.outcome import Outcome

_POLLS_EVERY_SECONDS = 0.25


class ProgressWatcher:
    """Calls `on_change` with the outcome so far, whenever the person's choices or typed text have changed.

    It polls from a thread of its own. So a slow `on_change` never delays a key, and changes that no key
    makes, such as text from the external editor, are seen too.
    """

    def __init__(
        self, so_far: Callable[[], Outcome], on_change: Callable[[Outcome], None], *, passes_empty: bool
    ) -> None:
        """With `passes_empty`, the first poll calls `on_change` even if the person has done nothing yet."""
        self._so_far = so_far
        self._on_change = on_change
        self._last: object = None if passes_empty else ([], [], [], None)
        self._polling = threading.Lock()
        self._stopped = threading.Event()
        run = contextvars.copy_context().run
        threading.Thread(target=run, args=(self._run,), name="askuser-progress", daemon=True).start()

    def poll(self) -> None:
        with self._polling:
            if self._stopped.is_set():
                return
            outcome = self._so_far()
            if (
                work := (outcome.progress, outcome.cleared, outcome.unsent, outcome.open_question)
            ) != self._last:
                self._last = work
                self._on_change(outcome)

    def stop(self, *, wait: float = 0) -> None:
        """Stop polling. If `on_change` is running, wait up to `wait` seconds for it to return."""
        self._stopped.set()
        if self._polling.acquire(timeout=wait):
            self._polling.release()

    def _run(self) -> None:
        while not self._stopped.wait(_POLLS_EVERY_SECONDS):
            self.poll()
