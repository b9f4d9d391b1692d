import pytest

from askuser._view.canvas import Canvas
from askuser._view.plain_rows import step_rows
from tests.person import DATABASE, NAME, TARGETS, Person

MANY = {"question": "Which?", "options": [f"No. {n}" for n in range(1, 13)]}


def plain(call, *lines, preset="native"):
    person = Person(call, preset, size=(80, 9))
    for line in lines:
        person.type(line).press("enter")
    return person


def test_a_single_choice_takes_one_key():
    assert plain(DATABASE).press("2").sent == [["SQLite"]]


def test_enter_and_arrows_choose_nothing_where_no_mark_is_seen():
    assert plain(DATABASE).press("down", "space").state == plain(DATABASE).state
    for call, notice in ((DATABASE, "press_number"), (MANY, "enter_number")):
        assert plain(call, "").state == plain(call).state._replace(notice=notice)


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
    assert (state.notice, state.current.entry.text, state.current.chosen) == (notice, line, set())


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
    assert plain(MANY).type("neither").resize(80, 24).state.draft.text == "neither"


def test_numbers_not_yet_entered_choose_nothing_after_a_resize():
    assert plain(TARGETS).type("1 2").resize(80, 24).state == Person(TARGETS).state


def test_numbers_that_name_no_row_are_words():
    assert plain(TARGETS).type("8080 8443").press("esc", "esc").outcome.unsent == ["8080 8443"]


def test_a_draft_that_a_reply_leaves_out_is_not_sent():
    outcome = plain(TARGETS, "4", preset="pi").type("oops").press("esc", "1", "enter").outcome
    assert (outcome.answers[0].selected, outcome.answers[0].text, outcome.unsent) == (["dev"], None, ["oops"])


def test_new_words_replace_a_draft_and_are_not_joined_to_it():
    person = plain(MANY, "13").type("wrong").press("esc").type("good").press("enter")
    assert "not sent: “wrong”" in person.screen
    assert (person.press("1").sent, person.outcome.unsent) == ([["good"]], ["wrong"])


def test_a_draft_is_printed_with_the_list():
    person = plain(TARGETS, "4").type("oops").press("esc")
    rows = step_rows(Canvas(person.design, 80, ascii=False), person.state, with_question=True)
    assert [row.text for row in rows[4:6]] == ["  4. Something else (chosen)", "     “oops”"]


def test_opening_the_free_text_row_keeps_the_ticks():
    person = (
        plain([TARGETS, DATABASE], "1 2").press("left").type("4").press("enter").type("box").press("enter")
    )
    assert person.press("1", "1").sent[0] == ["dev", "staging", "box"]


def test_an_entry_stays_with_its_own_question():
    person = plain([{**TARGETS, "other": False, "secret": True}, {**TARGETS, "id": "second"}]).type("hunter2")
    person.press("tab").resize(80, 24).resize(80, 9)
    outcome = person.press("enter", "1").outcome
    assert (outcome.status, outcome.unsent, outcome.unsent_secrets) == ("skipped", ["hunter2"], [0])


def test_enter_out_of_habit_after_one_key_skips_nothing():
    person = plain([DATABASE, TARGETS], "1", preset="unipi")
    assert person.is_open
    assert person.press("enter").sent == [["Postgres"], []]
