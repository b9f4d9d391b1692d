from contextlib import closing
from types import SimpleNamespace

import pytest

from askuser._panel.events import Key, Paste, Typed
from tests.platforms.scripted_console import (
    ALT,
    ALT_GR,
    COOKED,
    CTRL,
    DEAD_KEY,
    ENHANCED,
    FOCUS,
    PLAIN_OUTPUT,
    SHIFT,
    SHIFT_ALONE,
    ScriptedConsole,
    alt_code,
    import_reader,
    pressed,
    typed,
)

SHOWN_ON = 1001
OUTPUT = SimpleNamespace(fileno=lambda: SHOWN_ON)
KEY_REPEAT = 1 / 30


@pytest.fixture
def console():
    return ScriptedConsole(SHOWN_ON)


@pytest.fixture
def reader(console, monkeypatch):
    return import_reader(console, monkeypatch)


@pytest.fixture
def keyboard(reader):
    with closing(reader.open_console(OUTPUT)) as keyboard:
        yield keyboard


@pytest.fixture
def events(console, keyboard):
    def of(*bursts, apart=KEY_REPEAT):
        for burst in bursts:
            console.after(apart, burst)
        found = []
        while not console.is_done:
            found += keyboard.read(0.2)
        return found

    return of


@pytest.mark.parametrize(
    ("records", "event"),
    [
        (typed("a"), Typed("a")),
        (typed("à"), Typed("à")),
        (typed("一"), Typed("一")),
        (typed("😀"), Typed("😀")),
        (typed("\udc00"), Typed("\ufffd")),
        (typed("@", ALT_GR), Typed("@")),
        (SHIFT_ALONE + typed("A", SHIFT), Typed("A")),
        (DEAD_KEY + typed("à"), Typed("à")),
        (alt_code("–"), Typed("–")),
        (alt_code("😀"), Typed("😀")),
        (typed("\r"), Key("enter")),
        (typed("\r", SHIFT), Key("shift+enter")),
        (typed("\r", ALT), Key("alt+enter")),
        (typed("\n", CTRL), Key("ctrl+j")),
        (typed("\t"), Key("tab")),
        (typed("\t", SHIFT), Key("shift+tab")),
        (typed("\x1b"), Key("esc")),
        (typed("\x08"), Key("backspace")),
        (typed("\x7f", CTRL), Key("ctrl+backspace")),
        (typed("\x03", CTRL), Key("ctrl+c")),
        (typed("b", ALT), Key("alt+b")),
        (pressed("up"), Key("up")),
        (pressed("up", 0), Key("up")),
        (pressed("delete"), Key("delete")),
        (pressed("f1", 0), Key("f1")),
        (pressed("left", ENHANCED | CTRL), Key("ctrl+left")),
        (pressed("left", ENHANCED | ALT), Key("alt+left")),
    ],
    ids=ascii,
)
def test_each_key_is_one_event(events, records, event):
    assert events(records) == [event]


def test_a_grave_a_is_not_half_of_an_arrow(events):
    assert events(typed("à"), typed("H"), pressed("up")) == [Typed("à"), Typed("H"), Key("up")]
    assert events(typed("àH") + pressed("up")) == [Paste("àH"), Key("up")]


def test_the_halves_of_an_emoji_may_come_apart(events):
    assert events(typed("\ud83d"), typed("\ude00")) == [Typed("😀")]


def test_what_is_no_key_does_nothing_and_is_not_left_to_wake_us(events):
    assert events(FOCUS, SHIFT_ALONE, DEAD_KEY, pressed("down", SHIFT)) == []


@pytest.mark.parametrize("text", ["12", "1\r", "\r\r", "\r\n", "a\tb\r", "\x1b[31mred\x1b\r"], ids=ascii)
def test_a_paste_presses_nothing(events, text):
    assert events(typed(text)) == [Paste(text)]


def test_a_paste_in_pieces_is_one_paste(events):
    pieces = typed("one\r"), alt_code("–"), typed("two"), typed("\r")
    assert events(*pieces, apart=0.04) == [Paste("one\r–two\r")]


def test_a_control_key_in_a_paste_does_not_free_its_line_break(events):
    assert events(typed("ab\x08\r")) == [Paste("ab"), Key("backspace"), Paste("\r")]


def test_a_held_key_and_quick_typing_are_not_a_paste(events):
    assert events(typed("j"), typed("j"), typed("\r")) == [Typed("j"), Typed("j"), Key("enter")]
    assert events(pressed("down") * 2 + typed("\r")) == [Key("down"), Key("down"), Key("enter")]


def test_ctrl_c_is_heard_among_keys_typed_ahead(console, keyboard):
    console.queue += typed("hello\x03")
    assert keyboard.drain() == [Paste("hello"), Key("ctrl+c")]


def test_a_paste_costs_in_proportion_to_its_length(console, events):
    def records_copied(length):
        console.records_copied = 0
        assert events((SHIFT_ALONE + typed("A", SHIFT)) * length) == [Paste("A" * length)]
        return console.records_copied

    assert records_copied(1000) <= 10 * records_copied(100)


def test_a_console_that_goes_ends_the_input_after_what_was_typed(console, keyboard):
    console.queue += typed("kept")
    console.is_alive = False
    assert keyboard.read(0.2) == [Paste("kept")]
    assert keyboard.drain() == []
    with pytest.raises(EOFError):
        keyboard.read(0.2)


def test_the_modes_are_held_and_given_back(console, keyboard):
    console.modes[console.keys] |= 0x200
    for _ in range(2):
        keyboard.enter_raw_mode()
        assert console.modes == {console.keys: COOKED & ~0x7, SHOWN_ON: PLAIN_OUTPUT | 0x4}
        keyboard.restore_mode()
        assert console.modes == {console.keys: COOKED | 0x200, SHOWN_ON: PLAIN_OUTPUT}
    assert keyboard.size() == (100, 30)


@pytest.mark.parametrize(("fact", "value"), [("takes_escapes", False), ("under_wine", True)])
def test_a_console_without_escapes_is_known_and_its_last_column_avoided(console, reader, fact, value):
    setattr(console, fact, value)
    with reader.escapes_enabled(OUTPUT) as takes_escapes, closing(reader.open_console(OUTPUT)) as keyboard:
        assert not takes_escapes
        assert keyboard.size() == (99, 30)
    assert console.modes[SHOWN_ON] == PLAIN_OUTPUT


def test_there_is_no_keyboard_without_a_console(console, reader):
    assert reader.open_console(SimpleNamespace(fileno=lambda: SHOWN_ON + 1)) is None
    console.has_keys = False
    assert reader.open_console(OUTPUT) is None
