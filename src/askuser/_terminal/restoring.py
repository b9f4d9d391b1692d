"""Restoring the terminal without the help of the thread that draws the panel.

That thread normally restores the terminal itself. It cannot while it is busy with a slow draw, so
whoever has cancelled its ask waits for `CLOSING_TAKES`, and then calls one of the functions here.
"""

import os
import threading
from typing import TYPE_CHECKING
from weakref import WeakSet

if TYPE_CHECKING:
    from askuser._terminal.output.live import PanelLive

# How many seconds a cancelled panel gets to close by itself, which keeps the scrollback in order.
CLOSING_TAKES = 0.25

_open: "tuple[threading.Thread, PanelLive] | None" = None
_abandoned_threads: WeakSet[threading.Thread] = WeakSet()


def opened(panel: "PanelLive") -> None:
    """Record that this thread is drawing `panel`.

    If `take_from` was already called for it, abandon the panel.
    """
    global _open
    _open = threading.current_thread(), panel
    if threading.current_thread() in _abandoned_threads:
        panel.abandon()


def closed() -> None:
    global _open
    _open = None


def open_panel() -> "PanelLive | None":
    current = _open
    return current[1] if current else None


def take_from(thread: threading.Thread) -> None:
    """Restore the terminal if `thread` has a panel open, or opens one later. Cancel its ask first."""
    _abandoned_threads.add(thread)
    current = _open
    # A blocked `read_key`, such as readchar's, would undo this: it resets the terminal's mode as it returns.
    if current and current[0] is thread and not current[1].keyboard.is_in_key_function:
        current[1].abandon()


if hasattr(os, "register_at_fork"):
    # A forked child that exits must not restore the terminal under its parent's panel.
    os.register_at_fork(after_in_child=closed)
