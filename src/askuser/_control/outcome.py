"""The answers that a state would send, and its outcome once it has ended."""

from askuser._control.answers import sends_text, unsent_words
from askuser._control.state import State
from askuser._model.outcome import Answer, Outcome, unanswered


def answers_of(state: State) -> list[Answer]:
    return [
        Answer.to(
            question,
            [question.options[row].label for row in progress.chosen],
            text=progress.answer.text if sends_text(question, progress) else None,
            note=progress.note.text,
        )
        for question, progress in zip(state.ask.questions, state.question_states, strict=True)
    ]


def outcome_of(state: State, typed_ahead: str = "", held_secret: str = "", erased: int = 0) -> Outcome:
    """The outcome of `state`. One that has not ended was cut short, and counts as cancelled."""
    ending = state.ending
    sending = ending is not None and ending.status == "answered"
    if ending and sending:
        outcome = Outcome.sent(state.ask, answers_of(state), launch=ending.launch)
    else:
        outcome = unanswered(ending.status if ending else "cancelled")
    sent = [text for answer in outcome.answers for text in (answer.text, answer.note) if text]
    unsent = unsent_words(state, sending=sending)
    unsent += [(text, False) for progress in state.question_states for text in progress.unmatched]
    unsent += [(held_secret, True)] if held_secret.strip() else []
    return outcome.model_copy(
        update={
            "end_turn": outcome.end_turn or (ending is not None and ending.end_turn),
            "attachments": [each for each in state.attachments if any(each.token in text for text in sent)],
            "unsent": [_with_paths(text, state) for text, _ in unsent],
            "unsent_secrets": [at for at, (_, secret) in enumerate(unsent) if secret],
            "typed_ahead": typed_ahead,
            "erased": erased,
        }
    )


def _with_paths(text: str, state: State) -> str:
    """A token means nothing outside its ask, so unsent text gets back the path that was pasted."""
    for attachment in state.attachments:
        if attachment.path:
            text = text.replace(attachment.token, attachment.path)
    return text
