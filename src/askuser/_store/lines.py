"""JSON Lines, read in bounded memory."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

LONGEST_LINE = 16 * 1024 * 1024


class BadLine(NamedTuple):
    """A line that is of no use. `reason` says why, and quotes none of its text."""

    number: int
    reason: str


def json_lines(stream: TextIO) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """Each object with its line number, read no further ahead than asked. Blank lines are passed over."""
    number = 0
    while line := stream.readline(LONGEST_LINE):
        number += 1
        if len(line) == LONGEST_LINE and not line.endswith("\n"):
            while line and not line.endswith("\n"):
                line = stream.readline(64 * 1024)
            yield BadLine(number, f"it is over {LONGEST_LINE:,} characters long")
        # Joined files have byte-order marks in the middle, and a power cut leaves zeros.
        elif line := line.strip("\ufeff\0\x1a \t\r\n"):
            yield _parsed(number, line)


def _parsed(number: int, line: str) -> tuple[int, dict[str, Any]] | BadLine:
    try:
        line.encode()
        value = json.loads(line)
    except UnicodeError:
        return BadLine(number, "it is not UTF-8")
    except (ValueError, RecursionError):
        return BadLine(number, "it is cut off, or is not JSON")
    return (number, value) if isinstance(value, dict) else BadLine(number, "it is not a JSON object")
