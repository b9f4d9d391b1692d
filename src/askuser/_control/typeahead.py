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
        # What was held back in front of a secret question. It may be the secret, so no prompt gets it.
        self.secret = ""
        self._settle = settle
        self._quiet_at: float | None = None

    def start(self, now: float) -> None:
        self._quiet_at = now + self._settle

    def admits(self, event: Input, now: float, *, secret: bool) -> bool:
        """Whether `event` is for the panel. If it is not, it is kept."""
        if self._quiet_at is None:
            return True
        name = event.name if isinstance(event, Key) else None
        if now >= self._quiet_at or name in _ARROWS or not isinstance(event, Key | Typed | Paste):
            self._quiet_at = None
            return True
        if name in _ALWAYS_ACT:
            return True
        self.keep(event, secret=secret)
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
