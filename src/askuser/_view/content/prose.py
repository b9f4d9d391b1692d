"""A question or its context as rows."""

import re
from collections.abc import Iterator

from askuser._view.cells import lines_of, widest_line
from askuser._view.content.inline import inline_spans
from askuser._view.content.signs import begins_as_diff, has_fence
from askuser._view.rows import Spans, hanging, hanging_spans

# Matches a line that needs the block parser: a heading, list item, quotation, rule or table delimiter.
_BLOCK = re.compile(r"^ *(?:(?:#{1,6}|[-*+>]|\d{1,9}[.)]) |[|:-][ |:-]*$)", re.M)
# The parser is given 24 lines at a time, and up to 76 more in order to end at a blank line.
_CHUNK = re.compile(r"(?:.*\n){1,24}(?:.+\n){0,76}")
_PARAGRAPH_BREAK = re.compile(r"(?<=\n)\n")
_LONGEST_CHUNK = 16_000
_FEW_MARKS, _MOST_MARKS_A_LINE = 200, 12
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
        return iter(hanging((), text, style, width))
    if has_fence(text) or begins_as_diff(text):
        return _rows_with_code(text, style, width, code_width or width)
    return _markdown_rows(lines_of(text).strip("\n"), style, width, continues=False)


def _rows_with_code(text: str, style: str, width: int, code_width: int) -> Iterator[Spans]:
    from askuser._view.content.code import fence_rows, preview_rows
    from askuser._view.content.fences import parts

    if begins_as_diff(text):
        yield from preview_rows(text, code_width, markdown=True)
        return
    for number, part in enumerate(parts(lines_of(text).strip("\n"))):
        if part.language is None:
            yield from _markdown_rows(part.text, style, width, continues=bool(number))
        else:
            yield from fence_rows(part, code_width)


def _markdown_rows(text: str, style: str, width: int, *, continues: bool) -> Iterator[Spans]:
    for index, chunk in enumerate(_chunks(text + "\n") if text or continues else ()):
        if _is_dense(chunk):
            yield from hanging((), chunk, style, width)
        elif len(chunk) <= _LONGEST_CHUNK and _BLOCK.search(chunk):
            from askuser._view.content.markdown_blocks import block_rows

            yield from block_rows(chunk, style, width, continues=continues or bool(index))
        else:
            for paragraph in _PARAGRAPH_BREAK.split(chunk):
                yield from hanging_spans((), inline_spans(paragraph, style, markdown=True), width)


def _is_dense(chunk: str) -> bool:
    """Whether `chunk` has too many marks of emphasis to draw quickly. The parser makes a token of each."""
    marks = sum(map(chunk.count, ("*", "~", " _", "_ ")))
    return marks > max(_FEW_MARKS, _MOST_MARKS_A_LINE * (chunk.count("\n") + 1))


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = _CHUNK.match(text, start, start + _LONGEST_CHUNK)
        end = found.end() if found else text.index("\n", start) + 1
        yield text[start : end - 1]
        start = end
