"""What the tool and every frontend agree on.

A frontend only blocks until it has an outcome. The tool gives it a thread where one is needed, times
it out, cancels it, and records how it ended.
"""

import inspect
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome, check_outcome_fits, unanswered
from askuser._model.settings import Settings
from askuser._view.preset_design import Design

_T = TypeVar("_T")
Put = Callable[[], Outcome]


class CtrlC(KeyboardInterrupt):
    """Raised by a frontend in place of returning, when the person pressed ctrl+c."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome


class OpenAsk:
    """One call, from when it is put to a frontend until it has its outcome."""

    def __init__(
        self, call: Ask, settings: Settings, design: Design, record: Callable[[Outcome], None] | None = None
    ) -> None:
        self.call = call
        self.settings = settings
        self.design = design
        self.outcome: Outcome | None = None
        # The outcome if the ask were cut short now. A frontend keeps the words typed so far in it.
        self.so_far: Outcome | None = None
        self.is_cancelled = False
        # Set by a frontend that can be told to stop, and will then call `end` within moments.
        self.on_cancel: Callable[[], None] | None = None
        # Set under the async methods: awaits something in the caller's task, from the frontend's thread.
        self.await_in_caller: Callable[[Awaitable[Any]], Any] | None = None
        self._record = record
        self._times_out_at: float | None = None
        self._ending = threading.RLock()

    def start_timeout(self) -> None:
        if self.settings.timeout:
            self._times_out_at = time.monotonic() + self.settings.timeout

    def stop_timeout(self) -> None:
        """The person is there."""
        self._times_out_at = None

    def seconds_left(self) -> float | None:
        times_out_at = self._times_out_at
        return None if times_out_at is None else max(0.0, times_out_at - time.monotonic())

    def awaited(self, reply: _T | Awaitable[_T]) -> _T:
        """What a host's function gave, whether or not that is a coroutine function."""
        if not inspect.isawaitable(reply):
            return reply
        if self.await_in_caller:
            awaited: _T = self.await_in_caller(reply)
            return awaited
        if inspect.iscoroutine(reply):
            reply.close()
        raise TypeError("the frontend is a coroutine function: use handle_async or ask_async")

    def cancel(self) -> None:
        self.is_cancelled = True
        if self.on_cancel:
            self.on_cancel()

    def cut_short(self, **changes: object) -> Outcome:
        unsent = self.so_far.model_dump(include={"unsent", "unsent_secrets"}) if self.so_far else {}
        return unanswered("cancelled").model_copy(update={**unsent, **changes})

    def end(self, outcome: object) -> Outcome:
        """Check and record the outcome. Only the first counts, and it is what every later call returns."""
        with self._ending:
            if self.outcome is None:
                if not isinstance(outcome, Outcome):
                    raise TypeError(
                        f"a frontend must return an askuser.Outcome, not {type(outcome).__name__}"
                    )
                check_outcome_fits(self.call, outcome)
                self.outcome = self._with_nobody() if outcome.status == "unavailable" else outcome
                if self._record:
                    self._record(self.outcome)
            return self.outcome

    def _with_nobody(self) -> Outcome:
        questions = self.call.questions
        if self.settings.unattended != "first" or not any(question.options for question in questions):
            return unanswered("unavailable")
        # Not `Outcome.sent`: an option that nobody chose must not act.
        answers = [Answer.to(each, [option.label for option in each.options[:1]]) for each in questions]
        return Outcome.model_construct(status="auto_selected", answers=answers)


class Frontend:
    """Hosts hold some of these, so the contract's names are private."""

    # Whether it drives a `Panel` with times. That shows the timeout as a countdown, and ends on it.
    _counts_down = False

    def __call__(self, call: Ask) -> Outcome:
        with self._reserve(OpenAsk(call, Settings(), Design())) as put:
            return put()

    def _is_attended(self) -> bool:
        return True

    @contextmanager
    def _reserve(self, ask: OpenAsk) -> Iterator[Put]:
        """Entered on the caller's own thread, in the order of the calls. What it gives may run on another."""
        yield partial(self._put, ask)

    def _put(self, ask: OpenAsk) -> Outcome:
        raise NotImplementedError
