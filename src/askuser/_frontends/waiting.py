"""Blocking until a frontend has its outcome, or until the timeout."""

import contextvars
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from askuser._model.outcome import Outcome
from askuser._terminal import restoring

if TYPE_CHECKING:
    from askuser._frontends.open_ask import OpenAsk


class Worker:
    """Runs a frontend on a new thread. A pool's threads would run out, since a person may take hours."""

    def __init__(self, ask: "OpenAsk", on_done: Callable[[], None] = lambda: None) -> None:
        self.done = threading.Event()
        self._ask = ask
        self._error: BaseException | None = None
        run = contextvars.copy_context().run
        self._thread = threading.Thread(target=run, args=(self._run, on_done), name="askuser", daemon=True)
        self._thread.start()

    @property
    def is_waited_for(self) -> bool:
        return not self.done.is_set() and self._ask.seconds_left() != 0

    def outcome(self) -> Outcome:
        """End the ask, as timed out if the frontend has not ended it. Raises what the frontend raised."""
        if self._error:
            raise self._error
        return self._ask.outcome or self._ask.end(self._ask.cut_short(status="timed_out"))

    def stop(self) -> None:
        if not self.done.is_set():
            self._ask.cancel()
            # The wait blocks the event loop, because a cancelled task may not get to await again. So it is
            # short, and if the panel's thread is still busy after it, this thread restores the terminal.
            if self._ask.turn.has_joined and not self.done.wait(restoring.CLOSING_TAKES):
                restoring.take_from(self._thread)

    def _run(self, on_done: Callable[[], None]) -> None:
        try:
            self._ask.put()
        except BaseException as error:
            self._error = error
        self.done.set()
        on_done()


def wait(ask: "OpenAsk") -> Outcome:
    """Run the frontend on this thread, unless this thread is needed to watch the timeout."""
    if ask.seconds_left() is None:
        return ask.put()
    worker = Worker(ask)
    try:
        while worker.is_waited_for:
            worker.done.wait(ask.seconds_left())
        return worker.outcome()
    finally:
        worker.stop()
