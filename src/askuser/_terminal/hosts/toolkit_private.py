"""Every private name of prompt_toolkit's that askuser uses. Both belong to its `in_terminal`."""

from asyncio import Future
from typing import Any

from prompt_toolkit.application import Application


def is_in_terminal(app: Application[Any]) -> bool:
    """Whether the host has paused the app itself, with `in_terminal` or `run_in_terminal`."""
    return getattr(app, "_running_in_terminal", False)


def is_about_to_print(app: Application[Any]) -> bool:
    """Whether a `run_in_terminal` has been asked for, and has not yet started."""
    printing = getattr(app, "_running_in_terminal_f", None)
    return printing is not None and not printing.done() and not is_in_terminal(app)


def delay_exit(app: Application[Any], until: Future[None]) -> None:
    """Make `app`, which is exiting, await `until` before it restores the terminal's mode."""
    app._running_in_terminal_f = until
