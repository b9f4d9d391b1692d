"""The `askuser` command. Each subcommand is a file with a `run`, imported only when it is used."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from askuser._cli.arguments import parse

WRONG_USE, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stderr is None:
        # With stderr closed, `print(file=sys.stderr)` would write to stdout and corrupt the result.
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        status = _run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The program that reads our output has exited, as `head` does once it has enough lines.
        return 1
    finally:
        _drop_what_cannot_be_written()
    if status < 0:
        signal.raise_signal(-status)
    return status


def _drop_what_cannot_be_written() -> None:
    """Point a broken stdout or stderr at the null device, or Python's flush at exit prints an error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run(argv: Sequence[str] | None) -> int:
    args = parse(argv)
    if sys.stdout is None:
        # A closed stdout is caught before asking, because the person's answer could not be printed.
        print("askuser: standard output is closed", file=sys.stderr)
        return WRONG_USE
    # Imports make many objects and no garbage, so pausing the garbage collector cuts start-up by a tenth.
    gc.disable()
    from askuser._cli.common import UsageError, note, prepare
    from askuser._model.settings import SettingsError

    try:
        try:
            prepare(args)
            command = __import__(f"askuser._cli.{args.command}", fromlist=["run"])
        finally:
            gc.freeze()
            gc.enable()
        status: int = command.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except (UsageError, SettingsError, OSError) as error:
        note(_worded(error))
        return WRONG_USE
    return status


def _worded(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
