"""Rows of styled text, which are what every view makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style, StyleType

from askuser._model.base import public
from askuser._panel.events import Pick, Place
from askuser._view.cells import fitting, row_break, width_of, with_signs, wrap
from askuser._view.invisible import is_all_visible
from askuser._view.theme import GREEN, NOT_GREEN, STYLES, drawable, lacks_glyphs


class Layered(NamedTuple):
    """Several named styles, of which later ones win, and the web address that a click opens."""

    names: tuple[str, ...]
    link: str | None = None


# A style is usually a name from the theme. Text from the host's prompt keeps its own Rich styles.
SpanStyle = str | Layered | Style
# Once a span is in a row, its control characters have been replaced, so it is safe to write to the terminal.
Span = tuple[str, SpanStyle]
Spans = tuple[Span, ...]
DOT: Span = (" · ", "hint")


@public
class Row(NamedTuple):
    """One row of a `Frame`."""

    spans: Spans = ()
    # The event that a click on this row sends. A `Place` holds the offset of the row's first character.
    target: Pick | Place | None = None

    @property
    def text(self) -> str:
        """The row with no styles."""
        return text_of(self.spans)


@public
class Frame(NamedTuple):
    """Every row of the panel, and the cursor's row and column."""

    rows: Sequence[Row] = ()
    cursor: tuple[int, int] | None = None
    # Rows to print once into the scrollback, above the panel.
    printed: Sequence[Row] = ()
    # Whether this frame is of plain rows, which are written with no cursor movement.
    is_plain: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows, console, STYLES, ascii=False)


def segments(
    rows: Iterable[Row], console: Console, styles: Mapping[str, StyleType], *, ascii: bool
) -> Iterator[Segment]:
    ascii = ascii or lacks_glyphs(console.encoding)
    rich_style = cache(lambda style: resolved(style, console, styles))
    for row in rows:
        for text, style in row.spans:
            yield Segment(drawable(text, console.encoding, ascii=ascii, style=style), rich_style(style))
        yield Segment.line()


def resolved(style: SpanStyle, console: Console, styles: Mapping[str, StyleType]) -> Style:
    if isinstance(style, Layered):
        return Style.chain(*(resolved(name, console, styles) for name in style.names), Style(link=style.link))
    wanted = styles.get(style, "none") if isinstance(style, str) else style
    return console.get_style(NOT_GREEN if wanted == GREEN and console.color_system == "standard" else wanted)


def text_of(spans: Iterable[Span]) -> str:
    return "".join([text for text, _ in spans])


def restyled(spans: Spans, start: int, end: int, name: str, link: str | None = None) -> Spans:
    """`spans` with the style `name` laid over the characters from `start` to `end`."""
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


def joined(parts: Iterable[Spans], joint: Span = DOT) -> Spans:
    """The parts that have any text, with `joint` between each two."""
    return tuple(span for part in parts if text_of(part) for span in (joint, *part))[1:]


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
    """Wrap `text` with a hanging indent. `lead` begins the first row, and `follow` or spaces the rest."""
    indent = spans_width(lead)
    for line in wrap(text, width - indent):
        yield (*lead, (line, style))
        lead = ((" " * indent, ""),) if follow is None else follow


def hanging_spans(
    lead: Spans, spans: Spans, width: int, *, follow: Spans | None = None, by_word: bool = True
) -> Iterator[Spans]:
    """Like `hanging`, for text in several styles. The text must have been through `lines_of`."""
    text, start = text_of(spans), 0
    if len(text) <= width and is_all_visible(text) and width_of(text) + spans_width(lead) <= width:
        yield (*lead, *spans)
        return
    if follow is None:
        follow = ((" " * spans_width(lead), ""),)
    # `index` is the span in which the next row begins, and `offset` is where that span begins in `text`.
    index = offset = 0
    while start <= len(text):
        end, following = row_break(text, start, max(2, width - spans_width(lead)), by_word=by_word)
        # Control characters are replaced in the whole row at once, because an emoji may cross two spans.
        row, safe = list(lead), with_signs(text[start:end])
        while offset < end:
            part, style = spans[index]
            if shown := safe[max(0, offset - start) : max(0, offset + len(part) - start)]:
                row.append((shown, style))
            if offset + len(part) > end:
                break
            index, offset = index + 1, offset + len(part)
        yield tuple(row)
        start, lead = following, follow


def with_tail(rows: list[Spans], tail: Spans, indent: int, width: int, gap: str = " ") -> list[Spans]:
    """`rows` with `tail` added to the last of them if it fits there, or else on new rows below."""
    if "\n" not in text_of(tail) and spans_width(rows[-1]) + len(gap) + spans_width(tail) <= width:
        return [*rows[:-1], *hanging_spans((*rows[-1], (gap, "")), tail, width)]
    return [*rows, *hanging_spans(((" " * indent, ""),), tail, width)]
