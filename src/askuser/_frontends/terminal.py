"""The default frontend: the host's terminal, shared between threads and tasks."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial

from askuser._frontends.contract import CtrlC, Frontend, OpenAsk, Put
from askuser._frontends.terminal_loop import HostTerminal, TerminalLoop
from askuser._model.outcome import Outcome, unanswered
from askuser._terminal import ask_queue, signals
from askuser._terminal.capture.host_output import real_file
from askuser._terminal.keyboard import Keyboard, open_keyboard


class TerminalFrontend(Frontend):
    _counts_down = True

    def __init__(self, host: HostTerminal) -> None:
        self._host = host

    def _is_attended(self) -> bool:
        keyboard = self._open_keyboard(0)
        if keyboard:
            keyboard.close()
        return keyboard is not None

    @contextmanager
    def _reserve(self, ask: OpenAsk) -> Iterator[Put]:
        # A host's key source blocks, and would put SIGTERM off until the next key.
        with nullcontext() if self._host.read_key else signals.listening():
            turn = ask_queue.Turn()
            ask.on_cancel = turn.cancel
            yield partial(self._take, turn, ask)

    def _take(self, turn: ask_queue.Turn, ask: OpenAsk) -> Outcome:
        try:
            if turn.wait():
                self._ask(turn, ask)
        except KeyboardInterrupt:
            ask_queue.cancel_all(interrupted=True)
        finally:
            try:
                # On record before the turn ends: a signal that ends the process waits only for that.
                outcome = ask.end(ask.cut_short(end_turn=turn.interrupted))
            finally:
                turn.finish()
        if turn.interrupted:
            raise CtrlC(outcome)
        return outcome

    def _ask(self, turn: ask_queue.Turn, ask: OpenAsk) -> None:
        keyboard = self._open_keyboard(ask.settings.esc_ms / 1000)
        if keyboard is None:
            if (outcome := ask.end(unanswered("unavailable"))).answers:
                self._host.console.print(self._host.read_back(ask, outcome))
            return
        with closing(keyboard):
            turn.wake = keyboard.wake
            loop = TerminalLoop(self._host, keyboard, turn, ask)
            try:
                loop.run()
            finally:
                ask.end(loop.panel.cancel())

    def _open_keyboard(self, esc_wait: float) -> Keyboard | None:
        console = self._host.console
        return (
            open_keyboard(real_file(console), esc_wait, self._host.read_key) if console.is_terminal else None
        )
