"""The key hints, such as "esc leave". They are made from the keymap, so they follow any rebinding."""

from collections.abc import Iterable, Iterator

from askuser._panel import line, navigation
from askuser._panel.answers import option_to_launch
from askuser._panel.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of, wrap

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
# Where the hints do not all fit, those that come first here are kept. Up and down need no telling.
_MOST_USEFUL_FIRST = (
    "select",
    "continue",
    "done",
    "matches",
    "toggle",
    "stop",
    "refuse",
    "leave",
    "send",
    "back",
    "change",
    "page",
    "between",
    "talk",
    "note",
    "move",
    "toggle_all",
    "new_line",
    "image",
)
# These keys work, and are not worth naming.
LESS_TELLING = ("shift+pgup", "shift+pgdn")
JOINT = " · "


def page_keys(canvas: Canvas, state: State, action: str) -> str:
    """Two keys that page, since some terminals keep the first for themselves. A narrow panel writes `^f`."""
    keys = [key for key in state.keys_for(action) if key not in LESS_TELLING]
    said = "/".join(keys[:2])
    return said if canvas.width >= 50 else said.replace("ctrl+", "^")


def keys_for(canvas: Canvas, state: State, *actions: str) -> str:
    """The first key that does each action now, written as a person would write it."""
    keys = [key for action in actions for key in keys_of(state, action)[:1]]
    return "tab" if keys == ["shift+tab", "tab"] else written(canvas, keys)


def written(canvas: Canvas, keys: list[str]) -> str:
    names = {} if canvas.ascii else {**_ARROWS, **canvas.look.key_names}
    all_glyphs = not canvas.ascii and all(key in _ARROWS for key in keys)
    return (canvas.look.key_joint if all_glyphs else "/").join([names.get(key, key) for key in keys])


def keys_of(state: State, action: str) -> list[str]:
    """The keys that do `action` now. A character does so only on an empty line, and if it names no option."""
    bound = {} if state.draft.text else state.keymap[state.layers[0]]
    characters = [key for key, does in bound.items() if does == action and len(key) == 1]
    keys = [key for key in characters if line.row_labelled(state, key) is None] + state.keys_for(action)
    # A preset's or a host's own key for a note comes before ours, and an arrow before a letter.
    return sorted(keys, key=lambda key: (key == "ctrl+o", len(key) == 1 and action in navigation.POINTING))


def in_the_list(state: State) -> State:
    """The state with an empty line, and the pointer off it."""
    return line.set_aside(state).with_current(mark=None, is_in_note=False)


def talk_keys(canvas: Canvas, state: State) -> str:
    """The key that leaves to discuss the question (`?`), even while it would be typed as text."""
    return keys_for(canvas, in_the_list(state), "not_ready")


def asks_for_keys(state: State) -> bool:
    """Whether the line is `?` alone. Under `shortcuts=pause` that leaves before a list could be read."""
    is_talk = state.current.meaning == "command" and line.command_of(state) == "not_ready"
    return is_talk and not state.acts_after_a_pause


def talk_word(state: State) -> str:
    """The key in `WORDS` of the hint for `?`."""
    return "hint_talk_now" if state.acts_after_a_pause else "hint_talk"


def enter_does(state: State) -> str:
    """The key in `WORDS` of the hint text for what enter does now, such as "does_send"."""
    mark = state.mark
    if mark is None or state.current.is_in_note:
        return "does_close"
    if state.ask.approval:
        return (
            "does_give_reason"
            if mark == state.text_row
            else ("does_allow", "does_refuse", "does_always")[mark]
        )
    if state.confirming == "review" and mark:
        return "does_change" if mark < 0 else "does_leave"
    if mark == state.leave_row:
        return "does_leave"
    if mark == state.text_row and state.current.meaning == "own_row":
        return "does_type"
    if not (state.confirming or state.has_ticks or mark == state.text_row) and _may_add_a_screen(state, mark):
        state = navigation.choose(line.done_with(state), mark)
        if option_to_launch(state):
            return "does_next"
    return "does_send" if navigation.would_send(state) else "does_next"


def _may_add_a_screen(state: State, option: int) -> bool:
    """Whether choosing `option` could bring up the review or the new-session screen."""
    return bool(state.current.answer.text or state.question.options[option].action)


def shares_choices(state: State) -> bool:
    """Whether leaving to discuss the question would now tell the model some option that has been chosen."""
    return state.behaviour.shares_choices and any(progress.chosen for progress in state.question_states)


def hints(canvas: Canvas, state: State, *, has_pages: bool = False) -> dict[str, str]:
    """The text of each key hint that applies now, by name, in the preset's order."""
    applying = _applying(state) | ({"page": ("page_down",)} if has_pages else {})
    does = canvas.say(enter_does(state))
    said = {}
    for name in canvas.look.hints:
        if name in applying and (keys := keys_for(canvas, state, *applying[name])):
            keys = page_keys(canvas, state, "page_down") if name == "page" else keys
            said[name] = canvas.say(
                talk_word(state) if name == "talk" else f"hint_{name}", keys=keys, does=does
            )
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
    return "refuse" if state.ask.approval else "leave" if how == "stop" else how


def _applying(state: State) -> dict[str, tuple[str, ...]]:
    """The hints that mean something now, each with the actions whose keys it names."""
    applying: dict[str, tuple[str, ...]] = {escape_hint(state): ("escape",), "stop": ("stop",)}
    if state.is_typing:
        applying |= {"new_line": ("new_line",)} | ({} if state.is_secret else {"image": ("paste_image",)})
        applying |= (
            {"done": ("accept",)} if state.draft.text or state.has_ticks or not state.question.options else {}
        )
    if state.mode == "note":
        return applying | {"done": ("accept",)}
    if len(state.question_states) > 1 or state.confirming == "review":
        applying["between"] = ("previous", "next")
    if not state.settings.help_line:
        applying["talk"] = ("not_ready",)
    if state.current.matches and not state.current.is_searching:
        applying["matches"] = ("down",)
    elif len(state.rows) > 1 or state.mark is None:
        applying["move"] = ("up", "down")
    if state.mark is None or state.is_typing:
        return applying
    if state.confirming and state.rows[0] < 0 <= state.mark:
        return applying | {"select": ("accept",), "change": ("up",), "move": ()}
    applying["note"] = ("note",)
    if state.has_ticks:
        return applying | {
            "toggle": ("toggle", "mark"),
            "toggle_all": ("toggle_all",),
            "continue": ("accept",),
        }
    return applying | {"select": ("mark", "accept")}
