"""What each event and each action of the keymap does in the panel."""

from collections.abc import Callable

from askuser._control import editing, navigation
from askuser._control.answers import is_default
from askuser._control.events import (
    Attached,
    Do,
    Effect,
    Event,
    FindFiles,
    Key,
    Mark,
    Move,
    OpenEditor,
    Paste,
    Pick,
    Place,
    ReadClipboard,
    Rewritten,
    Scroll,
    StartAnswer,
    StepRow,
    Suspend,
    Typed,
)
from askuser._control.state import INTERRUPTED, State
from askuser._control.text_and_cursor import ERASES, erased, with_end_cursor

Update = tuple[State, Effect | None]

STEPS = {"up": -1, "down": 1}
PAGES = {"page_up": -1, "page_down": 1}

# Each function takes the state and the name of the key that was pressed.
ACTIONS: dict[str, Callable[[State, str], State]] = {
    "up": lambda state, _: navigation.move_mark(state, -1),
    "down": lambda state, _: navigation.move_mark(state, 1),
    "first": lambda state, _: navigation.mark_row(state, state.rows[0]),
    "last": lambda state, _: navigation.mark_row(state, state.rows[-1]),
    "previous": lambda state, _: navigation.previous_question(state),
    "next": lambda state, _: navigation.next_question(state),
    "accept": navigation.accept,
    "toggle": lambda state, _: navigation.toggle(state),
    "mark": lambda state, _: navigation.toggle(state, single_too=True),
    "toggle_all": lambda state, _: navigation.toggle_all(state),
    "take_back": lambda state, _: navigation.take_back(state),
    "pick": lambda state, key: navigation.pick(state, int(key) - 1, key),
    "note": lambda state, _: state.with_current(mode="note"),
    "filter": lambda state, _: navigation.filtered(state, "") if navigation.can_filter(state) else state,
    "stop": lambda state, _: navigation.stop_typing(navigation.clear_filter(state)),
    "not_ready": lambda state, key: navigation.leave(state, key, "not_ready"),
    "escape": navigation.escape,
    "leave": navigation.leave,
    "send": lambda state, _: navigation.send(state),
}


def act(state: State, event: Event) -> Update:
    if isinstance(event, Key):
        return _press(state, event)
    if isinstance(event, Do):
        return _do(state, event.action, event.key)
    if isinstance(event, Move | Pick | Mark | Place):
        return _point(state, event), None
    if isinstance(event, StartAnswer):
        return editing.insert(navigation.type_answer(state), event.text), None
    if state.mode == "filter" and isinstance(event, Typed | Paste):
        return navigation.filtered(state, state.current.filter + event.text), None
    if state.is_typing and isinstance(event, Typed | Paste | Attached | Rewritten):
        return _write(state, event)
    return state, None


def _point(state: State, event: Move | Pick | Mark | Place) -> State:
    if isinstance(event, Move):
        return navigation.move_mark(state, event.step)
    if isinstance(event, Place):
        opened = state.with_current(mode="note") if event.field == "note" else navigation.type_answer(state)
        return editing.place(opened, event.offset)
    state = navigation.stop_typing(state) if state.is_typing else state
    if isinstance(event, Pick):
        return navigation.pick(state, event.row, event.key)
    return navigation.mark_row(state, event.row) if event.row in state.rows else state


def _write(state: State, event: Typed | Paste | Attached | Rewritten) -> Update:
    if isinstance(event, Attached):
        return editing.attach(state, event.attachments, event.replaces), None
    text = editing.with_line_feeds(event.text)
    if isinstance(event, Rewritten):
        return editing.rewrite(state, text), None
    if isinstance(event, Paste) and not state.is_secret:
        # The text is inserted now, so it is not lost if the driver ignores the `FindFiles` effect.
        return editing.insert(state, text, is_pasted=True), FindFiles(text)
    if isinstance(event, Paste) and text.count("\n") == 1:
        # A secret is often copied with a trailing line break, which nobody would notice in the masked field.
        text = text.removesuffix("\n")
    return editing.insert(state, text), None


def _press(state: State, key: Key) -> Update:
    if key.name == "ctrl+c":
        return state._replace(ending=INTERRUPTED), None
    if key.name == "ctrl+z":
        return state, Suspend()
    action = state.action_of(key.name)
    if action is None:
        return act(state, Typed(key.text)) if key.text else (state, None)
    return _do(state, action, key.name)


def _do(state: State, action: str, key: str) -> Update:
    if action in PAGES:
        return state, Scroll(PAGES[action])
    if state.is_typing:
        return _do_in_editor(state, action, key)
    if state.mode == "filter":
        return _do_in_filter(state, action, key), None
    return ACTIONS[action](state, key), None


def _do_in_editor(state: State, action: str, key: str) -> Update:
    if action in editing.ACTIONS:
        return _edit(state, action, key), None
    if action in STEPS:
        return state, StepRow(STEPS[action])
    if action in ("open_editor", "paste_image"):
        if state.is_secret:
            return state._replace(notice="not_for_secrets"), None
        return state, OpenEditor(state.draft.text) if action == "open_editor" else ReadClipboard()
    if action == "finish":
        return navigation.accept_text(editing.without_last_line_feeds(state)), None
    if action == "accept":
        return editing.continued_on_a_new_line(state) or navigation.accept_text(state), None
    return ACTIONS[action](state, key), None


def _edit(state: State, action: str, key: str) -> State:
    state = editing.edit(state, action)
    # Some terminals send a line feed (ctrl+j) for Return. There the person needs another key to finish.
    if key == "ctrl+j" and state.shortcuts != "instant" and (finish := state.key_for("finish")):
        return state._replace(notice="how_to_finish", notice_keys=finish)
    return state


def _do_in_filter(state: State, action: str, key: str) -> State:
    wanted = state.current.filter
    if action in ERASES:
        return navigation.filtered(state, erased(with_end_cursor(wanted), action).text)
    if action != "accept":
        return ACTIONS[action](state, key)
    if state.mark not in state.rows:
        return state
    if state.rows == (state.text_row,):
        # No option matched, so the filter's text is moved into the person's own typed answer.
        begun = state.current.answer.text
        text = f"{begun} {wanted}" if begun and not is_default(state.question, begun) else wanted
        return navigation.type_answer(state.with_current(answer=with_end_cursor(text)))
    # In the filter, space types a space. So in a multiple choice, enter toggles the option's checkbox.
    return (
        navigation.toggle(state)
        if navigation.has_ticks(state)
        else navigation.accept(navigation.clear_filter(state), key)
    )
