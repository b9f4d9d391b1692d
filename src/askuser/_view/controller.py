"""The state of one ask and the view of it, changed one event at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askuser._model.ask import default_of
from askuser._panel.events import Click, Effect, Event, Pick, Place, Scroll, StepRow
from askuser._panel.state import State
from askuser._panel.update import update
from askuser._view.canvas import Canvas
from askuser._view.panel.layout import FEWEST_COLUMNS, FEWEST_ROWS, PanelView
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row

if TYPE_CHECKING:
    from askuser._view.plain.screen import PlainScreen


class Controller:
    def __init__(self, state: State, design: Design) -> None:
        self.state = state._replace(plain=state.settings.plain)
        # What the last event asked the driver to do.
        self.effect: Effect | None = None
        self._design = design
        self._view: PanelView | PlainScreen | None = None
        self._printed_plans: set[int] = set()

    @property
    def view(self) -> "PanelView | PlainScreen":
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
    ) -> "PanelView | PlainScreen":
        """Choose between the panel and plain rows for this window size. The answers carry over."""
        settings, is_small = self.state.settings, columns < FEWEST_COLUMNS or rows < FEWEST_ROWS
        plans = self._printed_plans if scrollback and not settings.fullscreen else None
        self.state = self.state._replace(plain=plain or settings.plain or is_small)
        if self.state.plain:
            # The import is here because a plain question in a usual window does not need it.
            from askuser._view.plain.screen import PlainScreen

            # Plain rows list every option, so words that were a search are now just words.
            self.state = self.state.with_current(matches=())
            canvas = Canvas(self._design, columns, ascii=ascii)
            self._view = self._view if isinstance(self._view, PlainScreen) else PlainScreen(canvas)
            self._view.canvas = canvas
            self._view.printed_plans = None if plain or settings.plain else plans
        else:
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

    def apply(self, event: Event) -> None:
        """Update the state with `event`, and carry out any scrolling or cursor move that it asks for."""
        before = self.state
        self.state, effect = update(before, event)
        if self._view and not isinstance(self._view, PanelView):
            self._view.follow(before, event, self.state)
        if isinstance(effect, Scroll):
            self.view.scroll(self.state, effect.pages)
        elif isinstance(effect, StepRow):
            self.apply(self.view.step_row(self.state, effect.step))
        elif effect:
            self.effect = effect

    def under(self, click: Click) -> Pick | Place | None:
        return self.view.under(click, self.state)

    def note_drawn(self, frame: Frame) -> None:
        """Record which ticked defaults `frame` has shown, so that none is sent unseen."""
        state = self.state
        progress = state.current
        if not (progress.has_unconfirmed_default and state.has_ticks):
            return
        if state.plain or progress.undrawn_defaults == frozenset():
            return
        undrawn = progress.undrawn_defaults or frozenset(default_of(state.question)[0])
        drawn = {row.target.row for row in frame.rows if isinstance(row.target, Pick)}
        self.state = state.with_current(undrawn_defaults=undrawn - drawn)
