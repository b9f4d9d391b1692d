"""Keys that were meant for the host's prompt, and so must never answer."""

from askuser._control.editor import left
from askuser._control.events import Input, Key, Paste, Typed
from askuser._control.writing import with_line_feeds

_ARROWS = frozenset({"up", "down", "left", "right"})
_ALWAYS_ACT = frozenset({"esc", "ctrl+c", "ctrl+z"})
_AS_TEXT = {"enter": "\n", "ctrl+j": "\n", "tab": "\t"}


class TypeAhead:
    """Holds keys back until the keyboard has been quiet for `settle` seconds after the first paint."""

    def __init__(self, settle: float) -> None:
        self.text = ""
        self._settle = settle
        self._quiet_at: float | None = None

    def start(self, now: float) -> None:
        self._quiet_at = now + self._settle

    def admits(self, event: Input, now: float) -> bool:
        """Whether `event` is for the panel. If it is not, it is kept."""
        if self._quiet_at is None:
            return True
        name = event.name if isinstance(event, Key) else None
        if now >= self._quiet_at or name in _ARROWS or not isinstance(event, Key | Typed | Paste):
            self._quiet_at = None
            return True
        if name in _ALWAYS_ACT:
            return True
        self.keep(event)
        self.start(now)
        return False

    def keep(self, event: Input) -> None:
        if isinstance(event, Typed | Paste):
            self.text += with_line_feeds(event.text)
        elif isinstance(event, Key) and event.name == "backspace":
            self.text = self.text[: left(self.text, len(self.text))]
        elif isinstance(event, Key):
            self.text += event.text or _AS_TEXT.get(event.name, "")
