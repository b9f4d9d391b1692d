"""A frontend that the host supplies."""

import inspect
import threading
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from askuser._frontends.base import CtrlC, OnEnd
from askuser._frontends.unattended import nobody_there
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, check_outcome_fits, unanswered
from askuser._model.settings import Settings
from askuser._view.design import Design

HostFunction = Callable[[Ask], Outcome | Awaitable[Outcome]]


class Designed(ABC):
    """One of our own frontends, which follows the preset and the settings of the tool that it is given to."""

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()

    def __call__(self, call: Ask) -> Outcome:
        return self._put(call, Settings(), Design())

    def _put(self, call: Ask, settings: Settings, design: Design) -> Outcome:
        with self._one_at_a_time:
            return self._walk(call, settings, design)

    @abstractmethod
    def _walk(self, call: Ask, settings: Settings, design: Design) -> Outcome: ...


class HostFrontend:
    def __init__(self, function: HostFunction, design: Design) -> None:
        self._function = function
        self._design = design

    def is_attended(self) -> bool:
        return True

    def put(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
        with _ending_on_record(on_end):
            outcome = self._call(call, settings)
        if inspect.iscoroutine(outcome):
            outcome.close()
            raise TypeError("the frontend is a coroutine function: use handle_async or ask_async")
        return _concluded(outcome, call, settings, on_end)

    async def put_async(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
        from askuser._frontends.threads import on_a_thread

        with _ending_on_record(on_end):
            outcome = await on_a_thread(lambda: self._call(call, settings))
            if inspect.isawaitable(outcome):
                outcome = await outcome
        return _concluded(outcome, call, settings, on_end)

    def _call(self, call: Ask, settings: Settings) -> Outcome | Awaitable[Outcome]:
        if isinstance(self._function, Designed):
            return self._function._put(call, settings, self._design)
        return self._function(call)


@contextmanager
def _ending_on_record(on_end: OnEnd) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as pressed:
        outcome = getattr(pressed, "outcome", None) or unanswered("cancelled", end_turn=True)
        on_end(outcome)
        raise CtrlC(outcome) from None


def _concluded(outcome: object, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
    if not isinstance(outcome, Outcome):
        raise TypeError(f"a frontend must return an askuser.Outcome, not {type(outcome).__name__}")
    check_outcome_fits(call, outcome)
    if outcome.status == "unavailable":
        outcome = nobody_there(call, settings)
    on_end(outcome)
    return outcome
