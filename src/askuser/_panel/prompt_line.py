"""Text that was typed while the panel was open, but was meant for the host's own prompt."""

from askuser._panel.editing import with_line_feeds
from askuser._panel.events import Input, Key, Paste, Typed
from askuser._panel.text_and_cursor import erased_at_end

_AS_TEXT = {"enter": "\n", "ctrl+j": "\n", "alt+enter": "\n", "shift+enter": "\n", "tab": "\t"}
_ENDS_LINE = frozenset(map(Key, ("enter", "ctrl+j")))
ERASING_KEYS = {
    "backspace": "delete_left",
    "ctrl+w": "cut_word_left",
    "alt+backspace": "cut_word_left",
    "ctrl+backspace": "cut_word_left",
    "ctrl+u": "cut_to_start",
}


def belongs_in_a_line(event: Input) -> bool:
    if isinstance(event, Key):
        return (
            bool(event.text) or event.name in ERASING_KEYS or (event.name in _AS_TEXT and event.name != "tab")
        )
    return isinstance(event, Typed | Paste)


class PromptLine:
    def __init__(self) -> None:
        # Text that may be a secret, since it was typed at a secret question. The host's prompt never gets it.
        self.secret = ""
        # Whether the person is still typing for the host's prompt, and has not yet pressed enter.
        self.is_open = False
        # All the text for the host's prompt, starting with what was typed there before the panel opened.
        self.whole = ""
        # The length of that start at first, and its length after the person's backspaces.
        self._host_had = self._host_has = 0
        self.is_password = False

    @property
    def password(self) -> str | None:
        """If the prompt asks for a password, its line as it now stands."""
        return self.whole.partition("\n")[0] if self.is_password else None

    @property
    def for_the_outcome(self) -> tuple[str, str, int]:
        """The text typed ahead, any that may be a secret, and the count of erased characters."""
        if self.is_password:
            # What follows a password may be the same again, typed to confirm it.
            return "", self.secret + self.whole.partition("\n")[2], 0
        return self.whole[self._host_has :], self.secret, self._host_had - self._host_has

    def begin_with(self, in_host: str, *, is_password: bool) -> None:
        self.whole = in_host + self.whole[self._host_has :]
        self.is_open, self.is_password = True, is_password
        self._host_had = self._host_has = len(in_host)

    def add(self, event: Input, *, secret: bool) -> None:
        text, name = self.secret if secret else self.whole, event.name if isinstance(event, Key) else ""
        if name in ERASING_KEYS:
            text = erased_at_end(text, ERASING_KEYS[name])
            # Backspacing over all the text undoes a stray key, so the panel gets the keys again. Someone who
            # clears it with ctrl+u or ctrl+w is more likely to retype it, so then it stays open.
            is_empty = (self.whole + text if secret else text)[-1:] in ("", "\n")
            is_slip = name == "backspace" and not (self._host_had or self.is_password)
            self.is_open = not is_empty or (self.is_open and not is_slip)
        elif isinstance(event, Key | Typed | Paste) and (typed := event.text or _AS_TEXT.get(name)):
            text += with_line_feeds(typed)
            # Only the enter key ends the input. A line break at the end of a paste does not.
            self.is_open = event not in _ENDS_LINE
        if secret:
            self.secret = text
        else:
            self.whole, self._host_has = text, min(self._host_has, len(text))

    def close(self) -> None:
        self.is_open = False
