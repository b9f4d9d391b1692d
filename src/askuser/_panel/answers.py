"""Works out which of the person's choices and typed texts would be sent, and which would not."""

from askuser._model.ask import Option, Question, default_of
from askuser._panel.state import QuestionState, State, has_ticks
from askuser._panel.text_and_cursor import with_end_cursor


def as_opened(question: Question) -> QuestionState:
    """The question as it opens. In a single choice, a default option only has the pointer."""
    rows, texts = default_of(question)
    answer = with_end_cursor("".join(texts))
    if has_ticks(question):
        return QuestionState(0, frozenset(rows), answer, has_unconfirmed_default=bool(rows or texts))
    if texts:
        return QuestionState(len(question.options), answer=answer, has_unconfirmed_default=True)
    return QuestionState(rows[0] if rows else 0)


def sends_text(question: Question, progress: QuestionState) -> bool:
    """Whether the line is part of the answer. In a single choice, a chosen option takes its place."""
    is_text = progress.meaning == "text" and not (progress.answer.is_blank or progress.is_searching)
    return is_text and (has_ticks(question) or not progress.chosen)


def is_own_answer(question: Question, progress: QuestionState) -> bool:
    """Whether the person has answered the question, or cleared its default. The default does not count."""
    start = as_opened(question)
    is_as_opened = (progress.chosen, progress.answer.text) == (start.chosen, start.answer.text)
    is_answered = bool(progress.chosen) or sends_text(question, progress)
    return is_cleared(question, progress) or (
        is_answered and not (is_as_opened and progress.has_unconfirmed_default)
    )


def problem_with(question: Question, progress: QuestionState) -> str | None:
    """The error message if the current answer fails the question's checks, or else `None`."""
    checks, has_text = question.checks, sends_text(question, progress)
    if checks is None:
        return None
    # The import is here because few questions have checks, and it loads a slow part of pydantic.
    from askuser._model.checking import check_answer

    try:
        check_answer(checks, progress.answer.text if has_text else None, len(progress.chosen))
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


def words_on_the_line(progress: QuestionState) -> str:
    """The line's text, unless it only names options, is a command or is a search."""
    has_words = progress.meaning in ("text", "words", "either") and not progress.is_searching
    return progress.answer.text if has_words and not progress.answer.is_blank else ""


def left_out(question: Question, progress: QuestionState) -> str:
    """What was typed for this question and is no part of its answer."""
    text = "" if sends_text(question, progress) else words_on_the_line(progress)
    return "" if is_default(question, text) else text


def unsent_words(state: State, *, sending: bool) -> list[tuple[str, bool]]:
    """Each typed text that the model would not get, and whether it is a secret.

    `sending` says whether the person is sending their answers, or leaving without.
    """
    unsent = []
    for index, (question, progress) in enumerate(
        zip(state.ask.questions, state.question_states, strict=True)
    ):
        text = left_out(question, progress) if sending else words_on_the_line(progress)
        if text and not is_default(question, text):
            unsent.append((text, state.masks(progress, index)))
        if not (sending or progress.note.is_blank):
            unsent.append((progress.note.text, question.secret))
    if text := words_on_the_line(state.confirmation):
        unsent.append((text, state.masks(state.confirmation, len(state.question_states) - 1)))
    return unsent


def is_default(question: Question, text: str) -> bool:
    """Whether `text` is the host's default for the question, and so was typed by nobody."""
    return text in default_of(question)[1]


def is_cleared(question: Question, progress: QuestionState) -> bool:
    """Whether the question opened with ticks or text as its default, and the person has removed them all."""
    rows, texts = default_of(question)
    had_answer = bool(texts or (rows and question.multi_select))
    return had_answer and not (progress.chosen or sends_text(question, progress))
