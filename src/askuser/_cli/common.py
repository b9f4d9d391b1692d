"""What the subcommands share."""

import io
import sys
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from askuser._presets import get_preset
from askuser._store.settings import Flags, Layers, default_settings_file
from askuser._view.cells import harmless
from askuser._wire.dialects import get_dialect

if TYPE_CHECKING:
    from askuser._tool import Tool


class UsageError(Exception):
    """Wrong use of the command. The message goes to standard error."""


def note(message: str) -> None:
    """Print `message` on standard error, with its control characters made visible. This never raises."""
    with suppress(OSError):
        print("askuser: " + "\n".join(map(harmless, message.split("\n"))), file=sys.stderr)


def prepare(args: Namespace) -> None:
    """Check the flags that every command takes, and turn `--set` into a mapping."""
    try:
        get_dialect(args.dialect or get_preset(args.preset).dialect)
        get_preset(args.preset)
    except ValueError as error:
        raise UsageError(str(error)) from None
    flags = Flags()
    for pair in args.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"--set takes KEY=VALUE, not {pair!r}")
        flags[key.strip()] = value
    args.set = flags
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped output is read by a program, so it is UTF-8 with LF endings whatever the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
        if not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def layers_for(args: Namespace) -> Layers:
    preset = get_preset(args.preset)
    return Layers(
        preset=preset.settings,
        file=default_settings_file(),
        variables=True,
        variable_aliases=preset.variable_aliases,
        overrides=args.set,
    )


def tool_for(args: Namespace, **options: Any) -> "Tool":
    # `history` and `config` ask nothing, and start sooner without this import.
    from askuser._tool import Tool

    return Tool(
        preset=args.preset,
        dialect=args.dialect,
        settings=args.set,
        settings_file=default_settings_file(),
        **options,
    )
