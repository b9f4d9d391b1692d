"""The `askuser` command. Each subcommand is a file with a `run`, imported only when it is used."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from askuser._cli.arguments import parse

WRONG_USE, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stderr is None:
        # `print` would fall back on standard output, which is for the result.
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        status = _run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as `head` does.
        return 1
    finally:
        _drop_what_cannot_be_written()
    if status < 0:
        signal.raise_signal(-status)
    return status


def _drop_what_cannot_be_written() -> None:
    """Python would try again at exit, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run(argv: Sequence[str] | None) -> int:
    args = parse(argv)
    if sys.stdout is None:
        # Before anything is asked: the answer would have nowhere to go.
        print("askuser: standard output is closed", file=sys.stderr)
        return WRONG_USE
    # Imports make many objects and no garbage. Collecting among them is a tenth of the start-up.
    gc.disable()
    from askuser._cli.common import UsageError, prepare
    from askuser._model.settings import SettingsError
    from askuser._view.cells import harmless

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
        named = isinstance(error, OSError) and error.filename
        message = (
            f"{error.filename}: {error.strerror}" if named and isinstance(error, OSError) else str(error)
        )
        with suppress(OSError):
            print("askuser: " + "\n".join(map(harmless, message.split("\n"))), file=sys.stderr)
        return WRONG_USE
    return status
