"""A look: how a preset draws the same state."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

# Hints that leave the arrows and `enter` in a single choice unsaid.
ESCAPE_FIRST = (
    *("done", "stop", "clear", "leave", "send", "back", "toggle", "continue"),
    *("between", "filter", "note", "new_line", "image", "move"),
)


class Look(NamedTuple):
    frame: Literal["box", "rules", "bare"] = "box"
    # `tabs` names every question; `count` says only which one this is.
    heading: Literal["tabs", "count"] = "tabs"
    pointer: str = "›"
    numbered: bool = True
    # Not chosen, then chosen. With no marks, a chosen option gets a tick after its label.
    single_marks: tuple[str, str] | None = None
    multiple_marks: tuple[str, str] = ("[ ]", "[✓]")
    text_row_mark: str | None = None
    field_lead: str = ""
    descriptions_inline: bool = False
    blank_under_question: bool = True
    header_width: int = 24
    # With no limit, a preview takes the rows that the window has.
    most_preview_rows: int | None = None
    # The hints in order, the first being the last to go in a small window.
    # `move+select` is the hint `select` with the keys of both.
    hints: tuple[str, ...] = (
        *("done", "stop", "move+select", "move+toggle", "continue", "clear", "leave", "send", "back"),
        *("page", "between", "filter", "note", "toggle_all", "new_line", "image", "move"),
    )
    key_names: Mapping[str, str] = {}
    key_joint: str = ""
