"""The presets. Each is data: a design, a dialect, and defaults for the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from askuser._model.misspelt_names import check_name
from askuser._panel.keymap import NATIVE, Rebinding, rebound
from askuser._panel.state import Behaviour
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
# In the programs that these presets imitate, the review screen offers only Send and Cancel, and nothing warns
# or holds back.
_UNGUARDED = Behaviour(reviews_by_row=False, guard_typed_words=False, holds_back_empty=False)
_NO_NOTES = {"ctrl+o": None}
# With no warning before leaving, one esc must not throw away a paragraph. So the first only leaves the line.
_ESC_STOPS_TYPING: Rebinding = {"answer": {"esc": "stop"}, "empty_answer": {"esc": "escape"}}
# The appearance, styles and UI text shared by the presets that imitate other programs.
_ROOMY = Look(
    frame="box",
    prints_plans=False,
    descriptions="under",
    least_indent=0,
    draws_empty_preview=True,
    review="list",
)
_ROOMY_STYLES = {**STYLES, **dict.fromkeys(("placeholder", "skipped"), "dim")}
_ROOMY_WORDS = {
    **WORDS,
    "title": "Questions for you",
    "other": "Something else",
    "number_or": "{other}",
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
    "hint_done": "{keys} confirm",
    "hint_stop": "{keys} stop typing",
}
_ESCAPE_FIRST = (
    *("done", "stop", "leave", "send", "back", "toggle", "continue"),
    *("between", "note", "new_line", "image", "move"),
)
_MOVE_FIRST = (
    *("move", "select", "toggle", "continue", "done", "image", "between", "note"),
    *("stop", "leave", "send", "back"),
)

_CRUCIBLE = Preset(
    "crucible",
    Design(
        keymap=rebound(
            NATIVE,
            {
                **_ESC_STOPS_TYPING,
                "list": {**_NO_TABS, "ctrl+d": "escape", "n": "note"},
                "review": {"ctrl+d": "escape"},
            },
        ),
        behaviour=_UNGUARDED._replace(leave_row=True, arrows_reach_leave_row=False),
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(most_preview_rows=10, hints=_ESCAPE_FIRST),
        words=_ROOMY_WORDS,
    ),
    {"shortcuts": "pause", "other": "always", "unattended": "withhold", "markdown": False},
)

_UNIPI = Preset(
    "unipi",
    Design(
        keymap=rebound(
            NATIVE,
            {
                "list": _NO_NOTES,
                "edit": {"ctrl+o": None},
                "empty_answer": {"?": "not_ready"},
            },
        ),
        behaviour=_UNGUARDED._replace(empty_line_skips=True),
        styles=_ROOMY_STYLES,
        look=_ROOMY._replace(
            frame="rules",
            keeps_numbers=False,
            pointer="❭",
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
        "shortcuts": "pause",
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
                **_ESC_STOPS_TYPING,
                "list": {**_NO_NOTES, "tab": "down", "shift+tab": None, "right": "accept", "space": "mark"},
                "edit": {**_NO_TABS, "ctrl+o": None},
                # People who know the original press space to start typing, so there it must not be typed.
                "empty_answer": {"esc": "escape", "tab": "down", "right": None, "space": "line_end"},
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
            line_lead="[+] ",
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
                "list": {**_NO_STEPPING, "tab": "note"},
                "edit": _NO_TABS,
                "answer": {"esc": "stop", "tab": "note"},
                "empty_answer": {"esc": "escape", "left": None, "right": None},
                "note": {"tab": "stop"},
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
