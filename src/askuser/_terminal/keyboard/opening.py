"""Opening the keyboard, which also finds out whether anyone is there."""

import sys
from collections.abc import Callable
from typing import IO, cast

from askuser._terminal.keyboard import Keyboard

if sys.platform != "win32":
    from askuser._terminal.keyboard.posix import open_tty


def open_keyboard(
    output: IO[str], esc_wait: float, source: Callable[[], str] | None = None
) -> Keyboard | None:
    """The keyboard of the terminal that `output` is on, or `None` if no keys can be read."""
    if sys.platform == "win32":
        from askuser._terminal.keyboard.windows import open_console

        device: Keyboard | None = open_console(output)
    else:
        device = open_tty(output, esc_wait, enter_as_line_feed=source is not None)
    if source is None:
        return device
    from askuser._terminal.keyboard.key_function import FunctionKeyboard

    return cast(Keyboard, FunctionKeyboard(source, device or Keyboard()))
