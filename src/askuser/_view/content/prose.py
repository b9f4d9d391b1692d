"""A question or its context as rows."""

import re
from collections.abc import Iterator

from askuser._view.cells import lines_of, widest_line
from askuser._view.content.code import begins_as_diff, fence_rows, preview_rows
from askuser._view.content.fences import has_fence, parts
from askuser._view.content.inline import inline_spans
from askuser._view.rows import Spans, hanging, hanging_spans

# Matches a line that needs the block parser: a heading, list item, quotation, rule or table delimiter.
_BLOCK = re.compile(r"^ *(?:(?:#{1,6}|[-*+>]|\d{1,9}[.)]) |[|:-][ |:-]*$)", re.M)
# The parser is given 24 lines at a time, and up to 76 more in order to end at a blank line.
_CHUNK = re.compile(r"(?:.*\n){1,24}(?:.+\n){0,76}")
_PARAGRAPH_BREAK = re.compile(r"(?<=\n)\n")
_LONGEST_CHUNK = 16_000
_SHORT_LINES, _SHORT_LENGTH = 3, 500
_NARROWEST_DOCUMENT = 72


def is_short(text: str) -> bool:
    """Whether `text` is a few sentences, and not a document."""
    return len(text) <= _SHORT_LENGTH and text.strip().count("\n") < _SHORT_LINES and not has_fence(text)


def split_question(text: str) -> tuple[str, str]:
    """Split `text` into an introduction and its last paragraph, the question itself.

    Either part may be empty.
    """
    lead, _, last = text.replace("\r\n", "\n").rstrip().rpartition("\n\n")
    if is_short(text) and not lead:
        return "", text
    is_paragraph = (
        len(last) <= _LONGEST_CHUNK
        and last.strip().count("\n") < 2 * _SHORT_LINES
        and not (has_fence(last) or _BLOCK.search(last) or last.startswith("  ") or lead.count("```") % 2)
    )
    return (lead.rstrip(), last.lstrip("\n")) if is_paragraph else (text, "")


def natural_width(text: str, *, markdown: bool) -> int:
    widest = widest_line(text)
    # A document needs more than its widest line, because tables are padded and code is indented.
    return max(widest + 2, _NARROWEST_DOCUMENT) if markdown and not is_short(text) else widest


def prose_rows(
    text: str, style: str, width: int, *, markdown: bool, code_width: int | None = None
) -> Iterator[Spans]:
    """The rows of a question or its context. `code_width` is the width for fenced code and for a diff."""
    if not markdown:
        yield from hanging((), text, style, width)
        return
    if begins_as_diff(text):
        yield from preview_rows(text, code_width or width, markdown=True)
        return
    for number, part in enumerate(parts(lines_of(text).strip("\n"))):
        if part.language is not None:
            yield from fence_rows(part, code_width or width)
            continue
        for index, chunk in enumerate(_chunks(part.text + "\n")):
            if len(chunk) <= _LONGEST_CHUNK and _BLOCK.search(chunk):
                from askuser._view.content.markdown_blocks import block_rows

                yield from block_rows(chunk, style, width, continues=bool(number or index))
                continue
            for paragraph in _PARAGRAPH_BREAK.split(chunk):
                yield from hanging_spans((), inline_spans(paragraph, style, markdown=True), width)


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = _CHUNK.match(text, start, start + _LONGEST_CHUNK)
        end = found.end() if found else text.index("\n", start) + 1
        yield text[start : end - 1]
        start = end
