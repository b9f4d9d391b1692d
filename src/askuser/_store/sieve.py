"""Telling from a transcript's line, without parsing it, that a search cannot match its record.

The line and the words are both reduced a character at a time, to a form that has no case, no accents and
no compatibility characters. That ignores more than a search does, so a record that matches always passes.
"""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from askuser._store.lines import Wanted
from askuser._store.record_format import VERSION

_RECORD_STARTS = tuple(f'{{"version":{space}{VERSION},' for space in ("", " "))
# A surrogate pair is two escapes that stand for one character.
_ESCAPE = re.compile(r"\\u(?i:d[89ab][0-9a-f]{2}\\(?-i:u)d[c-f][0-9a-f]{2}|[0-9a-f]{4})")
# JSON may write these as a backslash and one character, so a word is looked for in the pieces between them.
_SHORT_ESCAPES = re.compile(rb'["\\/\x08]')


def sieve(words: Iterable[str]) -> Wanted:
    """A test that is false only for a line that looks like a whole record, and lacks one of the `words`."""
    pieces = {piece for word in words for piece in _SHORT_ESCAPES.split(_reduced(word)) if piece}
    # The longest piece is likely to be the rarest. A pattern finds it sooner than `in` does.
    longest = re.compile(re.escape(max(pieces, key=len, default=b"")))

    def passes(line: str) -> bool:
        # Any other line is parsed, so that it is migrated or reported.
        if not (line.startswith(_RECORD_STARTS) and line.endswith(("}\n", "}\r\n"))):
            return True
        if _ESCAPE.search(line):
            # An escaped backslash is blanked first, or it could be taken for the start of an escape.
            line = _ESCAPE.sub(lambda found: _unescaped(found[0]), line.replace("\\\\", " "))
        reduced = _reduced(line)
        return longest.search(reduced) is not None and all(piece in reduced for piece in pieces)

    return passes if pieces else bool


@lru_cache(maxsize=1 << 16)
def _unescaped(escape: str) -> str:
    return str(json.loads(f'"{escape}"'))


def _reduced(text: str) -> bytes:
    # The codec passes over ASCII many times faster than `str.casefold`, and hands the rest to `_reduce_run`.
    return text.encode("ascii", "askuser.reduce").lower()


def _reduce_run(error: Any) -> tuple[bytes, int]:
    return b"".join(map(_reduced_character, error.object[error.start : error.end])), error.end


@lru_cache(maxsize=1 << 16)
def _reduced_character(character: str) -> bytes:
    # Decomposing can yield capitals, and case-folding can yield composed characters.
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(each for each in text if not unicodedata.combining(each)).encode(errors="ignore")


codecs.register_error("askuser.reduce", _reduce_run)
