"""What of a state would be sent, and what would stay behind."""

from askuser._control.state import Sheet, State
from askuser._model.call import CallOption, CallQuestion


def sends_text(question: CallQuestion, sheet: Sheet) -> bool:
    """Whether the typed text is part of the answer. In a single choice, an option displaces it."""
    return not sheet.answer.is_blank and (question.multi_select or not sheet.chosen)


def option_to_launch(state: State) -> CallOption | None:
    """The chosen option whose prefill the person must still say how to run."""
    pairs = zip(state.ask.questions, state.sheets, strict=True)
    chosen = (question.options[row] for question, sheet in pairs for row in sorted(sheet.chosen))
    option = next((option for option in chosen if option.action), None)
    return option if option and option.action == "new_session" and option.prefill else None


def left_out(question: CallQuestion, sheet: Sheet) -> list[str]:
    """What was typed for this question and is no part of its answer."""
    displaced = [] if sheet.answer.is_blank or sends_text(question, sheet) else [sheet.answer.text]
    return [*sheet.replaced, *displaced, *([] if sheet.entry.is_blank else [sheet.entry.text])]


def unsent_words(state: State, *, sending: bool) -> list[tuple[str, bool]]:
    """Each text that would stay behind, and whether it is a secret."""
    unsent = []
    for question, sheet in zip(state.ask.questions, state.sheets, strict=True):
        unsent += [(text, question.secret) for text in left_out(question, sheet)]
        if not sending and sends_text(question, sheet):
            unsent.append((sheet.answer.text, question.secret))
        if not (sending or sheet.note.is_blank):
            unsent.append((sheet.note.text, False))
    return unsent
