"""Text as terminal cells: made harmless, measured and wrapped."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import get_character_cell_size

_ASCII = re.compile(r"[\x00-\x7f]+")
_JOINER, _EMOJI_FORM = "\u200d", "\ufe0f"
# Japanese and Chinese punctuation that no row may begin with, or end with.
_CLOSING, _OPENING = "、。，．・：；？！ー」』）】〉》", "「『（【〈《"
# Only this much of a text is measured for its width. A wider line after it is wrapped.
_MEASURED = 8000
# One mark for one character, so that an offset in the text is also an offset in what is drawn.
_MARKS = {
    **{code: 0x2400 + code for code in range(0x20)},
    **dict.fromkeys(range(0x80, 0xA0), 0xFFFD),
    # Direction overrides, embeddings and isolates, and the line and paragraph separators.
    **dict.fromkeys([0x061C, 0x200E, 0x200F, *range(0x2028, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),
    0x7F: 0x2421,
    ord("\t"): ord(" "),
}


def harmless(text: str) -> str:
    """One line of text with a visible mark for all that a terminal would act on."""
    return text if text.isprintable() else text.translate(_MARKS)


@lru_cache(maxsize=4096)
def _size(character: str) -> int:
    """The most cells that a terminal gives it. They disagree on emoji, and too few would overflow."""
    if character in (_EMOJI_FORM, "\xad") or ord(character) in _MARKS:
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return max(
        get_character_cell_size(character), 2 if unicodedata.east_asian_width(character) in "WF" else 1
    )


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    # Most rows are ASCII but for a few glyphs.
    others = _ASCII.sub("", text)
    return len(text) - len(others) + sum(map(_size, others))


@lru_cache(maxsize=4096)
def _is_sure(character: str) -> bool:
    return (
        _size(character) == 1 and unicodedata.category(character)[0] in "LNPSZ" and character < "\U0001f000"
    )


def is_one_cell_each(text: str) -> bool:
    """Whether every terminal gives each character exactly one cell."""
    return text.isascii() or all(map(_is_sure, _ASCII.sub("", text)))


def fitting(text: str, start: int, width: int) -> int:
    """Where the most of `text[start:]` ends that fits in `width`, with emoji and accents kept whole."""
    if text[start : start + width + 1].isascii():
        return min(len(text), start + width)
    used, whole = 0, start
    for at in range(start, len(text)):
        character = text[at]
        size = _size(character)
        if size and character != _EMOJI_FORM and (at == start or text[at - 1] != _JOINER):
            whole = at
        used += size
        if used > width:
            return whole if whole > start else at
    return len(text)


def row_at(text: str, start: int, width: int, *, by_word: bool = True) -> tuple[int, int]:
    """Where the row that begins at `start` ends, and where the next begins: past the text, if none does."""
    end = max(fitting(text, start, width), min(start + 1, len(text)))
    if (line_end := text.find("\n", start, end + 1)) >= 0:
        return line_end, line_end + 1
    if end == len(text):
        return end, end + 1
    if not by_word:
        return end, end
    space = text.rfind(" ", start + 1, end + 1)
    if not text[max(start, space) : end + 1].isascii():
        for at in range(end, max(start, space + 1), -1):
            if _breaks_between(text[at - 1], text[at]):
                return at, at
    return (space, space + 1) if space >= 0 else (end, end)


def _breaks_between(before: str, after: str) -> bool:
    """Japanese and Chinese have no spaces, and a row may end at nearly any character."""
    unspaced = any("\u3000" <= each <= "\u9fff" or "\uff01" <= each <= "\uff60" for each in (before, after))
    return unspaced and _size(after) > 0 and after not in _CLOSING and before not in _OPENING


def lines_of(text: str) -> str:
    # Looking for one character is many times quicker than either change.
    return text.replace("\r\n", "\n").expandtabs(4) if "\r" in text or "\t" in text else text


def wrap(text: str, width: int, *, by_word: bool = True) -> Iterator[str]:
    """Harmless rows of at most `width` cells."""
    if len(text) <= width and text.isascii() and text.isprintable():
        yield text
        return
    text, start = lines_of(text), 0
    while start <= len(text):
        end, following = row_at(text, start, max(2, width), by_word=by_word)
        yield harmless(text[start:end])
        start = following


def widest_line(text: str) -> int:
    return max(map(width_of, lines_of(text[:_MEASURED]).split("\n")))


def shortened(text: str, width: int) -> str:
    """One harmless line of at most `width` cells."""
    text = harmless(" ".join(text[:_MEASURED].split())) + "…" * (len(text) > _MEASURED)
    return text if width_of(text) <= width else text[: fitting(text, 0, max(0, width - 1))].rstrip() + "…"
