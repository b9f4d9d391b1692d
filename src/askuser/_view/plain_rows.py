"""The questions as plain rows: for screen readers, dumb terminals and the smallest windows."""

from collections.abc import Iterator

from askuser._control import one_step_answers
from askuser._control.answers import sends_text
from askuser._control.plain_rows import default_row, line_draft, takes_one_key
from askuser._control.state import State
from askuser._model.outcome import MASK
from askuser._view.answers import quoted
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import harmless, lines_of, shortened, width_of
from askuser._view.hints import escape_hint, keys_for, shares_choices
from askuser._view.option_list import OptionList
from askuser._view.option_row import Choice
from askuser._view.review import review_choices, review_text
from askuser._view.rows import Row, Spans, hanging, text_of

# The lead that stands before a paragraph's first row, its text, and its style.
_Paragraph = tuple[Spans, str, str]
_PROMPT = "> "
_BAR: Spans = (("| ", "border"),)
_UNDER: Spans = (("     ", ""),)


def step_rows(canvas: Canvas, state: State, *, with_question: bool) -> list[Row]:
    """The rows printed when a step opens. Without `with_question`, it is only the instruction."""
    paragraphs = [
        *(_asked(canvas, state) if with_question else ()),
        ((), _instruction(canvas, state), "hint"),
    ]
    return [
        Row(spans)
        for lead, text, style in paragraphs
        for spans in hanging(lead, text, style, canvas.width, follow=lead if lead[-1:] == _BAR else None)
    ]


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


def _asked(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    if state.confirming:
        for lead, text in review_text(canvas, state):
            yield from [(lead, text_of(text), str(text[0][1]))] if text else []
        for row in state.numbered_rows:
            yield from _choice(state, row, review_choices(canvas, state)[row])
        return
    question, count = state.question, len(state.question_states)
    if state.ask.asker:
        yield (), canvas.say("asked_by", asker=state.ask.asker), "context"
    if count > 1:
        header = shortened(question.header, WIDEST)
        yield (), canvas.say("position", number=state.question_index + 1, count=count, header=header), "title"
    yield from _models_text(question.question, "question")
    yield from _models_text(question.context or "", "context")
    if question.options or state.mode != "answer":
        yield from _options(canvas, state)


def _models_text(text: str, style: str) -> Iterator[_Paragraph]:
    """Keeps the model's text out of the options' columns: one line has no indent, and several have a bar."""
    if "\n" in text.strip():
        yield _BAR, text, style
    elif text:
        yield (), " ".join(filter(None, lines_of(text).strip().split(" "))), style


def _options(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    question, progress, default = state.question, state.current, default_row(state)
    options = OptionList(canvas, question, state.shortcuts)
    for row in options.all_rows:
        is_text_row = row == state.text_row
        is_chosen = sends_text(question, progress) if is_text_row else row in progress.chosen
        # With no mark to move, a row of askuser's own can be reached only by its number.
        if (
            row < len(question.options)
            or row in state.numbered_rows
            or (is_text_row and progress.answer.text)
        ):
            remark = "chosen" if is_chosen else "default" if row == default else None
            yield from _choice(state, row, options.choice(row, is_typing=True), remark and canvas.say(remark))
        if is_text_row and not progress.answer.is_blank:
            yield _UNDER, quoted(MASK if question.secret else progress.answer.text), "typed"
        if row < len(question.options) and (preview := question.options[row].preview):
            yield (*_UNDER, *_BAR), preview, "preview"


def _choice(state: State, row: int, choice: Choice, remark: str | None = None) -> Iterator[_Paragraph]:
    number = f"{row + 1:3}. " if row in state.numbered_rows else "   - "
    yield ((number, "label"),), " ".join(filter(None, (choice.label, choice.badge, remark))), "label"
    if choice.description:
        yield _UNDER, choice.description, "description"


def _instruction(canvas: Canvas, state: State) -> str:
    said = _how_to_answer(canvas, state)
    hinted = [("note", "hint_note"), ("stop", "hint_stop"), ("escape", f"hint_{escape_hint(state)}")]
    hinted += [("not_ready", "help_line")] * state.settings.help_line
    hinted += [("not_ready", "shares_choices")] * shares_choices(state)
    said += [
        canvas.say(word, keys=keys) for action, word in hinted if (keys := keys_for(canvas, state, action))
    ]
    return " · ".join(filter(None, said))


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
