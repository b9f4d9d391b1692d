"""Hands each ask, one at a time, from its caller's thread to the Textual app, and waits for the outcome."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from textual.dom import DOMNode
from textual.worker import NoActiveWorker, get_current_worker

from askuser._frontends.contract import Frontend
from askuser._frontends.open_ask import OpenAsk
from askuser._model.outcome import Outcome, unanswered
from askuser._terminal import ask_queue
from askuser.integrations._textual.widget import AskUserOpenPanel, Places

# A caller outside a worker may be a message handler, which holds up the app's queues while it waits. If the
# panel is still not mounted after this many checks, the ask fails rather than hang.
_CHECK_EVERY = 0.1
_MOST_CHECKS = 30
_USE_A_WORKER = (
    "Ask from a worker: `await tool.handle_async(...)` under @work, or `handle` under @work(thread=True)"
)


class TextualFrontend(Frontend):
    uses_terminal = True

    def __init__(self, places: Places) -> None:
        self._places = places

    def put(self, ask: OpenAsk) -> Outcome:
        container = self._places.container
        if not container.is_running:
            return unanswered("unavailable")
        if self._places.in_place_of in container.ancestors_with_self:
            raise ValueError("panel_in's in_place_of holds the container, so it would hide the panel too")
        loop = container.task.get_loop()
        if _is_running_here(loop):
            raise RuntimeError(f"askuser would block the app's own thread. {_USE_A_WORKER}")
        if not ask.turn.wait():
            return ask.cut_short(end_turn=ask.turn.interrupted)
        return _Showing(self._places, loop, ask).run()


class _Showing:
    """Shows the ask at the front of the queue. Only `run` and `_cancel` are called off the app's thread."""

    def __init__(self, places: Places, loop: asyncio.AbstractEventLoop, ask: OpenAsk) -> None:
        self._places, self._loop, self._ask = places, loop, ask
        self._container, self._turn = places.container, ask.turn
        self._widget: AskUserOpenPanel | None = None
        self._done = threading.Event()
        self._checks = 0
        self._is_checking = False
        self._is_blocked = False

    def run(self) -> Outcome:
        self._turn.wake = self._cancel
        if self._turn.cancelled:
            self._done.set()
        in_worker = _is_in_worker()
        self._soon(self._mount_after, self._container.ancestors_with_self)
        try:
            while not self._done.wait(_CHECK_EVERY) and self._loop.is_running():
                if self._widget is None and not self._is_checking:
                    self._is_checking = True
                    self._soon(self._check_on_app, in_worker)
        except BaseException:
            self._cancel()
            raise
        if self._is_blocked:
            raise RuntimeError(
                f"askuser cannot get keys while a message handler waits for it. {_USE_A_WORKER}"
            )
        outcome = self._widget.outcome() if self._widget else unanswered("cancelled")
        # If the app has quit or the host has removed the panel, the model's reply has nowhere to go.
        is_gone = not (self._turn.cancelled or (self._widget and self._widget.was_closed))
        return outcome.model_copy(update={"end_turn": outcome.end_turn or self._turn.interrupted or is_gone})

    def _soon(self, callback: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(callback, *arguments)

    def _mount_after(self, nodes: Sequence[DOMNode]) -> None:
        """Mount the panel once a message has passed through each of `nodes`, from the app down.

        Keys reach the panel through the same queues, so this proves that none of them is held up.
        """
        if nodes:
            nodes[-1].call_later(self._mount_after, nodes[:-1])
        elif self._turn.cancelled or self._done.is_set() or not self._container.is_attached:
            self._done.set()
        else:
            self._widget = AskUserOpenPanel(self._ask, self._places, self._on_end)
            self._container.mount(self._widget)

    def _check_on_app(self, in_worker: bool) -> None:
        """Give up if the panel is still not mounted after `_MOST_CHECKS` checks, or its container is gone.

        The count is kept on the app's event loop, so time in which that loop is merely busy does not count.
        """
        self._is_checking = False
        if self._widget is None and not self._done.is_set():
            self._checks += 1
            self._is_blocked = not in_worker and self._checks > _MOST_CHECKS
            if self._is_blocked or not self._container.is_attached:
                self._done.set()

    def _on_end(self) -> None:
        assert self._widget is not None
        if self._widget.panel.interrupted or not self._widget.was_closed:
            self._turn.wake = lambda: None
            ask_queue.cancel_all(interrupted=True)
        self._done.set()

    def _cancel(self) -> None:
        # A cancelled task blocks the app's loop until the ask has ended, so a callback would never run.
        if _is_running_here(self._loop):
            self._close()
        else:
            self._soon(self._close)

    def _close(self) -> None:
        if self._widget:
            self._widget.close()
        self._done.set()


def _is_running_here(loop: asyncio.AbstractEventLoop) -> bool:
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False


def _is_in_worker() -> bool:
    try:
        get_current_worker()
    except NoActiveWorker:
        return False
    return True
