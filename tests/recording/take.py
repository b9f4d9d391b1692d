"""Plays the person in a run of `askuser demo`, and keeps what the screen showed and for how long."""

import re
import time
from itertools import cycle
from typing import NamedTuple

import pyte

from tests.rig import ASKUSER, Terminal

COLUMNS, ROWS = 78, 24
TYPED = "my laptop"
# Browsers slow down a GIF's shortest frames, and nobody would see them.
_SHORTEST = 0.04
_LAST_FRAME_STAYS = 3.2


class Frame(NamedTuple):
    cells: tuple[tuple[pyte.screens.Char, ...], ...]
    cursor: tuple[int, int] | None
    seconds: float


def record(*, pace=1):
    """The frames of one run, by default with a person's pauses.

    Fails if the screen does not show what each step should.
    """
    with _Timed([ASKUSER, "demo"], cols=COLUMNS, rows=ROWS) as term:
        _play(term, pace)
        assert term.finish() == 0
        term.assert_restored()
    frames = _frames(_before_the_offer(term.written))
    last = ["".join(cell.data for cell in row) for row in frames[-1].cells]
    assert "no model is called" in last[0], "the run has outgrown the window:\n" + "\n".join(last)
    assert f'"text":"{TYPED}"' in " ".join(map(str.strip, last)), "\n".join(last)
    return frames


def _before_the_offer(written):
    """The output up to the demo's second panel, so that the picture ends on the read-back and the result."""
    raw = b"".join(data for _, data in written)
    left = raw.index("╭".encode(), raw.index(b"A model would now be sent"))
    kept = []
    for at, data in written:
        if left > 0:
            kept.append((at, data[:left]))
        left -= len(data)
    return kept


def _play(term, pace):
    def step(key, shows, then_wait):
        term.press(key)
        term.wait_for(shows)
        term.idle(then_wait * pace)

    term.wait_for("+    return psycopg.connect(url)")
    assert "no model is called" in term.screen[0], f"the panel has outgrown the window:\n{term.text}"
    term.idle(2.2 * pace)
    step("down", "+    return sqlite3.connect", 1.4)
    step("enter", "Where should it run?", 1)
    step("space", "[✓] staging", 0.8)
    for count, pause in zip(range(1, len(TYPED) + 1), cycle((0.13, 0.08, 0.15, 0.1))):
        step(TYPED[count - 1], TYPED[:count].strip(), pause)
    term.idle(0.4 * pace)
    step("enter", "GET /notes 200", 0.9)
    step("down", '"status": 200', 0.9)
    step("enter", f"“{TYPED}”", 1.6)
    step("enter", "Change an answer?", 0)
    step("enter", "Run this command?", 0)
    step("esc", "Refused", 0)


class _Timed(Terminal):
    """Notes when each piece of output came."""

    def __init__(self, *arguments, **options):
        self.written = []
        self._noted = 0
        super().__init__(*arguments, **options)

    def pump(self, timeout):
        came = super().pump(timeout)
        if came and self._is_between_frames():
            self.written.append((time.monotonic(), self.raw[self._noted :]))
            self._noted = len(self.raw)
        return came


class _Screen(pyte.Screen):
    """pyte has no faint text, so here `blink` stands for it."""

    def select_graphic_rendition(self, *codes, **options):
        twins = {"2": "5", "22": "22;25"}
        whole = re.findall(r"[34]8;5;\d+|\d+", ";".join(map(str, codes)))
        super().select_graphic_rendition(
            *(int(n) for each in whole for n in twins.get(each, each).split(";"))
        )


def _frames(written):
    screen = _Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    frames = []
    ends = [at for at, _ in written[1:]] + [written[-1][0] + _LAST_FRAME_STAYS]
    since = written[0][0]
    for (_, data), end in zip(written, ends, strict=True):
        stream.feed(data)
        if end - since >= _SHORTEST:
            cells = tuple(tuple(screen.buffer[y][x] for x in range(COLUMNS)) for y in range(ROWS))
            cursor = None if screen.cursor.hidden else (screen.cursor.x, screen.cursor.y)
            frames.append(Frame(cells, cursor, end - since))
            since = end
    return frames
