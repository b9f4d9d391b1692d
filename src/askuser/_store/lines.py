"""JSON Lines, read from either end a line at a time."""

import json
import os
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import IO, Any, NamedTuple, TextIO

# Only a record may be longer than this. So any answer can be read back, and a file of some other kind
# is still passed over in bounded memory.
LONGEST_LINE = 16 * 1024 * 1024
_BLOCK = 64 * 1024
# Files that were joined have byte-order marks in the middle, and a power cut can leave zero bytes.
_PADDING = "\ufeff\0\x1a \t\r\n"
_RECORD_START = re.compile(rf'[{_PADDING}]*\{{\s*"version"')


class BadLine(NamedTuple):
    """A line that cannot be used. `reason` says why, and quotes none of its text.

    A negative `number` counts from the end of the file, where the last line is -1.
    """

    number: int
    reason: str

    @property
    def message(self) -> str:
        place = f"line {self.number}" if self.number > 0 else f"line {-self.number} from the end"
        return f"{place} is skipped: {self.reason}"


# A line's number and its JSON object, or why it has none.
Line = tuple[int, dict[str, Any]] | BadLine
# Says from a line's text whether to parse it. Passing a line over is much quicker.
Wanted = Callable[[str], bool]


def json_lines(stream: TextIO, wanted: Wanted = bool) -> Iterator[Line]:
    """Each wanted line that is not blank, read only when the caller asks for it."""
    number = 0
    while line := stream.readline(LONGEST_LINE):
        number += 1
        if _is_cut(line):
            if not _RECORD_START.match(line):
                yield _too_long(number)
                while line and not line.endswith("\n"):
                    line = stream.readline(_BLOCK)
                continue
            line += stream.readline()
        if wanted(line):
            yield from _parsed(number, line)


def json_lines_reversed(file: IO[bytes], wanted: Wanted = bool) -> Iterator[Line]:
    """The same for a UTF-8 file, last line first. Earlier parts of the file are not read."""
    end = file.seek(0, os.SEEK_END)
    for count, start in enumerate(_line_starts_reversed(file, end), 1):
        # A character takes at most four bytes.
        line = _text_at(file, start, min(end - start, 4 * LONGEST_LINE))[:LONGEST_LINE]
        if _is_cut(line) and not _RECORD_START.match(line):
            yield _too_long(-count)
        elif wanted(line := _text_at(file, start, end - start) if _is_cut(line) else line):
            yield from _parsed(-count, line)
        end = start


def _text_at(file: IO[bytes], start: int, size: int) -> str:
    file.seek(start)
    return file.read(size).decode("utf-8", "surrogateescape")


def _line_starts_reversed(file: IO[bytes], size: int) -> Iterator[int]:
    """The offset at which each line starts, last first."""
    for end in range(size - 1, 0, -_BLOCK):
        start = max(end - _BLOCK, 0)
        file.seek(start)
        # With one extra byte, the block's last line is the one that goes on past it, even after a CR.
        lines = file.read(end - start + 1).splitlines(keepends=True)[:-1]
        yield from reversed([start + offset for offset in accumulate(map(len, lines))])
    yield 0


def _is_cut(line: str) -> bool:
    return len(line) == LONGEST_LINE and not line.endswith("\n")


def _too_long(number: int) -> BadLine:
    return BadLine(number, f"it is over {LONGEST_LINE:,} characters long")


def _parsed(number: int, line: str) -> list[Line]:
    """What the line holds, in a list that is empty for a blank line."""
    if not (line := line.strip(_PADDING)):
        return []
    try:
        line.encode()
        value = json.loads(line)
    except UnicodeError:
        return [BadLine(number, "it is not UTF-8")]
    except (ValueError, RecursionError):
        return [BadLine(number, "it is cut off, or is not JSON")]
    return [(number, value) if isinstance(value, dict) else BadLine(number, "it is not a JSON object")]
