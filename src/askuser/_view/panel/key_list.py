"""The list of every key, which takes the question's place while the line holds only `?`."""

from askuser._panel.keymap import NATIVE
from askuser._panel.state import State
from askuser._view.canvas import Canvas
from askuser._view.panel.hints import (
    LESS_TELLING,
    asks_for_keys,
    hint_lines,
    in_the_list,
    keys_of,
    shares_choices,
    written,
)
from askuser._view.panel.pager import Pager
from askuser._view.panel.scroll import Body
from askuser._view.panel.text_field import Field
from askuser._view.rows import Layered
from askuser._view.theme import GLYPH


def every_key(canvas: Canvas, state: State, width: int) -> list[str]:
    """Lines that give every key with what it does, if the person is asking for them. Otherwise nothing."""
    if not asks_for_keys(state):
        return []
    listed = in_the_list(state)
    unused = {"pick", "not_ready", *(() if state.has_ticks else ("toggle", "toggle_all"))}
    unused |= set() if len(state.question_states) > 1 or state.has_ticks else {"previous", "next"}
    moving = {action: keys_of(listed, action) for action in state.keymap[listed.layers[0]].values()}
    typing = {
        action: [key for key, does in state.keymap["edit"].items() if does == action]
        for action in NATIVE["edit"].values()
        if not (state.confirming or moving.get(action))
    }

    def said(bound: dict[str, list[str]]) -> list[str]:
        telling = {action: [key for key in keys if key not in LESS_TELLING] for action, keys in bound.items()}
        return [
            f"{written(canvas, keys[:2])} {canvas.say(f'key_{action}')}"
            for action, keys in telling.items()
            if keys and action not in unused
        ]

    groups = [
        [canvas.say("shares_choices", keys=state.draft.text)] * shares_choices(state),
        [*said(moving), f"ctrl+c {canvas.say('key_interrupt')}"],
        [canvas.say("while_typing")] * bool(typing),
        said(typing),
    ]
    return [line for group in groups for line in hint_lines(group, width)]


class KeyListView:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._line = Field(canvas, "answer", f"  {canvas.look.line_lead}")
        self._pager = Pager(())

    def body(self, state: State, room: int) -> Body:
        """One page of the list, a rule that says how much more there is, and the line."""
        canvas, style = self._canvas, Layered(("prose", GLYPH))
        lines = [((line, style),) for line in every_key(canvas, state, canvas.inner)]
        self._pager = Pager(lines, top=self._pager.top)
        rows = [canvas.row(spans) for spans in self._pager.page(max(1, room - 2))]
        line = self._line.body(state.draft, 1, secret=state.is_secret)
        cursor = line.cursor and (len(rows) + 1, line.cursor[1])
        return Body([*rows, canvas.rule(*self._pager.out_of_view(canvas, state)), *line.rows], cursor)

    def turn(self, pages: int, state: State, room: int) -> None:
        self._pager.turn(pages)
