"""Draws the line-by-line mode ("plain rows"), for screen readers, dumb terminals and the smallest windows."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from askuser._control import one_step_answers
from askuser._control.answers import sends_text
from askuser._control.plain_rows import default_row, line_draft, takes_one_key
from askuser._control.state import State
from askuser._model.outcome import MASK
from askuser._view.answers import quoted
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import harmless, lines_of, width_of
from askuser._view.hints import escape_hint, keys_for, shares_choices
from askuser._view.option_list import OptionList
from askuser._view.option_row import Choice
from askuser._view.plans import without_plans
from askuser._view.review import review_choices, review_text
from askuser._view.rows import Layered, Row, Spans, hanging, hanging_spans

_PROMPT = "> "
_BAR: Spans = (("| ", "border"),)
_UNDER: Spans = (("     ", ""),)
# One text prints at most this many rows, and a question's options share as many. This bounds the time.
_MOST_ROWS = 2000
# However many options there are, each of their texts gets this many rows.
_FEWEST_OPTION_ROWS = 4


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
    rows: list[Row] = []
    for lead, text, most in [*(asked if with_question else ()), _Paragraph((), _instruction(canvas, state))]:
        coming = hanging_spans(lead, text, canvas.width, follow=lead if lead[-1:] == _BAR else None)
        rows += map(Row, islice(coming, most))
        if next(coming, None) is not None:
            rows += line_rows(canvas, canvas.say("cut_short"), "notice")
    return rows


def line_rows(canvas: Canvas, text: str, style: str) -> list[Row]:
    return [Row(spans) for spans in hanging((), text, style, canvas.width)]


def input_line(state: State) -> str:
    return _PROMPT + _shown(state, _input_text(state))


def input_row(state: State, columns: int) -> Row:
    """The end of the input line. It must not wrap, because the cursor cannot move back up to redraw it."""
    text = _input_text(state)
    room = max(2, columns - len(_PROMPT) - 1)
    # The line scrolls half a row at a time, so that a screen reader has one character to say for most keys.
    step, start = room // 2, max(0, len(text) - room)
    start += -start % step
    while width_of(shown := _shown(state, text[start:])) > room:
        start += step
    return Row((((_PROMPT + shown)[: columns - 1], ""),))


def _input_text(state: State) -> str:
    return state.line or line_draft(state).text


def _shown(state: State, text: str) -> str:
    return "*" * len(text) if state.question.secret else harmless(text)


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
    text, context = question.question, question.context or ""
    if plan_is_above:
        text, context = without_plans(question, ascii=canvas.ascii)
    yield from _models_text("", text, "question")
    # A screen reader speaks neither an indent nor a bar, so the label "Context:" introduces the context.
    yield from _models_text(f"{canvas.say('context')}: ", context, "context")
    if plan_is_above:
        yield _Paragraph((), _spans(canvas.say("plan_above"), "hint"))
    if question.options or state.mode != "answer":
        yield from _options(canvas, state)


def _models_text(name: str, text: str, style: str) -> Iterator[_Paragraph]:
    """The model's `text`, drawn so that it cannot pass for an option.

    A single line has its indent removed. Several lines each get a `|` before them.
    """
    if "\n" in text.strip():
        yield from [_Paragraph((), _spans(name.rstrip(), style))] if name else []
        yield _Paragraph(_BAR, _spans(text, style))
    elif text:
        yield _Paragraph((), ((name + " ".join(filter(None, lines_of(text).strip().split(" "))), style),))


def _share(state: State) -> int:
    """The most rows for each label, description and preview of the question."""
    return max(_FEWEST_OPTION_ROWS, _MOST_ROWS // max(1, len(state.question.options)))


def _options(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    question, progress, default = state.question, state.current, default_row(state)
    options = OptionList(canvas, question, state.shortcuts)
    for row in options.all_rows:
        is_text_row = row == state.text_row
        is_chosen = sends_text(question, progress) if is_text_row else row in progress.chosen
        # This mode has no pointer, so "Something else" and the leave row are listed only if they have a
        # number, or text that was already typed.
        if (
            row < len(question.options)
            or row in state.numbered_rows
            or (is_text_row and progress.answer.text)
        ):
            remark = "chosen" if is_chosen else "default" if row == default else None
            yield from _choice(canvas, state, row, options.choice(row, is_typing=True), remark)
        if is_text_row and not progress.answer.is_blank:
            yield _Paragraph(_UNDER, quoted(MASK if question.secret else progress.answer.text, "typed"))
        if row < len(question.options) and (preview := question.options[row].preview):
            yield _Paragraph((*_UNDER, *_BAR), _spans(preview, "preview"), _share(state))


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
    hinted += [("not_ready", "help_line")] * state.settings.help_line
    hinted += [("not_ready", "shares_choices")] * shares_choices(state)
    said += [
        canvas.say(word, keys=keys) for action, word in hinted if (keys := keys_for(canvas, state, action))
    ]
    # The placeholder is the model's text. A `Layered` style keeps its symbols from being converted to ASCII.
    parts = [(lines_of(part), Layered(("hint",))) for part in said if part]
    return tuple(span for part in parts for span in ((" · ", "hint"), part))[1:]


def _how_to_answer(canvas: Canvas, state: State) -> list[str]:
    if state.mode == "note":
        return [canvas.say("enter_note")]
    if state.mode == "answer":
        return [canvas.say("enter_text"), state.question.placeholder or ""]
    if state.confirming and default_row(state) is not None:
        return [canvas.say("enter_to_send")]
    if takes_one_key(state):
        return [canvas.say("press_number")]
    word = "enter_number" if state.numbered_rows else "enter_label"
    word += "s" if one_step_answers.step_of(state) == "many" else ""
    return [
        canvas.say(word),
        canvas.say("or_text") if state.question.takes_text and not state.confirming else "",
    ]
