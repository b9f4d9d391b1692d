"""Text with a cursor, and the readline motions over it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

# No grapheme that a person types is longer, and the bound keeps a step's cost apart from the text's.
_LONGEST_GRAPHEME = 64


class Draft(NamedTuple):
    text: str = ""
    cursor: int = 0

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()

    def inserted(self, text: str) -> "Draft":
        return Draft(self.text[: self.cursor] + text + self.text[self.cursor :], self.cursor + len(text))

    def cut_to(self, target: int) -> tuple["Draft", str]:
        """Without what lies between the cursor and `target`; and that text."""
        start, end = sorted((self.cursor, target))
        return Draft(self.text[:start] + self.text[end:], start), self.text[start:end]


def at_end(text: str) -> Draft:
    return Draft(text, len(text))


def left(text: str, at: int) -> int:
    before = text[max(0, at - _LONGEST_GRAPHEME) : at]
    if before[-2:].isascii():
        return max(0, at - 1)
    from wcwidth import iter_graphemes

    return at - len(list(iter_graphemes(before))[-1])


def right(text: str, at: int) -> int:
    after = text[at : at + _LONGEST_GRAPHEME]
    if after[:2].isascii():
        return min(len(text), at + 1)
    from wcwidth import iter_graphemes

    return at + len(next(iter(iter_graphemes(after))))


def _skip(text: str, at: int, step: int, in_word: Callable[[str], bool]) -> int:
    """Past any gap, and then past one word."""
    for wanted in (False, True):
        while 0 <= (ahead := at if step > 0 else left(text, at) if at else -1) < len(text):
            if in_word(text[ahead]) != wanted:
                break
            at = right(text, at) if step > 0 else ahead
    return at


def word_left(text: str, at: int) -> int:
    return _skip(text, at, -1, str.isalnum)


def word_right(text: str, at: int) -> int:
    return _skip(text, at, 1, str.isalnum)


def space_left(text: str, at: int) -> int:
    return _skip(text, at, -1, lambda character: not character.isspace())


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def outside_tokens(text: str, at: int, tokens: Sequence[str], *, forwards: bool) -> int:
    """`at`, or the edge of the attachment's token that it lies inside."""
    for token in tokens:
        start = text.find(token, max(0, at - len(token) + 1), at + len(token) - 1)
        if start >= 0:
            return start + len(token) if forwards else start
    return at


Motion = Callable[[str, int], int]

MOVES: dict[str, Motion] = {
    "left": left,
    "right": right,
    "word_left": word_left,
    "word_right": word_right,
    "line_start": line_start,
    "line_end": line_end,
}
DELETES: dict[str, Motion] = {"delete_left": left, "delete_right": right}
# What a cut removes, `yank` puts back.
CUTS: dict[str, Motion] = {
    "cut_to_start": line_start,
    "cut_to_end": line_end,
    "cut_word_left": space_left,
    "cut_word_right": word_right,
}
# All that a line needs whose cursor stays at its end.
ERASES = ("delete_left", "cut_to_start", "cut_word_left")


def erased(draft: Draft, action: str) -> Draft:
    return draft.cut_to((DELETES | CUTS)[action](*draft))[0]
