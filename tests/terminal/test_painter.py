import io

import pyte
from hypothesis import given
from rich.console import Console

from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.painter import Painter
from askuser._view.theme import STYLES
from tests.examples import examples
from tests.person import Person
from tests.strategies import PIECES_FOR_EMULATOR, calls, events, is_window, presets, windows


class Glass:
    def __init__(self, columns, rows):
        console = Console(
            file=io.StringIO(), force_terminal=True, color_system="standard", legacy_windows=False
        )
        self.painter = Painter(Ansi(console, STYLES, ascii=False))
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)

    def paint(self, frame):
        written = self.painter.paint(frame)
        self._stream.feed(written)
        return written

    def seen(self):
        screen = self.screen
        cells = [
            [screen.buffer[row][column] for column in range(screen.columns)] for row in range(screen.lines)
        ]
        return cells, (screen.cursor.y, screen.cursor.x, screen.cursor.hidden)


@examples(60)
@given(calls(PIECES_FOR_EMULATOR), presets, windows, events(PIECES_FOR_EMULATOR))
def test_partial_repaints_equal_a_fresh_paint(call, preset, window, pressed):
    person, patched = Person(call, preset, size=window), Glass(*window)
    patched.paint(person.frame)
    for count, event in enumerate(pressed, 1):
        if person.is_open and not is_window(event):
            patched.paint(person.do(event).frame)
        if count % 8 == 0 or count == len(pressed):
            fresh = Glass(*window)
            fresh.paint(person.frame)
            assert patched.seen() == fresh.seen()


def test_only_what_changed_is_written():
    options = [{"label": label, "description": f"About {label}"} for label in ("Alpha", "Beta", "Gamma")]
    person, glass = Person({"question": "Which?", "options": options}), Glass(80, 24)
    glass.paint(person.frame)
    written = glass.paint(person.press("down").frame)
    assert "Beta" in written
    assert not any(text in written for text in ("Gamma", "│", "Which"))
    assert glass.paint(person.frame) == ""
