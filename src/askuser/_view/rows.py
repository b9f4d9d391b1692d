"""Rows of styled text, which are what every view makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style, StyleType

from askuser._control.events import Pick, Place
from askuser._view.cells import fitting, width_of, wrap
from askuser._view.theme import STYLES, drawable, lacks_glyphs

# Harmless text, and the name of its style. The host's prompt brings Rich styles of its own.
Span = tuple[str, "str | Style"]
Spans = tuple[Span, ...]


class Row(NamedTuple):
    spans: Spans = ()
    # What a click on it means. A `Place` holds the offset of the row's first character.
    target: Pick | Place | None = None

    @property
    def text(self) -> str:
        return "".join([text for text, _ in self.spans])


class Frame(NamedTuple):
    """All that the live region shows, and the row and column of the cursor if someone is typing."""

    rows: Sequence[Row] = ()
    cursor: tuple[int, int] | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows, console, STYLES, ascii=False)


def segments(
    rows: Iterable[Row], console: Console, styles: Mapping[str, StyleType], *, ascii: bool
) -> Iterator[Segment]:
    ascii = ascii or lacks_glyphs(console.encoding)
    for row in rows:
        for text, style in row.spans:
            yield Segment(drawable(text, console.encoding, ascii=ascii), resolved(style, console, styles))
        yield Segment.line()


def resolved(style: str | Style, console: Console, styles: Mapping[str, StyleType]) -> Style:
    return console.get_style(styles.get(style, "none") if isinstance(style, str) else style)


def spans_width(spans: Iterable[Span]) -> int:
    return sum([width_of(text) for text, _ in spans])


def padded(spans: Spans, width: int) -> Spans:
    return (*spans, (" " * (width - spans_width(spans)), ""))


def cropped(spans: Spans, width: int) -> Spans:
    kept = []
    for text, style in spans:
        kept.append((text[: fitting(text, 0, width)], style))
        width -= width_of(text)
        if width <= 0:
            break
    return tuple(kept)


def hanging(
    lead: Spans, text: str, style: str, width: int, *, follow: Spans | None = None
) -> Iterator[Spans]:
    """`text` wrapped beside `lead`, its later rows beside `follow` or else indented as far."""
    indent = spans_width(lead)
    for line in wrap(text, width - indent):
        yield (*lead, (line, style))
        lead = ((" " * indent, ""),) if follow is None else follow


def with_tail(
    rows: list[Spans], tail: str, style: str, indent: int, width: int, gap: str = " "
) -> list[Spans]:
    """`tail` after the last row if it fits there, and else under it."""
    if "\n" not in tail and spans_width(rows[-1]) + len(gap) + width_of(tail) <= width:
        return [*rows[:-1], (*rows[-1], (gap, ""), (next(wrap(tail, width)), style))]
    return [*rows, *hanging(((" " * indent, ""),), tail, style, width)]
