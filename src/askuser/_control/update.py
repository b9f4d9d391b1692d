"""The controller's one entry: a state and an event in, the next state and any effect out."""

from askuser._control.actions import Update, act
from askuser._control.answers import problem_with
from askuser._control.events import Event, Key
from askuser._control.navigation import can_filter
from askuser._control.plain_rows import act_in_plain_rows, acts_in_plain_rows, takes_one_key
from askuser._control.state import State


def update(state: State, event: Event) -> Update:
    state, effect = act_in_plain_rows(state, event) if state.plain else act(state, event)
    if state.current.problem:
        # The reason stays in view until the answer is mended.
        state = state.with_current(problem=problem_with(state.question, state.current))
    return state, effect


def action_of(state: State, key: Key) -> str | None:
    """What the key would do now. A digit with no row, for one, does nothing."""
    action = state.action_of(key.name)
    if action is None or (key.text and state.plain and not acts_in_plain_rows(state, action)):
        return None
    if action == "pick":
        return action if int(key.name) - 1 in state.rows else None
    return None if action == "filter" and not can_filter(state) else action


def takes_text(state: State) -> bool:
    """Whether a field or a line is open, so that a printable key with no action is typed into it."""
    return not takes_one_key(state) if state.plain else state.is_typing or state.mode == "filter"


def takes_runs(state: State) -> bool:
    """Whether every printable key is text now, so that a run of them can be one event."""
    return bool(state.draft.text) if state.is_typing else takes_text(state)
