"""Rows of styled text, which are what every view makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style, StyleType

from askuser._control.events import Pick, Place
from askuser._view.cells import fitting, harmless, row_at, width_of, wrap
from askuser._view.theme import STYLES, drawable, lacks_glyphs


class Layered(NamedTuple):
    """Named styles, each over the one before, and the address that a click opens."""

    names: tuple[str, ...]
    link: str | None = None


# Usually a name. The host's prompt brings Rich styles of its own.
SpanStyle = str | Layered | Style
# In a row, the text is harmless.
Span = tuple[str, SpanStyle]
Spans = tuple[Span, ...]


class Row(NamedTuple):
    spans: Spans = ()
    # What a click on it means. A `Place` holds the offset of the row's first character.
    target: Pick | Place | None = None

    @property
    def text(self) -> str:
        return text_of(self.spans)


class Frame(NamedTuple):
    """All that the live region shows, and the row and column of the cursor if someone is typing."""

    rows: Sequence[Row] = ()
    cursor: tuple[int, int] | None = None
    # Rows to print once into the scrollback, above the live region.
    printed: Sequence[Row] = ()
    # Whether these are plain rows, which are written with no cursor movement.
    is_plain: bool = False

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


def resolved(style: SpanStyle, console: Console, styles: Mapping[str, StyleType]) -> Style:
    if isinstance(style, Layered):
        return Style.chain(*(resolved(name, console, styles) for name in style.names), Style(link=style.link))
    return console.get_style(styles.get(style, "none") if isinstance(style, str) else style)


def text_of(spans: Iterable[Span]) -> str:
    return "".join([text for text, _ in spans])


def restyled(spans: Spans, start: int, end: int, name: str, link: str | None = None) -> Spans:
    """With the style `name` laid over the characters from `start` to `end`."""
    out: list[Span] = []
    for text, style in spans:
        first, last = max(0, start), max(0, end)
        under = style if isinstance(style, Layered) else Layered((str(style),))
        over = Layered((*under.names, name), link or under.link)
        out += [(text[:first], style), (text[first:last], over), (text[last:], style)]
        start, end = start - len(text), end - len(text)
    return tuple(span for span in out if span[0])


def spans_width(spans: Iterable[Span]) -> int:
    return width_of(text_of(spans))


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


def hanging_spans(
    lead: Spans, spans: Spans, width: int, *, follow: Spans | None = None, by_word: bool = True
) -> Iterator[Spans]:
    """As `hanging`, for text in several styles. Its tabs must be spaces already."""
    text, start = text_of(spans), 0
    if len(text) <= width and text.isprintable() and width_of(text) + spans_width(lead) <= width:
        yield (*lead, *spans)
        return
    if follow is None:
        follow = ((" " * spans_width(lead), ""),)
    # The span that the next row begins in, and where in the text that span begins.
    index = offset = 0
    while start <= len(text):
        end, following = row_at(text, start, max(2, width - spans_width(lead)), by_word=by_word)
        row = list(lead)
        while offset < end:
            part, style = spans[index]
            if shown := part[max(0, start - offset) : end - offset]:
                row.append((harmless(shown), style))
            if offset + len(part) > end:
                break
            index, offset = index + 1, offset + len(part)
        yield tuple(row)
        start, lead = following, follow


def with_tail(rows: list[Spans], tail: Spans, indent: int, width: int, gap: str = " ") -> list[Spans]:
    """`tail` after the last row if it fits there, and else under it."""
    if "\n" not in text_of(tail) and spans_width(rows[-1]) + len(gap) + spans_width(tail) <= width:
        return [*rows[:-1], *hanging_spans((*rows[-1], (gap, "")), tail, width)]
    return [*rows, *hanging_spans(((" " * indent, ""),), tail, width)]
