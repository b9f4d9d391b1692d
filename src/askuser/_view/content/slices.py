"""What the code that finds inline markup has in common: styled slices, and when markup may be dropped."""

from typing import NamedTuple

# Besides spaces and other scripts, only these may come just before and just after markup in a sentence.
_BEFORE, _AFTER = "(\"'[", ")\"'],;:!?-"
_NEARBY = 12


class Slice(NamedTuple):
    """A part of the source text that is drawn in these named styles, after `prefix`."""

    start: int
    end: int
    styles: tuple[str, ...] = ()
    prefix: str = ""


def stands_apart(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` is whole words of a sentence, and not part of `2*3*4` or `src/**/*.py`."""
    # Markup may be nested, as in ***both***, so the stars and tildes next to it are looked past.
    before = text[max(0, start - _NEARBY) : start].rstrip("*~")[-1:]
    after = text[end : end + _NEARBY].lstrip("*~")
    is_full_stop = after.startswith(".") and not after[1:2].isalnum()
    return _is_boundary(before, _BEFORE) and (is_full_stop or _is_boundary(after[:1], _AFTER))


def _is_boundary(character: str, punctuation: str) -> bool:
    # Japanese and Chinese put no space around a word, so any character outside ASCII counts.
    return not character.strip() or not character.isascii() or character in punctuation
