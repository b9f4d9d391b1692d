"""Libraries that draw on the terminal and read its keys. None is imported unless the host has."""

import sys
import threading
import warnings
from contextlib import AbstractContextManager, nullcontext
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from askuser._terminal.hosts.toolkit_prompt import LivePrompt


def prompt_paused(terminal: IO[str]) -> AbstractContextManager["LivePrompt | None"]:
    """Keep any live prompt off the terminal."""
    if "prompt_toolkit" not in sys.modules:
        return nullcontext()
    from askuser._terminal.hosts import toolkit_prompt

    return toolkit_prompt.prompt_paused(terminal)


def warn_if_textual_runs() -> bool:
    """Whether a Textual app has the terminal. One that is suspended has given it back."""
    if "textual.app" not in sys.modules:
        return False
    # Not its `active_app`, which a plain thread does not see and a suspended app still is.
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
