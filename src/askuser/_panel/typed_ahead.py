"""The words that were meant for the host's prompt."""

from askuser._control.editing import with_line_feeds
from askuser._control.events import Input, Key, Paste, Typed
from askuser._control.text_and_cursor import at_end, erased

_AS_TEXT = {"enter": "\n", "ctrl+j": "\n", "alt+enter": "\n", "shift+enter": "\n", "tab": "\t"}
ENDS_LINE = frozenset(map(Key, ("enter", "ctrl+j")))
_ERASES = {
    "backspace": "delete_left",
    "ctrl+w": "cut_word_left",
    "alt+backspace": "cut_word_left",
    "ctrl+u": "cut_to_start",
}


def belongs_in_a_line(event: Input) -> bool:
    if isinstance(event, Key):
        return bool(event.text) or event.name in _ERASES or (event.name in _AS_TEXT and event.name != "tab")
    return isinstance(event, Typed | Paste)


class PromptLine:
    def __init__(self) -> None:
        # What was kept in front of a secret question. It may be the secret, so no prompt gets it.
        self.secret = ""
        # Whether the person has yet to end the line with enter.
        self.is_open = False
        # All of it, with any start that the host's prompt holds; and how much of that start is left.
        self.whole = ""
        self._host_had = self._host_has = 0
        self.is_password = False

    @property
    def typed_ahead(self) -> str:
        return self.whole[self._host_has :]

    @property
    def erased(self) -> int:
        return self._host_had - self._host_has

    def begin_with(self, in_host: str, *, is_password: bool) -> None:
        self.whole, self.is_open, self.is_password = in_host, True, is_password
        self._host_had = self._host_has = len(in_host)

    def add(self, event: Input, *, secret: bool) -> None:
        text, name = self.secret if secret else self.whole, event.name if isinstance(event, Key) else ""
        if name in _ERASES:
            text = erased(at_end(text), _ERASES[name]).text
            # Backspace takes back a slip. Someone who clears a line is more likely writing it anew.
            is_empty = (self.whole + text if secret else text)[-1:] in ("", "\n")
            is_slip = name == "backspace" and not (self._host_had or self.is_password)
            self.is_open = not is_empty or (self.is_open and not is_slip)
        elif isinstance(event, Key | Typed | Paste) and (typed := event.text or _AS_TEXT.get(name)):
            text += with_line_feeds(typed)
            # A paste may end in a line break, and is still followed by the enter that sends it.
            self.is_open = event not in ENDS_LINE
        if secret:
            self.secret = text
        else:
            self.whole, self._host_has = text, min(self._host_has, len(text))

    def forget_erased(self) -> None:
        """The host's line has been changed by other means, so its end is not what was erased."""
        self._host_had = self._host_has

    def close(self) -> None:
        self.is_open = False


class LoneNumber:
    """A number that stands alone at the end of the prompt's line, and may have been meant as a row's."""

    def __init__(self) -> None:
        self._since_pause = PromptLine()
        self._is_being_corrected = False

    @property
    def value(self) -> int | None:
        text = self._since_pause.whole.strip()
        return int(text) if text.isdecimal() and len(text) < 5 else None

    def add(self, event: Input) -> None:
        self._since_pause.add(event, secret=False)
        self._is_being_corrected = isinstance(event, Key) and event.name in _ERASES

    def pause_before(self, event: Input, *, is_long: bool) -> None:
        """What came before no longer counts, unless it is a number that this goes on with or ends."""
        is_text = isinstance(event, Key | Paste) and bool(event.text.strip())
        if self.value is None or (is_long and is_text and not self._is_being_corrected):
            self.forget()

    def forget(self) -> None:
        self._since_pause = PromptLine()
