"""The default frontend: the host's terminal, shared between threads and tasks."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial

from askuser._frontends.contract import CtrlC, Frontend, OpenAsk, Put
from askuser._frontends.terminal_loop import HostTerminal, TerminalLoop
from askuser._model.outcome import Outcome, unanswered
from askuser._terminal import ask_queue, signals
from askuser._terminal.capture.host_output import real_file
from askuser._terminal.hosts import host_apps
from askuser._terminal.keyboard import Keyboard, open_keyboard


class TerminalFrontend(Frontend):
    _counts_down = True

    def __init__(self, host: HostTerminal) -> None:
        self._host = host

    def _is_attended(self) -> bool:
        keyboard = None if host_apps.warn_if_textual_runs() else self._open_keyboard(0)
        if keyboard:
            keyboard.close()
        return keyboard is not None

    @contextmanager
    def _reserve(self, ask: OpenAsk) -> Iterator[Put]:
        # A host's key source blocks, and would put SIGTERM off until the next key.
        with nullcontext() if self._host.read_key else signals.listening():
            queued = ask_queue.QueuedAsk()
            ask.on_cancel = queued.cancel
            yield partial(self._ask_in_order, queued, ask)

    def _ask_in_order(self, queued: ask_queue.QueuedAsk, ask: OpenAsk) -> Outcome:
        try:
            if queued.wait():
                self._ask(queued, ask)
        except KeyboardInterrupt:
            ask_queue.cancel_all(interrupted=True)
        finally:
            try:
                # On record before it leaves the queue: a signal that ends the process waits only for that.
                outcome = ask.end(ask.cut_short(end_turn=queued.interrupted))
            finally:
                queued.finish()
        if queued.interrupted:
            raise CtrlC(outcome)
        return outcome

    def _ask(self, queued: ask_queue.QueuedAsk, ask: OpenAsk) -> None:
        if host_apps.warn_if_textual_runs():
            ask.end(unanswered("unavailable"))
            return
        keyboard = self._open_keyboard(ask.settings.esc_ms / 1000)
        if keyboard is None:
            if (outcome := ask.end(unanswered("unavailable"))).answers:
                self._host.console.print(self._host.read_back(ask, outcome))
            return
        with closing(keyboard):
            queued.wake = keyboard.wake
            keyboard.wait_for_other_processes(lambda: queued.cancelled)
            if queued.cancelled:
                return
            # A host's own source may be fed by its prompt.
            terminal = real_file(self._host.console)
            with nullcontext() if self._host.read_key else host_apps.prompt_paused(terminal) as prompt:
                # A live prompt needs the mode as it is, whoever set it.
                is_after_a_kill = prompt is None and keyboard.recover_from_a_kill()
                loop = TerminalLoop(self._host, keyboard, queued, ask)
                if prompt:
                    loop.panel._intent.hold_line(prompt.line, is_password=prompt.is_password)
                try:
                    loop.run(is_after_a_kill=is_after_a_kill)
                finally:
                    ask.end(loop.panel.cancel())

    def _open_keyboard(self, esc_wait: float) -> Keyboard | None:
        console = self._host.console
        return (
            open_keyboard(real_file(console), esc_wait, self._host.read_key) if console.is_terminal else None
        )
