"""Keys that were meant for the host's prompt, and so must never answer."""

from askuser._control.draft import left
from askuser._control.editing import with_line_feeds
from askuser._control.events import Input, Key, Move, Paste, Typed

_ARROWS = frozenset({"up", "down", "left", "right"})
_ALWAYS_ACT = frozenset({"esc", "ctrl+c", "ctrl+z"})
_AS_TEXT = {"enter": "\n", "ctrl+j": "\n", "tab": "\t"}


class TypeAhead:
    """Holds keys back until the keyboard has been quiet for `settle` seconds after the first paint."""

    def __init__(self, settle: float) -> None:
        self.text = ""
        # What was held back in front of a secret question. It may be the secret, so no prompt gets it.
        self.secret = ""
        self._settle = settle
        self.quiet_at: float | None = None

    def start(self, now: float) -> None:
        self.quiet_at = now + self._settle if self._settle else None

    def was_quiet_until(self, moment: float) -> None:
        """Only a look that finds no key proves quiet: on a busy host, keys are read long after they come."""
        if self.quiet_at is not None and moment >= self.quiet_at:
            self.quiet_at = None

    def admits(self, event: Input, now: float) -> bool:
        """Whether `event` is for the panel."""
        name = event.name if isinstance(event, Key) else None
        if name in _ARROWS or isinstance(event, Move):
            self.quiet_at = None
        if self.quiet_at is None or name in _ALWAYS_ACT:
            return True
        self.start(now)
        return False

    def keep(self, event: Input, *, secret: bool = False) -> None:
        if secret:
            self.secret = _after(self.secret, event)
        else:
            self.text = _after(self.text, event)


def _after(text: str, event: Input) -> str:
    if isinstance(event, Typed | Paste):
        return text + with_line_feeds(event.text)
    if not isinstance(event, Key):
        return text
    if event.name == "backspace":
        return text[: left(text, len(text))]
    return text + (event.text or _AS_TEXT.get(event.name, ""))
