"""Handlers for a resize, and for the signals that end a process, while an ask is open.

Python lets only the main thread install handlers. They serve a panel on any thread.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from askuser._terminal import ask_queue, restoring

_RESIZE: int | None = getattr(signal, "SIGWINCH", None)
_QUIT: int | None = getattr(signal, "SIGQUIT", None)
_ENDINGS: list[int] = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]
# How many seconds the asks get to record what was typed, before a signal ends the process regardless.
_RECORDING_TAKES = 3.0

_listeners = 0
_is_overdue = False
_previous: dict[int, Any] = {}
_pending: list[int] = []


def hears_resizes() -> bool:
    return _RESIZE in _previous


@contextmanager
def listening() -> Iterator[None]:
    """In the block, a signal that would end the process cancels every ask. It takes effect afterwards."""
    global _listeners
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    _listeners += 1
    try:
        if _listeners == 1:
            _install()
        yield
    finally:
        _listeners = max(0, _listeners - 1)
        if _pending:
            ask_queue.wait_until_empty()
        if _pending or not _listeners:
            _restore()
            ask_queue.wake_all()
            _pass_on()


def _install() -> None:
    for number in (*_ENDINGS, *([_RESIZE] if _RESIZE else [])):
        handler = signal.getsignal(number)
        if number == _QUIT and callable(handler):
            # A host handles SIGQUIT to dump its threads or the like, so the ask should go on.
            continue
        # `getsignal` gives `None` for a handler installed from C, which Python could not put back.
        if handler is not None and (number == _RESIZE or handler != signal.SIG_IGN):
            _previous[number] = handler
            signal.signal(number, _on_signal)


def _restore() -> None:
    for number in list(_previous):
        # The host may have set a handler of its own meanwhile.
        if signal.getsignal(number) is _on_signal:
            signal.signal(number, _previous[number])
    _previous.clear()


def _on_signal(number: int, frame: FrameType | None) -> None:
    global _is_overdue
    if number == _RESIZE:
        ask_queue.wake_all()
        if callable(previous := _previous.get(number)):
            previous(number, frame)
    elif _is_overdue:
        _is_overdue = False
        _restore()
        _pass_on()
    else:
        _pending.append(number)
        ask_queue.close()
        with suppress(RuntimeError):  # No thread can be started while the interpreter shuts down.
            threading.Thread(target=_watch_closing, args=[number], name="askuser-signal", daemon=True).start()


def _watch_closing(number: int) -> None:
    """After a fatal signal, restore the terminal if the panel is slow to close. Then resend the signal."""
    global _is_overdue
    deadline = time.monotonic() + _RECORDING_TAKES
    while time.monotonic() < deadline:
        time.sleep(restoring.CLOSING_TAKES)
        # The panel is looked up first. Once the signal has been passed on, a new ask may have opened one.
        panel = restoring.open_panel()
        if number not in _pending:
            return
        if panel:
            panel.abandon()
    # Only the default action is forced. With a host's own handler, its event loop would get the signal twice.
    if _previous.get(number) == signal.SIG_DFL and sys.platform != "win32":
        # Only the main thread can remove our handler, so the signal is sent again for it to do that.
        _is_overdue = True
        os.kill(os.getpid(), number)


def _pass_on() -> None:
    if not _pending:
        return
    numbers = dict.fromkeys(_pending)
    _pending.clear()
    try:
        for number in numbers:
            # A Python handler is called directly. An event loop has already heard this signal through
            # its wakeup descriptor, and would hear it twice if it were raised again.
            if callable(handler := signal.getsignal(number)):
                handler(number, None)
            else:
                signal.raise_signal(number)
    finally:
        ask_queue.reopen()


if sys.platform != "win32":
    _masks_before_fork: dict[int, set[Any]] = {}

    def _block_for_fork() -> None:
        """Block the fatal signals during a fork.

        Python drops one that reaches the child before it is set up.
        """
        if _previous:
            _masks_before_fork[threading.get_ident()] = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)

    def _unblock() -> None:
        if (mask := _masks_before_fork.pop(threading.get_ident(), None)) is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _forget_in_child() -> None:
        global _listeners
        _listeners = 0
        _pending.clear()
        _restore()
        _unblock()

    os.register_at_fork(before=_block_for_fork, after_in_parent=_unblock, after_in_child=_forget_in_child)
