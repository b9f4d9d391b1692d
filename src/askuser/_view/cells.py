"""Text as terminal cells: made safe to write, measured and wrapped."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import get_character_cell_size

from askuser._view.invisible import SIGN, is_all_visible, revealed, without_direction_marks

_ASCII = re.compile(r"[\x00-\x7f]+")
# ASCII and the panel's own glyphs, which take one cell each. Most rows have no other character, and
# measuring any other makes Rich load its Unicode tables.
_KNOWN_ONE_CELL = frozenset("╭╮╰╯├┤─│┃·›←↑→↓↳✓…").union(map(chr, range(0x80)))
_JOINERS, _EMOJI_FORM = "\u200c\u200d", "\ufe0f"
# Japanese and Chinese punctuation that must not begin a row, and that must not end one.
_CLOSING, _OPENING = "、。，．・：；？！ー」』）】〉》", "「『（【〈《"
# Only this many characters of a text are measured for its width. A wider line after them is wrapped.
_MEASURED = 8000
# Combining marks take no cell, so without this limit one row could hold a whole megabyte of them.
_MOST_CHARACTERS_PER_CELL = 4
# The visible stand-in, such as ␛, for each control character, line separator and lone surrogate.
_SIGNS = {
    **{code: 0x2400 + code for code in range(0x20)},
    **dict.fromkeys([*range(0x80, 0xA0), 0x2028, 0x2029, *range(0xD800, 0xE000)], ord(SIGN)),
    0x7F: 0x2421,
    ord("\t"): ord(" "),
}


def harmless(text: str) -> str:
    """`text` as one line that is safe for a terminal, with control and invisible characters made visible."""
    return text if is_all_visible(text) else with_signs(without_direction_marks(text))


def with_signs(text: str) -> str:
    """Like `harmless`, but it drops nothing, so an offset in `text` is also an offset in the result."""
    return text if is_all_visible(text) else revealed(text).translate(_SIGNS)


@lru_cache(maxsize=4096)
def _size(character: str) -> int:
    """The most cells that any terminal gives a character. Counting too few would overflow the row."""
    if character == _EMOJI_FORM or ord(character) in _SIGNS:
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return max(
        get_character_cell_size(character), 2 if unicodedata.east_asian_width(character) in "WF" else 1
    )


def _has_only_known_characters(text: str) -> bool:
    return text.isascii() or _KNOWN_ONE_CELL.issuperset(text)


def width_of(text: str) -> int:
    """The terminal cells that `text` takes, once its invisible characters are replaced by visible symbols."""
    if _has_only_known_characters(text):
        return len(text)
    others = _ASCII.sub("", text)
    if not is_all_visible(others):
        others = _ASCII.sub("", revealed(text))
    return len(text) - len(others) + sum(map(_size, others))


@lru_cache(maxsize=4096)
def _is_always_one_cell(character: str) -> bool:
    return (
        _size(character) == 1 and unicodedata.category(character)[0] in "LNPSZ" and character < "\U0001f000"
    )


def is_one_cell_each(text: str) -> bool:
    """Whether every terminal gives each character exactly one cell."""
    return _has_only_known_characters(text) or all(map(_is_always_one_cell, _ASCII.sub("", text)))


def fitting(text: str, start: int, width: int) -> int:
    """The end of the longest slice from `start` that fits in `width` cells and splits no emoji or accent."""
    if _has_only_known_characters(text[start : start + width + 1]):
        return min(len(text), start + width)
    ahead = revealed(text[start : start + _MOST_CHARACTERS_PER_CELL * (width + 4)])
    used = boundary = 0
    for offset, character in enumerate(ahead):
        size = _size(character)
        if size and character != _EMOJI_FORM and ahead[offset - 1] not in _JOINERS:
            boundary = offset
        used += size
        if used > width:
            return start + (boundary or len(ahead[:offset].rstrip(_JOINERS)))
    return start + len(ahead)


def row_break(text: str, start: int, width: int, *, by_word: bool = True) -> tuple[int, int]:
    """Where the row that begins at `start` ends, and where the next row begins.

    After the last row, the second offset is past the end of the text.
    """
    # Only the current line is measured, so that a text of many short lines stays cheap.
    line_end = text.find("\n", start, start + width + 1)
    if line_end >= 0 and width_of(text[start:line_end]) <= width:
        return line_end, line_end + 1
    end = max(fitting(text, start, width), min(start + 1, len(text)))
    if (line_end := text.find("\n", start, end + 1)) >= 0:
        return line_end, line_end + 1
    if end == len(text):
        return end, end + 1
    return _word_break(text, start, end) if by_word else (end, end)


def _word_break(text: str, start: int, end: int) -> tuple[int, int]:
    """The last place up to `end` where a row may end, and where the next row then begins."""
    space = text.rfind(" ", start + 1, end + 1)
    if not text[max(start, space) : end + 1].isascii():
        for offset in range(end, max(start, space + 1), -1):
            if _breaks_between(text[offset - 1], text[offset]):
                return offset, offset
    return (space, space + 1) if space >= 0 else (end, end)


def _breaks_between(before: str, after: str) -> bool:
    """Japanese and Chinese have no spaces, so a row of them may end at nearly any character."""
    is_cjk = _is_cjk(before) or _is_cjk(after)
    return is_cjk and _size(after) > 0 and after not in _CLOSING and before not in _OPENING


def _is_cjk(character: str) -> bool:
    return "\u3000" <= character <= "\u9fff" or "\uff01" <= character <= "\uff60"


def lines_of(text: str) -> str:
    """`text` ready to be wrapped: CRLF becomes LF, tabs become spaces, and direction marks are dropped."""
    text = without_direction_marks(text)
    # Searching for one character is many times quicker than either replacement.
    return text.replace("\r\n", "\n").expandtabs(4) if "\r" in text or "\t" in text else text


def wrap(text: str, width: int, *, by_word: bool = True) -> Iterator[str]:
    """Rows of at most `width` cells that are safe to write to a terminal."""
    if len(text) <= width and text.isascii() and text.isprintable():
        yield text
        return
    text, start = lines_of(text), 0
    while start <= len(text):
        end, following = row_break(text, start, max(2, width), by_word=by_word)
        yield with_signs(text[start:end])
        start = following


def widest_line(text: str) -> int:
    return max(map(width_of, lines_of(text[:_MEASURED]).split("\n")))


def shortened(text: str, width: int, *, ascii: bool = False) -> str:
    """One safe line of at most `width` cells. It ends in an ellipsis if anything was cut."""
    end = "~" if ascii else "…"
    text = harmless(" ".join(text[:_MEASURED].split())) + end * (len(text) > _MEASURED)
    return text if width_of(text) <= width else text[: fitting(text, 0, max(0, width - 1))].rstrip() + end
