"""The key hints, such as "esc leave". They are made from the keymap, so they follow any rebinding."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from askuser._control import navigation
from askuser._control.answers import option_to_launch
from askuser._control.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of, wrap

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_ENTER_HINTS = ("select", "continue", "done")
# Where the hints do not all fit, those that come first here are kept.
_MOST_USEFUL_FIRST = (
    *(*_ENTER_HINTS, "talk_sharing", "toggle", "stop", "clear", "leave", "send", "back", "change", "talk"),
    *("page", "filter", "move", "between", "note", "toggle_all", "new_line", "image"),
)
JOINT = " · "


class PageKeys:
    """The keys that page up and down. They are looked up only if something has pages."""

    def __init__(self, canvas: Canvas, state: State) -> None:
        self._canvas = canvas
        self._state = state

    @cached_property
    def up(self) -> str:
        return keys_for(self._canvas, self._state, "page_up")

    @cached_property
    def down(self) -> str:
        return keys_for(self._canvas, self._state, "page_down")


def keys_for(canvas: Canvas, state: State, *actions: str) -> str:
    """The first key that does each action now, written as a person would write it."""
    keys = [key for action in actions if (key := _first_key(state, action))]
    if keys == ["shift+tab", "tab"]:
        return "tab"
    names = {} if canvas.ascii else {**_ARROWS, **canvas.look.key_names}
    all_glyphs = not canvas.ascii and all(key in _ARROWS for key in keys)
    return (canvas.look.key_joint if all_glyphs else "/").join([names.get(key, key) for key in keys])


def talk_keys(canvas: Canvas, state: State) -> str:
    """The key that leaves to discuss the question (`?`), even while an open text field would type it."""
    return keys_for(canvas, state.with_current(mode="list"), "not_ready")


def enter_does(state: State) -> str:
    """The key in `WORDS` of the hint text for what enter does now, such as "does_send"."""
    mark, progress = state.mark, state.current
    if state.confirming:
        if state.confirming == "review" and mark:
            return "does_change" if mark < 0 else "does_leave"
    elif progress.mode == "note":
        return "does_close"
    elif mark == state.leave_row:
        return "does_leave"
    elif mark == state.text_row:
        if progress.mode != "answer" and progress.answer.is_blank:
            return "does_type"
    elif not navigation.has_ticks(state) and _may_add_a_screen(state):
        state = navigation.choose(state)
        if option_to_launch(state):
            return "does_next"
    return "does_send" if navigation.would_send(state) else "does_next"


def _may_add_a_screen(state: State) -> bool:
    """Whether choosing the option under the pointer could bring up the review or the new-session screen."""
    return bool(state.current.answer.text or state.question.options[state.mark].action)


def shares_choices(state: State) -> bool:
    """Whether leaving to discuss the question would now tell the model some option that has been chosen."""
    return state.behaviour.shares_choices and any(progress.chosen for progress in state.question_states)


def hints(canvas: Canvas, state: State, *, has_pages: bool = False) -> dict[str, str]:
    """The text of each key hint that applies now, by name, in the preset's order."""
    applying = _applying(state) | ({"page": ("page_up", "page_down")} if has_pages else {})
    does = canvas.say(enter_does(state))
    said = {}
    for name in canvas.look.hints:
        if name in applying and (keys := keys_for(canvas, state, *applying[name])):
            if canvas.is_captioned and name == ("toggle" if navigation.has_ticks(state) else "move"):
                keys += _digits(canvas, state)
            word = "talk_sharing" if name == "talk" and shares_choices(state) else name
            said[word] = canvas.say(f"hint_{word}", keys=keys, does=does)
    return {name: text for name, text in said.items() if text}


def fitting_hints(said: dict[str, str], width: int) -> dict[str, str]:
    """The most useful hints that fit on one line. The first is kept even if it must be cropped."""
    kept: set[str] = set()
    used = -len(JOINT)
    for name in filter(said.__contains__, _MOST_USEFUL_FIRST):
        if (needed := used + len(JOINT) + width_of(said[name])) <= width or not kept:
            kept.add(name)
            used = needed
    return {name: text for name, text in said.items() if name in kept}


def hint_lines(said: Iterable[str], width: int) -> Iterator[str]:
    """All the hints, with as many on each line as fit whole."""
    line = ""
    for hint in said:
        if line and width_of(line + JOINT + hint) > width:
            yield from wrap(line, width)
            line = ""
        line = line + JOINT + hint if line else hint
    if line:
        yield from wrap(line, width)


def escape_hint(state: State) -> str:
    how = "back" if state.confirming == "launch" else state.settings.escape
    return "leave" if how == "stop" else how


def _digits(canvas: Canvas, state: State) -> str:
    """The range of option numbers, such as `/1-3`, to add after the other keys in a hint."""
    count = len(state.numbered_rows)
    work = state.shortcuts == "enter" and state.has_mark and state.action_of("1") == "pick"
    return f"/1-{count}" if work and count > 1 and canvas.look.numbered else ""


def _first_key(state: State, action: str) -> str | None:
    keys = [key for layer in state.layers for key, does in state.keymap[layer].items() if does == action]
    # ctrl+o sorts last. Every preset with notes binds it, and a preset's own key is the one to show.
    keys.sort(key="ctrl+o".__eq__)
    return next((key for key in keys if state.action_of(key) == action), None)


def _applying(state: State) -> dict[str, tuple[str, ...]]:
    """The hints that mean something now, each with the actions whose keys it names."""
    applying: dict[str, tuple[str, ...]] = {escape_hint(state): ("escape",)}
    if not state.has_mark:
        return applying | {"move": ("up", "down"), "stop": ("stop",)}
    if state.is_typing:
        applying |= {"stop": ("stop",), "new_line": ("new_line",)}
        applying |= {} if state.is_secret else {"image": ("paste_image",)}
        if state.mode == "note" or not state.behaviour.type_when_marked:
            return applying | {"done": ("accept",)}
    if len(state.question_states) > 1 or state.confirming == "review":
        applying["between"] = ("previous", "next")
    if not state.settings.help_line:
        applying["talk"] = ("not_ready",)
    if state.confirming and state.rows[0] < 0 <= state.mark:
        return applying | {"select": ("accept",), "change": ("up",)}
    return applying | _in_a_list(state)


def _in_a_list(state: State) -> dict[str, tuple[str, ...]]:
    applying: dict[str, tuple[str, ...]] = {"move": ("up", "down"), "note": ("note",)}
    has_ticks = navigation.has_ticks(state)
    if state.mode == "filter":
        return applying | {"clear": ("stop",), "toggle" if has_ticks else "select": ("accept",)}
    if navigation.can_filter(state):
        applying["filter"] = ("filter",)
    if has_ticks:
        return applying | {
            "toggle": ("toggle", "mark"),
            "toggle_all": ("toggle_all",),
            "continue": ("accept",),
        }
    return applying | {"select": ("mark", "accept")}
