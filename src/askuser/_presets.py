"""The presets. Each is data: a design, a dialect, and defaults for the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from askuser._control.keymap import NATIVE, rebound
from askuser._control.state import Behaviour
from askuser._model.misspelt_names import check_name
from askuser._view.preset_design import Design, Look
from askuser._view.theme import STYLES
from askuser._view.words import WORDS


class Preset(NamedTuple):
    dialect: str
    design: Design = Design()
    settings: Mapping[str, object] = {}
    # The environment variables of the program that this preset imitates, and the setting that each sets.
    variable_aliases: Mapping[str, str] = {}


_NO_TABS = dict.fromkeys(("tab", "shift+tab"))
_NO_STEPPING = {**_NO_TABS, **dict.fromkeys(("left", "right"))}
# In the programs that these presets imitate, a digit acts without enter, and the review screen offers only
# Send and Cancel.
_DIGITS_ACT = Behaviour(shortcuts="pause", reviews_by_row=False)
_UNGUARDED = _DIGITS_ACT._replace(leave_row=False, guard_typed_words=False)
_NO_NOTES = dict.fromkeys(("n", "ctrl+o"))
# The appearance, styles and UI text shared by the presets that imitate other programs.
_ROOMY = Look(
    frame="box",
    prints_plans=False,
    descriptions="under",
    least_indent=0,
    sets_leave_row_apart=True,
    draws_empty_preview=True,
    review="list",
)
_ROOMY_STYLES = {**STYLES, **dict.fromkeys(("description", "placeholder", "skipped"), "dim")}
_ROOMY_WORDS = {
    **WORDS,
    "title": "Questions for you",
    "leave": "Say it in the prompt instead",
    "no_preview": "Nothing to show",
    "review_intro": "These are the answers that go back:",
    "review_question": "Send them?",
    "hint_move": "",
    "hint_select": "{keys} to choose",
    "hint_toggle": "{keys} to choose",
    "hint_continue": "{keys} to go on",
    "hint_leave": "{keys} to cancel",
    "hint_send": "{keys} to send",
    "hint_back": "{keys} to go back",
    "hint_between": "{keys} between questions",
    "hint_note": "{keys} for a note",
    "hint_filter": "{keys} to filter",
    "hint_clear": "{keys} to clear",
    "hint_done": "{keys} when done",
    "hint_stop": "{keys} to stop typing",
    "hint_new_line": "{keys} for a new line",
}
_TERSE_WORDS = {
    **_ROOMY_WORDS,
    "hint_select": "{keys} select",
    "hint_toggle": "{keys} toggle",
    "hint_continue": "{keys} confirm",
    "hint_leave": "{keys} cancel",
    "hint_send": "{keys} send",
    "hint_filter": "{keys} filter",
    "hint_clear": "{keys} clear",
    "hint_done": "{keys} confirm",
    "hint_stop": "{keys} stop typing",
}
_ESCAPE_FIRST = (
    *("done", "stop", "clear", "leave", "send", "back", "toggle", "continue"),
    *("between", "filter", "note", "new_line", "image", "move"),
)
_MOVE_FIRST = (
    *("move", "select", "toggle", "continue", "done", "image", "between", "note"),
    *("filter", "clear", "stop", "leave", "send", "back"),
)

_CRUCIBLE = Preset(
    "crucible",
    Design(
        keymap=rebound(NATIVE, {"list": {**_NO_TABS, "ctrl+d": "escape"}, "review": {"ctrl+d": "escape"}}),
        behaviour=_DIGITS_ACT._replace(
            arrows_reach_leave_row=False, guard_typed_words=False, text_row_actions=("pick", "note")
        ),
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(most_preview_rows=10, hints=_ESCAPE_FIRST),
        words=_ROOMY_WORDS,
    ),
    {"other": "always", "unattended": "withhold", "markdown": False},
)

_UNIPI = Preset(
    "unipi",
    Design(
        keymap=rebound(
            NATIVE,
            {
                "list": _NO_NOTES,
                "edit": {"ctrl+o": None},
                "answer": {"esc": "escape"},
                "empty_answer": {"left": "previous", "right": "next", "?": "not_ready"},
            },
        ),
        behaviour=_UNGUARDED._replace(type_when_marked=True),
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(
            frame="rules",
            pointer="❭",
            field_lead="└ ",
            blank_under_question=False,
            header_width=16,
            hints=_MOVE_FIRST,
            key_names={"enter": "↵"},
        ),
        words={
            **_TERSE_WORDS,
            "other": "Other (type your own)",
            "help_line": "{keys} Not ready to answer, help me out!",
            "hint_move": "{keys} navigate",
            "hint_image": "{keys} image",
            "hint_between": "{keys} switch question",
        },
    ),
    {
        "enabled": False,
        "notify_on_ask": True,
        "escape": "stop",
        "help_line": True,
        "review": "never",
        "markdown": False,
    },
)

_CHATCLI = Preset(
    "chatcli",
    Design(
        keymap=rebound(
            NATIVE,
            {
                "list": {**_NO_NOTES, "tab": "down", "shift+tab": None, "right": "accept", "space": "mark"},
                "edit": {**_NO_TABS, "ctrl+o": None},
            },
        ),
        behaviour=_UNGUARDED._replace(mark_wraps=True),
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(
            frame="bare",
            heading="count",
            pointer="❯",
            numbered=False,
            single_boxes=("( )", "(•)"),
            multiple_boxes=("[ ]", "[x]"),
            text_row_box="[+]",
            descriptions="inline",
            blank_under_question=False,
            hints=tuple(hint for hint in _MOVE_FIRST if hint != "between"),
            key_joint="/",
        ),
        words={
            **_TERSE_WORDS,
            "other": "Other (type a custom answer)…",
            "hint_move": "{keys} move",
            "hint_back": "{keys} back/cancel",
        },
    ),
    {"escape": "back", "review": "never", "unattended": "first", "markdown": False},
    {"CHATCLI_CHAT_ASK": "enabled"},
)

_PI = Preset(
    "pi",
    Design(
        keymap=rebound(
            NATIVE,
            {
                "list": {**_NO_STEPPING, "n": None, "tab": "note"},
                "edit": _NO_TABS,
                "answer": {"tab": "note"},
                "note": {"esc": "stop", "tab": "stop"},
            },
        ),
        behaviour=_UNGUARDED,
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(heading="count", hints=_MOVE_FIRST),
        words={**_TERSE_WORDS, "other": "Other…", "hint_note": "{keys} notes"},
    ),
    {"escape": "stop", "review": "never", "other": "always", "markdown": False},
)

PRESETS = {
    "native": Preset("native"),
    "crucible": _CRUCIBLE,
    "unipi": _UNIPI,
    "marker": Preset("marker"),
    "chatcli": _CHATCLI,
    "pi": _PI,
}


def get_preset(name: str) -> Preset:
    check_name("preset", name, PRESETS)
    return PRESETS[name]
