"""From a terminal's bytes to keys, pastes and clicks, however the bytes are split across reads."""

import codecs
import re

from askuser._control.events import Input, Key, Paste, Typed
from askuser._keys.sequences import BY_LETTER, CONTROLS, csi_event, ss3_event

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# How long the rest of a sequence or a paste may take to arrive, over a slow link.
_PATIENCE = 1.0
# Nothing longer is a key, so of a longer sequence only its kind needs remembering.
_LONGEST_KEY = 512

_PRINTABLE = re.compile(r"[^\x00-\x1f\x7f-\x9f]+")
# Each alternative stops at the first character that cannot belong, and `whole` says whether it ended.
_SEQUENCE = re.compile(
    r"\x1b(?:\[M(?P<old_mouse>[^\x00-\x1f]{0,3})"
    r"|\[\[(?P<linux>[A-E])?"
    r"|(?:\[(?P<numbers>[0-?]*)[ -/]*|O(?P<modifier>[0-9;]*))(?P<final>[@-~])?"
    r"|[\]P_][^\x00-\x1f]*(?P<terminator>\x07|\x1b\\|\x1b\Z)?)"
)

# How each kind of a terminal's reply goes on. With anything else after it, the opening was alt and a key.
_REPLIES = {"]": "0123456789", "P": "0123456789>!+$", "_": "G"}
_ARROWS = {f"{_ESC}{form}{letter}": Key(BY_LETTER[letter]) for form in "[O" for letter in "ABCD"}
_CTRL_C = ("\x03", "\x1b[99;5u", "\x1b[27;5;99~")


class Decoder:
    """`feed` it bytes, and call `expire` at `deadline` if no more have come. Times are in seconds."""

    def __init__(self, esc_wait: float = 0.05, encoding: str = "utf-8") -> None:
        self.deadline: float | None = None
        self._esc_wait = esc_wait
        self._characters = codecs.getincrementaldecoder(encoding)("replace")
        self._pending = ""
        self._pasted: list[str] | None = None
        self._return_at: float | None = None

    def feed(self, data: bytes, now: float) -> list[Input]:
        text = self._characters.decode(data)
        if text in _ARROWS and self.deadline is None and self._pasted is None:
            # The commonest read of all, answered without the general matching.
            self._return_at = None
            return [_ARROWS[text]]
        if self._return_at is not None and text:
            text = text.removeprefix("\n") if now - self._return_at <= self._esc_wait else text
            self._return_at = None
        if self._pasted is not None and self.deadline is None and text in _CTRL_C:
            # The way out of a paste whose end never came.
            self._pasted = None
        text, self._pending = self._pending + text, ""
        events: list[Input] = []
        at = 0
        while at < len(text):
            at = self._next(text, at, events, now) if self._pasted is None else self._paste(text, at, events)
        waits = self._pending or self._pasted is not None
        lone_esc = self._pasted is None and not self._pending.strip(_ESC)
        self.deadline = now + (self._esc_wait if lone_esc else _PATIENCE) if waits else None
        return events

    def expire(self) -> list[Input]:
        """Nothing more came. An `esc` is the key itself, and half a sequence is nothing."""
        self.deadline = None
        if self._pasted is not None:
            # The paste stays open: should its rest come after all, it must not press keys.
            text, self._pasted = "".join(self._pasted), []
            return [Paste(text)] if text else []
        pending, self._pending = self._pending, ""
        return [] if pending.strip(_ESC) else [Key("esc")] * len(pending)

    def _paste(self, text: str, at: int, events: list[Input]) -> int:
        assert self._pasted is not None
        end = text.find(_PASTE_END, at)
        if end >= 0:
            events.append(Paste("".join([*self._pasted, text[at:end]])))
            self._pasted = None
            return end + len(_PASTE_END)
        last = text.rfind(_ESC, at)
        kept_from = last if last >= 0 and _PASTE_END.startswith(text[last:]) else len(text)
        self._pasted.append(text[at:kept_from])
        self._pending = text[kept_from:]
        return len(text)

    def _next(self, text: str, at: int, events: list[Input], now: float) -> int:
        if run := _PRINTABLE.match(text, at):
            events.append(Typed(run[0]))
            return run.end()
        character = text[at]
        if character == _ESC:
            return self._escaped(text, at, events)
        if name := _control_name(character):
            events.append(Key(name))
        if character == "\r" and at + 1 == len(text):
            self._return_at = now
        return at + (2 if text.startswith("\r\n", at) else 1)

    def _escaped(self, text: str, at: int, events: list[Input]) -> int:
        following = text[at + 1 : at + 3]
        if following in ("", _ESC):
            return self._wait(text, at)
        if following in ("\x1b[", "\x1bO"):
            return self._sequence(text, at + 1, events, start=at)
        if following[0] in "[O" or (following[0] in _REPLIES and following[1:] in _REPLIES[following[0]]):
            return self._sequence(text, at, events, start=at)
        if following[0] in "\r\x7f\x08" or following[0].isprintable():
            events.append(Key("alt+" + (CONTROLS.get(following[0]) or Key.of(following[0]).name)))
            return at + 2
        events.append(Key("esc"))
        return at + 1

    def _sequence(self, text: str, at: int, events: list[Input], *, start: int) -> int:
        found = _SEQUENCE.match(text, at)
        assert found is not None
        whole = found["final"] or found["linux"] or len(found["old_mouse"] or "") == 3
        if not whole and found["terminator"] in (None, _ESC) and found.end() == len(text):
            return self._wait(text, start)
        event = _meaning(found) if found["final"] else None
        if start < at and isinstance(event, Key) and event.name in ("left", "right"):
            # Some terminals send alt and an arrow as a second escape before the arrow's.
            event = Key(f"alt+{event.name}")
        elif start < at:
            events.append(Key("esc"))
        if found[0] == _PASTE_START:
            self._pasted = []
        elif event:
            events.append(event)
        return found.end()

    def _wait(self, text: str, at: int) -> int:
        pending = text[at:]
        self._pending = pending if len(pending) <= _LONGEST_KEY else pending[:_LONGEST_KEY] + pending[-1]
        return len(text)


def _control_name(character: str) -> str | None:
    if character in CONTROLS:
        return CONTROLS[character]
    return f"ctrl+{chr(ord(character) + 96)}" if "\x01" <= character <= "\x1a" else None


def _meaning(found: re.Match[str]) -> Input | None:
    if len(found[0]) > _LONGEST_KEY:
        return None
    if found["numbers"] is None:
        return ss3_event(found["modifier"], found["final"])
    return csi_event(found["numbers"], found["final"])
