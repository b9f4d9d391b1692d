"""Which key does what, as data. Presets and hosts rebind it, and the hints are made from it.

The mode `list` applies while the pointer is among the options, and `review` on the screens that confirm.
These are the actions whose names do not say it all:

    pick       A digit that is bound to it is an option's number, and not text.
    toggle     Tick or untick. `mark` does that too, and also selects in a single choice.
    take_back  Clear the question's choice.
    finish     Go on with the line as text whatever it says, or with nothing ticked.
    stop       Close the note, or take the pointer off the line.
    not_ready  Ask to talk first.
    escape     Do what the `escape` setting says.
    leave      Close the panel unanswered.
    send       Send the answers so far.
"""

from collections.abc import Mapping

from askuser._model.misspelt_names import check_name

Keymap = Mapping[str, Mapping[str, str]]
Rebinding = Mapping[str, Mapping[str, str | None]]

_ANY_STOP = {
    "up": "up",
    "down": "down",
    "ctrl+p": "up",
    "ctrl+n": "down",
    "enter": "accept",
    "pgup": "page_up",
    "pgdn": "page_down",
    "shift+pgup": "page_up",
    "shift+pgdn": "page_down",
}
# On a Mac, Terminal.app and VS Code keep pgup and pgdn for their own scrolling. In text, these two keys move
# the cursor.
_PAGING = {"ctrl+b": "page_up", "ctrl+f": "page_down"}
_STEPPING = {"left": "previous", "right": "next"}
_ANY_LIST = {
    **_ANY_STOP,
    **_PAGING,
    "home": "first",
    "end": "last",
    **_STEPPING,
    "shift+tab": "previous",
    "tab": "next",
    "?": "not_ready",
    "esc": "escape",
    **dict.fromkeys("123456789", "pick"),
}

# While the pointer is on the line, a key is looked up in these modes in order: `empty_answer` (if the line is
# empty), `answer` and `edit`. In a note, they are `note` and `edit`.
NATIVE: Keymap = {
    "list": {
        **_ANY_LIST,
        "space": "toggle",
        "ctrl+a": "toggle_all",
        "ctrl+o": "note",
        "backspace": "take_back",
    },
    "review": _ANY_LIST,
    "edit": {
        **_ANY_STOP,
        "left": "left",
        "right": "right",
        "ctrl+b": "left",
        "ctrl+f": "right",
        "ctrl+left": "word_left",
        "ctrl+right": "word_right",
        "alt+left": "word_left",
        "alt+right": "word_right",
        "alt+b": "word_left",
        "alt+f": "word_right",
        "home": "line_start",
        "end": "line_end",
        "ctrl+a": "line_start",
        "ctrl+e": "line_end",
        "backspace": "delete_left",
        "delete": "delete_right",
        "ctrl+d": "delete_right",
        "ctrl+u": "cut_to_start",
        "ctrl+k": "cut_to_end",
        "ctrl+w": "cut_word_left",
        "alt+backspace": "cut_word_left",
        "ctrl+backspace": "cut_word_left",
        "alt+d": "cut_word_right",
        "ctrl+y": "yank",
        "ctrl+_": "undo",
        "ctrl+x": "finish",
        "ctrl+o": "note",
        "ctrl+j": "new_line",
        "alt+enter": "new_line",
        "shift+enter": "new_line",
        "ctrl+g": "open_editor",
        # VS Code keeps ctrl+g for itself.
        "ctrl+t": "open_editor",
        "ctrl+v": "paste_image",
        # Windows Terminal keeps ctrl+v for itself.
        "alt+v": "paste_image",
        "shift+tab": "previous",
        "tab": "next",
        "esc": "escape",
    },
    "answer": {},
    "empty_answer": {**_PAGING, **_STEPPING, "home": "first"},
    "note": {"esc": "stop"},
}

# The line has the cursor wherever the pointer is, so these actions of `edit` work from a list too. Those that
# erase come before the list's own, if there is anything to erase.
ERASES = frozenset({"delete_left", "cut_to_start", "cut_word_left"})
WORK_FROM_A_LIST = frozenset({"new_line", "yank", "undo", "open_editor", "paste_image", "finish"})
_NOT_IN_APPROVALS = {
    "note",
    "not_ready",
    "send",
    "accept",
    "mark",
    "toggle",
    "toggle_all",
    "previous",
    "next",
}

_LIST_ACTIONS = {*NATIVE["list"].values(), "mark", "leave", "send"}
_EDIT_ACTIONS = {*NATIVE["edit"].values(), "first", "stop", "not_ready", "leave", "send"}
_ACTIONS = {
    "list": _LIST_ACTIONS,
    "review": {*NATIVE["review"].values(), "leave", "send"},
    **dict.fromkeys(("edit", "answer", "empty_answer", "note"), _EDIT_ACTIONS),
}
_NAMED_KEYS = {
    *("up", "down", "left", "right", "home", "end", "pgup", "pgdn"),
    *("insert", "delete", "backspace", "enter", "esc", "tab", "space"),
    *(f"f{number}" for number in range(1, 13)),
}
_SENT_AS = {"ctrl+m": "enter", "ctrl+i": "tab", "ctrl+h": "backspace", "ctrl+[": "esc"}


def is_key_name(name: str) -> bool:
    key = name.removeprefix("ctrl+").removeprefix("alt+").removeprefix("shift+")
    return key in _NAMED_KEYS or (len(key) == 1 and not key.isspace())


def rebound(keymap: Keymap, changes: Rebinding) -> Keymap:
    """`keymap` with keys added, rebound, or (where the action is `None`) removed."""
    merged = {mode: dict(keys) for mode, keys in keymap.items()}
    for mode, keys in changes.items():
        for key, action in keys.items():
            if action is None:
                merged[mode].pop(key, None)
            else:
                merged[mode][key] = action
    return merged


def for_approvals(keymap: Keymap) -> Keymap:
    """`keymap` with no way to answer but enter. Every character but a number is part of a reason."""

    def is_kept(key: str, action: str) -> bool:
        return action == "pick" if len(key) == 1 else action not in _NOT_IN_APPROVALS

    return {
        mode: {key: action for key, action in keys.items() if is_kept(key, action)} | {"enter": "accept"}
        for mode, keys in keymap.items()
    }


def check_rebinding(changes: Rebinding) -> None:
    """Raise `ValueError` at a host's binding that could never work."""
    for mode, keys in changes.items():
        check_name("keymap mode", mode, _ACTIONS)
        for key, action in keys.items():
            _check_key(key)
            if action is not None:
                _check_action(mode, key, action)


def _check_key(key: str) -> None:
    if not is_key_name(key):
        raise ValueError(f"{key!r} is not a key: write 'q', 'f2', 'ctrl+x' or 'alt+enter'")
    if sent := _SENT_AS.get(key) or (key[-1].upper() if key[:-1] == "shift+" else None):
        raise ValueError(f"a terminal sends {key} as {sent!r}: bind that")
    if key in ("ctrl+c", "ctrl+z"):
        raise ValueError(f"{key} cannot be rebound")


def _check_action(mode: str, key: str, action: str) -> None:
    check_name(f"action in {mode!r}", action, _ACTIONS[mode])
    if action == "pick" and key not in list("123456789"):
        raise ValueError(f"only a digit can pick a row, not {key!r}")
    if mode not in ("list", "review", "empty_answer") and (len(key) == 1 or key == "space"):
        raise ValueError(f"{key!r} is text in {mode!r}, and cannot be bound there")
