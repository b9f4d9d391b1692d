"""Reading a call, asking it on the controlling terminal, and printing the result."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from rich.console import Console

from askuser._cli.common import UsageError, note
from askuser._model.errors import Interrupted, Refusal
from askuser._model.result import Result
from askuser._terminal import ask_queue
from askuser._terminal.controlling_console import controlling_console
from askuser._tool import Tool
from askuser._view.cells import harmless
from askuser._wire.sent import as_form

# The largest allowed call fits in this many bytes, even in UTF-32. Reading stops here, and the dialect
# then refuses the call as too large.
MOST_BYTES = 4 * 2**20 + 8
_ANSWERED, _UNANSWERED, REFUSED, _INTERRUPTED = 0, 1, 2, 130


def read_call(file: str | None) -> bytes:
    if file not in (None, "-"):
        with Path(str(file)).open("rb") as opened:
            return opened.read(MOST_BYTES)
    if sys.stdin is None or (file is None and sys.stdin.isatty()):
        raise UsageError("give a file that holds the call, or pipe the call in")
    return sys.stdin.buffer.read(MOST_BYTES)


def taken_as(args: Namespace, tool: Tool, call: bytes) -> object:
    """`call` as the host's own form with `--form`. Otherwise as a model's, with a word on what is ignored."""
    if args.form:
        # A form is asked even if the tool is switched off, since that setting is for the model.
        tool.configure(enabled=True)
        return as_form(call)
    try:
        ask = tool.read(call)
    except Refusal:
        return call  # Whatever takes the call next reports the refusal.
    if ignored := ask.wire.get("ignored"):
        note(f"ignored without --form: {harmless(', '.join(ignored))}")
    return ask


def controlling_terminal() -> AbstractContextManager[Console]:
    if hasattr(signal, "SIGHUP"):
        # SIGHUP must not kill the process. The closed terminal ends the ask, and the result is still printed.
        signal.signal(signal.SIGHUP, lambda *_: None)
    return controlling_console()


@contextmanager
def _ending_signals(*, on_terminal: bool) -> Iterator[list[int]]:
    """Make SIGTERM and SIGQUIT end the ask and not the process, so that the result can still be printed.

    Yields a list to which the number of each signal is added as it arrives.
    """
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


def ended_by(ask: Callable[[], Result], *, on_terminal: bool = True) -> tuple[Result, int | None]:
    """The result of `ask`, and the exit status if ctrl+c or a signal ended it. -N means: exit by signal N."""
    with _ending_signals(on_terminal=on_terminal) as heard:
        try:
            result, status = ask(), None
        except Interrupted as pressed:
            result, status = pressed.result, _INTERRUPTED
    return result, -heard[0] if heard else status


def handled(tool: Tool, call: object, *, on_terminal: bool = True) -> tuple[Result, int]:
    """Ask `call`, and return the result and the exit status."""
    result, status = ended_by(lambda: tool.handle(call), on_terminal=on_terminal)
    outcome = result.outcome
    if outcome is None:
        return result, REFUSED
    if (outcome.unsent_secrets or any(answer.secret for answer in outcome.answers)) and sys.stdout.isatty():
        # A result printed on a terminal stays in the scrollback, so secrets are masked. A pipe gets them.
        result = tool.result(tool.read(call), outcome.masked())
    return result, status or (_ANSWERED if outcome.status in ("answered", "auto_selected") else _UNANSWERED)


def report_typed_ahead(result: Result) -> None:
    """Print on stderr what the person typed for their shell, since a command cannot hand keys back to it."""
    if result.outcome and (typed := result.outcome.typed_ahead.strip()):
        note(f"typed ahead, and not sent: {harmless(typed)}")


def print_text(text: str) -> None:
    """Print `text` unchanged to a pipe, or with its control characters made visible on a terminal."""
    print(for_stdout(text), flush=True)


def for_stdout(text: str) -> str:
    return "\n".join(map(harmless, text.expandtabs().split("\n"))) if sys.stdout.isatty() else text


def print_json(value: object, *, indent: int | None = None) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    # If a terminal would act on a character, or cannot encode it, the JSON is printed with ASCII escapes.
    is_harmless = all(harmless(line) == line for line in text.split("\n"))
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    print(text if is_harmless and is_unicode else json.dumps(value, indent=indent), flush=True)
