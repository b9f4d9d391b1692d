"""The questions as plain rows: for screen readers, dumb terminals and the smallest windows."""

from collections.abc import Iterator

from askuser._control import one_step_answers
from askuser._control.answers import sends_text
from askuser._control.plain_rows import default_row, line_draft, takes_one_key
from askuser._control.state import State
from askuser._model.outcome import MASK
from askuser._view.answers import quoted
from askuser._view.canvas import Canvas
from askuser._view.cells import harmless, width_of
from askuser._view.hints import escape_hint, keys_for
from askuser._view.option_list import choices_of
from askuser._view.option_row import Choice
from askuser._view.review import review_choices, review_text
from askuser._view.rows import Row, Spans, hanging, text_of

_Paragraph = tuple[Spans, str, str]
_PROMPT = "> "
_UNDER: Spans = (("     ", ""),)


def step_rows(canvas: Canvas, state: State, *, with_question: bool) -> list[Row]:
    """What is printed when a step begins. `with_question` is false if the question stands just above."""
    paragraphs = [
        *(_asked(canvas, state) if with_question else ()),
        ((), _instruction(canvas, state), "hint"),
    ]
    return [
        Row(spans) for lead, text, style in paragraphs for spans in hanging(lead, text, style, canvas.width)
    ]


def line_rows(canvas: Canvas, text: str, style: str) -> list[Row]:
    return [Row(spans) for spans in hanging((), text, style, canvas.width)]


def input_line(state: State) -> str:
    return _PROMPT + _shown(state, line_draft(state).text)


def input_row(state: State, columns: int) -> Row:
    """The end of the input line. It must not wrap, since nothing could reach its first row again."""
    text = line_draft(state).text
    room = max(2, columns - len(_PROMPT) - 1)
    # Half a row at a time, so that most keys write one character and a screen reader says only that.
    step, start = room // 2, max(0, len(text) - room)
    start += -start % step
    while width_of(shown := _shown(state, text[start:])) > room:
        start += step
    return Row((((_PROMPT + shown)[: columns - 1], ""),))


def _shown(state: State, text: str) -> str:
    return "*" * len(text) if state.question.secret else harmless(text)


def _asked(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    if state.confirming:
        yield from (
            (lead, text_of(text), str(text[0][1])) for lead, text in review_text(canvas, state) if text
        )
        for row, choice in enumerate(review_choices(canvas, state)):
            yield from _choice(row, choice)
        return
    question, count = state.question, len(state.question_states)
    if state.ask.asker:
        yield (), canvas.say("asked_by", asker=state.ask.asker), "context"
    if count > 1:
        yield (
            (),
            canvas.say("position", number=state.question_index + 1, count=count, header=question.header),
            "title",
        )
    yield (), question.question, "question"
    if question.context:
        yield (), question.context, "context"
    if state.mode == "answer" and not question.options:
        return
    progress = state.current
    for row, choice in enumerate(choices_of(canvas, question)):
        chosen = sends_text(question, progress) if row == state.text_row else row in progress.chosen
        yield from _choice(
            row,
            choice,
            canvas.say("chosen") if chosen else canvas.say("default") if row == default_row(state) else None,
        )
        if row == state.text_row and not progress.answer.is_blank:
            yield _UNDER, quoted(MASK if question.secret else progress.answer.text), "typed"
        if row < len(question.options) and (preview := question.options[row].preview):
            yield from (((("     | ", "border"),), line, "preview") for line in preview.split("\n"))


def _choice(row: int, choice: Choice, chosen: str | None = None) -> Iterator[_Paragraph]:
    yield (
        ((f"{row + 1:3}. ", "label"),),
        " ".join(filter(None, (choice.label, choice.badge, chosen))),
        "label",
    )
    if choice.description:
        yield _UNDER, choice.description, "description"


def _instruction(canvas: Canvas, state: State) -> str:
    if state.is_typing:
        said = [canvas.say("enter_note" if state.mode == "note" else "enter_text")]
        said += [state.question.placeholder] if state.mode == "answer" and state.question.placeholder else []
    elif takes_one_key(state):
        said = [canvas.say("press_number")]
    else:
        said = [canvas.say("enter_numbers" if one_step_answers.step_of(state) == "many" else "enter_number")]
        said += [canvas.say("or_text")] if state.question.takes_text else []
    hinted = [("note", "hint_note"), ("stop", "hint_stop"), ("escape", f"hint_{escape_hint(state)}")]
    for action, word in [*hinted, *([("not_ready", "help_line")] if state.settings.help_line else [])]:
        if keys := keys_for(canvas, state, action):
            said.append(canvas.say(word, keys=keys))
    return " · ".join(filter(None, said))
