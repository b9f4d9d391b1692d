"""Showing the list of waiting asks on a terminal, until one is chosen."""

import time
from collections.abc import Callable
from contextlib import closing

from rich.console import Console
from rich.live import Live

from askuser._inbox import listing
from askuser._inbox.chooser import Chooser
from askuser._inbox.visits import Visits
from askuser._model.settings import Settings
from askuser._panel.events import Key
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.keyboard.opening import open_keyboard

_LOOKS_EVERY = 0.5


def choose(
    console: Console, settings: Settings, chooser: Chooser, visits: Visits, update: Callable[[], None]
) -> int:
    """The number of the ask to open. `update` brings `visits` up to date, and may print.

    Raises `KeyboardInterrupt` at ctrl+c, and `EOFError` if there is no keyboard.
    """
    keyboard = open_keyboard(console.file, settings.esc_ms / 1000)
    if keyboard is None:
        raise EOFError
    live = Live(console=console, auto_refresh=False, transient=True)
    shown, looks_at = None, 0.0
    visits.on_change = keyboard.wake
    with closing(keyboard):
        try:
            keyboard.enter_raw_mode()
            while True:
                if (now := time.monotonic()) >= looks_at:
                    visits.look()
                    looks_at = now + _LOOKS_EVERY
                update()
                if number := chooser.update(visits.waiting, now):
                    return number
                columns, rows = keyboard.size()
                if (screen := chooser.screen(now, rows, visits.unread), columns) != shown:
                    shown = screen, columns
                    if settings.plain or console.is_dumb_terminal:
                        console.print(listing.drawn(screen))
                    else:
                        live.start()
                        live.update(listing.drawn(screen), refresh=True)
                if number := _take_keys(keyboard, chooser, live, looks_at - now):
                    return number
        finally:
            live.stop()
            keyboard.restore_mode()


def _take_keys(keyboard: Keyboard, chooser: Chooser, live: Live, timeout: float) -> int | None:
    for event in keyboard.read(timeout):
        if event == Key("ctrl+c"):
            raise KeyboardInterrupt
        if event == Key("ctrl+z"):
            live.stop()
            keyboard.restore_mode()
            keyboard.suspend()
            keyboard.enter_raw_mode()
            live.start(refresh=True)
        elif number := chooser.receive(event, time.monotonic()):
            return number
    return None
