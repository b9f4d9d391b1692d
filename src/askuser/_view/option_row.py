"""Draws one choice of a list: the pointer, number, checkbox or radio button, label and description."""

from typing import NamedTuple

from askuser._model.ask import RECOMMENDED_SUFFIX, Option
from askuser._view.canvas import Canvas
from askuser._view.cells import widest_line, width_of
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.rows import Layered, Spans, hanging_spans, padded, with_tail

# A label or a description is cut after this many rows, which bounds the time to draw one option.
_MOST_ROWS = 500
_TICK = "✓"
# The space between a label and a description on the same row.
GAP = 2


class Choice(NamedTuple):
    """An option, or a row of the panel's own such as Send."""

    label: str
    description: str | None = None
    badge: str | None = None
    # The checkbox or radio button, as drawn when not chosen and when chosen.
    boxes: tuple[str, str] | None = None
    # The number as it is drawn, such as "2. ".
    number: str = ""


def choice_of(
    canvas: Canvas, option: Option, boxes: tuple[str, str] | None = None, number: str = ""
) -> Choice:
    badge = canvas.say("recommended") if needs_badge(option) else None
    if has_tick(option.label):
        # A check mark in the label would make the option seem chosen, so a badge says that it is just text.
        badge = f"{canvas.say('as_written')} {badge or ''}".rstrip()
    return Choice(option.label, option.description, badge, boxes, number)


def has_tick(text: str) -> bool:
    """Whether a label or a header contains a check mark, which could pass for the one that means "chosen"."""
    return "✓" in text or "✔" in text


def needs_badge(option: Option) -> bool:
    return option.recommended and not option.label.rstrip().lower().endswith(RECOMMENDED_SUFFIX)


def number_of(row: int, count: int) -> str:
    return f"{row + 1}. ".rjust(len(str(count)) + 2)


def _label_start(choice: Choice) -> int:
    return len("› ") + len(choice.number) + (width_of(choice.boxes[0]) + 1 if choice.boxes else 0)


def indent_of(canvas: Canvas, choice: Choice) -> int:
    """The column at which the rows under the choice's first row begin."""
    return max(_label_start(choice), canvas.look.least_indent)


def label_end(choice: Choice) -> int:
    """The column at which the label ends, counting its badge and the check mark that it gets when chosen."""
    badge = width_of(choice.badge) + 1 if choice.badge else 0
    return (
        _label_start(choice) + widest_line(choice.label) + badge + (0 if choice.boxes else len(f" {_TICK}"))
    )


def natural_width(canvas: Canvas, choice: Choice) -> int:
    """The width at which nothing in the choice wraps."""
    description = widest_line(choice.description) if choice.description else 0
    if canvas.look.descriptions == "inline":
        return label_end(choice) + GAP + description
    return max(label_end(choice), indent_of(canvas, choice) + description)


def draw_choice(
    canvas: Canvas, choice: Choice, width: int, *, chosen: bool = False, column: int = 0
) -> list[Spans]:
    """The choice's rows, without the pointer.

    With `column`, the description starts there, beside the label.
    """
    indent = indent_of(canvas, choice)
    rows = _label_rows(canvas, choice, indent, width, chosen=chosen)
    if not choice.description:
        return rows
    description = inline_spans(choice.description, "description", markdown=canvas.markdown)
    margin: Spans = ((" " * indent, ""),)
    if column:
        return [*rows[:-1], *hanging_spans(padded(rows[-1], column), description, width)]
    under = canvas.capped(hanging_spans(margin, description, width), _MOST_ROWS, width, margin)
    if canvas.look.descriptions == "inline" and len(under) == 1:
        return with_tail(rows, description, indent, width, gap=" " * GAP)
    return rows + under


def with_mark(canvas: Canvas, rows: list[Spans]) -> list[Spans]:
    """A choice's `rows`, with the pointer and its highlight added. That is quicker than a new layout."""
    pointer, marked = canvas.look.pointer, []
    for spans in rows:
        row = list(spans)
        for index, (text, style) in enumerate(spans):
            if style == "label":
                # The pointer takes the place of the space with which the first of these spans begins.
                row[index], pointer = (pointer + text[len(pointer) :], "marked"), ""
            elif style == "description":
                row[index] = text, "marked_description"
            elif isinstance(style, Layered) and style.names[0] == "description":
                row[index] = text, style._replace(names=("marked_description", *style.names[1:]))
            elif isinstance(style, Layered) and style.names[0] == "label":
                # The highlight is layered over a code span's style, so that the whole label has one colour.
                row[index] = text, Layered((*style.names[1:], "marked"))
        marked.append(tuple(row))
    return marked


def _label_rows(canvas: Canvas, choice: Choice, indent: int, width: int, *, chosen: bool) -> list[Spans]:
    lead: Spans = ((f"  {choice.number}", "label"),)
    if choice.boxes:
        lead = (*lead, (f"{choice.boxes[chosen]} ", "chosen" if chosen else "label"))
    label = label_spans(choice.label, "label", markdown=canvas.markdown)
    margin: Spans = ((" " * indent, ""),)
    rows = canvas.capped(hanging_spans(lead, label, width, follow=margin), _MOST_ROWS, width, margin)
    if choice.badge:
        rows = with_tail(rows, ((choice.badge, "recommended"),), indent, width)
    if chosen and not choice.boxes:
        rows = with_tail(rows, ((_TICK, "chosen"),), indent, width)
    return rows
