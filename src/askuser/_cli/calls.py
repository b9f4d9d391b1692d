"""Reading a call, asking it on the controlling terminal, and printing what comes of it."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from rich.console import Console

from askuser._cli.common import UsageError
from askuser._model.errors import Interrupted
from askuser._model.result import Result
from askuser._terminal import ask_queue
from askuser._terminal.controlling_console import controlling_console
from askuser._tool import Tool
from askuser._view.cells import harmless

# Room for the largest call in UTF-32; past it, the dialect refuses what has been read.
MOST_BYTES = 4 * 2**20 + 8
_ANSWERED, _UNANSWERED, REFUSED, _INTERRUPTED = 0, 1, 2, 130


def read_call(file: str | None) -> bytes:
    if file not in (None, "-"):
        with Path(str(file)).open("rb") as opened:
            return opened.read(MOST_BYTES)
    if sys.stdin is None or (file is None and sys.stdin.isatty()):
        raise UsageError("give a file that holds the call, or pipe the call in")
    return sys.stdin.buffer.read(MOST_BYTES)


def controlling_terminal() -> AbstractContextManager[Console]:
    if hasattr(signal, "SIGHUP"):
        # A hang-up ends the ask, and whoever reads the result still gets one.
        signal.signal(signal.SIGHUP, lambda *_: None)
    return controlling_console()


@contextmanager
def _ending_signals(*, on_terminal: bool) -> Iterator[list[int]]:
    """Meanwhile these end only the ask, so that the result and any typed words can still be printed."""
    heard: list[int] = []

    def end_the_ask(number: int, frame: object) -> None:
        heard.append(number)
        if not on_terminal:
            raise KeyboardInterrupt
        ask_queue.close()

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGQUIT") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, end_the_ask)
    try:
        yield heard
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def handled(tool: Tool, call: object, *, on_terminal: bool = True) -> tuple[Result, int]:
    """The result, and the exit status that goes with it: minus its number, for a signal to end by."""
    with _ending_signals(on_terminal=on_terminal) as heard:
        try:
            result, status = tool.handle(call), None
        except Interrupted as pressed:
            result, status = pressed.result, _INTERRUPTED
    status = -heard[0] if heard else status
    outcome = result.outcome
    if outcome is None:
        return result, REFUSED
    if (outcome.unsent_secrets or any(answer.secret for answer in outcome.answers)) and sys.stdout.isatty():
        # On the screen the result is a record like the read-back. A program that reads it gets the secret.
        result = tool.result(tool.read(call), outcome.masked())
    return result, status or (_ANSWERED if outcome.status in ("answered", "auto_selected") else _UNANSWERED)


def report_typed_ahead(result: Result) -> None:
    """A command cannot hand keys back to the shell, but it can show them."""
    if result.outcome and (typed := result.outcome.typed_ahead.strip()):
        with suppress(OSError):
            print(f"askuser: typed ahead, and not sent: {harmless(typed)}", file=sys.stderr)


def print_text(text: str) -> None:
    """Exactly for a program; on a terminal, with nothing that it would act on."""
    print(for_stdout(text), flush=True)


def for_stdout(text: str) -> str:
    return "\n".join(map(harmless, text.expandtabs().split("\n"))) if sys.stdout.isatty() else text


def print_json(value: object, *, indent: int | None = None) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    # JSON's own escapes keep it exact where a terminal would act on a character, or cannot show it.
    shown = all(
        harmless(line) == line for line in text.split("\n")
    ) and sys.stdout.encoding.lower().startswith("utf")
    print(text if shown else json.dumps(value, indent=indent), flush=True)
