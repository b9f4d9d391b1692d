"""The signals that an ask must hear. Only the main thread can listen, for a panel on any thread."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from askuser._terminal import ask_queue

_RESIZE: int | None = getattr(signal, "SIGWINCH", None)
_QUIT: int | None = getattr(signal, "SIGQUIT", None)
_ENDINGS: list[int] = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]

_listeners = 0
_previous: dict[int, Any] = {}
_pending: list[int] = []


def hears_resizes() -> bool:
    return _RESIZE in _previous


@contextmanager
def listening() -> Iterator[None]:
    """A signal that ends the process takes effect on leaving this, once the terminal is restored."""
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
            # The host's own is for a dump of its threads, or the like, and ends nothing.
            continue
        # `None` is a handler from C, which Python could not put back.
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
    if number != _RESIZE:
        _pending.append(number)
        ask_queue.close()
        return
    ask_queue.wake_all()
    if callable(previous := _previous.get(number)):
        previous(number, frame)


def _pass_on() -> None:
    if not _pending:
        return
    numbers = dict.fromkeys(_pending)
    _pending.clear()
    try:
        for number in numbers:
            # Called and not raised again: an event loop has had this signal already, by its own pipe.
            if callable(handler := signal.getsignal(number)):
                handler(number, None)
            else:
                signal.raise_signal(number)
    finally:
        ask_queue.reopen()


if sys.platform != "win32":
    _masks_before_fork: dict[int, set[Any]] = {}

    def _block_for_fork() -> None:
        """Python drops a signal that reaches a child before the child has its own handlers back."""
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
