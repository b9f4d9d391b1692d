"""Finds fenced code blocks. No parser is used, so a long block costs nothing until it is scrolled to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from askuser._view.content.languages import LEXERS, is_language
from askuser._view.content.signs import has_fence

# Tildes open a fence only with a word after them, because a bare row of them is more often a drawing.
# The pattern is compiled on first use, since most calls have no fence.
_OPENING = r"(?m)^( *(?:[-*+] +|\d{1,9}[.)] +)?)(?:(`{3,})([^`\n]*)|(~{3,}) ?(\w[^~\n]*))$"
# Code is highlighted only this far into a text, and only in its first few languages, since each has a lexer
# to load. That bounds the time to print the whole text.
HIGHLIGHTED, _MOST_LEXERS = 16_000, 6


class Part(NamedTuple):
    """A fenced block, or the lines between two blocks. For the latter, `language` is `None`."""

    text: str
    language: str | None = None
    indent: int = 0
    # The fence's opening line without its backticks, unless that leaves only a known language's name.
    caption: str = ""
    # How many characters of its code may be highlighted.
    highlighted: int = 0


def parts(text: str) -> Iterator[Part]:
    start, is_fenced = 0, has_fence(text)
    lexers: set[str] = set()
    while is_fenced and (opening := re.compile(_OPENING).search(text, start)):
        if opening.start() > start:
            yield Part(text[start : opening.start() - 1])
        lead, fence, info = opening[1], opening[2] or opening[4], (opening[3] or opening[5] or "").strip()
        end, start = _closing_line(text, opening.end(), fence, len(lead))
        caption = (lead + ("" if is_language(info.lower()) else info)).rstrip()
        language = re.split(r"[\s:,{]", info, maxsplit=1)[0].lower()
        if language in LEXERS and len(lexers) < _MOST_LEXERS:
            lexers.add(LEXERS[language])
        highlighted = max(0, HIGHLIGHTED - opening.start()) if LEXERS.get(language) in lexers else 0
        yield Part(text[opening.end() + 1 : end], language, len(lead), caption, highlighted)
    if start < len(text):
        yield Part(text[start:])


def _closing_line(text: str, offset: int, fence: str, indent: int) -> tuple[int, int]:
    """Where the code ends, and where the line after the fence begins."""
    while (found := text.find(fence, offset)) >= 0:
        start, end = text.rfind("\n", 0, found), text.find("\n", found)
        offset = len(text) if end < 0 else end
        if found - start <= indent + 4 and not text[start + 1 : offset].strip(" ").strip(fence[0]):
            return start, offset + 1
    return len(text), len(text)
