"""Plays a finished run through a terminal emulator, to check that it did what it was timed for."""

import re
from collections import Counter

import pyte

from tests.bench.driver import COLUMNS, ROWS, BenchError
from tests.rig import Screen

# Queries and keyboard modes, which draw nothing and which pyte would print.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[[<>=][\d;]*[a-z]|\x1b\[\?\d+\$p", re.DOTALL)


class Replay:
    def __init__(self):
        self._screen = Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)

    def feed(self, data):
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    def first_paint(self, exchange, texts):
        """The time of the read after which all of `texts` were on the screen."""
        painted = self._time_when(exchange, lambda: self._shows(texts))
        self.expect(*texts)
        return painted

    def first_move(self, exchange, label, labels):
        """The time of the read after which the mark was on `label`."""
        moved = self._time_when(exchange, lambda: self._marked(labels) == [label])
        self.expect_mark(label, labels)
        return moved

    def expect(self, *texts):
        if not self._shows(texts):
            self._fail(f"the screen lacks one of {texts}")

    def expect_before_cursor(self, text):
        cursor = self._screen.cursor
        if not self._screen.display[cursor.y][: cursor.x].endswith(text):
            self._fail(f"{text!r} is not before the cursor")

    def expect_coloured(self, text):
        self.expect(text)
        row, line = next((row, line) for row, line in enumerate(self._screen.display) if text in line)
        if self._screen.buffer[row][line.index(text)].fg == "default":
            self._fail(f"{text!r} has no colour")

    def expect_mark(self, label, labels):
        if (marked := self._marked(labels)) != [label]:
            self._fail(f"the mark should be on {label}, and is on {marked}")

    def _time_when(self, exchange, has_happened):
        when = None
        for at, data in exchange.reads:
            self.feed(data)
            if when is None and has_happened():
                when = at
        return when

    def _marked(self, labels):
        """The marked option is the one that differs from the rest, by a pointer or by its style."""
        looks = {}
        for row, line in enumerate(self._screen.display):
            for each in labels:
                if (column := line.find(each)) >= 0:
                    # The last row wins, since inquirer repeats the marked label above its list.
                    looks[each] = re.sub(r"\d", " ", line[:column]), self._screen.buffer[row][column][1:]
        counts = Counter(looks.values())
        return [each for each, look in looks.items() if counts[look] == 1]

    def _shows(self, texts):
        # A long plan is printed above the panel, so its start may have scrolled off the screen.
        shown = "\n".join([*self._screen.history, *self._screen.display])
        return all(text in shown for text in texts)

    def _fail(self, reason):
        raise BenchError("\n".join([f"{reason}:", *self._screen.display]).rstrip())
