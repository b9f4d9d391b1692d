"""The default frontend: the host's terminal, shared between threads and tasks."""

import os
from contextlib import AbstractContextManager, closing, nullcontext

from askuser._asking.frontend import Frontend
from askuser._asking.open_ask import OpenAsk
from askuser._frontends.terminal_loop import HostTerminal, TerminalLoop
from askuser._model.outcome import unanswered
from askuser._model.settings import Settings
from askuser._terminal import ask_queue, signals
from askuser._terminal.capture.host_output import real_file
from askuser._terminal.hosts import host_apps
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.keyboard.opening import open_keyboard


class TerminalFrontend(Frontend):
    _queue = ask_queue.TERMINAL

    def __init__(self, host: HostTerminal) -> None:
        self.console = host.console
        self._withdraws = host.read_key is None
        self._host = host

    def _is_attended(self, settings: Settings) -> bool:
        keyboard = self._open_keyboard(settings)
        if keyboard:
            keyboard.close()
        return keyboard is not None

    def _while_open(self) -> AbstractContextManager[object]:
        # A host's `read_key` blocks, so handling SIGTERM here would delay it until the next key.
        return nullcontext() if self._host.read_key else signals.listening()

    def _show(self, ask: OpenAsk) -> None:
        was_drawn = False
        if ask.wait_for_turn():
            if keyboard := self._open_keyboard(ask.settings):
                with closing(keyboard):
                    was_drawn = self._draw(ask, keyboard)
            else:
                ask.settle(unanswered("unavailable"))
        if not was_drawn and ask.settle().answers:
            self.console.print(ask.read_back(ascii=self._host.needs_ascii))

    def _draw(self, ask: OpenAsk, keyboard: Keyboard) -> bool:
        """Draw the panel until the ask ends. Returns false if it ended while another process had a panel."""
        ask.turn.wake = keyboard.wake
        keyboard.wait_for_other_processes(lambda: ask.is_cancelled)
        if ask.is_cancelled:
            return False
        terminal = real_file(self.console)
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
                if prompt and loop.panel.password is not None:
                    prompt.set_line(loop.panel.password)
                # Once a terminal has hung up, its descriptor no longer counts as a terminal.
                if keyboard.descriptor is not None and not os.isatty(keyboard.descriptor):
                    ask.note_terminal_lost()
        return True

    def _open_keyboard(self, settings: Settings) -> Keyboard | None:
        if settings.headless or host_apps.warn_if_textual_runs() or not self.console.is_terminal:
            return None
        return open_keyboard(real_file(self.console), settings.esc_ms / 1000, self._host.read_key)
