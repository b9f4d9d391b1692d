"""`Asking`, the public object for an open ask."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any

from askuser._asking.open_ask import OpenAsk
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.outcome import Outcome, unanswered


@public
class Asking(ABC):
    """One open ask, which any thread may answer, cancel or wait for. The first answer wins.

    `Tool.open` returns one, `Tool(on_open=...)` is given each, and `Tool.waiting` lists them.
    """

    _ask: OpenAsk

    @property
    def call(self) -> Ask:
        """The questions."""
        return self._ask.call

    @property
    def outcome(self) -> Outcome | None:
        """How the ask ended, or `None` while it is open."""
        return self._ask.outcome

    def answer(self, outcome: Outcome, via: str | None = None) -> bool:
        """End the ask with `outcome`, and return whether that was first. If not, nothing changes.

        `via` names where the answer came from. What was typed in the panel is added to the `unsent` of the
        ask's outcome. Raises `ValueError` if `outcome` does not fit the call, or fails a question's checks.
        """
        outcome = self._ask.checked_answer(outcome)
        if not isinstance(via, str | None):
            raise TypeError(f"via takes a string, not {type(via).__name__}")
        return self._ask.end(outcome.model_copy(update={"via": via}) if via else outcome)

    def cancel(self) -> bool:
        """End the ask as `cancelled`, and return whether it was still open."""
        return self._ask.end(unanswered("cancelled"))

    @abstractmethod
    def wait(self, timeout: float | None = None) -> Outcome:
        """Block until the ask has ended, and return its outcome. Raises `Interrupted` on ctrl+c.

        After `timeout` seconds it raises `TimeoutError`, and the ask stays open.
        """

    @abstractmethod
    def __await__(self) -> Generator[Any, None, Outcome]:
        """As `wait`, while the event loop runs on. Cancelling the task cancels the ask."""
