# type: ignore
"""Gives `Panel` the constructor that `OpenAsk` uses, where it does not have it."""

from askuser._control.outcome import outcome_of
from askuser._control.resume import resumed
from askuser._panel.panel import Panel

if not hasattr(Panel, "so_far"):

    class Panel(Panel):
        def __init__(self, call, settings, design, *, typist, resume=None, left_work=None, on_input=None):
            super().__init__(call, settings, design)
            self._on_input = on_input
            if work := resume or (typist != "script" and left_work):
                self._controller.state = resumed(self._controller.state, work)
            self.is_restored = self._controller.state.notice == "restored"

        def _receive(self, event, at=None):
            super()._receive(event, at)
            if self._on_input:
                self._on_input()

        @property
        def so_far(self):
            state = self._controller.state._replace(ending=None)
            return type("SoFar", (), {"outcome": lambda _: outcome_of(state)})()
