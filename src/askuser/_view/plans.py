"""A "plan" is a long question or context, such as a plan to approve. It is printed above the panel."""

from askuser._model.ask import Question
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import shortened
from askuser._view.content.prose import is_short, prose_rows, split_question
from askuser._view.rows import Row, Spans, spans_width

# This bar begins each printed row of the model's long text, so that it cannot pass for askuser's own output.
BAR: Spans = (("│ ", "border"),)
_LONGEST_FIRST_LINE = 120
# A question and its context stay in the panel if they take no more rows than this in a usual window.
_MOST_PANEL_ROWS, _USUAL_WIDTH = 8, 76
# More rows than this would push the conversation out of the terminal's scrollback, and be slow to draw.
MOST_PRINTED_ROWS = 500


def split_plan(question: str, *, ascii: bool = False) -> tuple[str, str]:
    """Split a question into its long part, which may be empty, and a short text to show in the panel."""
    if is_short(question):
        return "", question
    lead, last = split_question(question)
    if last and is_short(last):
        return lead, last
    # There is no short last paragraph, so the first line, which most often says what is asked, stands in.
    first = question[: 10 * _LONGEST_FIRST_LINE].strip().partition("\n")[0]
    title = shortened(first, _LONGEST_FIRST_LINE, ascii=ascii)
    return question, title if title.endswith("…") else f"{title} {'...' if ascii else '…'}"


def without_plans(question: Question, *, ascii: bool) -> tuple[str, str]:
    """The question and its context without their long parts, which are printed above the panel."""
    context = question.context or ""
    return split_plan(question.question, ascii=ascii)[1], context if is_short(context) else ""


def plans_of(question: Question) -> list[str]:
    """The parts of the question and its context that are more than a few sentences."""
    context = "" if is_short(question.context or "") else question.context
    return [text for text in (split_plan(question.question)[0], context) if text]


def _usual_rows(question: Question) -> int:
    """About how many rows the texts take. It ignores the window, so that a resize changes no decision."""
    texts = filter(None, (question.question, question.context))
    return sum(text.count("\n") + 1 + len(text) // _USUAL_WIDTH for text in texts)


def is_printed(question: Question) -> bool:
    """Whether the question or its context is long enough to be printed above the panel, and not inside it."""
    return _usual_rows(question) > _MOST_PANEL_ROWS and bool(plans_of(question))


def is_printed_whole(question: Question) -> bool:
    """Whether the question's long text is printed above the panel uncut.

    If not, the panel must show it too.
    """
    return is_printed(question) and _usual_rows(question) <= MOST_PRINTED_ROWS


def plan_rows(canvas: Canvas, text: str, bar: Spans, columns: int, most: int | None) -> list[Spans]:
    """At most `most` rows of a long `text`, each after `bar`."""
    width = columns - spans_width(bar)
    prose_width = min(width, WIDEST - spans_width(BAR))
    rows = prose_rows(text, "prose", prose_width, markdown=canvas.markdown, code_width=width)
    return canvas.capped(((*bar, *spans) for spans in rows), most, columns)


def printed_rows(canvas: Canvas, question: Question, earlier: list[Question], columns: int) -> list[Row]:
    """The question's long texts, to print above the panel, except any that `earlier` questions printed."""
    known = {text for each in earlier for text in plans_of(each)}
    most = None if is_printed_whole(question) else MOST_PRINTED_ROWS
    rows: list[Spans] = []
    for text in plans_of(question):
        if text not in known:
            rows.append(BAR if rows else ((shortened(canvas.say("context"), columns), "title"),))
            rows += plan_rows(canvas, text, BAR, columns, most)
    return [*map(Row, rows), Row()] if rows else []
