"""Shares the panel's rows among a question's text, its list and its preview.

The shares depend on the window and the question, and not on what the person has done, so that nothing
shifts as the mark moves.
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
# The blank row and the rule that some looks draw above the leave row.
_ABOVE_LEAVE_ROW = 2
# The smallest box has one row between its edges.
_SMALLEST_BOX = preview.EDGES + 1


class Shares(NamedTuple):
    # The rows that the question's text is sure of. It also gets any that the others leave over.
    text: int
    box: PreviewBox | None = None
    is_box_beside: bool = False
    # Whether there are rows to spare for the rule above the leave row.
    has_rule: bool = False

    @property
    def under_list(self) -> int:
        return self.box.height if self.box and not self.is_box_beside else 0


def shared(
    canvas: Canvas, question: Question, options: OptionList, keys: PageKeys, text_height: int, room: int
) -> Shares:
    """Share `room` rows, of which the question's text would like `text_height`."""
    # However long the list is, the text keeps a third of the rows. One row and a rule are the least.
    text = min(text_height, max(3, room // 3) if room > 6 else 2)
    if text_height == text + 1 and canvas.look.blank_under_question and not canvas.is_captioned and room > 6:
        # Only the blank row under the text is missing, and these looks keep it.
        text = text_height
    list_height = options.height(room + 1)
    box, is_beside = None, False
    if any(option.preview for option in question.options):
        box = _box_beside(canvas, question, options, keys, room - text_height, room - text)
        is_beside = box is not None
        box = box or _box_under(canvas, question, keys, room - text_height - list_height, room - text)
    box_height = box.height if box else 0
    used = text_height + (max(list_height, box_height) if is_beside else list_height + box_height)
    # The rule may scroll with a list that is too long anyway, but it takes no rows from a text or a preview.
    is_spare = used + _ABOVE_LEAVE_ROW <= room or (used > room and text == text_height and not box)
    has_rule = canvas.look.sets_leave_row_apart and is_spare
    return Shares(text, box, is_beside, has_rule)


def _box_beside(
    canvas: Canvas, question: Question, options: OptionList, keys: PageKeys, spare: int, most: int
) -> PreviewBox | None:
    """A box beside the list, if nothing has to wrap or scroll for it.

    `spare` rows are left by the whole of the question's text, and `most` by its least share.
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
    # A leave row that is set apart stands under the box, and needs a row there.
    below = canvas.look.sets_leave_row_apart and canvas.design.behaviour.leave_row
    height = min(max(spare, list_height, preview.FEWEST_ROWS + preview.EDGES + below), most) - below
    return PreviewBox(canvas, question, width, height, keys) if height >= _SMALLEST_BOX else None


def _box_under(
    canvas: Canvas, question: Question, keys: PageKeys, spare: int, most: int
) -> PreviewBox | None:
    """A box under the list, in the `spare` rows if they are enough. It and the list share `most` rows."""
    least = min(preview.FEWEST_ROWS + preview.EDGES, max(_SMALLEST_BOX, most - 3))
    if least >= most:
        return None
    return PreviewBox(canvas, question, canvas.inner, max(spare, least), keys)
