"""Moving through the questions, choosing, and ending."""

from collections.abc import Callable

from askuser._model.ask import Ask
from askuser._model.outcome import Status
from askuser._model.settings import Settings
from askuser._panel.answers import (
    as_opened,
    is_cleared,
    is_own_answer,
    option_to_launch,
    problem_with,
    sends_text,
    unsent_words,
)
from askuser._panel.keymap import Keymap, for_approvals
from askuser._panel.state import LAUNCHES, Behaviour, Ending, QuestionState, State, has_ticks


def start(ask: Ask, settings: Settings, keymap: Keymap, behaviour: Behaviour) -> State:
    if not ask.approval:
        return State(ask, settings, keymap, behaviour, tuple(map(as_opened, ask.questions)))
    # Whatever the preset and the settings, nothing may allow but enter on a Yes that the person pointed at.
    settings = settings if settings.escape == "stop" else settings._replace(escape="leave")
    return State(
        ask,
        settings._replace(shortcuts="enter", review="never", markdown=False, help_line=False),
        for_approvals(keymap),
        Behaviour(guard_typed_words=behaviour.guard_typed_words),
        (QuestionState(mark=None),),
    )


def has_review(state: State) -> bool:
    if state.settings.review != "auto":
        return state.settings.review == "always"
    questions = state.ask.questions
    return len(questions) > 1 or has_ticks(questions[0]) or _must_show_unsent(state)


def has_next(state: State) -> bool:
    """Whether another question or the review comes after this screen."""
    is_last = state.question_index + 1 == len(state.question_states)
    return not state.confirming and (not is_last or has_review(state))


def would_send(state: State) -> bool:
    """Whether going on from this screen sends the answers, as opposed to opening another screen."""
    if state.confirming:
        return state.confirming == "launch" or option_to_launch(state) is None
    return not (has_next(state) or state.returns_to_review)


def mark_row(state: State, row: int | None) -> State:
    return state.with_current(mark=row, before_line=None, is_in_note=False)


def move_mark(state: State, step: int) -> State:
    rows, mark, behaviour = state.rows, state.current.mark, state.behaviour
    # The line is under the list, and yet down leads from a search to its first match, as people expect.
    if mark is None or mark not in rows or (mark == state.text_row and step > 0 and state.current.matches):
        return mark_row(state, max(0, rows[0]))
    place = rows.index(mark) + step
    if behaviour.mark_wraps:
        place %= len(rows)
    if not 0 <= place < len(rows):
        return state
    is_barred = not behaviour.arrows_reach_leave_row and rows[place] == state.leave_row
    return state if is_barred else mark_row(state, rows[place])


def toggle(state: State, *, single_too: bool = False) -> State:
    """Tick or untick the option at the pointer. With `single_too`, choose it in a single choice."""
    mark = state.current.mark
    if mark is None or state.confirming or mark >= len(state.question.options):
        return state
    return choose(state, mark) if state.has_ticks or single_too else state


def toggle_all(state: State) -> State:
    """Tick every option that is listed, or untick them if they all are ticked."""
    progress = state.current
    listed = frozenset(progress.matches or range(len(state.question.options)))
    ticked = progress.chosen - listed if listed <= progress.chosen else progress.chosen | listed
    return state.with_current(chosen=ticked) if state.has_ticks else state


# The actions that only move the pointer or tick.
POINTING: dict[str, Callable[[State], State]] = {
    "up": lambda state: move_mark(state, -1),
    "down": lambda state: move_mark(state, 1),
    "first": lambda state: mark_row(state, state.rows[0]),
    "last": lambda state: mark_row(state, state.rows[-1]),
    "toggle": toggle,
    "mark": lambda state: toggle(state, single_too=True),
    "toggle_all": toggle_all,
}


def choose(state: State, row: int) -> State:
    return state.with_current(chosen=state.current.chosen ^ {row} if state.has_ticks else frozenset([row]))


def take_back(state: State) -> State:
    """Clear the question's chosen options.

    Erasing the line hides the pointer, so a backspace too many takes nothing back.
    """
    if state.current.mark is None or not state.current.chosen:
        return state
    return state.with_current(chosen=frozenset()).saying("taken_back")


def previous_question(state: State) -> State:
    if state.confirming:
        return state._replace(confirming=None)
    return state._replace(question_index=max(0, state.question_index - 1), returns_to_review=False)


def next_question(state: State) -> State:
    if not has_next(state):
        return state
    if state.question_index + 1 < len(state.question_states):
        return state._replace(question_index=state.question_index + 1, returns_to_review=False)
    return _review(state)


def move_on(state: State) -> State:
    """Go to the next question, or to the review screen. If there is neither, send the answers."""
    if problem_with(state.question, state.current):
        return _show_problem(state, state.question_index)
    state = state.with_current(has_unconfirmed_default=_has_undrawn_default(state))
    if state.returns_to_review:
        return _review(state)
    return next_question(state) if has_next(state) else send(state)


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
        return mark_row(state._replace(confirming="launch"), 0)
    return state._replace(ending=Ending("answered"))


def leave(state: State, key: str, status: Status = "cancelled", *, end_turn: bool = False) -> State:
    """End the ask with nothing sent.

    If that would discard choices or typed text, the first press of `key` only shows a warning.
    """
    if state.warned != key and state.behaviour.guard_typed_words:
        warned = state._replace(warned=key)
        has_cleared = any(map(is_cleared, state.ask.questions, state.question_states))
        if (has_cleared or any(each.chosen for each in state.question_states)) and status == "cancelled":
            count = sum(map(is_own_answer, state.ask.questions, state.question_states))
            if count:
                return warned.saying("leave_answers" if count > 1 else "leave_answer", key, count)
        if unsent_words(state, sending=False):
            return warned.saying("leave_warning", key)
    return state._replace(ending=Ending(status, end_turn))


def escape_action(state: State) -> str:
    """What the `escape` setting makes of that key on this screen: "previous", "send" or "leave"."""
    how = state.settings.escape
    if state.confirming == "launch" or (how == "back" and (state.confirming or state.question_index > 0)):
        return "previous"
    return "send" if how == "send" else "leave"


def escape(state: State, key: str) -> State:
    action = escape_action(state)
    if action == "leave":
        return leave(state, key, end_turn=state.settings.escape == "stop")
    return send(state) if action == "send" else previous_question(state)


def accept(state: State, row: int, key: str) -> State:
    """What enter does with the pointer on `row`."""
    if state.confirming == "launch":
        return state._replace(ending=Ending("answered", launch=LAUNCHES[row]))
    if state.confirming and row < 0:
        index = len(state.question_states) + row
        return state._replace(question_index=index, confirming=None, returns_to_review=True)
    if state.confirming:
        return leave(state, key) if row else send(state)
    if row == state.leave_row:
        return escape(state, key)
    if state.has_ticks:
        return _held_back(state) or move_on(state)
    if row != state.text_row:
        return move_on(choose(state, row))
    if state.question.options and state.current.answer.is_blank and not state.behaviour.empty_line_skips:
        return state.saying("how_to_type")
    return move_on(state.with_current(chosen=frozenset()))


def _held_back(state: State) -> State | None:
    """People press enter to tick, so a multiple choice that has nothing to send says how to tick or skip."""
    question, progress = state.question, state.current
    has_answer = progress.chosen or sends_text(question, progress) or not progress.note.is_blank
    if has_answer or problem_with(question, progress) or not state.behaviour.holds_back_empty:
        return None
    skips = (state.keys_for("next") if has_next(state) else []) or state.keys_for("finish")
    return state.saying("nothing_typed" if state.plain else "nothing_ticked", skips[-1]) if skips else None


def _show_problem(state: State, index: int) -> State:
    state = state._replace(question_index=index, confirming=None)
    question, progress = state.question, state.current
    state = state.with_current(problem=problem_with(question, progress))
    about_text = not question.options or (sends_text(question, progress) and not state.has_ticks)
    return state.with_current(mark=state.text_row) if about_text else state


def _review(state: State) -> State:
    last = len(state.question_states) - 1
    return mark_row(state._replace(question_index=last, confirming="review", returns_to_review=False), 0)


def _has_undrawn_default(state: State) -> bool:
    progress = state.current
    return progress.has_unconfirmed_default and bool(progress.chosen & (progress.undrawn_defaults or set()))


def _must_show_unsent(state: State) -> bool:
    guarded = state.behaviour.guard_typed_words and state.settings.review != "never"
    return guarded and bool(unsent_words(state, sending=True))
