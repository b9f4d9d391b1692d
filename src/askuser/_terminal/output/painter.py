"""What to write to turn the frame on the screen into the next one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from askuser._terminal.capture.pending_output import HIDE_CURSOR, SHOW_CURSOR
from askuser._terminal.output.ansi import Ansi
from askuser._view.cells import is_one_cell_each, width_of
from askuser._view.rows import Frame, Row, Span, Spans, SpanStyle, text_of

_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
# A terminal may draw a row wider than we measured it. If it wrapped, every later cursor move would be off.
_WRAP_OFF, _WRAP_ON = "\x1b[?7l", "\x1b[?7h"
# Erasing down from the top-left cell makes tmux copy the screen into its history. So this erases down
# from the second column, and then erases the first line.
_ERASE_DOWN = "\r\x1b[C\x1b[J\r\x1b[2K"


class Painter:
    """Repaints only the cells that changed.

    The cursor rests in the panel's line, where an input method opens.
    """

    def __init__(self, ansi: Ansi, *, fullscreen: bool = False) -> None:
        self.fullscreen = fullscreen
        self._ansi = ansi
        self._rows: Sequence[Row] = ()
        self._row = 0
        self._resting_row = 0
        self._column: int | None = 0
        self._cursor_shown: bool | None = None
        # Rows are cached, because each line that the host prints redraws the whole frame under it.
        self._whole = lru_cache(maxsize=512)(self._whole_row)

    def paint(self, frame: Frame) -> str:
        old, new = self._rows, frame.rows
        out: list[str] = []
        for index, (before, after) in enumerate(zip(old, new, strict=False)):
            if before is not after and before.spans != after.spans:
                patch, column = self._patch_row(before.spans, after.spans)
                out += (self._to_row(index), patch)
                self._column = column
        if len(new) > len(old):
            added = "\r\n".join([self._whole(row.spans) for row in new[len(old) :]])
            out += (self._to_row(len(old) - 1) + "\r\n" if old else "", _WRAP_OFF, added, _WRAP_ON)
            self._row, self._column = len(new) - 1, None
        elif len(new) < len(old):
            out += (self._to_row(len(new)), _ERASE_DOWN)
            self._column = 0
        self._rows = new
        written = "".join(out) + self._rest(frame.cursor)
        return written and _BEGIN_FRAME + written + _END_FRAME

    def note_rewrapped(self, before: int, columns: int, *, at_the_cursor_too: bool) -> None:
        """The terminal has rewrapped rows of at most `before` cells to `columns`, so the top is further up.

        Where terminals differ, this counts the fewest rows, since erasing too many would take the host's.
        """
        widths = [min(before, width_of(row.text.rstrip())) for row in self._rows[: self._row + 1]]
        if widths:
            widths[-1] = min(widths[-1], (self._column or 0) + 1) if at_the_cursor_too else 0
        self._row += sum(max(0, width - 1) // columns for width in widths)

    def erase(self) -> str:
        """Remove the frame, and leave the cursor where its top was."""
        if not self._rows:
            return ""
        written = ("\x1b[H" if self.fullscreen else self._to_row(0)) + _ERASE_DOWN
        self._rows, self._row, self._column, self._cursor_shown = (), 0, 0, None
        self._resting_row = 0
        return written

    def erase_last_frame(self) -> str:
        """Remove the last whole frame, while another thread is part-way through painting the next."""
        up = f"\x1b[{self._resting_row}A" if self._resting_row else ""
        return _END_FRAME + _WRAP_ON + "\x1b[m" + up + _ERASE_DOWN

    def replace(self, text: str, frame: Frame) -> str:
        """Put lines of text where the frame is, and the frame under them."""
        # The host's text may leave a style on, so styles are reset before the frame.
        return _BEGIN_FRAME + self.erase() + text + "\r\x1b[m" + (self.paint(frame) or _END_FRAME)

    def _rest(self, cursor: tuple[int, int] | None) -> str:
        row, column = cursor or (0, 0)
        written = self._to_row(row) + ("" if column == self._column else _to_column(column))
        self._resting_row, self._column = row, column
        if self._cursor_shown != (cursor is not None):
            self._cursor_shown = cursor is not None
            written += SHOW_CURSOR if cursor else HIDE_CURSOR
        return written

    def _to_row(self, row: int) -> str:
        down, self._row = row - self._row, row
        if not down:
            return ""
        return f"\x1b[{abs(down) if abs(down) > 1 else ''}{'B' if down > 0 else 'A'}"

    def _whole_row(self, spans: Spans) -> str:
        if is_one_cell_each(text_of(spans)):
            return self._ansi.spans(spans)
        written, column = "", 0
        for text, style in spans:
            written += self._ansi.span(text, style)
            column += width_of(text)
            if not is_one_cell_each(text):
                # Terminals disagree on how wide these characters are, so the column is set anew.
                written += _to_column(column)
        return written

    def _patch_row(self, before: Spans, after: Spans) -> tuple[str, int | None]:
        """What to write to change the row, and the cursor's column afterwards (`None` if unknown)."""
        if not is_one_cell_each(text_of(before + after)):
            return f"\r\x1b[2K{_WRAP_OFF}{self._whole(after)}{_WRAP_ON}", None
        skipped = 0
        while before and after and before[0] == after[0]:
            skipped += len(after[0][0])
            before, after = before[1:], after[1:]
        if [len(text) for text, _ in before] == [len(text) for text, _ in after]:
            # Every span is where it was, as when only the pointer moves, so whole spans can be compared.
            while before and before[-1] == after[-1]:
                before, after = before[:-1], after[:-1]
            return _to_column(skipped) + self._merged(after), None
        old, new = ([(cell, style) for text, style in spans for cell in text] for spans in (before, after))
        changed = [column for column, (was, now) in enumerate(zip_longest(old, new)) if was != now]
        if not changed:
            return "", None
        first, end = changed[0], min(changed[-1] + 1, len(new))
        written = self._merged(new[first:end])
        erased = "\x1b[K" if len(new) < len(old) else ""
        return _to_column(skipped + first) + written + erased, skipped + end if end < len(new) else None

    def _merged(self, spans: Sequence[Span]) -> str:
        """`spans` as text to write, with one pair of escape sequences for each run of one style."""
        written = run = ""
        run_style: SpanStyle = ""
        for text, style in spans:
            if run and style != run_style:
                written, run = written + self._ansi.span(run, run_style), ""
            run, run_style = run + text, style
        return written + self._ansi.span(run, run_style)


class LinePainter:
    """Keeps one row of input up to date with no cursor movement, only backspaces and returns."""

    fullscreen = False

    def __init__(self, ansi: Ansi) -> None:
        self._ansi = ansi
        self._line = ""

    def paint(self, frame: Frame) -> str:
        old, new = self._line, "".join(row.text for row in frame.rows)
        if new.startswith(old):
            written = self._ansi.span(new[len(old) :], "")
        elif old.startswith(new) and is_one_cell_each(old[len(new) :]):
            written = "\b \b" * (len(old) - len(new))
        else:
            written = self.erase() + self._ansi.span(new, "")
        self._line = new
        return written

    def erase(self) -> str:
        width, self._line = width_of(self._line), ""
        return f"\r{' ' * width}\r" if width else ""

    def erase_last_frame(self) -> str:
        return self.erase()

    def replace(self, text: str, frame: Frame) -> str:
        return self.erase() + text + self.paint(frame)


def _to_column(column: int) -> str:
    return f"\x1b[{column + 1}G" if column else "\r"
