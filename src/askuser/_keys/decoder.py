"""From a terminal's bytes to keys, pastes and clicks, however the bytes are split across reads."""

import codecs
import re

from askuser._control.events import Input, Key, Paste, Typed
from askuser._keys.sequences import BY_LETTER, CONTROLS, csi_event, ss3_event

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# After this many seconds of silence, the part of a paste that has arrived is handed over.
_PATIENCE = 1.0
# No key's escape sequence is longer than this. A longer one is cut to this, plus its last character.
_LONGEST_KEY = 512

_PRINTABLE = re.compile(r"[^\x00-\x1f\x7f-\x9f]+")
# This matches unfinished sequences too. It stops at a character that cannot belong, such as ctrl+c.
_SEQUENCE = re.compile(
    r"\x1b(?:\[M(?P<old_mouse>[^\x00-\x1f]{0,3})"
    r"|\[\[(?P<linux>[A-E])?"
    r"|(?:\[(?P<numbers>[0-?]*)[ -/]*|O(?P<modifier>[0-9;]*))(?P<final>[@-~])?"
    r"|[\]P_][^\x00-\x1f]*(?P<terminator>\x07|\x1b\\|\x1b\Z)?)"
)

# A terminal's reply (OSC, DCS or APC) opens with ESC, one of these keys and then one of its characters.
# If any other character comes third, the first two were alt and a key.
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
        self._follows_esc = False

    def feed(self, data: bytes, now: float) -> list[Input]:
        text = self._characters.decode(data)
        if self._follows_esc and text.startswith(_PASTE_START[1:]):
            # The ESC of an opening paste bracket came alone, and was wrongly read as the esc key.
            text = _ESC + text
        self._follows_esc = False
        if text in _ARROWS and not self._pending and self._pasted is None:
            # A lone arrow is the commonest read, so it skips the general matching.
            self._return_at = None
            return [_ARROWS[text]]
        if self._return_at is not None and text:
            text = text.removeprefix("\n") if now - self._return_at <= self._esc_wait else text
            self._return_at = None
        if self._pasted is not None and self.deadline is None and text in _CTRL_C:
            # Ctrl+c gets the person out of a paste whose closing sequence never came.
            self._pasted = None
        text, self._pending = self._pending + text, ""
        events: list[Input] = []
        offset = 0
        while offset < len(text):
            offset = (
                self._next(text, offset, events, now)
                if self._pasted is None
                else self._paste(text, offset, events)
            )
        waits = self._pending or self._pasted is not None
        lone_esc = self._pasted is None and not self._pending.strip(_ESC)
        self.deadline = now + (self._esc_wait if lone_esc else _PATIENCE) if waits else None
        return events

    def expire(self) -> list[Input]:
        """Call this when no bytes came by `deadline`.

        A lone ESC then becomes the `esc` key. An unfinished escape sequence goes on waiting for its end.
        """
        self.deadline = None
        if self._pasted is not None:
            # The paste stays open, so that its rest is not taken for keys if it comes after all.
            text, self._pasted = "".join(self._pasted), []
            return [Paste(text)] if text else []
        if self._pending[1:] in _REPLIES:
            # This was alt and a key. If it were read as a terminal's reply, it would swallow what follows.
            self._pending = ""
        if self._pending.strip(_ESC):
            return []
        count, self._pending = len(self._pending), ""
        self._follows_esc |= count > 0
        return [Key("esc")] * count

    def _paste(self, text: str, offset: int, events: list[Input]) -> int:
        assert self._pasted is not None
        end = text.find(_PASTE_END, offset)
        if end >= 0:
            events.append(Paste("".join([*self._pasted, text[offset:end]])))
            self._pasted = None
            return end + len(_PASTE_END)
        last = text.rfind(_ESC, offset)
        kept_from = last if last >= 0 and _PASTE_END.startswith(text[last:]) else len(text)
        self._pasted.append(text[offset:kept_from])
        self._pending = text[kept_from:]
        return len(text)

    def _next(self, text: str, offset: int, events: list[Input], now: float) -> int:
        if run := _PRINTABLE.match(text, offset):
            events.append(Typed(run[0]))
            return run.end()
        character = text[offset]
        if character == _ESC:
            return self._escaped(text, offset, events)
        if name := _control_name(character):
            events.append(Key(name))
        if character == "\r" and offset + 1 == len(text):
            self._return_at = now
        return offset + (2 if text.startswith("\r\n", offset) else 1)

    def _escaped(self, text: str, offset: int, events: list[Input]) -> int:
        following = text[offset + 1 : offset + 3]
        if following in ("", _ESC):
            return self._wait(text, offset)
        if following in ("\x1b[", "\x1bO"):
            return self._sequence(text, offset + 1, events, start=offset)
        if following[0] in "[O" or (following[0] in _REPLIES and following[1:] in _REPLIES[following[0]]):
            return self._sequence(text, offset, events, start=offset)
        if following[0] in "\r\x7f\x08" or following[0].isprintable():
            events.append(Key("alt+" + (CONTROLS.get(following[0]) or Key.of(following[0]).name)))
            return offset + 2
        events.append(Key("esc"))
        return offset + 1

    def _sequence(self, text: str, offset: int, events: list[Input], *, start: int) -> int:
        found = _SEQUENCE.match(text, offset)
        assert found is not None
        whole = found["final"] or found["linux"] or len(found["old_mouse"] or "") == 3
        if not whole and found["terminator"] in (None, _ESC) and found.end() == len(text):
            return self._wait(text, start)
        event = _meaning(found) if found["final"] else None
        if start < offset and isinstance(event, Key) and event.name in ("left", "right"):
            # Some terminals send alt and an arrow as a second escape before the arrow's.
            event = Key(f"alt+{event.name}")
        elif start < offset:
            events.append(Key("esc"))
        if found[0] == _PASTE_START:
            self._pasted = []
        elif event:
            events.append(event)
        return found.end()

    def _wait(self, text: str, offset: int) -> int:
        pending = text[offset:]
        self._pending = pending if len(pending) <= _LONGEST_KEY else pending[:_LONGEST_KEY] + pending[-1]
        return len(text)


def _control_name(character: str) -> str | None:
    if character in CONTROLS:
        return CONTROLS[character]
    if character == "\x1f":
        return "ctrl+_"
    return f"ctrl+{chr(ord(character) + 96)}" if "\x01" <= character <= "\x1a" else None


def _meaning(found: re.Match[str]) -> Input | None:
    if len(found[0]) > _LONGEST_KEY:
        return None
    if found["numbers"] is None:
        return ss3_event(found["modifier"], found["final"])
    return csi_event(found["numbers"], found["final"])
