import re
import sys

import pytest
import readchar
from hypothesis import given
from hypothesis import strategies as st

from askuser._keys.decoder import Decoder
from askuser._panel.events import Click, Key, Move, Paste, Typed

KEYS = {
    b"\x1b[A": "up",
    b"\x1bOA": "up",
    b"\x1bOD": "left",
    b"\x1b[1;5C": "ctrl+right",
    b"\x1b[1;3D": "alt+left",
    b"\x1b\x1b[D": "alt+left",
    b"\x1bOc": "ctrl+right",
    b"\x1b[1~": "home",
    b"\x1b[8~": "end",
    b"\x1b[6~": "pgdn",
    b"\x1b[Z": "shift+tab",
    b"\x1b[15~": "f5",
    b"\x1bb": "alt+b",
    b"\x1b\r": "alt+enter",
    b"\x1b\x7f": "alt+backspace",
    b"\x1b[13;2u": "shift+enter",
    b"\x1b[99;5u": "ctrl+c",
    b"\x1b[27;2;13~": "shift+enter",
    b"\x1b[27;2;127~": "backspace",
    b"\x1b[27;2;9~": "shift+tab",
    b"\x1b[27;5;67~": "ctrl+c",
    b"\x1b[27;5;109~": "enter",
    b"\x1b[127;2u": "backspace",
    b"\x1b[57414u": "enter",
    b"\x1b[57414;129u": "enter",
    b"\x1b[57420u": "down",
    b"\x1b[57426u": "delete",
    b"\x1bOM": "enter",
    b"\x1b[27u": "esc",
    b"\x1b[91;5u": "esc",
    b"\x1b[13;1:1u": "enter",
    b"\x1b[13;1:2u": "enter",
    b"\x1b[1;1:2B": "down",
    b"\x1b[1;129A": "up",
    b"\x1b[3;1:1~": "delete",
    b"\x1b[Q": "f2",
    b"\x1b[99;69u": "ctrl+c",
    b"\x1b[1089::99;5u": "ctrl+c",
    b"\x1b[98;3u": "alt+b",
    b"\r\n": "enter",
    b"\x08": "backspace",
    b"\x03": "ctrl+c",
    b"\x1b[127;5u": "ctrl+backspace",
    b"\x1b[27;5;127~": "ctrl+backspace",
    b"\x1b[27;5;8~": "ctrl+backspace",
    b"\x1b[104;5u": "backspace",
    b"\x1f": "ctrl+_",
    b"\x1b[45;6u": "ctrl+_",
    b"\x1b[45:95;6u": "ctrl+_",
    b"\x1b[27;6;95~": "ctrl+_",
}
NOTHING = [
    b"\x1b[I",
    b"\x1b[O",
    b"\x1b[12;40R",
    b"\x1b[?62;1;4c",
    b"\x1b[?2026;2$y",
    b"\x1b[99~",
    b"\x1b[201~",
    b"\x1b[[A",
    b"\x1b[M 12",
    b"\x1b[<0;3;4m",
    b"\x1b]11;rgb:1e1e/1e1e/1e1e\x07",
    b"\x1b]10;rgb:1/2/3\x1b\\",
    b"\x1bP>|xterm(390)\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b]52;c;" + b"1" * 10_000 + b"\x07",
    b"\x00",
    # Releases, shift and caps lock alone, super and a digit, a reply, and numbers that are no character.
    b"\x1b[13;1:3u",
    b"\x1b[49;1:3;49u",
    b"\x1b[1;1:3B",
    b"\x1b[3;1:3~",
    b"\x1b[57441;2u",
    b"\x1b[57358u",
    b"\x1b[49;9u",
    b"\x1b[?1u",
    b"\x1b[u",
    b"\x1b[1;1R",
    b"\x1b[55296u",
    b"\x1b[9999999u",
    b"\x1b[0;;27:155u",
]
OTHERS = {
    "é漢😀".encode(): Typed("é漢😀"),
    b"\x1b[27;2;72~": Typed("H"),
    b"\x1b[27;2;95~": Typed("_"),
    b"\x1b[27;2;32~": Typed(" "),
    b"\x1b[27;2;201~": Typed("É"),
    b"\x1b[72;2u": Typed("H"),
    b"\x1b[32;2u": Typed(" "),
    b"\x1b[104u": Typed("h"),
    b"\x1b[104;2u": Typed("H"),
    b"\x1b[104;65u": Typed("H"),
    b"\x1b[104;1:2u": Typed("h"),
    b"\x1b[49;2u": Typed("!"),
    b"\x1b[55:47;2u": Typed("/"),
    b"\x1b[1089::99u": Typed("с"),
    b"\x1b[97;;229u": Typed("å"),
    b"\x1b[0;;28450:23383u": Typed("漢字"),
    b"\x1b[57400;129u": Typed("1"),
    b"\x1b[57413u": Typed("+"),
    b"\x1bOr": Typed("2"),
    b"\x1b[<0;12;3M": Click(2, 11),
    b"\x1b[<65;1;1M": Move(1),
    "\x1b[200~1\r\x1b[A\x1b[201 é\x03\x1b[201~".encode(): Paste("1\r\x1b[A\x1b[201 é\x03"),
}


def events_of(*chunks):
    decoder = Decoder()
    return [event for chunk in chunks for event in decoder.feed(chunk, 0)] + decoder.expire()


def decoded(*chunks):
    """Each event, with typed runs by character."""
    return spelled_out(events_of(*chunks))


def spelled_out(events):
    return [
        repr(each)
        for event in events
        for each in (map(Typed, event.text) if type(event) is Typed else [event])
    ]


@pytest.mark.parametrize(
    ("data", "name"), [*KEYS.items(), (b"\r", "enter"), (b"\n", "ctrl+j"), (b"\x1b", "esc")]
)
def test_keys(data, name):
    assert decoded(data) == [repr(Key(name))]


@pytest.mark.parametrize("data", OTHERS)
def test_text_pastes_and_the_mouse(data):
    assert decoded(data) == spelled_out([OTHERS[data]])


@pytest.mark.parametrize("data", NOTHING, ids=lambda data: repr(data[:20]))
def test_reports_and_unknown_sequences_do_nothing(data):
    assert decoded(data + b"x") == [repr(Typed("x"))]


@given(st.lists(st.sampled_from([*KEYS, *NOTHING, *OTHERS]), max_size=8), st.data())
def test_any_split_gives_the_same_events(parts, data):
    whole = b"".join(parts)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(whole)), max_size=30)))
    chunks = [whole[start:end] for start, end in zip([0, *cuts], [*cuts, len(whole)], strict=True)]
    meant = [Key(KEYS[part]) if part in KEYS else OTHERS[part] for part in parts if part not in NOTHING]
    assert as_text(events_of(*chunks)) == as_text(meant)


def as_text(events):
    """`events` without what the reads may decide: how text is grouped, and whether it was pasted."""
    singles = (each.text if isinstance(each, Typed | Paste) else [each] for each in events)
    return ["\n" if each == Key("enter") else each for group in singles for each in group]


@pytest.mark.parametrize(
    ("data", "events"),
    [
        (b"1\r2\r", [Paste("1\n2\n")]),
        (b"\r\nfirst\tline", [Paste("\nfirst\tline")]),
        (b"a\rb\x03", [Paste("a\nb"), Key("ctrl+c")]),
        (b"cell\t" * 20, [Paste("cell\t" * 20)]),
        (b"2\r", [Typed("2"), Key("enter")]),
        (b"\r\r", [Key("enter"), Key("enter")]),
        (b"2\t1\t", [Typed("2"), Key("tab"), Typed("1"), Key("tab")]),
    ],
)
def test_a_read_with_text_after_an_enter_or_with_many_cells_is_a_paste(data, events):
    assert decoded(data) == spelled_out(events)


def test_the_last_read_of_a_paste_with_no_brackets_sends_nothing_but_a_later_enter_does():
    decoder = Decoder()
    events = decoder.feed(b"a\rb", 0) + decoder.feed(b"\r", 0.01) + decoder.feed(b"\r", 1)
    assert spelled_out(events) == spelled_out([Paste("a\nb"), Paste("\n"), Key("enter")])


@pytest.mark.skipif(sys.platform == "win32", reason="there readchar's values are scan codes")
@pytest.mark.parametrize(
    ("value", "name"),
    [
        *(
            (name.upper(), name)
            for name in ("up", "down", "left", "right", "home", "end", "delete", "backspace")
        ),
        *[("PAGE_UP", "pgup"), ("PAGE_DOWN", "pgdn"), ("SHIFT_TAB", "shift+tab"), ("CTRL_W", "ctrl+w")],
        *[("TAB", "tab"), ("ESC", "esc"), ("CR", "enter"), ("F1", "f1"), ("F12", "f12")],
    ],
)
def test_readchars_values_are_the_bytes_that_are_decoded(value, name):
    assert decoded(getattr(readchar.key, value).encode()) == [repr(Key(name))]


@pytest.mark.parametrize("key", "]P_^X")
def test_alt_and_a_key_that_could_open_a_reply_swallows_no_typing(key):
    assert decoded(b"\x1b" + key.encode(), b"h", b"i") == spelled_out([Key(f"alt+{key}"), Typed("hi")])


def test_esc_waits_briefly_and_half_a_sequence_waits_longer():
    decoder = Decoder(esc_wait=0.05)
    assert (decoder.feed(b"\x1b", 10), decoder.deadline) == ([], 10.05)
    assert (decoder.feed(b"[1;", 10), decoder.deadline) == ([], 11)
    assert decoder.expire() == []


def stalled(*chunks):
    """The events of chunks that come a minute apart, with a paste's pieces joined."""
    decoder, events = Decoder(), []
    for minute, chunk in enumerate(chunks):
        for event in decoder.feed(chunk, 60 * minute) + decoder.expire():
            if events and type(event) is type(events[-1]) is Paste:
                event = Paste(events.pop().text + event.text)
            events.append(event)
    return spelled_out(events)


def test_a_stall_anywhere_past_the_opening_of_a_sequence_changes_nothing():
    for data in [*KEYS, *NOTHING, *OTHERS]:
        if opening := re.match(rb"\x1b+[\[O\]P_].", data):
            for cut in range(opening.end(), min(len(data), 40)):
                assert stalled(data[:cut], data[cut:] + b"x") == decoded(data + b"x"), (data, cut)


def test_a_paste_that_stalls_in_its_first_bytes_presses_no_enter():
    assert stalled(b"\x1b[", b"200~one\r\x1b[201~") == spelled_out([Paste("one\r")])
    assert stalled(b"\x1b", b"[200~one\rtwo\x1b[201~") == spelled_out([Key("esc"), Paste("one\rtwo")])


@pytest.mark.parametrize(
    "begun", [b"\x1b[", b"\x1bO", b"\x1b[20", b"\x1b[M", b"\x1b]11;", b"\x1b[200~\x1b[2"]
)
@pytest.mark.parametrize("ctrl_c", [b"\x03", b"\x1b[99;5u"])
def test_ctrl_c_gets_through_a_sequence_that_never_ends(begun, ctrl_c):
    assert stalled(begun, ctrl_c, b"x") == spelled_out([Key("ctrl+c"), Typed("x")])


def test_a_sequence_that_never_ends_does_not_outlive_the_next_key():
    assert stalled(b"\x1b[", b"\x1b[A", b"B") == spelled_out([Key("up"), Typed("B")])


@pytest.mark.parametrize("key", "[O]P_")
def test_alt_and_a_key_that_opens_a_sequence_swallows_nothing_after_a_wait(key):
    assert stalled(b"\x1b" + key.encode(), b"1500 euros") == spelled_out([Typed("1500 euros")])


def test_ctrl_j_well_after_enter_is_its_own_key():
    decoder = Decoder()
    assert decoder.feed(b"\r", 0) + decoder.feed(b"\n", 1) == [Key("enter"), Key("ctrl+j")]


def test_ctrl_c_breaks_into_half_a_sequence():
    assert decoded(b"\x1b]1\x03") == decoded(b"\x1b[1\x03") == [repr(Key("ctrl+c"))]


def test_a_paste_that_stalls_stays_a_paste_until_ctrl_c():
    decoder = Decoder()
    events = decoder.feed(b"\x1b[200~one", 0) + decoder.expire() + decoder.feed(b"\r1", 5) + decoder.expire()
    assert spelled_out(events + decoder.feed(b"\x03", 9)) == spelled_out(
        [Paste("one"), Paste("\r1"), Key("ctrl+c")]
    )
