"""Works out which of the person's choices and typed texts would be sent, and which would not."""

from askuser._control.kinds import kind_of
from askuser._control.state import QuestionState, State
from askuser._model.ask import Option, Question, default_of


def sends_text(question: Question, progress: QuestionState) -> bool:
    """Whether the typed text is part of the answer."""
    return kind_of(question).sends_text(progress)


def is_own_answer(question: Question, progress: QuestionState) -> bool:
    """Whether the person has answered the question. The default that it opened with does not count."""
    start = kind_of(question).start(question)
    is_as_opened = (progress.chosen, progress.answer.text) == (start.chosen, start.answer.text)
    is_answered = bool(progress.chosen) or sends_text(question, progress)
    return is_answered and not (is_as_opened and progress.has_unconfirmed_default)


def problem_with(question: Question, progress: QuestionState) -> str | None:
    """The error message if the current answer fails the question's checks, or else `None`."""
    checks, has_text = question.checks, sends_text(question, progress)
    if checks is None:
        return None
    # The import is here because few questions have checks, and it loads a slow part of pydantic.
    from askuser._model.checking import check_count, checked_text

    try:
        if has_text:
            checked_text(checks, progress.answer.text)
        if has_text or progress.chosen:
            check_count(checks, len(progress.chosen) + has_text)
        elif checks.required:
            return "This needs an answer."
    except ValueError as error:
        return str(error)
    return None


def option_to_launch(state: State) -> Option | None:
    """The chosen option, if it starts a new session with a first message (`prefill`).

    The person is then asked how to start that session: with or without compacting this one.
    """
    pairs = zip(state.ask.questions, state.question_states, strict=True)
    chosen = (question.options[row] for question, progress in pairs for row in sorted(progress.chosen))
    option = next((option for option in chosen if option.action), None)
    return option if option and option.action == "new_session" and option.prefill else None


def _unmatched_filter(question: Question, progress: QuestionState) -> list[str]:
    """The text in the open search filter, if it matches no option. It may have been meant as an answer."""
    matches_none = progress.mode == "filter" and set(progress.matches) <= {len(question.options)}
    return [progress.filter] if matches_none and progress.filter.strip() else []


def with_filter_closed(question: Question, progress: QuestionState) -> QuestionState:
    if progress.mode != "filter":
        return progress
    return progress._replace(
        mode="list", unmatched=(*progress.unmatched, *_unmatched_filter(question, progress))
    )


def left_out(question: Question, progress: QuestionState) -> list[str]:
    """What was typed for this question and is no part of its answer."""
    displaced = [] if progress.answer.is_blank or sends_text(question, progress) else [progress.answer.text]
    texts = [*progress.replaced, *displaced, *([] if progress.entry.is_blank else [progress.entry.text])]
    texts += _unmatched_filter(question, progress)
    return [text for text in texts if not is_default(question, text)]


def unsent_words(state: State, *, sending: bool) -> list[tuple[str, bool]]:
    """Each typed text that the model would not get, and whether it is a secret.

    `sending` says whether the person is sending their answers, or leaving without.
    """
    unsent = []
    for question, progress in zip(state.ask.questions, state.question_states, strict=True):
        unsent += [(text, question.secret) for text in left_out(question, progress)]
        if not sending and sends_text(question, progress) and not is_default(question, progress.answer.text):
            unsent.append((progress.answer.text, question.secret))
        if not (sending or progress.note.is_blank):
            unsent.append((progress.note.text, question.secret))
    return unsent


def is_default(question: Question, text: str) -> bool:
    """Whether `text` is the host's default for the question, and so was typed by nobody."""
    return text in default_of(question)[1]
