"""Hands each ask, one at a time, from its caller's thread to the Textual app, and waits for the outcome."""

import asyncio
import threading
from collections.abc import Sequence

from textual.dom import DOMNode
from textual.worker import NoActiveWorker, get_current_worker

from askuser._asking.frontend import Frontend
from askuser._asking.open_ask import OpenAsk
from askuser._model.outcome import unanswered
from askuser._terminal import ask_queue
from askuser._terminal.hosts.loops import call_on, call_soon, is_running_here
from askuser.integrations._textual.widget import AskUserOpenPanel, Places

# A caller outside a worker may be a message handler, which holds up the app's queues while it waits. If the
# panel is still not mounted after this many checks, the ask fails rather than hang.
_CHECK_EVERY = 0.1
_MOST_CHECKS = 30
_USE_A_WORKER = (
    "Ask from a worker: `await tool.handle_async(...)` under @work, or `handle` under @work(thread=True)"
)


class TextualFrontend(Frontend):
    _queue = ask_queue.TERMINAL
    _withdraws = True
    _raises_on_ctrl_c = False

    def __init__(self, places: Places) -> None:
        self._places = places

    def _show(self, ask: OpenAsk) -> None:
        container = self._places.container
        if not container.is_running:
            ask.settle(unanswered("unavailable"))
            return
        if self._places.in_place_of in container.ancestors_with_self:
            raise ValueError("panel_in's in_place_of holds the container, so it would hide the panel too")
        loop = container.task.get_loop()
        if is_running_here(loop):
            raise RuntimeError(f"askuser would block the app's own thread. {_USE_A_WORKER}")
        _Showing(self._places, loop, ask).run()


class _Showing:
    """Shows the ask at the front of the queue. Only `run` and `_wake` are called off the app's thread."""

    def __init__(self, places: Places, loop: asyncio.AbstractEventLoop, ask: OpenAsk) -> None:
        self._places, self._loop, self._ask = places, loop, ask
        self._container, self._turn = places.container, ask.turn
        self._widget: AskUserOpenPanel | None = None
        self._done = threading.Event()
        self._checks = 0
        self._is_checking = False
        self._is_blocked = False

    def run(self) -> None:
        if self._ask.wait_for_turn():
            self._show()
        outcome = self._widget.outcome() if self._widget else unanswered("cancelled")
        # If the app has quit or the host has removed the panel, the model's reply has nowhere to go.
        is_gone = not (self._turn.cancelled or (self._widget and self._widget.was_closed))
        outcome = self._ask.settle(outcome.model_copy(update={"end_turn": outcome.end_turn or is_gone}))
        if self._widget is None and (outcome.answers or outcome.status == "timed_out"):
            call_soon(self._loop, self._container.call_later, self._places.mount_read_back, self._ask)

    def _show(self) -> None:
        self._ask.deadline.start()
        self._turn.wake = self._wake
        if self._turn.cancelled:
            self._done.set()
        in_worker = _is_in_worker()
        call_soon(self._loop, self._mount_after, self._container.ancestors_with_self)
        try:
            while not self._done.wait(_CHECK_EVERY) and self._loop.is_running():
                if self._widget is None and not self._is_checking:
                    self._is_checking = True
                    call_soon(self._loop, self._check_on_app, in_worker)
        except BaseException:
            call_on(self._loop, self._close)
            raise
        if self._is_blocked:
            raise RuntimeError(
                f"askuser cannot get keys while a message handler waits for it. {_USE_A_WORKER}"
            )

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
            self._ask.interrupt()
        self._done.set()

    def _wake(self) -> None:
        if self._turn.cancelled:
            # A cancelled task blocks the app's loop until the ask has ended, so this cannot be put off.
            call_on(self._loop, self._close)
        elif self._widget:
            call_soon(self._loop, self._widget.call_later, self._widget.catch_up)

    def _close(self) -> None:
        if self._widget:
            self._widget.close()
        self._done.set()


def _is_in_worker() -> bool:
    try:
        get_current_worker()
    except NoActiveWorker:
        return False
    return True
