"""One row of a list: the pointer, its number, its mark, the label and what stands with it."""

from typing import NamedTuple

from askuser._model.ask import RECOMMENDED_SUFFIX, Option
from askuser._view.canvas import Canvas
from askuser._view.cells import widest_line, width_of
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.rows import Spans, hanging_spans, with_tail


class Choice(NamedTuple):
    label: str
    description: str | None = None
    badge: str | None = None
    # Not chosen, then chosen.
    marks: tuple[str, str] | None = None


def choice_of(canvas: Canvas, option: Option, marks: tuple[str, str] | None = None) -> Choice:
    badge = canvas.say("recommended") if needs_badge(option) else None
    return Choice(option.label, option.description, badge, marks)


def needs_badge(option: Option) -> bool:
    return option.recommended and not option.label.rstrip().lower().endswith(RECOMMENDED_SUFFIX)


def number_of(row: int, count: int) -> str:
    return f"{row + 1}. ".rjust(len(str(count)) + 2)


def indent_of(choice: Choice, number: str) -> int:
    return 2 + len(number) + (width_of(choice.marks[0]) + 1 if choice.marks else 0)


def natural_width(canvas: Canvas, choice: Choice, number: str) -> int:
    """The width at which nothing in it wraps, chosen or not."""
    label = widest_line(choice.label) + (width_of(choice.badge) + 1 if choice.badge else 0)
    label += 0 if choice.marks else len(" ✓")
    description = widest_line(choice.description) if choice.description else 0
    inline = canvas.look.descriptions_inline
    return indent_of(choice, number) + (label + 2 + description if inline else max(label, description))


def draw_label(
    canvas: Canvas, choice: Choice, number: str, width: int, *, marked: bool, chosen: bool = False
) -> list[Spans]:
    """The rows that change with the mark. In some looks the description is among them."""
    style = "marked" if marked else "label"
    lead: Spans = ((f"{canvas.look.pointer if marked else ' '} {number}", style),)
    if choice.marks:
        lead = (*lead, (f"{choice.marks[chosen]} ", "chosen" if chosen else style))
    indent = indent_of(choice, number)
    rows = list(hanging_spans(lead, label_spans(choice.label, style, markdown=canvas.markdown), width))
    if choice.badge:
        rows = with_tail(rows, ((choice.badge, "recommended"),), indent, width)
    if chosen and not choice.marks:
        rows = with_tail(rows, (("✓", "chosen"),), indent, width)
    if choice.description and canvas.look.descriptions_inline:
        description = inline_spans(choice.description, "description", markdown=canvas.markdown)
        return with_tail(rows, description, indent, width, gap="  ")
    return rows


def draw_description(canvas: Canvas, choice: Choice, number: str, width: int) -> list[Spans]:
    """The rows under the label."""
    if not choice.description or canvas.look.descriptions_inline:
        return []
    description = inline_spans(choice.description, "description", markdown=canvas.markdown)
    return list(hanging_spans(((" " * indent_of(choice, number), ""),), description, width))
