"""Telling someone who is not looking that a question waits."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from askuser._model.ask import Ask
from askuser._view.cells import shortened

BELL = "\a"
_LONGEST, _LONGEST_NAME = 160, 24


def notification(title: str, call: Ask, directory: str | None = None, *, ascii: bool = False) -> str:
    """The escape sequence for a desktop notification, and then the bell.

    It names the asker, the question, and the project, which is the last part of the working `directory`.
    """
    project = ""
    # The working directory may have been deleted.
    with suppress(OSError):
        project = Path(directory or Path.cwd()).name
    if names := [shortened(each, _LONGEST_NAME, ascii=ascii) for each in (call.asker, project) if each]:
        title += f" ({', '.join(names)})"
    sequence = f"\x1b]{_command(title, call.questions[0].question, ascii=ascii)}\a"
    if os.environ.get("TMUX"):
        sequence = "\x1bPtmux;" + sequence.replace("\x1b", "\x1b\x1b") + "\x1b\\"
    return sequence + BELL


def _command(title: str, question: str, *, ascii: bool) -> str:
    """The OSC command for a notification: OSC 9, unless this terminal is known to need another.

    Only one is sent, because a terminal that knows several would notify twice.
    """
    # The title comes first, because some terminals read a leading number in OSC 9 as another command.
    line = shortened(f"{title}: {question}", _LONGEST, ascii=ascii)
    program = os.environ.get("TERM_PROGRAM", "")
    if program == "vscode":
        return f"99;;{line}"
    # A terminal that was started from another inherits that one's variables, but sets `TERM_PROGRAM` anew.
    is_konsole_or_vte = program in ("", "tmux") and {"KONSOLE_VERSION", "VTE_VERSION"} & os.environ.keys()
    if is_konsole_or_vte or os.environ.get("TERM", "").startswith("rxvt"):
        # Semicolons separate this command's fields, and there is no way to escape one.
        fields = (shortened(each, _LONGEST, ascii=ascii).replace(";", ",") for each in (title, question))
        return ";".join(["777", "notify", *fields])
    return f"9;{line}"


def call_aside(callback: Callable[[], object]) -> None:
    """Run the host's notifier on a thread of its own, where it can neither delay nor break the ask."""

    def quietly() -> None:
        with suppress(Exception):
            callback()

    threading.Thread(target=quietly, name="askuser-notify", daemon=True).start()
