"""Opening an ask with the choices and typed text of an earlier outcome restored."""

from collections.abc import Sequence

from askuser._model.ask import Question
from askuser._model.outcome import MASK, Answer, Outcome, answer_with_paths, has_content, restorable
from askuser._panel.state import QuestionState, State
from askuser._panel.text_and_cursor import with_end_cursor


def resumed(state: State, outcome: Outcome) -> State:
    """A new ask's `state`, with the outcome's answers or its progress in place.

    It opens at the first question that is still open, or else at the review. An answer that fits no
    question is dropped, and its typed words are kept for `unsent`. If there is nothing to restore, the
    state has no notice.
    """
    lost_images = [each for each in outcome.attachments if each.kind == "image" and not each.data]
    saved = [_unmasked(answer_with_paths(each, lost_images)) for each in outcome.answers or outcome.progress]
    given = [restorable(each, outcome.attachments) for each in saved]
    questions = state.ask.questions
    # An approval must be given afresh, so nothing is placed in one, and any words go to `unsent`.
    placed, dropped = _placed([] if state.ask.approval else questions, given)
    has_lost_an_image = any(answer not in saved for answer in placed.values())
    states = list(state.question_states)
    for index, answer in placed.items():
        # A default that the person turned down, by sending without it or by clearing it, does not come back.
        if outcome.answers or answer.id in outcome.cleared:
            states[index] = QuestionState()
        states[index] = _question_state(questions[index], answer, states[index])
    restored = {
        index: answer
        for index, answer in placed.items()
        if has_content(answer) or answer.id in outcome.cleared
    }
    state = state._replace(
        question_states=tuple(states),
        orphaned=_orphaned(outcome, saved, dropped),
        attachments=tuple(each for each in outcome.attachments if each not in lost_images),
        notice="image_not_restored" if has_lost_an_image else "restored" if restored else None,
    )
    if not restored:
        return state
    for index in range(len(questions)):
        # The question that the person was on may have half an answer, so it counts as open.
        if index not in restored or restored[index].skipped or restored[index].id == outcome.open_question:
            return _opened_on(state, index)
    return state._replace(question_index=len(questions) - 1, confirming="review")


def _texts(answer: Answer) -> list[str]:
    return [text for text in (answer.text, answer.note) if text]


def _unmasked(answer: Answer) -> Answer:
    """`answer` without the asterisks that a transcript stores for a secret, which must never be sent."""
    if not answer.secret:
        return answer
    text, note = (None if each == MASK else each for each in (answer.text, answer.note))
    return answer.model_copy(update={"text": text, "note": note, "skipped": not (answer.selected or text)})


def _placed(questions: Sequence[Question], given: list[Answer]) -> tuple[dict[int, Answer], list[Answer]]:
    """The answers that fit a question, by that question's index; and the answers that fit none."""
    placed: dict[int, Answer] = {}
    dropped = list(given)
    # Ids are tried first, because two questions can have the same wording.
    for needs_same_id in (True, False):
        for index, question in enumerate(questions):
            candidates = (each for each in dropped if each.id == question.id or not needs_same_id)
            answer = next((each for each in candidates if each.question == question.question), None)
            if answer and index not in placed and _fits(question, answer):
                placed[index] = answer
                dropped.remove(answer)
    return placed, dropped


def _fits(question: Question, answer: Answer) -> bool:
    try:
        now = Answer.to(question, answer.selected, text=answer.text)
    except ValueError:
        return False
    # An answer does not fit if its label now has another value, or if it is a secret and would be unmasked.
    return sorted(now.values) == sorted(answer.values) and (question.secret or not answer.secret)


def _orphaned(outcome: Outcome, given: list[Answer], dropped: list[Answer]) -> tuple[tuple[str, bool], ...]:
    """The typed words that have no place in the new ask, each with whether it is a secret."""
    orphaned = [(text, answer.secret) for answer in dropped for text in _texts(answer)]
    if not outcome.answers:
        in_progress = {text for answer in given for text in _texts(answer)}
        orphaned += [
            (text, False)
            for index, text in enumerate(outcome.unsent)
            if index not in outcome.unsent_secrets and text not in in_progress
        ]
    return tuple(orphaned)


def _question_state(question: Question, answer: Answer, start: QuestionState) -> QuestionState:
    note = with_end_cursor(answer.note or "")
    if answer.skipped:
        return start._replace(note=note)
    rows = [row for row, option in enumerate(question.options) if option.label in answer.selected]
    return QuestionState(
        mark=rows[0] if rows else len(question.options),
        chosen=frozenset(rows),
        answer=with_end_cursor(answer.text or ""),
        note=note,
    )


def _opened_on(state: State, index: int) -> State:
    """Go to question `index`. If the person had typed an answer there, put the pointer on it."""
    state = state._replace(question_index=index)
    if state.current.answer.is_blank or state.current.has_unconfirmed_default:
        return state
    return state.with_current(mark=state.text_row)
