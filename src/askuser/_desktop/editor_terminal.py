"""Opens the terminal for an external editor, and waits for enter if that editor exits too soon."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_CHECK_EVERY = 0.05
# While `wait_for_enter` runs, the terminal is in the host's mode, which may be raw. In raw mode, enter may
# arrive as a carriage return, and ctrl+c arrives as a byte and not as a signal.
_ENDS_THE_WAIT = ("\r", "\n", "\x03")


@contextmanager
def by_its_own_name(terminal: int | None) -> Iterator[int | None]:
    """The same terminal, opened as `/dev/pts/3` or the like in place of `/dev/tty`, if that is possible.

    To a process in another session, `/dev/tty` means another terminal, or none. One such is the Emacs
    server, to which `emacsclient -t` sends its terminal's name.
    """
    named = None
    if terminal is not None and sys.platform != "win32":
        with suppress(OSError):
            if os.ttyname(terminal) == "/dev/tty":
                named = _open_controlling_terminal()
    try:
        yield terminal if named is None else named
    finally:
        if named is not None:
            os.close(named)


def wait_for_enter(message: str, terminal: int | None, is_cancelled: Callable[[], bool]) -> None:
    """Show `message` until the person presses enter or ctrl+c. With no terminal, return at once."""
    keys, screen = (0, 1) if terminal is None else (terminal, terminal)
    if not os.isatty(keys):
        return
    with suppress(OSError, ValueError, EOFError, KeyboardInterrupt):
        with open(screen, "w", errors="replace", closefd=False) as output:
            output.write(message + "\r\n")
        while not is_cancelled() and _next_key(keys) not in _ENDS_THE_WAIT:
            pass


if sys.platform == "win32":
    import msvcrt

    def _next_key(keys: int) -> str:
        if msvcrt.kbhit():
            return msvcrt.getwch()
        time.sleep(_CHECK_EVERY)
        return ""

else:

    def _next_key(keys: int) -> str:
        """One byte as a character, or nothing if none comes within a moment."""
        if not select.select([keys], [], [], _CHECK_EVERY)[0]:
            return ""
        if byte := os.read(keys, 1):
            return chr(byte[0])
        raise EOFError

    def _open_controlling_terminal() -> int | None:
        for name in _possible_names():
            with suppress(OSError):
                if name != "/dev/tty":
                    return os.open(name, os.O_RDWR | os.O_NOCTTY)
        return None

    def _possible_names() -> Iterator[str]:
        for descriptor in range(3):
            with suppress(OSError):
                # This call fails unless the descriptor is on our controlling terminal.
                os.tcgetpgrp(descriptor)
                yield os.ttyname(descriptor)
        # As a last resort, `ps` names the terminal. That works even if all three streams are redirected.
        listed = subprocess.run(
            ["ps", "-o", "tty=", "-p", str(os.getpid())], stdin=subprocess.DEVNULL, capture_output=True
        )
        yield "/dev/" + os.fsdecode(listed.stdout).strip()
