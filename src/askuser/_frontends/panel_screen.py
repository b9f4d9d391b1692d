"""An ask on a terminal, as the panel."""

from askuser._control.events import Click, Effect, Event, Scroll, StepRow
from askuser._control.state import State
from askuser._control.update import Update, takes_runs, update
from askuser._terminal.output.live import PanelLive
from askuser._view.panel import PanelView


class PanelScreen:
    def __init__(self, view: PanelView, live: PanelLive) -> None:
        self._view = view
        self._live = live

    def update(self, state: State, event: Event) -> Update:
        return update(state, event)

    def takes_text(self, state: State) -> bool:
        return state.is_typing or state.mode == "filter"

    def takes_runs(self, state: State) -> bool:
        return takes_runs(state)

    def under(self, click: Click, state: State) -> Event | None:
        return self._view.under(click, state)

    def run(self, effect: Effect, state: State) -> Event | None:
        if isinstance(effect, Scroll):
            self._view.scroll(state, effect.pages)
        return self._view.step_row(state, effect.step) if isinstance(effect, StepRow) else None

    def draw(self, state: State, seconds_left: int | None) -> None:
        self._live.update(self._view.frame(state, seconds_left), refresh=True)
