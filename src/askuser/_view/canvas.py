"""The frame around the panel's rows, at one width."""

from askuser._control.events import Pick, Place
from askuser._view.preset_design import Design
from askuser._view.rows import Row, Spans, cropped, hanging, padded, spans_width
from askuser._view.words import say

WIDEST = 100
_LEFT = {"box": (("│", "border"), ("  ", "")), "rules": (("  ", ""),), "bare": ()}
_RIGHT = {"box": (("  │", "border"),), "rules": (), "bare": ()}
_FRAME_WIDTHS = {frame: spans_width(_LEFT[frame] + _RIGHT[frame]) for frame in _LEFT}


def frame_width(design: Design) -> int:
    """The columns that the frame itself takes."""
    return _FRAME_WIDTHS[design.look.frame]


class Canvas:
    def __init__(self, design: Design, width: int, *, ascii: bool, markdown: bool = False) -> None:
        self.design = design
        self.look = design.look
        self.ascii = ascii
        self.markdown = markdown
        self.width = width
        self._left: Spans = _LEFT[self.look.frame]
        self._right: Spans = _RIGHT[self.look.frame]
        self.margin = spans_width(self._left)
        self.inner = width - frame_width(design)
        self.blank = self.row(())

    def say(self, name: str, **values: object) -> str:
        word = say(self.design.words, name, **values)
        return word.replace("…", "...") if self.ascii else word

    def row(self, spans: Spans, target: Pick | Place | None = None) -> Row:
        if self._right:
            return Row((*self._left, *padded(spans, self.inner), *self._right), target)
        return Row((*self._left, *spans) if spans else (), target)

    def paragraph(self, text: str, style: str, lead: Spans = ()) -> list[Row]:
        return [self.row(spans) for spans in hanging(lead, text, style, self.inner)]

    def rule(self) -> Row:
        return self.row((("─" * self.inner, "border"),))

    @property
    def edge_room(self) -> int:
        """The widest caption that an edge holds."""
        return self.width - 8

    def top_edge(self, caption: Spans = ()) -> Row:
        return self._edge("╭", "╮", caption)

    def bottom_edge(self, caption: Spans = ()) -> Row:
        return self._edge("╰", "╯", caption)

    def _edge(self, left: str, right: str, caption: Spans) -> Row:
        caption = cropped(caption, self.edge_room)
        if self.look.frame == "bare":
            return Row(caption)
        if self.look.frame == "rules":
            left = right = "─"
        if not caption:
            return Row(((left + "─" * (self.width - 2) + right, "border"),))
        rest = "─" * (self.width - spans_width(caption) - 5)
        return Row(((f"{left}─ ", "border"), *caption, (f" {rest}{right}", "border")))
