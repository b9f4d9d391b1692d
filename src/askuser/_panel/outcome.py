"""The answers that a state would send, and its outcome."""

from askuser._model.ask import Question, default_of
from askuser._model.outcome import (
    Answer,
    Outcome,
    answer_with_paths,
    has_content,
    unanswered,
    with_paths,
    without_secret,
)
from askuser._panel.answers import is_cleared, sends_text, unsent_words
from askuser._panel.state import QuestionState, State


def answers_of(state: State) -> list[Answer]:
    return list(map(_answer, state.ask.questions, state.question_states))


def outcome_of(state: State, typed_ahead: str = "", possible_secret: str = "", erased: int = 0) -> Outcome:
    """The outcome of `state`. If the ask is still open, this is what leaving now would give.

    `typed_ahead` is text that was typed for the host's prompt, and `possible_secret` is such text that may be
    a secret. `erased` is how many characters were deleted from the prompt's unfinished input.
    """
    ending = state.ending
    sending = ending is not None and ending.status == "answered"
    if ending and sending:
        outcome = Outcome.sent(state.ask, answers_of(state), launch=ending.launch)
    else:
        outcome = _left_unsent(state)
    sent = [text for answer in outcome.answers for text in (answer.text, answer.note) if text]
    unsent = [*state.orphaned, *unsent_words(state, sending=sending)]
    unsent += [(possible_secret, True)] if possible_secret.strip() else []
    return outcome.model_copy(
        update={
            "end_turn": outcome.end_turn or (ending is not None and ending.end_turn),
            "attachments": [each for each in state.attachments if any(each.token in text for text in sent)],
            # An unsent text has no attachments, so a token such as `[File #1]` is replaced by its path.
            "unsent": [with_paths(text, state.attachments) for text, _ in unsent],
            "unsent_secrets": [index for index, (_, secret) in enumerate(unsent) if secret],
            "typed_ahead": typed_ahead,
            "erased": erased,
        }
    )


def _answer(question: Question, given: QuestionState) -> Answer:
    labels = [question.options[row].label for row in given.chosen]
    text = given.answer.text if sends_text(question, given) else None
    return Answer.to(question, labels, text=text, note=given.note.text)


def _left_unsent(state: State) -> Outcome:
    status = state.ending.status if state.ending else "cancelled"
    pairs = list(zip(state.ask.questions, state.question_states, strict=True))
    progress = [_progress(question, given, state) for question, given in pairs]
    cleared = [question.id for question, given in pairs if is_cleared(question, given)]
    has_progress = cleared or any(map(has_content, progress))
    names_question = (has_progress or status == "not_ready") and not state.confirming
    return unanswered(status).model_copy(
        update={
            "progress": progress if has_progress else [],
            "cleared": cleared,
            "open_question": state.question.id if names_question else None,
        }
    )


def _progress(question: Question, given: QuestionState, state: State) -> Answer:
    """What the person has chosen and typed for one question. A default that they left alone is not theirs."""
    answer = _answer(question, given)
    if given.has_unconfirmed_default and _is_the_default(question, given):
        answer = Answer.to(question, note=answer.note)
    return without_secret(answer_with_paths(answer, state.attachments))


def _is_the_default(question: Question, given: QuestionState) -> bool:
    rows, texts = default_of(question)
    return (given.chosen, given.answer.text) == (frozenset(rows), "".join(texts))
