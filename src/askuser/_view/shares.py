"""Shares the panel's rows among a question's text, its list and its preview.

The shares depend on the window and the question, and not on what the person has done, so that nothing shifts
as the pointer moves.
"""

from typing import NamedTuple

from askuser._model.ask import Question
from askuser._view import preview
from askuser._view.canvas import Canvas
from askuser._view.hints import PageKeys
from askuser._view.option_list import OptionList
from askuser._view.preview import PreviewBox

# The columns between the list and a preview beside it.
GUTTER = 2
# The rows taken by the blank row and the rule that some presets draw above the row that leaves.
_ABOVE_LEAVE_ROW = 2
# The smallest preview box has one row between its borders.
_SMALLEST_BOX = preview.EDGES + 1


class Shares(NamedTuple):
    # The rows reserved for the question's text. It also gets any that the list and the preview leave over.
    text: int
    box: PreviewBox | None = None
    is_box_beside: bool = False
    # Whether there is room for a horizontal rule above the row that leaves without answering.
    has_rule: bool = False

    @property
    def under_list(self) -> int:
        return self.box.height if self.box and not self.is_box_beside else 0


def shared(
    canvas: Canvas, question: Question, options: OptionList, keys: PageKeys, text_height: int, room: int
) -> Shares:
    """Divide `room` rows among the question's text, which wants `text_height`, its list and its preview."""
    # The text keeps a third of the rows, however long the list. It needs two at least: a row and a rule.
    text = min(text_height, max(3, room // 3) if room > 6 else 2)
    if text_height == text + 1 and canvas.look.blank_under_question and not canvas.is_captioned and room > 6:
        # Only the blank row under the text would be lost, and presets with this kind of frame keep it.
        text = text_height
    list_height = options.height(room + 1)
    box, is_beside = None, False
    if any(option.preview for option in question.options):
        box = _box_beside(canvas, question, options, keys, room - text_height, room - text)
        is_beside = box is not None
        box = box or _box_under(canvas, question, keys, room - text_height - list_height, room - text)
    box_height = box.height if box else 0
    used = text_height + (max(list_height, box_height) if is_beside else list_height + box_height)
    # The rule above the list's last row may scroll with a list that is too long anyway, but it must take no
    # rows from the question's text or a preview.
    is_spare = used + _ABOVE_LEAVE_ROW <= room or (used > room and text == text_height and not box)
    has_rule = canvas.look.sets_leave_row_apart and is_spare
    return Shares(text, box, is_beside, has_rule)


def _box_beside(
    canvas: Canvas, question: Question, options: OptionList, keys: PageKeys, spare: int, most: int
) -> PreviewBox | None:
    """A preview box beside the list, or `None` if the list would then have to wrap or scroll.

    `spare` rows are free if all of the question's text is shown, and `most` if it gets only its minimum.
    """
    if len(options.all_rows) > most:
        return None
    width = preview.natural_width(canvas, question)
    room = canvas.inner - GUTTER - width
    list_width = options.width_beside(room)
    if list_width > room or (list_height := options.height(most + 1, list_width)) > most:
        return None
    if canvas.is_captioned:
        width = canvas.inner - GUTTER - list_width
    # If the row that leaves is set apart from the options, it goes under the box, and needs a row there.
    below = canvas.look.sets_leave_row_apart and canvas.design.behaviour.leave_row
    height = min(max(spare, list_height, preview.FEWEST_ROWS + preview.EDGES + below), most) - below
    return PreviewBox(canvas, question, width, height, keys) if height >= _SMALLEST_BOX else None


def _box_under(
    canvas: Canvas, question: Question, keys: PageKeys, spare: int, most: int
) -> PreviewBox | None:
    """A preview box under the list, in the `spare` rows if they are enough.

    It and the list share `most` rows.
    """
    least = min(preview.FEWEST_ROWS + preview.EDGES, max(_SMALLEST_BOX, most - 3))
    if least >= most:
        return None
    return PreviewBox(canvas, question, canvas.inner, max(spare, least), keys)
