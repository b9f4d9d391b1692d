import re

import pytest

from askuser import Ask, Option, Question
from askuser._control.events import Paste
from askuser._control.navigation import start
from tests.person import DATABASE, NAME, Person

WINDOWS = [(30, 10), (40, 12), (80, 24)]


def numbered(prefix, count, joint=" "):
    return joint.join(f"{prefix}{number}" for number in range(count))


def seen_by_paging(person, key="pgdn"):
    seen = person.screen
    for _ in range(150):
        seen += "\n" + person.press(key).screen
    return set(re.findall(r"[a-z]\d+", seen))


@pytest.mark.parametrize("size", WINDOWS)
def test_all_text_can_be_read_by_paging(size):
    option = {"label": "One", "description": numbered("d", 60), "preview": numbered("p", 25, "\n")}
    person = Person({"question": numbered("q", 300), "options": [option, "Two"]}, size=size)
    everything = set(f"{numbered('q', 300)} {numbered('d', 60)} {numbered('p', 25)}".split())
    assert "q0" in person.screen
    assert seen_by_paging(person) == everything
    assert seen_by_paging(person, "pgup") == everything


@pytest.mark.parametrize("size", WINDOWS)
def test_a_long_review_can_be_read_by_paging(size):
    person = Person([NAME, DATABASE], size=size).do(Paste(numbered("t", 400))).press("enter", "1")
    assert seen_by_paging(person) == set(numbered("t", 400).split())
    assert "› 1. Send" in person.screen


@pytest.mark.parametrize("size", [*WINDOWS, (120, 40)])
def test_the_height_holds_as_the_mark_moves_among_previews(size):
    options = [{"label": "A", "preview": "one"}, {"label": "B", "preview": numbered("p", 14, "\n")}, "C"]
    person = Person({"question": "Which?", "options": options}, size=size)
    assert len({len(person.lines), *(len(person.press("down").lines) for _ in range(4))}) == 1


def test_a_preview_keeps_its_spacing_and_says_how_much_is_left():
    preview = "a    b\n  c\n" + numbered("p", 11, "\n")
    person = Person({"question": "Which?", "options": [{"label": "A", "preview": preview}, "B"]})
    assert all(text in person.screen for text in ("│ a    b ", "│   c ", "↓ 3 more"))
    assert "p10" in person.press("pgdn").screen
    assert "Nothing to show" in person.press("down").screen


def test_a_preview_in_a_long_list_stays_by_its_option():
    options = [{"label": f"o{row}", "preview": f"p{row}"} for row in range(100)]
    assert "│ p60 " in Person({"question": "Which?", "options": options}).press(*["down"] * 60).screen


@pytest.mark.parametrize(
    ("question", "columns", "width"), [("Hm?", 120, 52), ("x" * 70, 120, 76), ("x" * 200, 120, 100)]
)
def test_the_box_is_as_wide_as_the_ask_needs(question, columns, width):
    assert len(Person({"question": question}, size=(columns, 24)).lines[0]) == width


def test_the_cursor_stands_at_the_insertion_point():
    person = Person(NAME).type("漢字ab").press("left")
    row, column = person.frame.cursor
    assert column == person.lines[row].index("漢") + 5


def test_recommended_is_drawn_once():
    person = Person(DATABASE)
    question = Question(question="?", options=[Option(label="A (Recommended)", recommended=True)])
    person.state = person.state._replace(ask=Ask(questions=[question]))
    assert person.resize(80, 24).screen.count("Recommended") == 1


def test_the_row_of_headers_follows_the_question_among_hundreds():
    call = Ask(questions=[Question(question=f"Q{number}") for number in range(1000)])
    person = Person(DATABASE)
    person.state = start(call, person.state.settings, person.design.keymap, person.design.behaviour)._replace(
        at=500
    )
    assert re.search(r"… +□ Q49\d.* › □ Q500 .*…", person.resize(80, 24).screen)
