"""A prompt_toolkit prompt that is running when a panel opens, or that starts while one is open.

It neither draws nor reads keys until the panel has closed. prompt_toolkit's own `in_terminal` would
keep back all that is printed meanwhile, and needs a loop that a blocking ask may be holding up.

This file is imported only if the host has imported prompt_toolkit.
"""

import asyncio
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import wraps
from typing import IO, Any, NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.layout.processors import ConditionalProcessor, PasswordProcessor
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.renderer import CPR_Support

from askuser._terminal.capture.same_terminal import on_same_terminal
from askuser._terminal.hosts import toolkit_streams

# A loop that has not answered by then is taken to be waiting for the ask.
_LOOP_ANSWERS_IN, _CHECK_EVERY = 1.5, 0.01

_lock = threading.RLock()
_open: "_OpenPanel | None" = None
_paused: dict[Application[Any], "_PausedPrompt"] = {}


class LivePrompt(NamedTuple):
    """What the person has begun to type there."""

    line: str
    is_password: bool


@contextmanager
def prompt_paused(terminal: IO[str]) -> Iterator[LivePrompt | None]:
    with ExitStack() as stack:
        with _lock:
            panel = stack.enter_context(_new_prompts_waiting(terminal))
            apps = (session.app for session in toolkit_streams.sessions())
            app = panel.running = next((each for each in apps if each and panel.is_beside(each)), None)
            loop = app.loop if app else None
            if app and loop:
                prompt = _paused[app] = _paused.get(app) or _PausedPrompt(app, loop)
                prompt.is_wanted = True
                stack.callback(prompt.resume)
        if app and loop:
            prompt.pause()
        yield (
            LivePrompt(app.current_buffer.text, _is_masked(app))
            if app and app.is_running and not app.is_done
            else None
        )


def _is_masked(app: Application[Any]) -> bool:
    for processor in getattr(app.layout.current_control, "input_processors", None) or ():
        if isinstance(processor, PasswordProcessor):
            return True
        if isinstance(processor, ConditionalProcessor) and isinstance(processor.processor, PasswordProcessor):
            return processor.filter()
    return False


class _OpenPanel:
    def __init__(self, terminal: IO[str]) -> None:
        self.running: Application[Any] | None = None
        self.closed: Future[None] = Future()
        # So that a prompt which is cancelled while it waits does not cancel this.
        self.closed.set_running_or_notify_cancel()
        self._terminal = terminal

    def is_beside(self, app: Application[Any]) -> bool:
        return on_same_terminal(app.output, self._terminal)


@contextmanager
def _new_prompts_waiting(terminal: IO[str]) -> Iterator[_OpenPanel]:
    """prompt_toolkit tells nobody that a prompt is starting, so two of its methods are wrapped meanwhile."""
    global _open
    run_async, reset = Application.run_async, Application.reset

    @wraps(run_async)
    async def run_later(app: Application[Any], *arguments: Any, **options: Any) -> Any:
        while (panel := _open) and panel.is_beside(app):
            await asyncio.wrap_future(panel.closed)
        return await run_async(app, *arguments, **options)

    @wraps(reset)
    def reset_later(app: Application[Any]) -> None:
        # For a prompt on another thread that was past `run_later`, and not yet to be found.
        with _lock:
            panel = _open
        if panel and app.is_running and app is not panel.running and panel.is_beside(app):
            panel.closed.result()
        reset(app)

    _open = opened = _OpenPanel(terminal)
    try:
        with _replaced(Application, "run_async", run_later), _replaced(Application, "reset", reset_later):
            yield opened
    finally:
        _open = None
        opened.closed.set_result(None)


class _PausedPrompt:
    """Its loop makes it match `is_wanted`, so a prompt stays away between two panels that follow at once."""

    def __init__(self, app: Application[Any], loop: asyncio.AbstractEventLoop) -> None:
        self.is_wanted = False
        self._app = app
        self._loop = loop
        self._hidden: ExitStack | None = None
        self._detached: ExitStack | None = None
        self._is_paused = threading.Event()

    def pause(self) -> None:
        self._is_paused.clear()
        if asyncio._get_running_loop() is self._loop:
            self._stop()
            return
        with suppress(RuntimeError):  # The loop has closed.
            # Two steps, as a print takes, so that one which came first is written first.
            self._loop.call_soon_threadsafe(self._loop.call_soon, self._follow)
        deadline = time.monotonic() + _LOOP_ANSWERS_IN
        while self._app.loop is self._loop and not self._is_paused.wait(_CHECK_EVERY):
            if time.monotonic() > deadline:
                # Should the loop go on, it will come to `_follow` before it reads a key.
                self._hide()
                return

    def resume(self) -> None:
        """This never waits for the loop, which may be waiting for the panel to close."""
        self.is_wanted = False
        if asyncio._get_running_loop() is self._loop or self._app.loop is not self._loop:
            self._follow()
        else:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._follow)

    def _follow(self) -> None:
        app = self._app
        with _lock:
            if not self.is_wanted:
                self._go_on()
            elif app.loop is None or self._detached:
                self._is_paused.set()
            elif not self._hidden and (app.is_done or not app.is_running or self._is_about_to_print()):
                # It has yet to write its last, and perhaps to give the terminal its mode back.
                self._loop.call_later(_CHECK_EVERY, self._follow)
            else:
                self._stop()

    def _is_about_to_print(self) -> bool:
        printing = getattr(self._app, "_running_in_terminal_f", None)
        return printing is not None and not printing.done() and not self._is_paused_by_host()

    def _is_paused_by_host(self) -> bool:
        return getattr(self._app, "_running_in_terminal", False)

    def _stop(self) -> None:
        renderer = self._app.renderer
        if not self._detached and not self._is_paused_by_host():
            self._hide()
            self._detached = ExitStack()
            self._detached.enter_context(self._app.input.detach())
            # The panel will read the terminal's reply, which prompt_toolkit would wait for and then warn of.
            while renderer.waiting_for_cpr and renderer.cpr_support != CPR_Support.NOT_SUPPORTED:
                renderer.report_absolute_cursor_row(1)
        self._is_paused.set()

    def _hide(self) -> None:
        app = self._app
        with _lock:
            if self._hidden or self._is_paused_by_host():
                return
            self._hidden = stack = ExitStack()
            app.renderer.erase()
            stack.callback(self._draw_again)
            stack.enter_context(_replaced(app.renderer, "output", DummyOutput()))
            stack.callback(app.renderer.reset)
            # It leaves raw mode for each print.
            stack.enter_context(_replaced(app.input, "cooked_mode", nullcontext))
            app.after_render += self._put_off_the_end
            stack.callback(app.after_render.remove_handler, self._put_off_the_end)

    def _put_off_the_end(self, app: Application[Any]) -> None:
        """A prompt that ends puts back the mode that it found, so it must wait for the panel."""
        if app.is_done and self._hidden:
            app._running_in_terminal_f = closed = self._loop.create_future()
            self._hidden.callback(lambda: None if closed.done() else closed.set_result(None))

    def _go_on(self) -> None:
        if _paused.get(self._app) is self:
            del _paused[self._app]
        stacks, self._detached, self._hidden = (self._detached, self._hidden), None, None
        for stack in filter(None, stacks):
            stack.close()

    def _draw_again(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.renderer.request_absolute_cursor_position()
            self._app.invalidate()


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    before = vars(owner).get(name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if before is None:
            delattr(owner, name)
        else:
            setattr(owner, name, before)


def _forget_in_child() -> None:
    global _lock, _open
    _lock, _open = threading.RLock(), None
    _paused.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_in_child)
