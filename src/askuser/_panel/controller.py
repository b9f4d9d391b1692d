"""The state of one ask and the view of it, changed one event at a time."""

from collections.abc import Callable, Sequence

from askuser._control.events import Effect, Event, FindFiles, Scroll, StepRow, Typed
from askuser._control.plain_rows import entering_plain, leaving_plain
from askuser._control.state import State
from askuser._control.update import update
from askuser._panel.plain_screen import PlainScreen
from askuser._view.canvas import Canvas
from askuser._view.panel import FEWEST_COLUMNS, FEWEST_ROWS, PanelView
from askuser._view.preset_design import Design
from askuser._view.rows import Row

# A driver's way to reach outside. What it returns is applied in turn.
RunEffect = Callable[[Effect], Sequence[Event]]


def without_effects(effect: Effect) -> Sequence[Event]:
    return [Typed(effect.text)] if isinstance(effect, FindFiles) else []


class Controller:
    def __init__(self, state: State, design: Design, run_effect: RunEffect) -> None:
        self.state = entering_plain(state) if state.settings.plain else state
        self._design = design
        self._run_effect = run_effect
        self._view: PanelView | PlainScreen | None = None

    @property
    def view(self) -> PanelView | PlainScreen:
        return self._view or self.lay_out(80, 24, ascii=self.state.settings.ascii)

    def lay_out(
        self, columns: int, rows: int, *, ascii: bool, plain: bool = False, prompt: Sequence[Row] = ()
    ) -> PanelView | PlainScreen:
        """Choose the panel or plain rows for this window. The answers carry over."""
        if plain or self.state.settings.plain or columns < FEWEST_COLUMNS or rows < FEWEST_ROWS:
            self.state, canvas = entering_plain(self.state), Canvas(self._design, columns, ascii=ascii)
            self._view = self._view if isinstance(self._view, PlainScreen) else PlainScreen(canvas)
            self._view.canvas = canvas
        else:
            self.state = leaving_plain(self.state)
            self._view = PanelView(self._design, self.state, columns, rows, ascii=ascii, prompt=prompt)
        return self._view

    def would_end(self, event: Event) -> bool:
        return update(self.state, event)[0].ending is not None

    def go_back_to(self, state: State) -> None:
        """Undo all since `state`. The window may have changed between the panel and plain rows meanwhile."""
        self.state = entering_plain(state) if self.state.plain else state._replace(plain=False)

    def apply(self, event: Event) -> None:
        before = self.state
        self.state, effect = update(before, event)
        if isinstance(self._view, PlainScreen):
            self._view.follow(before, event, self.state)
        if isinstance(effect, Scroll):
            self.view.scroll(self.state, effect.pages)
        elif isinstance(effect, StepRow):
            self.apply(self.view.step_row(self.state, effect.step))
        elif effect:
            for each in self._run_effect(effect):
                self.apply(each)
