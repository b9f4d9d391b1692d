"""The key decoder."""

from askuser._keys.decoder import Decoder
from askuser._panel.events import Key, Paste, Typed

WORDS = [
    "\x1b",
    "\x1b[",
    "\x1bO",
    "\x1b]",
    "\x1b\\",
    "\x1b[200~",
    "\x1b[201~",
    "\x1b[<",
    "\x1b[M",
    "\r\n",
    "🙂",
]
SEEDS = [
    each.encode()
    for each in (
        "aé\r\n\x03\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x1bb",
        "\x1b[200~one\r\n\x1b[Atwo\x1b[201~\r",
        "\x1b[<0;10;5M\x1b[M !!\x1b[27;5;13~\x1b[97;5u",
        "\x1b]11;rgb:00/00/00\x07\x1bP>|term\x1b\\\x1b[I\x1b\x1b[D",
    )
]
AS_TEXT = {Key("enter"): "\n", Key("ctrl+j"): "\n", Key("tab"): "\t"}


def decoded(data, step):
    decoder = Decoder()
    events = [event for at in range(0, len(data), step) for event in decoder.feed(data[at : at + step], 0)]
    return events + decoder.expire()


def by_character(events):
    """The reads may decide only how characters are grouped, and whether they were pasted."""
    singles = (
        event.text if isinstance(event, Typed | Paste) else [AS_TEXT.get(event, event)] for event in events
    )
    return [each for group in singles for each in group]


def check(data):
    whole = decoded(data, len(data) + 1)
    for event in whole:
        if isinstance(event, Key | Typed):
            text = event.name if isinstance(event, Key) else event.text
            assert text and not any(each < " " or "\x7f" <= each <= "\x9f" for each in text), event
    split = decoded(data, len(data) % 3 + 1)
    assert by_character(split) == by_character(whole), (split, whole)


def run(value):
    return any(isinstance(event, Key) for event in decoded(*value))


def filled(start, unit, end="", step=4096):
    return lambda size: ((start + unit * (size // len(unit)) + end).encode(), step)


SIZE = 10_000
SHAPES = {
    "text": filled("", "some wörds "),
    "a table with no brackets": filled("", "1\tcafé\t2\r", step=10**9),
    "arrows": filled("", "\x1b[A"),
    "a paste": filled("\x1b[200~", "a line\r", "\x1b[201~"),
    "a paste, a byte at a time": filled("\x1b[200~", "a line\r", "\x1b[201~", step=1),
    "near misses of a paste's end": filled("\x1b[200~", "\x1b[201"),
    "many pastes in one read": filled("", "\x1b[200~a\x1b[201~", step=10**9),
    "escapes": filled("", "\x1b"),
    "a sequence that never ends": filled("\x1b[", "1;"),
    "long replies, in small reads": filled("", "\x1b]" + "x" * 4000, step=16),
}
PAST_LIMITS = {
    "a sequence of 1 MiB": lambda: filled("\x1b[", "1;", "A")(1 << 20),
    "a key's number of 4,000 digits": lambda: filled("\x1b[", "1", "~")(4000),
}
