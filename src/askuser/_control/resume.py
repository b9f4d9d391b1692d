"""Opening an ask with the choices and typed text of an earlier outcome restored."""

from collections.abc import Sequence

from askuser._control.state import QuestionState, State
from askuser._control.text_and_cursor import with_end_cursor
from askuser._model.ask import Ask, Question
from askuser._model.outcome import MASK, Answer, Outcome, answer_with_paths, unanswered


def resumed(state: State, outcome: Outcome) -> State:
    """A new ask's `state`, with the outcome's answers or its progress in place.

    It opens at the first question that is still open, or else at the review. An answer that fits no
    question is dropped, and its typed words are kept for `unsent`. If there is nothing to restore, the
    state has no notice.
    """
    # An image from a transcript has no bytes, so it cannot be sent again. Its token is replaced by its path.
    lost_images = [each for each in outcome.attachments if each.kind == "image" and not each.data]
    given = [_unmasked(answer_with_paths(each, lost_images)) for each in outcome.answers or outcome.progress]
    questions = state.ask.questions
    placed, dropped = _placed(questions, given)
    state = state._replace(orphaned=_orphaned(outcome, given, dropped))
    if outcome.answers:
        # A question that was sent as skipped stays skipped, so its default does not come back.
        blank = (QuestionState(mode="list" if each.options else "answer") for each in questions)
        states = enumerate(zip(blank, state.question_states, strict=True))
        state = state._replace(
            question_states=tuple(new if index in placed else old for index, (new, old) in states)
        )
    restored = {index: answer for index, answer in placed.items() if answer.note or not answer.skipped}
    if not restored:
        return state
    state = state._replace(
        question_states=tuple(
            _question_state(question, restored[index], fresh) if index in restored else fresh
            for index, (question, fresh) in enumerate(zip(questions, state.question_states, strict=True))
        ),
        attachments=tuple(each for each in outcome.attachments if each not in lost_images),
        notice="restored",
    )
    for index in range(len(questions)):
        # The question that the person was on may have half an answer, so it counts as open.
        if index not in restored or restored[index].skipped or restored[index].id == outcome.open_question:
            return _opened_on(state, index)
    return state._replace(question_index=len(questions) - 1, confirming="review")


def work_asked_again(call: Ask, left_call: Ask, left: Outcome) -> Outcome | None:
    """What the person had chosen and typed for any questions that `call` asks again, as an outcome.

    `left` is the outcome of `left_call`, which they left without sending. A question counts as the same if
    only its id and header differ.
    """
    if call.asker != left_call.asker:
        return None
    earlier = list(zip(left_call.questions, left.progress, strict=False))
    progress, open_question = [], None
    for question in call.questions:
        pair = next((each for each in earlier if _content(each[0]) == _content(question)), None)
        if pair is None:
            progress.append(Answer.to(question))
            continue
        earlier.remove(pair)
        answer = pair[1]
        progress.append(Answer.to(question, answer.selected, text=answer.text, note=answer.note))
        open_question = question.id if answer.id == left.open_question else open_question
    if all(answer.skipped and not answer.note for answer in progress):
        return None
    return unanswered("cancelled").model_copy(update={"progress": progress, "open_question": open_question})


def _content(question: Question) -> Question:
    return question.model_copy(update={"id": "", "header": ""})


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
        mode="list" if question.options else "answer",
        mark=rows[0] if rows else len(question.options),
        chosen=frozenset(rows),
        answer=with_end_cursor(answer.text or ""),
        note=note,
    )


def _opened_on(state: State, index: int) -> State:
    """Go to question `index`. If the person had typed an answer there, open its text field."""
    state = state._replace(question_index=index)
    if state.current.answer.is_blank or state.current.has_unconfirmed_default:
        return state
    return state.with_current(mode="answer", mark=state.text_row)
