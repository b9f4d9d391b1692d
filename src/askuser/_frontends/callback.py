"""Wraps a host's function from `Ask` to `Outcome` as a frontend."""

from collections.abc import Awaitable, Callable

from askuser._frontends.contract import Frontend
from askuser._frontends.open_ask import OpenAsk
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome


class CallbackFrontend(Frontend):
    def __init__(self, function: Callable[[Ask], Outcome | Awaitable[Outcome]]) -> None:
        self._function = function

    def put(self, ask: OpenAsk) -> Outcome:
        return ask.awaited(self._function(ask.call))
