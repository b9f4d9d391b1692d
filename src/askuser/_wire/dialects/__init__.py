"""The dialects, a file for each.

To add one:

1. Subclass `Dialect` in a new file, starting from `gemini.py`. Its `rules` say how a call is read, its
   `*_fields` give the schema's fields, and `word_answers` writes the result.
2. Add the file and the class to the lists below, and any new name for a field to `_wire/fields.py`.
3. Run `UPDATE_SNAPSHOTS=1 pytest tests/wire`, and read the new file in `fixtures/results/`.
"""

from functools import cache
from importlib import import_module

from askuser._wire.dialects.base import Dialect

# A dialect is loaded on first use. These imports never run, but a bundler such as PyInstaller follows them.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from askuser._wire.dialects import chatcli, claude, codex, crucible, gemini, marker  # noqa: F401, I001
    from askuser._wire.dialects import native, opencode, pi, unipi  # noqa: F401

__all__ = ["DIALECT_NAMES", "Dialect", "get_dialect"]

# Each class is in the file that has its name in lower case, which is also the dialect's name.
_CLASSES = ("Native", "Crucible", "UniPi", "Marker", "ChatCli", "Pi", "Claude", "Codex", "Gemini", "Opencode")
DIALECT_NAMES = tuple(map(str.lower, _CLASSES))


@cache
def get_dialect(name: str) -> Dialect:
    if name not in DIALECT_NAMES:
        raise ValueError(f"unknown dialect {name!r}: the dialects are {', '.join(DIALECT_NAMES)}")
    dialect: Dialect = getattr(import_module(f"{__name__}.{name}"), _CLASSES[DIALECT_NAMES.index(name)])()
    return dialect
