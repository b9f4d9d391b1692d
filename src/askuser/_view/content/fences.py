"""Where the fenced code is. It is found with no parser, so that a long block costs nothing unseen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# The patterns are compiled on first use, which most calls never come to.
# A row of tildes with no language is more often part of a drawing.
_OPENING = r"(?m)^( *(?:[-*+] +|\d{1,9}[.)] +)?)(?:(`{3,})([^`\n]*)|(~{3,}) ?(\w[^~\n]*))$"
_LANGUAGE = r"[\w+#.-]{0,20}"


class Part(NamedTuple):
    """Whole lines of a text. `language` is `None` outside a fence."""

    text: str
    language: str | None = None
    indent: int = 0
    # What the fence's first line holds besides a language, such as a list's number or a file's name.
    caption: str = ""


def has_fence(text: str) -> bool:
    return "```" in text or "~~~" in text


def parts(text: str) -> Iterator[Part]:
    start, is_fenced = 0, has_fence(text)
    while is_fenced and (opening := re.compile(_OPENING).search(text, start)):
        if opening.start() > start:
            yield Part(text[start : opening.start() - 1])
        lead, marker, info = opening[1], opening[2] or opening[4], (opening[3] or opening[5] or "").strip()
        end, start = _closing_line(text, opening.end(), marker, len(lead))
        caption = (lead + ("" if re.fullmatch(_LANGUAGE, info) else info)).rstrip()
        language = re.split(r"[\s:,{]", info, maxsplit=1)[0].lower()
        yield Part(text[opening.end() + 1 : end], language, len(lead), caption)
    if start < len(text):
        yield Part(text[start:])


def _closing_line(text: str, at: int, marker: str, indent: int) -> tuple[int, int]:
    """Where the code ends, and where the line after the fence begins."""
    while (found := text.find(marker, at)) >= 0:
        start, end = text.rfind("\n", 0, found), text.find("\n", found)
        at = len(text) if end < 0 else end
        if found - start <= indent + 4 and not text[start + 1 : at].strip(" ").strip(marker[0]):
            return start, at + 1
    return len(text), len(text)
