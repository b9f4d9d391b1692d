"""The `askuser` command. Each subcommand is a file with a `run`, imported only when it is used."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from askuser._cli.arguments import parse

WRONG_USE, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python must not complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(argv: Sequence[str] | None) -> int:
    args = parse(argv)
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
