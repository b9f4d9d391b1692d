"""Finds a prompt_toolkit or Textual app on the terminal. Neither library is imported unless the host has."""

import sys
import threading
import warnings
from contextlib import AbstractContextManager, nullcontext
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from askuser._terminal.hosts.toolkit_prompt import LivePrompt


def prompt_paused(terminal: IO[str]) -> AbstractContextManager["LivePrompt | None"]:
    """Pause a running prompt_toolkit prompt for the block, and give the line that was typed in it."""
    if "prompt_toolkit" not in sys.modules:
        return nullcontext()
    from askuser._terminal.hosts import toolkit_prompt

    return toolkit_prompt.prompt_paused(terminal)


def warn_if_textual_runs() -> bool:
    """Warn and return true if a Textual app has the terminal. A suspended app does not count."""
    if "textual.app" not in sys.modules:
        return False
    # Textual's `active_app` is no use here: it is unset on other threads, and stays set while the app is
    # suspended. So we look for the app's print capture, or its input thread.
    captures_prints = any(type(stream).__module__ == "textual.app" for stream in (sys.stdout, sys.stderr))
    is_running = captures_prints or any(thread.name == "textual-input" for thread in threading.enumerate())
    if is_running:
        warnings.warn(
            "askuser: a Textual app has the terminal, so nobody is asked. "
            "Give the Tool frontend=askuser.integrations.textual.panel_in(container).",
            RuntimeWarning,
            stacklevel=1,
        )
    return is_running
