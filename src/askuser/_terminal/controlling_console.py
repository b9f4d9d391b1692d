"""A console on the controlling terminal, for a program whose output may be piped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rich.console import Console


@contextmanager
def controlling_console() -> Iterator[Console]:
    """Open a console on the terminal. With no terminal, give one on which every ask is `unavailable`."""
    try:
        device, encoding = (
            ("CONOUT$", "utf-8")
            if sys.platform == "win32"
            else ("/dev/tty", getattr(sys.stderr, "encoding", None))
        )
        terminal = Path(device).open("w", encoding=encoding, errors="replace")  # noqa: SIM115
    except OSError:
        yield Console(stderr=True, force_terminal=False)
        return
    try:
        if sys.platform == "win32":
            from askuser._terminal.keyboard.windows import escapes_enabled

            # Rich would judge the console by standard output, which may be a pipe.
            with escapes_enabled(terminal) as takes_escapes:
                yield Console(
                    file=terminal,
                    legacy_windows=not takes_escapes,
                    color_system="auto" if takes_escapes else None,
                    force_interactive=None if takes_escapes else False,
                )
        else:
            yield Console(file=terminal)
    finally:
        with suppress(OSError):
            terminal.close()
