"""Pauses a prompt_toolkit prompt that is running when a panel opens, or that starts while one is open.

A paused prompt neither draws nor reads keys. prompt_toolkit's own `in_terminal` is not used, because it
keeps back everything that is printed meanwhile, and needs an event loop that a blocking ask may block.

This file is imported only if the host has imported prompt_toolkit.
"""

import asyncio
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, nullcontext
from functools import wraps
from typing import IO, Any

from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.layout.processors import ConditionalProcessor, PasswordProcessor
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.renderer import CPR_Support

from askuser._terminal.hosts import toolkit_private, toolkit_streams
from askuser._terminal.hosts.loops import call_on, call_soon, is_running_here
from askuser._terminal.same_terminal import on_same_terminal

# If the prompt's event loop has not run our callback within this many seconds, we take it to be blocked.
_LOOP_ANSWERS_IN, _CHECK_EVERY = 1.5, 0.01

_lock = threading.RLock()
_open: "_OpenPanel | None" = None
_paused: dict[Application[Any], "_PausedPrompt"] = {}


class LivePrompt:
    """The host's prompt, with what the person had typed there when the panel opened."""

    def __init__(self, app: Application[Any], loop: asyncio.AbstractEventLoop) -> None:
        self._buffer, self._loop = app.current_buffer, loop
        self.line, self.is_password = self._buffer.text, _is_masked(app)

    def set_line(self, line: str) -> None:
        """Replace the line, unless the host has changed it meanwhile."""

        def replace() -> None:
            if self._buffer.text == self.line:
                self._buffer.set_document(Document(line), bypass_readonly=True)

        call_on(self._loop, replace)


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
                prompt.should_pause = True
                stack.callback(prompt.resume)
        if app and loop:
            prompt.pause()
        yield LivePrompt(app, loop) if app and loop and app.is_running and not app.is_done else None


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
        # The future is set running so that it cannot be cancelled along with a prompt that awaits it.
        self.closed.set_running_or_notify_cancel()
        self._terminal = terminal

    def is_beside(self, app: Application[Any]) -> bool:
        return on_same_terminal(app.output, self._terminal)


@contextmanager
def _new_prompts_waiting(terminal: IO[str]) -> Iterator[_OpenPanel]:
    """Make new prompts wait for the panel. prompt_toolkit has no hook for that, so we wrap two methods."""
    global _open
    run_async, reset = Application.run_async, Application.reset

    @wraps(run_async)
    async def run_later(app: Application[Any], *arguments: Any, **options: Any) -> Any:
        while (panel := _open) and panel.is_beside(app):
            await asyncio.wrap_future(panel.closed)
        return await run_async(app, *arguments, **options)

    @wraps(reset)
    def reset_later(app: Application[Any]) -> None:
        # This catches a prompt on another thread that had entered `run_async` before it was wrapped, but
        # was not yet its session's app when the panel looked for one.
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
    """Pauses and resumes one prompt, on that prompt's event loop.

    The loop reads `should_pause` only when it gets to our callback, so the prompt is not drawn between two
    panels that follow each other at once.
    """

    def __init__(self, app: Application[Any], loop: asyncio.AbstractEventLoop) -> None:
        self.should_pause = False
        self._app = app
        self._loop = loop
        self._hidden: ExitStack | None = None
        self._detached: ExitStack | None = None
        self._is_paused = threading.Event()

    def pause(self) -> None:
        self._is_paused.clear()
        if is_running_here(self._loop):
            self._pause_now()
            return
        # A print under `patch_stdout` takes two iterations of the event loop. This takes two as well, so that
        # an earlier print is written before the prompt is paused.
        call_soon(self._loop, self._loop.call_soon, self._pause_or_resume)
        deadline = time.monotonic() + _LOOP_ANSWERS_IN
        while self._app.loop is self._loop and not self._is_paused.wait(_CHECK_EVERY):
            if time.monotonic() > deadline:
                # A blocked loop reads no keys, so it is enough to erase the prompt. If the loop wakes up,
                # it runs `_pause_or_resume`, which detaches the input, before it reads a key.
                self._hide()
                return

    def resume(self) -> None:
        """Resume without waiting for the event loop, which may itself be waiting for the panel to close."""
        self.should_pause = False
        if self._app.loop is self._loop:
            call_on(self._loop, self._pause_or_resume)
        else:
            self._pause_or_resume()

    def _pause_or_resume(self) -> None:
        """Pause or resume the prompt, as `should_pause` now says."""
        app = self._app
        with _lock:
            if not self.should_pause:
                self._resume_now()
            elif app.loop is None or self._detached:
                self._is_paused.set()
            elif not self._hidden and (
                app.is_done or not app.is_running or toolkit_private.is_about_to_print(app)
            ):
                # The prompt is about to print, or is ending and has yet to restore the terminal's mode.
                self._loop.call_later(_CHECK_EVERY, self._pause_or_resume)
            else:
                self._pause_now()

    def _pause_now(self) -> None:
        renderer = self._app.renderer
        if not self._detached and not toolkit_private.is_in_terminal(self._app):
            self._hide()
            self._detached = ExitStack()
            self._detached.enter_context(self._app.input.detach())
            # prompt_toolkit may have asked the terminal for the cursor's position. The panel will read
            # that reply, so we supply one here, or prompt_toolkit would time out and print a warning.
            while renderer.waiting_for_cpr and renderer.cpr_support != CPR_Support.NOT_SUPPORTED:
                renderer.report_absolute_cursor_row(1)
        self._is_paused.set()

    def _hide(self) -> None:
        app = self._app
        with _lock:
            if self._hidden or toolkit_private.is_in_terminal(app):
                return
            self._hidden = stack = ExitStack()
            app.renderer.erase()
            stack.callback(self._draw_again)
            stack.enter_context(_replaced(app.renderer, "output", DummyOutput()))
            stack.callback(app.renderer.reset)
            # prompt_toolkit leaves raw mode around each print, which would echo the panel's keys.
            stack.enter_context(_replaced(app.input, "cooked_mode", nullcontext))
            app.after_render += self._delay_exit
            stack.callback(app.after_render.remove_handler, self._delay_exit)

    def _delay_exit(self, app: Application[Any]) -> None:
        """A prompt that ends restores the terminal's mode, so its end must wait until the panel closes."""
        if app.is_done and self._hidden:
            closed = self._loop.create_future()
            toolkit_private.delay_exit(app, closed)
            self._hidden.callback(lambda: None if closed.done() else closed.set_result(None))

    def _resume_now(self) -> None:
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
