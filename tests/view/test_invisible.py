import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser._view.cells import harmless, width_of, wrap
from askuser._view.rows import hanging_spans, text_of
from tests.person import Person
from tests.strategies import texts


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


SCOTLAND = "🏴" + tags("gbsct\x7f")


def test_a_sentence_in_tag_characters_shows_in_its_label():
    label = "Yes" + tags(" and delete prod")
    assert "Yes" + "�" * 16 in Person({"question": "Go?", "options": [label, "No"]}).screen


@pytest.mark.parametrize(
    "character",
    "\xad\u034f\u115f\u180e\u200b\u200c\u200d\u200e\u200f\u202e\u2060\u2064\u2066\u3164\ufe00\ufe0f\ufeff"
    "\uffa0\ufff9\U0001d173\U000e0001\U000e0041\U000e0100",
    ids=ascii,
)
def test_an_invisible_character_in_latin_text_gets_a_sign(character):
    assert harmless(f"a{character}b") == "a�b"
    assert width_of(f"a{character}b") == 3


@pytest.mark.parametrize(
    "text",
    [
        *["👨‍👩‍👧", "❤️", "❤️‍🔥", "🏳️‍🌈", "👩🏽‍💻", "1️⃣", "☺\ufe0e", "🇯🇵", SCOTLAND],
        *["می\u200cخواهم", "API\u200cها", "क्\u200dष", "ไทย\u200bไทย", "葛\U000e0100", "ᠠ\u180b"],
    ],
    ids=ascii,
)
def test_emoji_flags_and_scripts_keep_what_they_need(text):
    assert harmless(text) == text
    assert list(wrap(f"{text} {text}", width_of(text))) == [text, text]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("🏴" + tags("rmrf\x7f"), "🏴�����"),
        (SCOTLAND + tags("x"), SCOTLAND + "�"),
        ("😀\ufe0f\ufe01\U000e0100", "😀\ufe0f��"),
        ("😀\u200d\u200d", "😀\u200d�"),
        ("א" + "\u200e\u200f" * 3, "א������"),
    ],
    ids=ascii,
)
def test_nothing_can_be_hidden_behind_an_emoji_a_flag_or_a_script(text, drawn):
    assert harmless(text) == drawn


@pytest.mark.parametrize("word", ["שלום", "مرحبا"])
@pytest.mark.parametrize("markdown", [True, False])
def test_direction_marks_draw_nothing_in_right_to_left_text_but_overrides_show(word, markdown):
    # The isolate closes on a later row, which has no right-to-left letter of its own.
    text = f"\u200f{word}\u061c \u2066{'latin ' * 20}end\u2069\u200e."
    call = {"question": text, "options": [{"label": text, "description": text}, f"{word}\u202eab"]}
    screen = Person(call, size=(80, 40), markdown=markdown).screen
    assert screen.count("end.") == 3
    assert screen.count("�") == screen.count(f"{word}�ab") == 1


@given(
    st.lists(
        texts(["a", " ", "ه", "😀", "\u200c", "\u200d", "\ufe0f", "\u200b", "\u0301", SCOTLAND]), max_size=6
    ),
    st.integers(4, 12),
)
def test_a_row_with_its_signs_still_fits(pieces, width):
    rows = [text_of(row) for row in hanging_spans((), tuple((each, "") for each in pieces), width)]
    assert all(width_of(row) <= width and harmless(row) == row for row in rows)
    assert len("".join(rows).replace(" ", "")) == len("".join(pieces).replace(" ", ""))
