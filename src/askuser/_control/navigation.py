"""Moving through the questions, choosing, and ending."""

import unicodedata

from askuser._control.answers import (
    is_own_answer,
    option_to_launch,
    problem_with,
    sends_text,
    unsent_words,
    with_filter_closed,
)
from askuser._control.keymap import Keymap
from askuser._control.kinds import kind_of
from askuser._control.state import LAST_DIGIT, LAUNCHES, Behaviour, Ending, State
from askuser._model.ask import Ask
from askuser._model.outcome import Status
from askuser._model.settings import Settings


def start(ask: Ask, settings: Settings, keymap: Keymap, behaviour: Behaviour) -> State:
    return State(ask, settings, keymap, behaviour, tuple(kind_of(each).start(each) for each in ask.questions))


def has_ticks(state: State) -> bool:
    return not state.confirming and kind_of(state.question).has_ticks


def has_review(state: State) -> bool:
    if state.settings.review != "auto":
        return state.settings.review == "always"
    questions = state.ask.questions
    if len(questions) > 1 or kind_of(questions[0]).has_ticks:
        return True
    return _must_show_unsent(state)


def would_send(state: State) -> bool:
    """Whether going on from this screen sends the answers, as opposed to opening another screen."""
    if state.confirming:
        return state.confirming == "launch" or option_to_launch(state) is None
    is_last = state.question_index + 1 == len(state.question_states)
    return is_last and not (has_review(state) or state.returns_to_review)


def can_filter(state: State) -> bool:
    # A secret question has no filter, because a filter shows what is typed into it.
    return len(state.question.options) > LAST_DIGIT and not state.question.secret


def mark_row(state: State, row: int) -> State:
    state = state if state.has_mark else state._replace(has_mark=True)
    if state.confirming:
        return state._replace(confirm_mark=row)
    if state.current.mode == "filter":
        return state.with_current(mark=row)
    typing = state.behaviour.type_when_marked and row == state.text_row
    return state.with_current(mark=row, mode="answer" if typing else "list")


def move_mark(state: State, step: int) -> State:
    rows, mark = state.rows, state.mark
    if mark not in rows or state.mode == "note":
        return state
    place, behaviour = rows.index(mark) + step, state.behaviour
    if behaviour.mark_wraps and not state.is_typing:
        place %= len(rows)
    if not 0 <= place < len(rows):
        return state
    is_barred = not (behaviour.arrows_reach_leave_row or state.confirming) and rows[place] == state.leave_row
    return state if is_barred else mark_row(state, rows[place])


def previous_question(state: State) -> State:
    if state.confirming:
        return state._replace(confirming=None)
    return state._replace(question_index=max(0, state.question_index - 1), returns_to_review=False)


def next_question(state: State) -> State:
    if state.confirming:
        return state
    if state.question_index + 1 < len(state.question_states):
        return state._replace(question_index=state.question_index + 1, returns_to_review=False)
    return _review(state) if has_review(state) else state


def move_on(state: State) -> State:
    """Go to the next question, or to the review screen. If there is neither, send the answers."""
    if problem_with(state.question, state.current):
        return _show_problem(state, state.question_index)
    state = state.with_current(has_unconfirmed_default=_has_undrawn_default(state))
    if state.returns_to_review:
        return _review(state)
    return (
        next_question(state)
        if state.question_index + 1 < len(state.question_states) or has_review(state)
        else send(state)
    )


def send(state: State) -> State:
    for index, (question, progress) in enumerate(
        zip(state.ask.questions, state.question_states, strict=True)
    ):
        if problem_with(question, progress):
            return _show_problem(state, index)
    # Whatever the settings say, a default that the person has not seen brings up the review screen first.
    has_defaults = any(progress.has_unconfirmed_default for progress in state.question_states)
    must_review = has_defaults or state.settings.review == "always" or _must_show_unsent(state)
    if state.confirming is None and must_review:
        return _review(state)
    if option_to_launch(state):
        return state._replace(confirming="launch", confirm_mark=0)
    return state._replace(ending=Ending("answered"))


def leave(
    state: State,
    key: str,
    status: Status = "cancelled",
    *,
    end_turn: bool = False,
    warns_of_choices: bool = True,
) -> State:
    """End the ask with nothing sent.

    If that would discard choices or typed text, the first press of `key` only shows a warning.
    """
    if state.warned != key and state.behaviour.guard_typed_words:
        warned = state._replace(warned=key, notice_keys=key)
        has_choices = any(each.chosen for each in state.question_states) and status == "cancelled"
        count = _count_own_answers(state) if has_choices and state.shortcuts == "enter" else 0
        if count and warns_of_choices:
            return warned._replace(
                notice="leave_answers" if count > 1 else "leave_answer", notice_count=count
            )
        if unsent_words(state, sending=False):
            return warned._replace(notice="leave_warning")
    return state._replace(ending=Ending(status, end_turn))


def escape(state: State, key: str) -> State:
    how = state.settings.escape
    if state.confirming == "launch" or (how == "back" and (state.confirming or state.question_index > 0)):
        return previous_question(state)
    return send(state) if how == "send" else leave(state, key, end_turn=how == "stop")


def accept(state: State, key: str) -> State:
    """What enter does on the row that the pointer is on."""
    if state.confirming == "launch":
        return state._replace(ending=Ending("answered", launch=LAUNCHES[state.confirm_mark]))
    if state.confirming == "review":
        return _accept_in_review(state, key)
    mark = state.mark
    if mark == state.leave_row:
        return leave(state, key)
    if mark == state.text_row:
        return type_answer(state) if state.current.answer.is_blank else accept_text(state)
    return move_on(state if has_ticks(state) else choose(state))


def accept_text(state: State) -> State:
    """What enter does in the inline text field, whether that holds an answer or a note."""
    kind, progress = kind_of(state.question), state.current
    if progress.mode == "note":
        # With `shortcuts=pause`, someone who types n for No and then enter has opened and closed an empty
        # note. The pointer is hidden, so that their next enter does not choose the first option.
        is_stray = state.shortcuts == "pause" and progress.note.is_blank
        return stop_typing(state._replace(has_mark=False) if is_stray else state)
    stays_open = kind.keeps_editor_open or state.behaviour.type_when_marked
    if progress.answer.is_blank and not stays_open:
        return stop_typing(state)
    chosen = progress.chosen if progress.answer.is_blank else kind.beside_text(progress)
    state = state.with_current(chosen=chosen)
    if problem_with(state.question, state.current):
        return _show_problem(state, state.question_index)
    return move_on(state.with_current(mode="answer" if stays_open else "list"))


def toggle(state: State, *, single_too: bool = False) -> State:
    """What space does on the row that the pointer is on. With `single_too`, it works in a single choice."""
    if state.mark == state.text_row:
        return type_answer(clear_filter(state))
    if state.mark == state.leave_row or not (has_ticks(state) or single_too):
        return state
    return choose(state)


def toggle_all(state: State) -> State:
    options = frozenset(range(len(state.question.options)))
    ticked = frozenset() if state.current.chosen == options else options
    return state.with_current(chosen=ticked) if has_ticks(state) else state


def take_back(state: State) -> State:
    """Clear the question's chosen options.

    With `shortcuts=instant` it does nothing, because hosts' key scripts rely on that.
    """
    if state.shortcuts == "instant" or not state.current.chosen:
        return state
    return state.with_current(chosen=frozenset())._replace(notice="taken_back")


def pick(state: State, row: int, key: str) -> State:
    """What typing a row's number, or clicking it a second time, does to that row."""
    if row not in state.rows:
        return state
    state = mark_row(state, row)
    if state.confirming or row == state.leave_row:
        return accept(state, key)
    if state.is_typing:
        return state
    if has_ticks(state) or not state.settings.digit_advance:
        return toggle(state, single_too=True)
    return accept(clear_filter(state), key)


def choose(state: State) -> State:
    return state.with_current(chosen=kind_of(state.question).choose(state.current))


def type_answer(state: State) -> State:
    return state._replace(has_mark=True).with_current(mode="answer", mark=state.text_row)


def stop_typing(state: State) -> State:
    return mark_row(state, state.mark)._replace(has_mark=state.has_mark)


def filtered(state: State, wanted: str) -> State:
    """List only the options that contain every word of `wanted`, and the row for a typed answer."""
    words = _folded(wanted).split()
    texts = (_folded(f"{option.label} {option.description or ''}") for option in state.question.options)
    matches = [row for row, text in enumerate(texts) if all(word in text for word in words)]
    mark = state.mark if state.mark in matches else next(iter(matches), state.text_row or state.mark)
    if state.text_row is not None:
        matches.append(state.text_row)
    state = state._replace(has_mark=True)
    return state.with_current(mode="filter", filter=wanted, matches=tuple(matches), mark=mark)


def clear_filter(state: State) -> State:
    return state.with_current(**with_filter_closed(state.question, state.current)._asdict())


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _show_problem(state: State, index: int) -> State:
    state = state._replace(question_index=index, confirming=None)
    question, progress = state.question, state.current
    state = state.with_current(problem=problem_with(question, progress))
    about_text = not question.options or (sends_text(question, progress) and not has_ticks(state))
    return type_answer(state) if about_text else state


def _review(state: State) -> State:
    last = len(state.question_states) - 1
    return state._replace(question_index=last, confirming="review", confirm_mark=0, returns_to_review=False)


def _accept_in_review(state: State, key: str) -> State:
    if state.confirm_mark < 0:
        index = len(state.question_states) + state.confirm_mark
        return state._replace(question_index=index, confirming=None, returns_to_review=True)
    # The review screen shows the chosen options right above Cancel, so Cancel warns only about typed text.
    return leave(state, key, warns_of_choices=False) if state.confirm_mark else send(state)


def _has_undrawn_default(state: State) -> bool:
    progress = state.current
    sent_rows = progress.chosen | ({state.text_row} if sends_text(state.question, progress) else set())
    return progress.has_unconfirmed_default and bool(sent_rows & (progress.undrawn_defaults or set()))


def _count_own_answers(state: State) -> int:
    """How many questions the person has answered. A default that they have not touched is not counted."""
    pairs = zip(state.ask.questions, state.question_states, strict=True)
    return sum(is_own_answer(question, progress) for question, progress in pairs)


def _must_show_unsent(state: State) -> bool:
    guarded = state.behaviour.guard_typed_words and state.settings.review != "never"
    return guarded and bool(unsent_words(state, sending=True))
