"""What a state would send, and the outcome once it has ended."""

from askuser._control.state import Sheet, State
from askuser._model.ask import Option, Question
from askuser._model.outcome import Answer, Outcome, first_with_action, unanswered


def has_displaced_text(question: Question, sheet: Sheet) -> bool:
    """Whether an option stands in the place of typed text, which will then not be sent."""
    return bool(sheet.chosen) and not question.multi_select and not sheet.answer.is_blank


def answers_of(state: State) -> list[Answer]:
    return [
        Answer.to(
            question,
            [question.options[row].label for row in sheet.chosen],
            text=None if has_displaced_text(question, sheet) else sheet.answer.text,
            note=sheet.note.text,
        )
        for question, sheet in zip(state.ask.questions, state.sheets, strict=True)
    ]


def option_to_launch(state: State) -> Option | None:
    """The chosen option whose prefill the person must still say how to run."""
    option = first_with_action(state.ask, answers_of(state))
    return option if option and option.action == "new_session" and option.prefill else None


def left_out(question: Question, sheet: Sheet) -> list[str]:
    """What was typed for this question and is no part of its answer."""
    displaced = [sheet.answer.text] if has_displaced_text(question, sheet) else []
    return [*sheet.replaced, *displaced, *([] if sheet.entry.is_blank else [sheet.entry.text])]


def unsent_words(state: State, *, sending: bool) -> list[tuple[str, bool]]:
    """Each text that would stay behind, and whether it is a secret."""
    unsent = []
    for question, sheet in zip(state.ask.questions, state.sheets, strict=True):
        unsent += [(text, question.secret) for text in left_out(question, sheet)]
        if not (sending or sheet.answer.is_blank or has_displaced_text(question, sheet)):
            unsent.append((sheet.answer.text, question.secret))
        if not (sending or sheet.note.is_blank):
            unsent.append((sheet.note.text, False))
    return unsent


def outcome_of(state: State, typed_ahead: str = "", held_secret: str = "") -> Outcome:
    """The outcome of `state`. One that has not ended was cut short, and counts as cancelled."""
    ending = state.ending
    sending = ending is not None and ending.status == "answered"
    if ending and sending:
        outcome = Outcome.sent(state.ask, answers_of(state), launch=ending.launch)
    else:
        outcome = unanswered(ending.status if ending else "cancelled")
    sent = [text for answer in outcome.answers for text in (answer.text, answer.note) if text]
    unsent = unsent_words(state, sending=sending) + ([(held_secret, True)] if held_secret.strip() else [])
    return outcome.model_copy(
        update={
            "end_turn": outcome.end_turn or (ending is not None and ending.end_turn),
            "attachments": [each for each in state.attachments if any(each.token in text for text in sent)],
            "unsent": [_with_paths(text, state) for text, _ in unsent],
            "unsent_secrets": [at for at, (_, secret) in enumerate(unsent) if secret],
            "typed_ahead": typed_ahead,
        }
    )


def _with_paths(text: str, state: State) -> str:
    """A token means nothing outside its ask, so unsent text gets back the path that was pasted."""
    for attachment in state.attachments:
        if attachment.path:
            text = text.replace(attachment.token, attachment.path)
    return text
