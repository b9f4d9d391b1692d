"""The wire formats, a file for each."""

# The dialects are imported statically so that a bundler such as PyInstaller finds them.
from askuser._wire.dialects.base import Dialect
from askuser._wire.dialects.chatcli import ChatCli
from askuser._wire.dialects.claude import Claude
from askuser._wire.dialects.codex import Codex
from askuser._wire.dialects.crucible import Crucible
from askuser._wire.dialects.gemini import Gemini
from askuser._wire.dialects.marker import Marker
from askuser._wire.dialects.native import Native
from askuser._wire.dialects.opencode import Opencode
from askuser._wire.dialects.pi import Pi
from askuser._wire.dialects.unipi import UniPi

__all__ = ["DIALECT_NAMES", "Dialect", "get_dialect"]

_DIALECTS: dict[str, Dialect] = {
    "native": Native(),
    "crucible": Crucible(),
    "unipi": UniPi(),
    "marker": Marker(),
    "chatcli": ChatCli(),
    "pi": Pi(),
    "claude": Claude(),
    "codex": Codex(),
    "gemini": Gemini(),
    "opencode": Opencode(),
}
DIALECT_NAMES = tuple(_DIALECTS)


def get_dialect(name: str) -> Dialect:
    if name not in DIALECT_NAMES:
        raise ValueError(f"unknown dialect {name!r}: the dialects are {', '.join(DIALECT_NAMES)}")
    return _DIALECTS[name]
