"""Any call, any window and any keys."""

from hypothesis import strategies as st

from askuser._panel.events import Key, Move, Paste
from askuser._presets import PRESETS

PIECES = [
    "word ",
    "a",
    "x" * 45,
    " ",
    "\n",
    "\t",
    "漢字",
    "é",
    "e\u0301",
    "😀",
    "❤️",
    "👨‍👩‍👧",
    "\x1b[2J",
    "\u202e",
    "[red]",
]
# pyte keeps no combining character after the last column, and drops what follows a joiner.
PIECES_FOR_EMULATOR = [piece for piece in PIECES if piece not in ("e\u0301", "❤️", "👨‍👩‍👧")]

KEY_NAMES = [
    *[
        "up",
        "down",
        "down",
        "left",
        "right",
        "tab",
        "shift+tab",
        "home",
        "end",
        "pgup",
        "pgdn",
        "enter",
        "space",
    ],
    *["esc", "n", "y", "?", "1", "2", "3", "4", "9", "a", "o", "漢", "backspace", "delete"],
    *["ctrl+j", "ctrl+u", "ctrl+k", "ctrl+w", "ctrl+y", "ctrl+left", "ctrl+right"],
    *["ctrl+o", "ctrl+a", "ctrl+x", "ctrl+_"],
]
presets = st.sampled_from(["native", "native", *PRESETS])
windows = st.tuples(st.sampled_from([30, 31, 40, 57, 80, 130]), st.sampled_from([10, 11, 12, 16, 24, 40]))


def texts(pieces, most=8):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def calls(pieces=PIECES):
    @st.composite
    def question(draw):
        count = draw(st.sampled_from([0, 1, 2, 3, 4, 12]))
        previews = texts([*pieces, "\n" * 6]) if draw(st.booleans()) else st.none()
        options = [
            {
                "label": f"o{row}{draw(texts(pieces, 3))}",
                "description": draw(st.none() | texts(pieces)),
                "preview": draw(previews),
                "recommended": draw(st.booleans()),
                **draw(st.sampled_from([{}, {}, {}, {"action": "new_session", "prefill": "go on"}])),
            }
            for row in range(count)
        ]
        return {
            "question": "Q" + draw(texts(pieces, 20)),
            "header": draw(texts(pieces, 3)),
            "context": draw(texts(pieces)),
            "placeholder": draw(texts(pieces, 3)),
            "options": options,
            **{flag: draw(st.booleans()) for flag in ("multiSelect", "other", "secret")},
        }

    return st.lists(question(), min_size=1, max_size=3)


def events(pieces=PIECES):
    keys = st.sampled_from(KEY_NAMES).map(Key)
    others = texts(pieces, 20).map(Paste) | st.sampled_from([Move(1), Move(-1)]) | windows
    return st.lists(
        st.integers(0, 5).flatmap(lambda roll: keys if roll else others), min_size=10, max_size=40
    )


def is_window(event):
    return type(event) is tuple
