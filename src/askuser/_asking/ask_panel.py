"""The `Panel` of an open ask."""

import time
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from askuser._model.outcome import Outcome
from askuser._panel.events import Input
from askuser._public_panel import Panel

if TYPE_CHECKING:
    from askuser._asking.open_ask import OpenAsk

# Someone who pressed a key this recently may be looking at the keyboard, and not see their panel close.
_STILL_TYPING_SECONDS = 5.0

# For each screen whose last panel closed under the person's hands: the time of their last key, and whether
# they had typed a secret.
_lost: WeakKeyDictionary[object, tuple[float, bool]] = WeakKeyDictionary()


class AskPanel(Panel):
    """It shows the ask's deadline, which any key stops, and has the ask's outcome if that ends elsewhere."""

    def __init__(self, ask: "OpenAsk", work: Outcome | None) -> None:
        self._start(ask.call, ask.settings, ask.design, work)
        self._ask = ask
        self._input_at: float | None = None

    @property
    def outcome(self) -> Outcome | None:
        return self._ask.outcome or super().outcome

    def is_guarded(self, event: Input) -> bool:
        """Whether the panel would ignore `event` now if it came straight after the same key."""
        return self._gate.guards(event)

    def take_screen(self, screen: object) -> None:
        """Follow the last panel on `screen`, which is a console or an app, under the same person's hands."""

        def note_if_lost() -> None:
            if self._ask.is_cancelled and not self._ask.turn.interrupted and self._input_at is not None:
                _lost[screen] = self._input_at, bool(self.so_far.unsent_secrets)

        if self._settings.settle_ms:
            input_at, is_secret = _lost.pop(screen, (None, False))
            if input_at is not None and time.monotonic() - input_at < _STILL_TYPING_SECONDS:
                self._gate.continue_lost_line(is_secret=is_secret)
            self._ask.recorded.when_set(note_if_lost)

    def _receive(self, event: Input, at: float | None) -> None:
        self._input_at = time.monotonic()
        self._ask.deadline.stop()
        super()._receive(event, at)

    def _set_time(self, at: float) -> None:
        super()._set_time(at)
        left = self._ask.deadline.seconds_left()
        self._times_out_at = None if left is None else at + left
