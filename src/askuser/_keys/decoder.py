"""From a terminal's bytes to keys, pastes and clicks, however the bytes are split across reads."""

import codecs
import math
import re
from itertools import groupby

from askuser._keys.sequences import BY_LETTER, CONTROLS, csi_event, ss3_event
from askuser._panel.events import Input, Key, Paste, Typed

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# After this many seconds of silence, the part of a paste that has arrived is handed over.
_PATIENCE = 1.0
# After this many seconds of silence, the start of a sequence was alt and that key, such as alt+[.
_ALT_AND_A_KEY = 0.2
NEXT_READ_OF_A_PASTE = 0.05
# Tab is also a key that people press between quick answers. Nobody types this much in one read.
_LONGEST_TYPED = 64
_AS_PASTED: dict[Input, str] = {Key("enter"): "\n", Key("ctrl+j"): "\n", Key("tab"): "\t"}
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
        # The start of a sequence that was given up on, in case it was that of a paste's opening bracket.
        self._given_up = ""
        self._unmarked_paste_at = -math.inf
        self._is_busy_with_a_paste = False
        # An enter that ended a read of text. If more text comes at once, it was a line break in a paste.
        self._held_back: list[Input] = []

    def listen(self, now: float) -> None:
        """Call this before waiting for bytes. The time spent on a paste's last read was no gap in it."""
        if self._is_busy_with_a_paste:
            self._unmarked_paste_at, self._is_busy_with_a_paste = now, False

    def feed(self, data: bytes, now: float) -> list[Input]:
        text = self._characters.decode(data)
        if self._given_up and (self._given_up + text).startswith(_PASTE_START):
            text = self._given_up + text
        self._given_up = ""
        if text in _ARROWS and not (self._pending or self._held_back) and self._pasted is None:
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
        events, self._held_back, offset = self._held_back, [], 0
        while offset < len(text):
            offset = (
                self._next(text, offset, events, now)
                if self._pasted is None
                else self._paste(text, offset, events)
            )
        waits = self._pending or self._pasted is not None
        self.deadline = now + self._patience() if waits else None
        # A terminal sends a long paste in several reads, of which a later one may be only a line break.
        if now - self._unmarked_paste_at < NEXT_READ_OF_A_PASTE or _is_unmarked_paste(events):
            self._unmarked_paste_at, self._is_busy_with_a_paste = now, True
            return _as_pasted(events)
        if not waits and len(events) > 1 and isinstance(events[-2], Typed) and events[-1] == Key("enter"):
            self._held_back, self.deadline = [events.pop()], now + NEXT_READ_OF_A_PASTE
        return events

    def _patience(self) -> float:
        if self._pasted is not None or len(self._pending.lstrip(_ESC)) > 1:
            return _PATIENCE
        return max(self._esc_wait, _ALT_AND_A_KEY) if self._pending.strip(_ESC) else self._esc_wait

    def expire(self) -> list[Input]:
        """Call this when no bytes came by `deadline`.

        A lone ESC then becomes the `esc` key. A longer sequence goes on waiting for its end.
        """
        self.deadline = None
        if self._held_back:
            return [self._held_back.pop()]
        if self._pasted is not None:
            # The paste stays open, so that its rest is not taken for keys if it comes after all.
            text, self._pasted = "".join(self._pasted), []
            return [Paste(text)] if text else []
        begun = self._pending.lstrip(_ESC)
        if len(begun) > 1 or not self._pending:
            return []
        # One character after ESC was alt and a key. As a sequence, it would swallow what follows.
        count, self._given_up, self._pending = self._pending.count(_ESC) - len(begun), _ESC + begun, ""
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


def _is_unmarked_paste(events: list[Input]) -> bool:
    """Whether one read's events are a paste without brackets, as when text follows an enter."""
    last = next((index for index in reversed(range(len(events))) if isinstance(events[index], Typed)), 0)
    breaks = {_AS_PASTED.get(event) for event in events[:last] if isinstance(event, Key)}
    length = sum(len(event.text) for event in events if isinstance(event, Typed))
    return "\n" in breaks or ("\t" in breaks and length > _LONGEST_TYPED)


def _as_pasted(events: list[Input]) -> list[Input]:
    """`events` with each run of text, line breaks and tabs as one paste. Keys such as ctrl+c stay keys."""
    pasted: list[Input] = []
    for is_text, run in groupby(events, lambda event: isinstance(event, Typed) or event in _AS_PASTED):
        if is_text:
            texts = (event.text if isinstance(event, Typed) else _AS_PASTED[event] for event in run)
            pasted.append(Paste("".join(texts)))
        else:
            pasted += run
    return pasted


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
