"""Draws plain rows, for screen readers, dumb terminals and the smallest windows."""

from collections.abc import Iterator
from typing import NamedTuple

from askuser._model.ask import default_of
from askuser._panel.state import State
from askuser._view.approval import approval_rows
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import harmless, lines_of, width_of
from askuser._view.option_row import Choice, choice_of
from askuser._view.panel.hints import escape_hint, keys_for, shares_choices, talk_word
from askuser._view.panel.review import review_choices, review_text
from askuser._view.plans import without_plans
from askuser._view.rows import Layered, Row, Spans, cropped, hanging, hanging_spans, joined

_PROMPT = "> "
_BAR: Spans = (("| ", "border"),)
_APPROVAL_BAR: Spans = (("! ", "notice"),)
_UNDER: Spans = (("     ", ""),)
# One text prints at most this many rows, and a question's options share as many. This bounds the time.
_MOST_ROWS = 2000
# However many options there are, each of their texts gets this many rows.
_FEWEST_OPTION_ROWS = 4
_SHORT_APPROVAL_ROWS = 4


class _Paragraph(NamedTuple):
    # The prefix of the first row. If it ends in `_BAR`, it is repeated on every row.
    lead: Spans
    text: Spans
    most_rows: int = _MOST_ROWS


def step_rows(canvas: Canvas, state: State, *, with_question: bool, plan_is_above: bool = False) -> list[Row]:
    """The rows that ask for one reply: the question or the review, and then how to answer.

    Without `with_question`, only the latter. With `plan_is_above`, the question's long parts are already in
    the scrollback, and are left out.
    """
    asked = _review(canvas, state) if state.confirming else _asked(canvas, state, plan_is_above=plan_is_above)
    rows = _approval(canvas, state) if with_question else []
    for lead, text, most in [*(asked if with_question else ()), _Paragraph((), _instruction(canvas, state))]:
        coming = hanging_spans(lead, text, canvas.width, follow=lead if lead[-1:] == _BAR else None)
        rows += map(Row, canvas.capped(coming, most, canvas.width))
    return rows


def _approval(canvas: Canvas, state: State) -> list[Row]:
    """What an approval is about, with nothing left out. No text of a model's can begin a row as these do."""
    if not (approval := state.ask.approval):
        return []
    title = f"{canvas.say('approve')}: {approval.title}"
    heading = hanging(_APPROVAL_BAR, title, "question", canvas.width, follow=_APPROVAL_BAR)
    rows = [Row(spans) for spans in (*heading, *approval_rows(approval, canvas.width, _APPROVAL_BAR))]
    # Blank lines could scroll the start of a command off the screen, so the last row says how long it is.
    if len(rows) > _SHORT_APPROVAL_ROWS:
        rows += line_rows(canvas, canvas.say("rows_above", count=len(rows)), "notice")
    return rows


def line_rows(canvas: Canvas, text: str, style: str) -> list[Row]:
    return [Row(spans) for spans in hanging((), text, style, canvas.width)]


def input_line(state: State) -> str:
    return _PROMPT + _shown(state, state.draft.text)


def input_row(state: State, columns: int) -> Row:
    """The end of the input line. It must not wrap, because the cursor cannot move back up to redraw it."""
    text, cursor = state.draft
    shown = up_to_the_cursor(state, columns) + _shown(state, text[cursor : cursor + columns])
    return Row(cropped(((shown, ""),), columns - 1))


def up_to_the_cursor(state: State, columns: int) -> str:
    """The part of the input line's row that is left of the cursor."""
    text, cursor = state.draft
    room = max(2, columns - len(_PROMPT) - 1)
    # The line scrolls half a row at a time, so that a screen reader has one character to say for most keys.
    step, start = room // 2, max(0, cursor - room)
    start += -start % step
    while width_of(shown := _shown(state, text[start:cursor])) > room:
        start += step
    return _PROMPT + shown


def _shown(state: State, text: str) -> str:
    return "*" * len(text) if state.is_secret else harmless(text)


def _spans(text: str, style: str) -> Spans:
    return ((lines_of(text), style),)


def _review(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    yield from (_Paragraph(lead, text) for lead, text in review_text(canvas, state) if text)
    for row in state.numbered_rows:
        yield from _choice(canvas, state, row, review_choices(canvas, state)[row])


def _asked(canvas: Canvas, state: State, *, plan_is_above: bool) -> Iterator[_Paragraph]:
    question, count = state.question, len(state.question_states)
    if state.ask.asker:
        yield _Paragraph((), _spans(canvas.say("asked_by", asker=state.ask.asker), "context"))
    if count > 1:
        header = canvas.shortened(question.header, WIDEST)
        position = canvas.say("position", number=state.question_index + 1, count=count, header=header)
        yield _Paragraph((), _spans(position, "title"))
    text, context = ("", "") if state.ask.approval else (question.question, question.context or "")
    if plan_is_above:
        text, context = without_plans(question, ascii=canvas.ascii)
    yield from _models_text("", text, "question")
    # A screen reader speaks neither an indent nor a bar, so the label "Context:" introduces the context.
    yield from _models_text(f"{canvas.say('context')}: ", context, "context")
    if plan_is_above:
        yield _Paragraph((), _spans(canvas.say("plan_above"), "hint"))
    yield from _options(canvas, state)


def _models_text(name: str, text: str, style: str) -> Iterator[_Paragraph]:
    """The model's `text`, drawn so that it cannot pass for an option.

    A single line has its indent removed. Several lines each get a `|` before them.
    """
    if "\n" in text.strip():
        yield from [_Paragraph((), _spans(name.rstrip(), style))] if name else []
        yield _Paragraph(_BAR, _spans(text, style))
    elif text:
        words = name + " ".join(filter(None, lines_of(text).strip().split(" ")))
        # A question that began as an approval's rows do could pass for one.
        yield _Paragraph(_BAR if "!" in words else (), ((words, style),))


def _share(state: State) -> int:
    """The most rows for each label, description and preview of the question."""
    return max(_FEWEST_OPTION_ROWS, _MOST_ROWS // max(1, len(state.question.options)))


def _options(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    question, chosen = state.question, state.current.chosen
    defaults = [] if chosen or state.has_ticks else default_of(question)[0]
    for row, option in enumerate(question.options):
        remark = "chosen" if row in chosen else "default" if row in defaults else None
        yield from _choice(canvas, state, row, choice_of(canvas, option), remark)
        if option.preview:
            yield _Paragraph((*_UNDER, *_BAR), _spans(option.preview, "preview"), _share(state))
    # With no pointer, the line's row and the row that leaves can be reached only if they have numbers.
    for row in state.numbered_rows[len(question.options) :]:
        yield from _choice(
            canvas, state, row, Choice(canvas.say("other" if row == state.text_row else "leave"))
        )


def _choice(
    canvas: Canvas, state: State, row: int, choice: Choice, remark: str | None = None
) -> Iterator[_Paragraph]:
    """One choice and its description. `remark` is the key in `WORDS` of a suffix, "chosen" or "default"."""
    number = f"{row + 1:3}. " if row in state.numbered_rows else "   - "
    said = [choice.label, choice.badge]
    if _imitates_remark(canvas, choice.label):
        said.insert(1, canvas.say("as_written"))
    said.append(remark and canvas.say(remark))
    yield _Paragraph(((number, "label"),), _spans(" ".join(filter(None, said)), "label"), _share(state))
    if choice.description:
        yield _Paragraph(_UNDER, _spans(choice.description, "description"), _share(state))


def _imitates_remark(canvas: Canvas, label: str) -> bool:
    """Whether the label imitates a suffix that askuser adds, as in `Yes (default)` or `Yes (chosen)`."""
    starts = (canvas.say(name).lower().partition(" ")[0].rstrip(":)") for name in ("default", "chosen"))
    return any(start and start in label.lower() for start in starts)


def _instruction(canvas: Canvas, state: State) -> Spans:
    said = _how_to_answer(canvas, state)
    hinted = [("note", "hint_note"), ("stop", "hint_stop"), ("escape", f"hint_{escape_hint(state)}")]
    hinted += [("not_ready", "help_line" if state.settings.help_line else talk_word(state))]
    hinted += [("not_ready", "shares_choices")] * shares_choices(state)
    said += [
        canvas.say(word, keys=keys) for action, word in hinted if (keys := keys_for(canvas, state, action))
    ]
    # The placeholder is the model's text. A `Layered` style keeps its symbols from being converted to ASCII.
    return joined(((lines_of(part), Layered(("hint",))),) for part in said)


def _how_to_answer(canvas: Canvas, state: State) -> list[str]:
    if state.mode == "note":
        return [canvas.say("enter_note")]
    if not (state.confirming or state.question.options):
        return [canvas.say("enter_text"), state.question.placeholder or ""]
    if state.confirming == "review":
        return [canvas.say("enter_to_send")]
    if state.ask.approval:
        return [canvas.say("reason")]
    word = ("enter_number" if state.numbered_rows else "enter_label") + "s" * state.has_ticks
    return [canvas.say(word), "" if state.text_row is None else canvas.say("or_text")]
