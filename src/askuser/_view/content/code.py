"""Code, diffs and drawings as rows, with their spacing kept."""

import re
from collections.abc import Iterator

from askuser._view.cells import lines_of
from askuser._view.content.fences import Part, parts
from askuser._view.content.languages import DIFFS, LEXERS
from askuser._view.content.links import linked
from askuser._view.content.signs import DIFF_HEADING, DIFF_SAMPLE, begins_as_diff
from askuser._view.rows import Spans, hanging_spans

_WRAPPED: Spans = (("↳ ", "border"),)
_DIFF_STYLES = {"+": "diff_added", "-": "diff_removed", "@": "diff_hunk"}


def preview_rows(text: str, width: int, *, markdown: bool, coloured: bool = True) -> Iterator[Spans]:
    """The rows of a preview. `coloured=False` gives the same text with no lexer, for counting rows."""
    text = lines_of(text).rstrip("\n")
    # A diff is not searched for fences, since a fence in it is a line of the file that it changes.
    for part in parts(text) if markdown and not begins_as_diff(text) else [Part(text)]:
        if part.caption:
            yield from hanging_spans((), ((part.caption, "description"),), width)
        lines = code_lines(part) if markdown and coloured else _plain_lines(part.text)
        for line in lines:
            yield from hanging_spans((), line, width, follow=_WRAPPED, by_word=False)


def fence_rows(part: Part, width: int) -> Iterator[Spans]:
    """The rows of a fenced code block within prose.

    It is indented, and a wrapped line continues after `↳`.
    """
    if part.caption:
        yield from hanging_spans((), ((part.caption, "description"),), width)
    margin: Spans = (("  ", ""),)
    follow = ((" " * min(part.indent, width // 2), ""), *_WRAPPED)
    for line in code_lines(part):
        yield from hanging_spans(margin, line, width, follow=follow, by_word=False)


def code_lines(part: Part) -> Iterator[Spans]:
    if part.language in DIFFS or _is_diff(part):
        lines = _diff_lines(part)
    elif part.language and part.highlighted:
        from askuser._view.content.highlight import highlighted

        lines = highlighted(part.text, LEXERS[part.language], part.highlighted)
    else:
        lines = _plain_lines(part.text)
    return map(linked, lines)


def each_line(text: str) -> Iterator[str]:
    """The lines of `text`, without splitting all of it up front."""
    start = 0
    while (end := text.find("\n", start)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _plain_lines(text: str) -> Iterator[Spans]:
    return (((line, "preview"),) for line in each_line(text))


def _is_diff(part: Part) -> bool:
    if part.language:
        return begins_as_diff(part.text)
    sample = part.text[:DIFF_SAMPLE]
    # Models often leave out a diff's headers, so lines that begin with both `+` and `-` are enough.
    # A line such as `+---+` does not count, because it is the edge of a drawn box.
    signs = {line[0] for line in sample.split("\n") if line.strip("+-=| ")}
    return bool(re.search(DIFF_HEADING, sample)) or signs - {" "} == {"+", "-"}


def _diff_lines(part: Part) -> Iterator[Spans]:
    for line in each_line(part.text):
        signed = line[part.indent :] if line[: part.indent].isspace() else line
        is_heading = signed.startswith(("diff ", "index ", "--- ", "+++ "))
        yield ((line, "diff_file" if is_heading else _DIFF_STYLES.get(signed[:1], "preview")),)
