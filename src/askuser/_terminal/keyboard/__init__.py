"""Where keys come from, and finding out whether anyone is there."""

import sys
from collections.abc import Callable
from typing import IO, Protocol

from askuser._control.events import Input

if sys.platform != "win32":
    from askuser._terminal.keyboard.posix import open_tty


class Keyboard(Protocol):
    # Whether to turn on the terminal's bracketed paste and mouse reports, which this keyboard can decode.
    decodes_reports: bool
    # The terminal's file descriptor, for an external editor. With `None`, that inherits our streams.
    descriptor: int | None
    # Whether a thread is blocked in the host's `read_key`, which nothing can interrupt.
    is_in_key_function: bool

    def wait_for_other_processes(self, is_cancelled: Callable[[], bool]) -> None:
        """Wait until no other process has a panel on this terminal, and keep others out until `close`."""

    def recover_from_a_kill(self) -> bool:
        """If a killed panel left the terminal raw, restore the mode from before it, and return true."""

    def write_if_killed(self, text: str) -> None:
        """Have `text` written to the terminal if this process is killed. An empty text cancels that."""

    def enter_raw_mode(self) -> None:
        """Turn off line editing and echo, without discarding the keys that are already waiting."""

    def restore_mode(self) -> None:
        """Give the terminal its mode back. Any thread may call this, and a second call does nothing."""

    def close(self) -> None: ...

    def size(self) -> tuple[int, int]:
        """Columns and rows, from the terminal itself: Rich trusts `COLUMNS`, which goes stale."""

    def read(self, timeout: float | None) -> list[Input]:
        """Wait for keys. Empty after `timeout` or `wake`; raises `EOFError` if none can ever come."""

    def drain(self) -> list[Input]:
        """The keys that are waiting now."""

    def wake(self) -> None:
        """End a `read`, from another thread or a signal handler."""

    def suspend(self) -> None:
        """Suspend the job as ctrl+z does, and return when it is resumed."""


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

    return FunctionKeyboard(source, device)
