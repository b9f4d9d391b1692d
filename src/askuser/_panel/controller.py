"""The state of one ask and the view of it, changed one event at a time."""

from collections.abc import Sequence

from askuser._control.events import Effect, Event, Pick, Place, Scroll, StepRow
from askuser._control.plain_rows import entering_plain, leaving_plain
from askuser._control.state import State
from askuser._control.update import update
from askuser._model.ask import default_of
from askuser._panel.plain_screen import PlainScreen
from askuser._view.canvas import Canvas
from askuser._view.panel import FEWEST_COLUMNS, FEWEST_ROWS, PanelView
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row


class Controller:
    def __init__(self, state: State, design: Design) -> None:
        self.state = entering_plain(state) if state.settings.plain else state
        # What the last event asked the driver to do.
        self.effect: Effect | None = None
        self._design = design
        self._view: PanelView | PlainScreen | None = None
        self._printed_plans: set[int] = set()

    @property
    def view(self) -> PanelView | PlainScreen:
        return self._view or self.lay_out(80, 24, ascii=self.state.settings.ascii)

    def lay_out(
        self,
        columns: int,
        rows: int,
        *,
        ascii: bool,
        plain: bool = False,
        scrollback: bool = False,
        fills_width: bool = False,
        prompt: Sequence[Row] = (),
    ) -> PanelView | PlainScreen:
        """Choose between the panel and the line-by-line mode for this window size. The answers carry over."""
        settings = self.state.settings
        plans = self._printed_plans if scrollback and not settings.fullscreen else None
        if plain or settings.plain or columns < FEWEST_COLUMNS or rows < FEWEST_ROWS:
            self.state, canvas = entering_plain(self.state), Canvas(self._design, columns, ascii=ascii)
            self._view = self._view if isinstance(self._view, PlainScreen) else PlainScreen(canvas)
            self._view.canvas = canvas
            self._view.printed_plans = None if plain or settings.plain else plans
        else:
            self.state = leaving_plain(self.state)
            self._view = PanelView(
                self._design,
                self.state,
                columns,
                rows,
                ascii=ascii,
                prompt=prompt,
                printed_plans=plans,
                fills_width=fills_width,
            )
        return self._view

    def restore(self, state: State) -> None:
        """Go back to `state`, but keep the present mode (panel or line-by-line): a resize may change it."""
        self.state = entering_plain(state) if self.state.plain else state._replace(plain=False)

    def apply(self, event: Event, shown: State | None = None) -> None:
        """Update the state with `event`, and carry out any scrolling or cursor move that it asks for.

        `shown` is the state that was drawn, if characters that had not been acted on made it differ.
        """
        before = self.state
        self.state, effect = update(before, event)
        if isinstance(self._view, PlainScreen):
            self._view.follow(shown or before, event, self.state)
        if isinstance(effect, Scroll):
            self.view.scroll(self.state, effect.pages)
        elif isinstance(effect, StepRow):
            self.apply(self.view.step_row(self.state, effect.step))
        elif effect:
            self.effect = effect

    def note_drawn(self, frame: Frame) -> None:
        """Record which pre-checked options `frame` has shown, so that no default is sent unseen."""
        state = self.state
        progress = state.current
        if not (progress.has_unconfirmed_default and state.question.multi_select):
            return
        if state.plain or state.confirming or progress.undrawn_defaults == frozenset():
            return
        rows, texts = default_of(state.question)
        undrawn = progress.undrawn_defaults or {*rows, *([len(state.question.options)] if texts else [])}
        drawn = {row.target.row for row in frame.rows if isinstance(row.target, Pick)}
        if any(isinstance(row.target, Place) and row.target.field == "answer" for row in frame.rows):
            drawn.add(len(state.question.options))
        self.state = state.with_current(undrawn_defaults=frozenset(undrawn - drawn))
