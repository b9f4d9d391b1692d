"""A Markdown table as rows. Its cells wrap, and are never cut."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest

from markdown_it.token import Token

from askuser._view.content.inline import inline_spans
from askuser._view.content.markdown_inline import letters
from askuser._view.rows import Span, Spans, hanging_spans, spans_width, text_of

_GAP = " │ "
_NARROWEST_COLUMN = 6


def table_rows(tokens: Sequence[Token], lines: Sequence[str], style: str, width: int) -> list[Spans]:
    """The table that `tokens` begin with. No rows if it cannot fit, or the parser dropped a cell."""
    table: list[list[Spans]] = []
    aligns = []
    for token in takewhile(lambda each: each.type != "table_close", tokens):
        if token.type == "tr_open":
            table.append([])
        elif token.type == "th_open":
            aligns.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
        elif token.type == "inline":
            cell_style = "heading" if len(table) == 1 else style
            table[-1].append(inline_spans(token.content, cell_style, markdown=True))
    widths = _widths(table, width)
    if not widths or letters("".join(text_of(cell) for row in table for cell in row)) != letters(
        "".join(lines)
    ):
        return []
    head, *body = [list(_row(cells, widths, aligns)) for cells in table]
    rule: Spans = (("─┼─".join("─" * each for each in widths), "border"),)
    # Where cells wrap, only a rule shows where one row ends.
    between = [rule] if any(len(rows) > 1 for rows in body) else []
    return [*head, rule, *[row for rows in body for row in (*between, *rows)][len(between) :]]


def _widths(table: Sequence[Sequence[Spans]], width: int) -> list[int]:
    """The widest columns give way first."""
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
