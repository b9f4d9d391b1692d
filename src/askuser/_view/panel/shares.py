"""Shares the panel's rows among a question's text, its list and its preview.

The shares depend on the window and the question, and not on what the person has done, so that nothing shifts
as the pointer moves.
"""

from typing import TYPE_CHECKING, NamedTuple

from askuser._panel.state import State, has_previews
from askuser._view.canvas import Canvas
from askuser._view.panel.option_list import OptionList

if TYPE_CHECKING:
    from askuser._view.panel.preview import PreviewBox

# The rows taken by the blank row and the rule that some presets draw above the row that leaves.
_ABOVE_LEAVE_ROW = 2
# The smallest preview box has one row between its borders.
_SMALLEST_BOX = 3
# A paged text needs a row and a rule. A paged list needs a row besides the pointer's.
_FEWEST_TEXT_ROWS = FEWEST_OPTION_ROWS = 2
_AMPLE_LIST = 8


class Shares(NamedTuple):
    # The rows reserved for the question's text. It also gets any that the list and the preview leave over.
    text: int
    box: "PreviewBox | None" = None
    # Whether there is room for a horizontal rule above the row that leaves without answering.
    has_rule: bool = False
    # Whether there is room for that row itself. If not, it shows only while it has the pointer.
    has_leave_row: bool = False

    @property
    def is_box_beside(self) -> bool:
        return bool(self.box and self.box.column)

    @property
    def under_list(self) -> int:
        return self.box.height if self.box and not self.is_box_beside else 0


def shared(canvas: Canvas, state: State, options: OptionList, text_height: int, room: int) -> Shares:
    """Divide `room` rows among the question's text, which wants `text_height`, its list and its preview."""
    question = state.question
    # The line takes one row, and the options and a preview need a few, or they could not be paged.
    needed = 1 + FEWEST_OPTION_ROWS + _SMALLEST_BOX * has_previews(question)
    leaving = 0
    if canvas.design.behaviour.leave_row:
        leaving = len(options.rows(len(question.options) + question.takes_text, False, False))
        leaving *= _FEWEST_TEXT_ROWS + needed + leaving <= room
    # The text keeps a third of the rows, however long the list.
    most = room - needed - leaving
    text = min(text_height, max(_FEWEST_TEXT_ROWS, min(most, max(3, room // 3))))
    if text_height == text + 1 <= most and canvas.look.blank_under_question and not canvas.is_captioned:
        # Only the blank row under the text would be lost, and presets with this kind of frame keep it.
        text = text_height
    list_height = options.height(room + 1)
    # The rest is shared out as if the rows under the options were not there.
    room -= 1 + leaving
    box, used = None, text_height + list_height
    if has_previews(question):
        # The import is here because a plain question has no preview.
        from askuser._view.panel.preview import box_beside, box_under

        box = box_beside(canvas, state, options, room - text_height, room - text)
        box = box or box_under(canvas, state, room - used, room - text)
    if box:
        used = text_height + max(list_height, box.height) if box.column else used + box.height
    # The rule may take rows from a list that scrolls anyway, but none from the question's text or a preview.
    least = text_height + _AMPLE_LIST if used > room and not box else used
    return Shares(text, box, bool(leaving) and least + _ABOVE_LEAVE_ROW <= room, bool(leaving))
