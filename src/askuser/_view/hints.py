"""The hint line, made from the keymap that is in force."""

from collections.abc import Iterator

from askuser._control import navigation
from askuser._control.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of, wrap

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def keys_for(canvas: Canvas, state: State, *actions: str) -> str:
    """The first key that does each action now, as a person would write them."""
    keys = [key for action in actions if (key := _first_key(state, action))]
    if keys == ["shift+tab", "tab"]:
        return "tab"
    names = {} if canvas.ascii else {**_ARROWS, **canvas.look.key_names}
    written = [names.get(key, key) for key in keys]
    all_glyphs = all(key in _ARROWS for key in keys) and not canvas.ascii
    return (canvas.look.key_joint if all_glyphs else "/").join(written)


def hints(canvas: Canvas, state: State, *, scrolls: bool) -> list[str]:
    applying = _applying(state) | ({"page": ("page_up", "page_down")} if scrolls else {})
    said = []
    for hint in canvas.look.hints:
        *others, name = hint.split("+")
        if name in applying and (keys := keys_for(canvas, state, *applying[name])):
            before = [keys_for(canvas, state, *applying.get(other, ())) for other in others]
            said.append(canvas.say(f"hint_{name}", keys=" ".join(filter(None, [*before, keys]))))
    return [hint for hint in said if hint]


def escape_hint(state: State) -> str:
    how = "back" if state.confirming == "launch" else state.settings.escape
    return "leave" if how == "stop" else how


def hint_lines(said: list[str], width: int) -> Iterator[str]:
    """As many hints on a line as fit whole."""
    line = ""
    for hint in said:
        if line and width_of(f"{line} · {hint}") > width:
            yield from wrap(line, width)
            line = ""
        line = f"{line} · {hint}" if line else hint
    if line:
        yield from wrap(line, width)


def _first_key(state: State, action: str) -> str | None:
    bound = (key for layer in state.layers for key, does in state.keymap[layer].items() if does == action)
    keys = [key for key in bound if state.action_of(key) == action]
    # Every preset with notes has ctrl+o, so a key of the preset's own is the one worth naming.
    return min(keys, key=lambda key: key == "ctrl+o", default=None)


def _applying(state: State) -> dict[str, tuple[str, ...]]:
    """The hints that mean something now, each with the actions whose keys it names."""
    mode, multiple = state.mode, navigation.has_ticks(state)
    applying: dict[str, tuple[str, ...]] = {escape_hint(state): ("escape",)}
    if len(state.question_states) > 1 or state.confirming == "review":
        applying["between"] = ("previous", "next")
    if state.is_typing:
        applying |= {"stop": ("stop",), "new_line": ("new_line",)}
        if not state.is_secret:
            applying["image"] = ("paste_image",)
        if mode == "note" or not state.behaviour.type_when_marked:
            return {name: actions for name, actions in applying.items() if name != "between"} | {
                "done": ("accept",)
            }
    applying["move"] = ("up", "down")
    if mode == "filter":
        return applying | {"clear": ("stop",), "toggle" if multiple else "select": ("accept",)}
    if multiple:
        applying |= {"toggle": ("toggle", "mark"), "toggle_all": ("toggle_all",), "continue": ("accept",)}
    else:
        applying["select"] = ("mark", "accept")
    if navigation.can_filter(state):
        applying["filter"] = ("filter",)
    return applying | {"note": ("note",)}
