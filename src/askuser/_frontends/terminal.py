"""The default frontend: the host's terminal, shared between threads and tasks."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext

import rich
from rich.console import Console, RenderableType
from rich.text import Text

from askuser._frontends.base import CtrlC, OnEnd
from askuser._frontends.stage import Stage
from askuser._frontends.terminal_loop import Session
from askuser._frontends.unattended import nobody_there
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, unanswered
from askuser._model.settings import Settings
from askuser._terminal import ask_queue, signals
from askuser._terminal.capture.host_output import real_file
from askuser._terminal.keyboard import Keyboard, open_keyboard
from askuser._view.design import Design
from askuser._view.readback import ReadBack


class TerminalFrontend:
    def __init__(
        self,
        design: Design,
        *,
        console: Console | None,
        prompt: RenderableType | None,
        read_key: Callable[[], str] | None,
        notify: Callable[[Ask], object] | None,
    ) -> None:
        prompt = Text(prompt) if isinstance(prompt, str) else prompt
        self._stage = Stage(console or rich.get_console(), design, prompt, read_key, notify)

    def is_attended(self) -> bool:
        keyboard = self._open_keyboard(0)
        if keyboard:
            keyboard.close()
        return keyboard is not None

    def put(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
        with self._listening():
            return self._take(ask_queue.Turn(), call, settings, on_end)

    async def put_async(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
        from askuser._frontends.threads import on_a_thread

        with self._listening():
            # The place is taken here, so that tasks are served in the order in which they asked.
            turn = ask_queue.Turn()
            return await on_a_thread(lambda: self._take(turn, call, settings, on_end), turn.cancel)

    def _listening(self) -> AbstractContextManager[None]:
        # A host's key source blocks, and would put SIGTERM off until the next key.
        return nullcontext() if self._stage.read_key else signals.listening()

    def _take(self, turn: ask_queue.Turn, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome:
        outcomes: list[Outcome] = []
        try:
            if turn.wait():
                self._ask(turn, call, settings, outcomes.append)
        except KeyboardInterrupt:
            ask_queue.cancel_all(interrupted=True)
        finally:
            outcome = outcomes[0] if outcomes else unanswered("cancelled", end_turn=turn.interrupted)
            try:
                on_end(outcome)
            finally:
                turn.finish()
        if turn.interrupted:
            raise CtrlC(outcome)
        return outcome

    def _ask(self, turn: ask_queue.Turn, call: Ask, settings: Settings, keep: OnEnd) -> None:
        keyboard = self._open_keyboard(settings.esc_ms / 1000)
        if keyboard is None:
            keep(self._with_nobody(call, settings))
            return
        with closing(keyboard):
            turn.wake = keyboard.wake
            session = Session(self._stage, keyboard, turn, call, settings)
            try:
                session.run()
            finally:
                if session.outcome:
                    keep(session.outcome)

    def _with_nobody(self, call: Ask, settings: Settings) -> Outcome:
        outcome, stage = nobody_there(call, settings), self._stage
        if outcome.status == "auto_selected":
            stage.console.print(
                ReadBack(outcome, call=call, ascii=stage.wants_ascii(settings), design=stage.design)
            )
        return outcome

    def _open_keyboard(self, esc_wait: float) -> Keyboard | None:
        console = self._stage.console
        return (
            open_keyboard(real_file(console), esc_wait, self._stage.read_key) if console.is_terminal else None
        )
