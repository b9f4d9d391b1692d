"""Telling someone who is not looking that a question waits."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress

from askuser._model.ask import Ask
from askuser._view.cells import shortened

BELL = "\a"
_LONGEST = 120


def notification(title: str, call: Ask) -> str:
    """OSC 9 and the bell. The title leads, since some terminals read a leading number as a command."""
    sequence = f"\x1b]9;{shortened(f'{title}: {call.questions[0].question}', _LONGEST)}\a"
    if os.environ.get("TMUX"):
        sequence = "\x1bPtmux;" + sequence.replace("\x1b", "\x1b\x1b") + "\x1b\\"
    return sequence + BELL


def call_aside(callback: Callable[[], object]) -> None:
    """Run the host's notifier where it can neither delay nor break the ask."""

    def quietly() -> None:
        with suppress(Exception):
            callback()

    threading.Thread(target=quietly, name="askuser-notify", daemon=True).start()
