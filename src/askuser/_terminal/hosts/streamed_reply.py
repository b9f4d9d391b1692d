"""Keeps in view a model's reply that the host is streaming into a Rich `Live`.

The host's `Live` is hidden while a panel is open, but the question may be about that reply. So the reply
is printed to the scrollback as the panel opens, and from then on the `Live` leaves those rows out.
"""

import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from weakref import WeakKeyDictionary

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.live import Live
from rich.segment import Segment

from askuser._terminal.hosts import rich_private

_Line = list[Segment]

_STATUS_CLASSES = (
    ("spinner", "Spinner"),
    ("status", "Status"),
    ("progress", "Progress"),
    ("progress_bar", "ProgressBar"),
    ("table", "Table"),
    ("layout", "Layout"),
)
_ENDS_A_SENTENCE = re.compile(r"(?<!\.)[.?!:。？！]\s*$")


class _Printed:
    """The rows of one `Live` that are in the scrollback."""

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.width = 0

    def count_in(self, lines: list[_Line], width: int) -> int:
        """How many lines at the start of `lines` are already in the scrollback."""
        rows = [_text(line) for line in lines]
        if width == self.width:
            return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(rows, self.rows, strict=False))))
        # The window's width has changed and the text wraps differently, so only letters are compared.
        letters, offset = _letters("".join(self.rows)), 0
        for count, row in enumerate(map(_letters, rows)):
            if offset == len(letters) or not letters.startswith(row, offset):
                return count if offset else 0
            offset += len(row)
        return len(rows) if offset else 0


class _Unprinted:
    """A `Live`'s renderable, less the rows that are already in the scrollback."""

    def __init__(self, renderable: RenderableType, printed: _Printed) -> None:
        self._renderable = renderable
        self._printed = printed

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        parts = [
            (_is_reply(part), console.render_lines(part, options, pad=False))
            for part in _parts(self._renderable)
        ]
        reply = [line for is_reply, lines in parts if is_reply for line in lines]
        skip = self._printed.count_in(reply, options.max_width)
        if not skip:
            # The host has begun another reply, whose rows are new even where they read the same.
            self._printed.rows = []
        for is_reply, lines in parts:
            skipped = min(skip, len(lines)) if is_reply else 0
            skip -= skipped
            for line in lines[skipped:]:
                yield from (*line, Segment.line())


_printed: WeakKeyDictionary[Live, _Printed] = WeakKeyDictionary()


def take_reply(live: Live, window_rows: int) -> str:
    """The model's reply that `live` is showing, as text to print. `live` will not draw those rows again.

    It is empty if `live` shows only a spinner or another status.
    """
    console = live.console
    parts = [part for part in _parts(live.renderable) if _is_reply(part)]
    lines = [line for part in parts for line in console.render_lines(part, pad=False)]
    rows = [_text(line) for line in lines]
    if not any(rows) or rich_private.is_on_alternate_screen(live) or _is_label(live, parts, rows):
        return ""
    if live not in _printed:
        _printed[live] = made = _Printed()
        rich_private.filter_drawing(live, lambda renderable: _Unprinted(renderable, made))
    printed, width = _printed[live], console.options.max_width
    # Rows that overflowed the window have scrolled away and cannot be erased, so they are not printed again.
    skip = printed.count_in(lines, width) + max(0, rich_private.rows_drawn(live) - window_rows)
    printed.rows, printed.width = rows, width
    return rich_private.as_ansi(console, [each for line in lines[skip:] for each in (*line, Segment.line())])


def _parts(renderable: RenderableType) -> list[RenderableType]:
    if isinstance(renderable, Group):
        return [part for each in renderable.renderables for part in _parts(each)]
    return [renderable]


def _is_reply(part: object) -> bool:
    """Whether the renderable `part` may be a model's reply: anything but a spinner, bar, table or layout."""
    if any(_is_a(part, *name) for name in _STATUS_CLASSES):
        return False
    if isinstance(part, Group):
        return any(map(_is_reply, part.renderables))
    inner = getattr(part, "renderable", None)
    return inner is None or _is_reply(inner)


def _is_label(live: Live, parts: list[RenderableType], rows: list[str]) -> bool:
    """Whether `live` shows only a one-row status that is meant to vanish, such as "Thinking…"."""
    is_prose = any(_is_a(part, "markdown", "Markdown") for part in parts) or _ENDS_A_SENTENCE.search(rows[-1])
    return live.transient and len(rows) == 1 and not is_prose


def _is_a(thing: object, module: str, name: str) -> bool:
    """`isinstance` for a class of Rich's, without the import. A class not yet imported has no instances."""
    return isinstance(thing, getattr(sys.modules.get(f"rich.{module}"), name, ()))


def _text(line: _Line) -> str:
    return "".join([segment.text for segment in line]).rstrip()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
