"""The controller's entry point: `update` takes a state and an event, and gives a state and any effect."""

from askuser._control.actions import PAGES, STEPS, Update, act
from askuser._control.answers import problem_with
from askuser._control.events import Do, Event, Key, Move, Notice, Pick
from askuser._control.navigation import can_filter
from askuser._control.plain_rows import act_in_plain_rows, acts_in_plain_rows, takes_one_key
from askuser._control.state import State

_NEED_A_MARK = frozenset({"accept", "finish", "toggle", "mark"})


def update(state: State, event: Event) -> Update:
    if isinstance(event, Notice):
        return state._replace(notice=event.word, notice_text=event.text), None
    key = event.name if isinstance(event, Key) else event.key if isinstance(event, Do | Pick) else None
    # An enter straight after a digit is ignored in the line-by-line mode, so it must not clear a warning.
    if not (state.just_picked and key and state.action_of(key) == "accept"):
        state = without_notice(state, key)
    if not state.has_mark and (instead := _while_unmarked(state, event)):
        return instead, None
    state, effect = act_in_plain_rows(state, event) if state.plain else act(state, event)
    if state.current.problem:
        # The reason why an answer failed its checks stays in view until the answer is mended.
        state = state.with_current(problem=problem_with(state.question, state.current))
    return state, effect


def without_notice(state: State, key: str | None) -> State:
    """Clear the notice. The warning about leaving stays armed only if `key` is the one that it asked for."""
    if not (state.notice or state.warned):
        return state
    warned = key if key == state.warned else None
    return state._replace(notice=None, notice_text="", notice_keys="", notice_count=0, warned=warned)


def action_of(state: State, key: Key) -> str | None:
    """The action that `key` would run now, or `None`. For example, a digit that numbers no row runs none."""
    action = state.action_of(key.name)
    if action is None or (state.plain and not acts_in_plain_rows(state, key, action)):
        return None
    if action == "pick":
        return action if int(key.name) - 1 in state.numbered_rows else None
    return None if action == "filter" and not can_filter(state) else action


def takes_text(state: State) -> bool:
    """Whether a text field is open, so that a printable key with no action is typed into it."""
    if state.plain and state.shortcuts == "instant":
        return not takes_one_key(state)
    return state.is_typing or state.mode == "filter"


def takes_runs(state: State) -> bool:
    """Whether every printable key is just text now, so that several can be handled as one `Typed` event."""
    return bool(state.draft.text) if state.is_typing else takes_text(state)


def _while_unmarked(state: State, event: Event) -> State | None:
    """Handle `event` while the pointer is hidden, or return `None` to have it handled as usual.

    Up or down only shows the pointer again, and a key that would choose only shows a notice.
    """
    action = state.action_of(event.name) if isinstance(event, Key) else None
    action = event.action if isinstance(event, Do) else action
    if state.mode == "note" or action in PAGES:
        return None
    if action in STEPS or isinstance(event, Move):
        return state._replace(has_mark=True)
    return state._replace(notice=_how_to_choose(state)) if action in _NEED_A_MARK else None


def _how_to_choose(state: State) -> str:
    """The name of the notice that says how to answer while the pointer is hidden."""
    if state.is_typing:
        return "how_to_type"
    return "enter_number" if state.plain and state.numbered_rows else "how_to_choose"
