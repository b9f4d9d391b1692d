"""The wire formats. Each is a file here that defines `DIALECT`, and is imported when it is chosen."""

from importlib import import_module

from askuser._wire.dialect import Dialect

__all__ = ["DIALECT_NAMES", "Dialect", "get_dialect"]

DIALECT_NAMES = (
    "native",
    "crucible",
    "unipi",
    "marker",
    "chatcli",
    "pi",
    "claude",
    "codex",
    "gemini",
    "opencode",
)


def get_dialect(name: str) -> Dialect:
    if name not in DIALECT_NAMES:
        raise ValueError(f"unknown dialect {name!r}: the dialects are {', '.join(DIALECT_NAMES)}")
    dialect: Dialect = import_module(f"{__name__}.{name}").DIALECT
    return dialect
