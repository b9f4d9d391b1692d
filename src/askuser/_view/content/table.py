"""A Markdown table as rows. Its cells wrap, and are never cut."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from askuser._view.content.inline import inline_spans
from askuser._view.rows import Span, Spans, hanging_spans, spans_width

MOST_COLUMNS = 20
_GAP = " │ "
_NARROWEST_COLUMN = 6
_DELIMITER = re.compile(r":?-+:?")
_BORDER = re.compile(r"(?<!\\)\|")


def table_rows(lines: Sequence[str], style: str, width: int) -> list[Spans]:
    """The rows of the table in `lines`. There are none if it should be drawn as it was written.

    That is when it does not fit, a row has too many cells, or a pipe stands in code or in double quotes.
    The cells are cut from the source, because the parser drops extra cells and the backslash of `\\|`.
    """
    header, delimiters, *others = map(_cells, lines)
    columns = len(delimiters)
    if not all(map(_DELIMITER.fullmatch, delimiters)) or max(map(len, (header, *others))) > columns:
        return []
    if any(_is_cut_open(cell) for cells in (header, *others) for cell in cells):
        return []
    aligns = [_alignment(each) for each in delimiters]
    table = [_styled(header, columns, "heading"), *(_styled(cells, columns, style) for cells in others)]
    widths = _widths(table, width)
    if not widths:
        return []
    head, *body = [list(_row(cells, widths, aligns)) for cells in table]
    rule: Spans = (("─┼─".join("─" * each for each in widths), "border"),)
    # If any cell wraps, a rule goes between the table's rows to show where each one ends.
    between = [rule] if any(len(rows) > 1 for rows in body) else []
    return [*head, rule, *[row for rows in body for row in (*between, *rows)][len(between) :]]


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in _BORDER.split(line)]
    # The pipes at the two ends of a line are optional, and begin or end no cell.
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def _is_cut_open(cell: str) -> bool:
    """Whether the cell opens code or a quotation and does not close it, as half of `cat a | sh` does."""
    return bool(len(re.findall("`+", cell)) % 2 or cell.count('"') % 2)


def _alignment(delimiter: str) -> str:
    if not delimiter.endswith(":"):
        return "left"
    return "center" if delimiter.startswith(":") else "right"


def _styled(cells: Sequence[str], columns: int, style: str) -> list[Spans]:
    return [inline_spans(cell, style, markdown=True) for cell in cells] + [()] * (columns - len(cells))


def _widths(table: Sequence[Sequence[Spans]], width: int) -> list[int]:
    """Each column's width, or none if the table cannot fit. The widest columns are narrowed first."""
    wanted = [max(2, *map(spans_width, column)) for column in zip(*table, strict=True)]
    room = width - len(_GAP) * (len(wanted) - 1)
    for most in range(min(room, max(_NARROWEST_COLUMN, *wanted)), _NARROWEST_COLUMN - 1, -1):
        if sum(widths := [min(each, most) for each in wanted]) <= room:
            return widths
    return []


def _row(cells: Sequence[Spans], widths: Sequence[int], aligns: Sequence[str]) -> Iterator[Spans]:
    wrapped = [hanging_spans((), cell, width) for cell, width in zip(cells, widths, strict=True)]
    for pieces in zip_longest(*wrapped, fillvalue=()):
        row: list[Span] = []
        for piece, width, align in zip(pieces, widths, aligns, strict=True):
            spare = width - spans_width(piece)
            before = {"right": spare, "center": spare // 2}.get(align, 0)
            row += [(_GAP, "border"), (" " * before, ""), *piece, (" " * (spare - before), "")]
        yield tuple(row[1:-1])
