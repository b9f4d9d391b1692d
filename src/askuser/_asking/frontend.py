"""What a frontend must provide. It shows an ask and withdraws it, and `OpenAsk` does the rest."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext

from askuser._asking.open_ask import OpenAsk
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._terminal.ask_queue import Queue


@public
class Frontend:
    """One of askuser's own frontends, for `Tool(frontend=...)`: `Dialogs`, `testing.keys` or `panel_in`.

    It has no public members. A frontend of your own is a function.
    """

    # The queue in which asks wait to be shown one at a time. With `None`, each is shown at once.
    _queue: Queue | None = None
    # Whether `_show` returns promptly once its ask is cancelled. A frontend that may not is abandoned.
    _withdraws = False
    # Whether ctrl+c raises `Interrupted`. If not, it only gives an outcome whose `end_turn` is true.
    _raises_on_ctrl_c = True

    def _is_attended(self, settings: Settings) -> bool:
        """Whether anybody is there to answer."""
        return True

    def _while_open(self) -> AbstractContextManager[object]:
        """A context manager for the thread that waits for an ask. `_show` may run on another."""
        return nullcontext()

    def _show(self, ask: OpenAsk) -> None:
        """Wait for the ask's turn, start its deadline, show it, and give `ask.settle` what the person did.

        If `ask.is_cancelled` becomes true, it takes the ask off the screen and returns.
        """
        raise NotImplementedError


class FunctionFrontend(Frontend):
    """A host's function from `Ask` to `Outcome`."""

    def __init__(self, function: Callable[[Ask], Outcome | Awaitable[Outcome]]) -> None:
        self._function = function

    def _show(self, ask: OpenAsk) -> None:
        if ask.wait_for_turn():
            ask.deadline.start()
            ask.settle(ask.checked(ask.awaited(self._function(ask.call)), "a frontend must return"))
