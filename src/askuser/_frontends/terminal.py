"""The default frontend: the host's terminal, shared between threads and tasks."""

import os
from contextlib import AbstractContextManager, closing, nullcontext

from askuser._frontends.contract import Frontend
from askuser._frontends.open_ask import CtrlC, OpenAsk
from askuser._frontends.terminal_loop import HostTerminal, TerminalLoop
from askuser._model.outcome import Outcome, unanswered
from askuser._terminal import ask_queue, signals
from askuser._terminal.capture.host_output import real_file
from askuser._terminal.hosts import host_apps
from askuser._terminal.keyboard import Keyboard, open_keyboard


class TerminalFrontend(Frontend):
    uses_terminal = True

    def __init__(self, host: HostTerminal) -> None:
        self.console = host.console
        self._host = host

    def is_attended(self) -> bool:
        keyboard = None if host_apps.warn_if_textual_runs() else self._open_keyboard(0)
        if keyboard:
            keyboard.close()
        return keyboard is not None

    def while_open(self) -> AbstractContextManager[object]:
        # A host's `read_key` blocks, so handling SIGTERM here would delay it until the next key.
        return nullcontext() if self._host.read_key else signals.listening()

    def put(self, ask: OpenAsk) -> Outcome:
        try:
            if ask.turn.wait():
                self._ask(ask)
        except KeyboardInterrupt:
            ask_queue.cancel_all(interrupted=True)
        outcome = ask.outcome or ask.end(ask.cut_short(end_turn=ask.turn.interrupted))
        if ask.turn.interrupted:
            raise CtrlC(outcome)
        return outcome

    def _ask(self, ask: OpenAsk) -> None:
        if host_apps.warn_if_textual_runs():
            ask.end(unanswered("unavailable"))
            return
        keyboard = self._open_keyboard(ask.settings.esc_ms / 1000)
        if keyboard is None:
            if (outcome := ask.end(unanswered("unavailable"))).answers:
                self._host.console.print(self._host.read_back(ask, outcome))
            return
        with closing(keyboard):
            ask.turn.wake = keyboard.wake
            keyboard.wait_for_other_processes(lambda: ask.is_cancelled)
            if ask.is_cancelled:
                return
            terminal = real_file(self._host.console)
            # With `read_key`, the host's prompt_toolkit prompt is not paused, as the keys may come from it.
            with nullcontext() if self._host.read_key else host_apps.prompt_paused(terminal) as prompt:
                # Recovering from a killed panel resets the terminal's mode, which would break a live prompt.
                is_after_a_kill = prompt is None and keyboard.recover_from_a_kill()
                loop = TerminalLoop(self._host, keyboard, ask)
                if prompt:
                    loop.panel.continue_line(prompt.line, password=prompt.is_password)
                try:
                    loop.run(is_after_a_kill=is_after_a_kill)
                finally:
                    # Once a terminal has hung up, its descriptor no longer counts as a terminal.
                    ask.has_lost_terminal = keyboard.descriptor is not None and not os.isatty(
                        keyboard.descriptor
                    )
                    ask.end(loop.panel.cancel())

    def _open_keyboard(self, esc_wait: float) -> Keyboard | None:
        console = self._host.console
        return (
            open_keyboard(real_file(console), esc_wait, self._host.read_key) if console.is_terminal else None
        )
