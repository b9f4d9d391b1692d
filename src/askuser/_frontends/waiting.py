"""Waiting for a frontend's outcome, or for the timeout."""

import contextvars
import threading
from collections.abc import Callable

from askuser._frontends.contract import OpenAsk, Put
from askuser._model.outcome import Outcome

_CLOSING_TAKES = 2.0


class Worker:
    """A frontend on its own thread, not an executor's: a person may take hours, and many may wait."""

    def __init__(self, put: Put, ask: OpenAsk, on_done: Callable[[], None] = lambda: None) -> None:
        self.done = threading.Event()
        self._ask = ask
        self._outcomes: list[Outcome] = []
        self._errors: list[BaseException] = []
        run = contextvars.copy_context().run
        threading.Thread(target=run, args=(self._run, put, on_done), name="askuser", daemon=True).start()

    @property
    def is_waited_for(self) -> bool:
        return not self.done.is_set() and self._ask.seconds_left() != 0

    def outcome(self) -> Outcome:
        if self._errors:
            raise self._errors[0]
        return self._outcomes[0] if self._outcomes else self._ask.cut_short(status="timed_out")

    def stop(self) -> None:
        if not self.done.is_set():
            self._ask.cancel()
            # Blocking, but only for the moment that it takes: a cancelled task may not get to await again.
            self.done.wait(_CLOSING_TAKES if self._ask.on_cancel else 0)

    def _run(self, put: Put, on_done: Callable[[], None]) -> None:
        try:
            self._outcomes.append(put())
        except BaseException as error:
            self._errors.append(error)
        self.done.set()
        on_done()


def wait(put: Put, ask: OpenAsk) -> Outcome:
    if ask.seconds_left() is None:
        return put()
    worker = Worker(put, ask)
    try:
        while worker.is_waited_for:
            worker.done.wait(ask.seconds_left())
        return worker.outcome()
    finally:
        worker.stop()
