"""The controller for plain rows, where there is no mark to see and the cursor stays at the end."""

from askuser._control import editor, flow, walk
from askuser._control.editor import Draft, at_end
from askuser._control.events import Event, Key, Move, Notice, Paste, Typed
from askuser._control.state import LAST_DIGIT, State
from askuser._control.update import ACTIONS, Update, forget_notice, update
from askuser._control.writing import with_line_feeds

_ENDS_OR_LEAVES = {"previous", "next", "escape", "not_ready", "leave", "send", "note"}
_ERASES = {"delete_left", "cut_to_start", "cut_word_left"}
_WHILE_TYPING = {
    *_ENDS_OR_LEAVES,
    *_ERASES,
    "accept",
    "stop",
    "new_line",
    "yank",
    "open_editor",
    "paste_image",
}


def takes_one_key(state: State) -> bool:
    return walk.step_of(state) == "one" and len(state.rows) <= LAST_DIGIT


def entering_plain(state: State) -> State:
    sheets = tuple(
        sheet._replace(
            mode="list" if sheet.mode == "filter" else sheet.mode,
            answer=at_end(sheet.answer.text),
            note=at_end(sheet.note.text),
        )
        for sheet in state.sheets
    )
    return state._replace(sheets=sheets)


def leaving_plain(state: State) -> State:
    """Words that were being entered go on in the editor. Numbers not yet entered choose nothing."""
    entry = state.entry
    if entry.is_blank or _numbers(entry.text) is not None:
        return state._replace(entry=Draft())
    if not state.question.takes_text:
        return state
    return walk.with_more_text(flow.type_answer(state._replace(entry=Draft())), entry.text)


def update_plain(state: State, event: Event) -> Update:
    if isinstance(event, Notice) or (isinstance(event, Key) and event.name in ("ctrl+c", "ctrl+z")):
        return update(state, event)
    if state.is_typing:
        return _while_typing(state, event)
    state = forget_notice(state, event)
    if takes_one_key(state):
        return _one_key(state, event.name) if isinstance(event, Key) else (state, None)
    if isinstance(event, Key) and not event.text:
        return _entry_key(state, event.name)
    if isinstance(event, Key | Typed | Paste):
        return state._replace(entry=state.entry.inserted(with_line_feeds(event.text)), warned=None), None
    return state, None


def _while_typing(state: State, event: Event) -> Update:
    action = state.action_of(event.name) if isinstance(event, Key) else None
    if action == "up":
        return update(state, Move(-1))
    return update(state, event) if action is None or action in _WHILE_TYPING else (state, None)


def _one_key(state: State, key: str) -> Update:
    action = state.action_of(key)
    if action == "pick" and int(key) - 1 in state.rows:
        return walk.reply_with_rows(state, [int(key) - 1], key), None
    return update(state, Key(key)) if action in _ENDS_OR_LEAVES else (state, None)


def _entry_key(state: State, key: str) -> Update:
    erase = state.keymap["edit"].get(key)
    if erase in _ERASES:
        motion = editor.DELETES.get(erase) or editor.CUTS[erase]
        return state._replace(entry=state.entry.cut_to(motion(*state.entry))[0]), None
    action = state.action_of(key)
    if action == "accept":
        return _enter(state, key)
    if action not in _ENDS_OR_LEAVES:
        return state, None
    kept = leaving_plain(state)
    if kept.entry.text and action != "escape":
        return state._replace(notice="numbers_only"), None
    return ACTIONS[str(action)](flow.stop_typing(kept), key), None


def _enter(state: State, key: str) -> Update:
    text = state.entry.text.strip()
    entered = state._replace(entry=Draft())
    if not text:
        return flow.move_on(entered) if state.question.multi_select or state.sheet.chosen else entered, None
    if len(text) == 1 and (action := state.action_of(text)) in _ENDS_OR_LEAVES:
        return _kept_if_warned(state.entry, ACTIONS[str(action)](entered, key)), None
    numbers = _numbers(text)
    if numbers is None:
        if not state.question.takes_text:
            return state._replace(notice="numbers_only"), None
        return walk.reply_with_text(entered, state.entry.text), None
    rows = {number - 1 for number in numbers}
    if len(rows) > 1 and (not state.question.multi_select or state.leave_row in rows):
        return state._replace(notice="one_number"), None
    if not all(row in state.rows for row in rows):
        return state._replace(notice="no_such_number"), None
    return _kept_if_warned(state.entry, walk.reply_with_rows(entered, rows, key)), None


def _kept_if_warned(entry: Draft, after: State) -> State:
    """After the warning about typed words the entry stays, so that enter again leaves."""
    return after._replace(entry=entry) if after.notice == "leave_warning" else after


def _numbers(text: str) -> list[int] | None:
    words = text.replace(",", " ").split()
    if words and all(word.isascii() and word.isdigit() and len(word) < 5 for word in words):
        return [int(word) for word in words]
    return None
