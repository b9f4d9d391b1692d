"""JSON Lines, read from either end in bounded memory."""

import json
import os
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, TextIO

LONGEST_LINE = 16 * 1024 * 1024
_BLOCK = 64 * 1024


class BadLine(NamedTuple):
    """A line that cannot be used. `reason` says why, and quotes none of its text.

    A negative `number` counts from the end of the file, where the last line is -1.
    """

    number: int
    reason: str


# A line's number and its JSON object, or why it has none.
Line = tuple[int, dict[str, Any]] | BadLine


def json_lines(stream: TextIO, *, containing: str = "") -> Iterator[Line]:
    """Each line that is not blank, read only when the caller asks for it.

    Lines without the text `containing` are passed over unparsed, which is much quicker.
    """
    number = 0
    while line := stream.readline(LONGEST_LINE):
        number += 1
        if containing in line:
            yield from _parsed(number, line)
        if _is_too_long(line):
            while line and not line.endswith("\n"):
                line = stream.readline(_BLOCK)


def json_lines_reversed(file: IO[bytes]) -> Iterator[Line]:
    """Each line of a UTF-8 file that is not blank, last first. Earlier parts of the file are not read."""
    end = file.seek(0, os.SEEK_END)
    for count, start in enumerate(_line_starts_reversed(file, end), 1):
        file.seek(start)
        # A character takes at most four bytes.
        line = file.read(min(end - start, 4 * LONGEST_LINE)).decode("utf-8", "surrogateescape")
        yield from _parsed(-count, line[:LONGEST_LINE])
        end = start


def _line_starts_reversed(file: IO[bytes], size: int) -> Iterator[int]:
    """The offset at which each line starts, last first."""
    for end in range(size - 1, 0, -_BLOCK):
        start = max(end - _BLOCK, 0)
        file.seek(start)
        # The one extra byte shows whether a CR at the end of the block is half of a CRLF.
        block = file.read(end - start + 1)
        offsets = [start + found.end() for found in re.finditer(rb"\r\n?|\n", block)]
        yield from (offset for offset in reversed(offsets) if offset <= end)
    yield 0


def _is_too_long(line: str) -> bool:
    return len(line) == LONGEST_LINE and not line.endswith("\n")


def _parsed(number: int, line: str) -> list[Line]:
    """What the line holds, in a list that is empty for a blank line."""
    if _is_too_long(line):
        return [BadLine(number, f"it is over {LONGEST_LINE:,} characters long")]
    # Files that were joined have byte-order marks in the middle, and a power cut can leave zero bytes.
    if not (line := line.strip("\ufeff\0\x1a \t\r\n")):
        return []
    try:
        line.encode()
        value = json.loads(line)
    except UnicodeError:
        return [BadLine(number, "it is not UTF-8")]
    except (ValueError, RecursionError):
        return [BadLine(number, "it is cut off, or is not JSON")]
    return [(number, value) if isinstance(value, dict) else BadLine(number, "it is not a JSON object")]
