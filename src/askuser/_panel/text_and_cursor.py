"""Text with a cursor, and the readline motions over it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

# The search for a grapheme's boundary reads only this many characters, so it is quick in a long text.
_LONGEST_GRAPHEME = 64
_ACCENT_OR_SELECTOR = re.compile("[\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


class Draft(NamedTuple):
    text: str = ""
    cursor: int = 0

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()


def with_end_cursor(text: str) -> Draft:
    return Draft(text, len(text))


def left(text: str, offset: int) -> int:
    before = text[max(0, offset - _LONGEST_GRAPHEME) : offset]
    if before[-2:].isascii():
        return max(0, offset - 1)
    from wcwidth import iter_graphemes

    return offset - len(list(iter_graphemes(before))[-1])


def last_keystroke(text: str, offset: int) -> int:
    """Where backspace deletes to.

    In Thai or Hindi a syllable is one grapheme, but people type it and correct it one code point at a time.
    An emoji or an accented Latin letter is deleted whole.
    """
    start = left(text, offset)
    is_sign = offset - start > 1 and text[start].isalpha() and not _ACCENT_OR_SELECTOR.match(text, offset - 1)
    return offset - 1 if is_sign else start


def right(text: str, offset: int) -> int:
    after = text[offset : offset + _LONGEST_GRAPHEME]
    if after[:2].isascii():
        return min(len(text), offset + 1)
    from wcwidth import iter_graphemes

    return offset + len(next(iter(iter_graphemes(after))))


def _skip(text: str, offset: int, step: int, in_word: Callable[[str], bool]) -> int:
    """The offset after skipping any non-word characters and then one word. `step` is -1 for left, or 1."""
    for wanted in (False, True):
        while 0 <= (ahead := offset if step > 0 else left(text, offset) if offset else -1) < len(text):
            if in_word(text[ahead]) != wanted:
                break
            offset = right(text, offset) if step > 0 else ahead
    return offset


def word_left(text: str, offset: int) -> int:
    return _skip(text, offset, -1, str.isalnum)


def word_right(text: str, offset: int) -> int:
    return _skip(text, offset, 1, str.isalnum)


def space_left(text: str, offset: int) -> int:
    return _skip(text, offset, -1, lambda character: not character.isspace())


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def outside_tokens(text: str, offset: int, tokens: Sequence[str], *, forwards: bool) -> int:
    """`offset`, moved to the start or end of a token such as `[Image #1]` if it lies inside one."""
    for token in tokens:
        start = text.find(token, max(0, offset - len(token) + 1), offset + len(token) - 1)
        if start >= 0:
            return start + len(token) if forwards else start
    return offset


Motion = Callable[[str, int], int]

MOVES: dict[str, Motion] = {
    "left": left,
    "right": right,
    "word_left": word_left,
    "word_right": word_right,
    "line_start": line_start,
    "line_end": line_end,
}
DELETES: dict[str, Motion] = {"delete_left": last_keystroke, "delete_right": right}
# These actions save the text that they remove, and `yank` pastes it back.
CUTS: dict[str, Motion] = {
    "cut_to_start": line_start,
    "cut_to_end": line_end,
    "cut_word_left": space_left,
    "cut_word_right": word_right,
}


def erased_at_end(text: str, action: str) -> str:
    return text[: (DELETES | CUTS)[action](text, len(text))]
