import pytest

from askuser._control.plain import leaving_plain, update_plain
from tests.person import DATABASE, NAME, TARGETS, Person

MANY = {"question": "Which?", "options": [f"No. {n}" for n in range(1, 13)]}


def plain(call, *lines, preset="native"):
    person = Person(call, preset, update=update_plain)
    for line in lines:
        person.type(line).press("enter")
    return person


def test_a_single_choice_takes_one_key():
    assert plain(DATABASE).press("2").sent == [["SQLite"]]


def test_enter_and_arrows_choose_nothing_where_no_mark_is_seen():
    assert plain(DATABASE).press("down", "enter", "space").state == plain(DATABASE).state
    assert plain(MANY, "").state == plain(MANY).state


@pytest.mark.parametrize(
    ("call", "lines", "sent"),
    [
        (MANY, ["12"], ["No. 12"]),
        (MANY, ["none of 12"], ["none of 12"]),
        (MANY, ["13", "7"], ["7"]),
        (NAME, ["42"], ["42"]),
    ],
)
def test_numbers_or_text_and_enter(call, lines, sent):
    assert plain(call, *lines).sent == [sent]


@pytest.mark.parametrize(
    ("lines", "sent"), [(["3, 1"], ["dev", "prod"]), (["2 4", "laptop"], ["staging", "laptop"]), ([""], [])]
)
def test_a_multiple_choice(lines, sent):
    assert plain(TARGETS, *lines).press("1").sent == [sent]


@pytest.mark.parametrize(
    ("call", "line", "notice"),
    [
        (MANY, "99", "no_such_number"),
        (MANY, "0", "no_such_number"),
        (MANY, "1 2", "one_number"),
        (TARGETS, "1 5", "one_number"),
        ({**MANY, "other": False}, "hello", "numbers_only"),
    ],
)
def test_a_bad_entry_is_named_and_kept(call, line, notice):
    state = plain(call, line).state
    assert (state.notice, state.entry.text, state.sheet.chosen) == (notice, line, set())


def test_a_note_and_not_ready():
    assert plain(MANY, "n", "why not", "1").outcome.answers[0].note == "why not"
    assert plain(MANY, "?").outcome.status == "not_ready"


@pytest.mark.parametrize("line", ["?", "14"])
def test_leaving_typed_words_takes_a_second_enter(line):
    person = plain(MANY, "n", "hm", line)
    assert person.state.notice == "leave_warning"
    assert person.press("enter").outcome.unsent == ["hm"]


def test_words_being_entered_are_never_lost():
    assert plain(MANY).type("neither").press("ctrl+c").outcome.unsent == ["neither"]
    assert plain(MANY).type("neither").press("esc", "esc").outcome.unsent == ["neither"]
    assert leaving_plain(plain(MANY).type("neither").state).draft.text == "neither"


def test_numbers_not_yet_entered_choose_nothing_after_a_resize():
    assert leaving_plain(plain(TARGETS).type("1 2").state) == plain(TARGETS).state
