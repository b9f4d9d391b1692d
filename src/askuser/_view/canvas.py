"""Draws the panel's frame at one width: its top and bottom borders, and its sides around a row of text."""

from collections.abc import Iterator
from itertools import islice

from askuser._panel.events import Pick, Place
from askuser._view.cells import shortened
from askuser._view.preset_design import Design
from askuser._view.rows import Row, Spans, cropped, hanging, padded, spans_width
from askuser._view.theme import twinned
from askuser._view.words import say

# Longer lines of prose are hard to read.
WIDEST = 100
# For each kind of frame, the spans drawn to the left and to the right of each row.
_SIDES: dict[str, tuple[Spans, Spans]] = {
    "captioned": ((("│ ", "border"),), ((" │", "border"),)),
    "double": ((("║ ", "border"),), ((" ║", "border"),)),
    "box": ((("│", "border"), ("  ", "")), (("  │", "border"),)),
    "rules": ((("  ", ""),), ()),
    "bare": ((), ()),
}
_DOUBLED = str.maketrans("─╭╮╰╯├┤", "═╔╗╚╝╠╣")
# This bar replaces the left border beside rows that the model wrote. Its text cannot draw in that column.
_QUESTION_BAR: Spans = (("┃ ", "question_bar"),)
BAR_WIDTH = 2
# The columns that a top or bottom border needs besides its caption: corners, dashes and spaces.
_AROUND_CAPTION = len("╭─  ─╮")


def _in_ascii(design: Design) -> Design:
    """The design with ASCII in place of the Unicode glyphs in its pointer, line prefix and UI text.

    These share spans with the model's text, which is never converted, so they are converted beforehand.
    """
    look = design.look
    # The pointer becomes ">", so the line must not begin with one.
    line_lead = twinned(look.line_lead).replace(">", ":")
    return design._replace(
        look=look._replace(pointer=twinned(look.pointer), line_lead=line_lead),
        words={name: twinned(word.replace("…", "...")) for name, word in design.words.items()},
    )


class Canvas:
    def __init__(self, design: Design, width: int, *, ascii: bool, markdown: bool = False) -> None:
        self.design = design = _in_ascii(design) if ascii else design
        self.look = design.look
        self.ascii = ascii
        self.markdown = markdown
        self.width = width
        self.is_captioned = self.look.frame in ("captioned", "double")
        self._left, self._right = _SIDES[self.look.frame]
        self.margin = spans_width(self._left)
        self.inner = width - self.margin - spans_width(self._right)
        self.prose_width = min(self.inner, WIDEST)
        # The widest caption that fits in the top or bottom border.
        self.edge_room = width - _AROUND_CAPTION - (0 if self.is_captioned else 2)
        self.blank = self.row(())

    def say(self, name: str, **values: object) -> str:
        return say(self.design.words, name, **values)

    def shortened(self, text: str, width: int) -> str:
        return shortened(text, width, ascii=self.ascii)

    def row(self, spans: Spans, target: Pick | Place | None = None) -> Row:
        if self._right:
            padding = (" " * (self.inner - spans_width(spans)), "")
            return Row((*self._left, *spans, padding, *self._right), target)
        return Row((*self._left, *spans) if spans else (), target)

    def question_row(self, spans: Spans, *, has_lines: bool = False) -> Row:
        """A row of the model's text, with a bar at its left to show who wrote it.

        Only the captioned frame always has the bar. Others have it if the text has line breaks (`has_lines`).
        It replaces the left border, so a frame with no border must leave `BAR_WIDTH` columns for it.
        """
        row = self.row(spans)
        if not (self.is_captioned or has_lines) or self.look.frame == "double":
            return row
        bar = padded(_QUESTION_BAR, self.margin) if self.margin > BAR_WIDTH else _QUESTION_BAR
        return Row((*bar, *row.spans[len(self._left) :]))

    def paragraph(self, text: str, style: str, lead: Spans = ()) -> list[Row]:
        return [self.row(spans) for spans in hanging(lead, text, style, self.prose_width)]

    def capped(self, rows: Iterator[Spans], most: int | None, width: int, lead: Spans = ()) -> list[Spans]:
        """At most `most` of `rows`. If there are more, a notice after `lead` says that they are left out."""
        shown = list(islice(rows, most))
        if next(rows, None) is not None:
            shown += hanging(lead, self.say("cut_short"), "notice", width)
        return shown

    def rule(self, *captions: str) -> Row:
        """A line across the panel. If the captions do not all fit in it, only the last is drawn."""
        if sum(spans_width(((f"── {text} ", ""),)) for text in captions) > self.inner:
            captions = captions[-1:]
        if self.is_captioned:
            return self._edge("├", "┤", ((" · ".join(captions), "hint"),) if captions else ())
        spans: Spans = tuple(span for text in captions for span in (("── ", "border"), (f"{text} ", "hint")))
        spans = cropped(spans, self.inner)
        return self.row((*spans, ("─" * (self.inner - spans_width(spans)), "border")))

    def top_edge(self, caption: Spans = (), end_caption: Spans = ()) -> Row:
        return self._edge("╭", "╮", caption, end_caption)

    def bottom_edge(self, caption: Spans = (), end_caption: Spans = ()) -> Row:
        return self._edge("╰", "╯", caption, end_caption)

    def room_beside(self, end_caption: Spans) -> int:
        """The widest caption that fits in the top or bottom border, with `end_caption` at its right end."""
        return self.edge_room - (spans_width(end_caption) + len(" ─ ") if end_caption else 0)

    def _edge(self, left: str, right: str, caption: Spans, end_caption: Spans = ()) -> Row:
        caption = cropped(caption, self.room_beside(end_caption))
        if self.look.frame == "bare":
            return Row(caption)
        if self.look.frame == "rules":
            left = right = "─"
        start: Spans = (
            ((f"{left}─ ", "border"), *caption, (" ", "border")) if caption else ((left, "border"),)
        )
        end: Spans = ((right, "border"),)
        if end_caption:
            end = ((" ", "border"), *end_caption, (f" ─{right}", "border"))
        spans = (*start, ("─" * (self.width - spans_width(start + end)), "border"), *end)
        if self.look.frame != "double":
            return Row(spans)
        return Row(
            tuple((text.translate(_DOUBLED) if style == "border" else text, style) for text, style in spans)
        )
