"""Plain rows read keys as the panel does, but show no pointer."""

import pytest

from tests.person import DATABASE, NAME, TARGETS, Person

MANY = {"question": "Which?", "options": [f"No. {n}" for n in range(1, 13)]}


def plain(call, preset="native"):
    return Person(call, preset, plain=True)


def printed(person):
    """What has been added to the scrollback since the last look at it."""
    return "\n".join(row.text for row in person.panel.frame(80, 24, scrollback=True).printed)


@pytest.mark.parametrize("keys", [[], ["down"], ["down", "space"], ["end"], ["2", "backspace", "up"]])
def test_enter_chooses_nothing_where_no_pointer_is_seen(keys):
    person = plain(DATABASE).press(*keys, "enter")
    assert (person.is_open, person.lines[-2]) == (True, "Type a number and press enter")


@pytest.mark.parametrize(
    ("call", "line", "sent"),
    [
        (DATABASE, "2", "SQLite"),
        (DATABASE, "sqlite", "SQLite"),
        (MANY, "12", "No. 12"),
        (MANY, "none of 12", "none of 12"),
        (MANY, "0", "0"),
        (MANY, "1 2", "1 2"),
        (NAME, "42", "42"),
    ],
)
def test_numbers_or_text_and_enter(call, line, sent):
    assert plain(call).reply(line).sent == [[sent]]


@pytest.mark.parametrize(("line", "sent"), [("3, 1", ["dev", "prod"]), ("2 laptops", ["2 laptops"])])
def test_a_multiple_choice(line, sent):
    assert plain(TARGETS).reply(line, "").sent == [sent]


def test_an_empty_multiple_choice_says_how_to_skip_it():
    person = plain(TARGETS).reply("")
    assert "Type what you want, or press tab to skip" in person.screen
    assert person.press("tab", "enter").outcome.status == "skipped"


@pytest.mark.parametrize("line", ["0", "hello"])
def test_words_that_cannot_be_sent_are_kept_for_the_prompt(line):
    person = plain({**MANY, "other": False}).reply(line)
    assert "That was not sent" in person.screen
    assert (person.reply("1").sent, person.outcome.unsent) == ([["No. 1"]], [line])


def test_a_note_may_come_before_or_after_the_number():
    for person in (
        plain(MANY).press("ctrl+o").reply("why not", "1"),
        plain(MANY).press("1", "ctrl+o").reply("why not", ""),
    ):
        assert (person.sent, person.outcome.answers[0].note) == ([["No. 1"]], "why not")


def test_leaving_typed_words_to_talk_takes_a_second_enter():
    person = plain(MANY).press("ctrl+o").reply("hm", "?")
    assert "Press enter again" in person.screen
    assert (person.press("enter").outcome.status, person.outcome.unsent) == ("not_ready", ["hm"])


@pytest.mark.parametrize("words", ["neither", "8080 8443"])
@pytest.mark.parametrize("keys", [["ctrl+c"], ["esc", "esc"]])
def test_words_being_entered_are_never_lost(words, keys):
    assert plain(TARGETS).type(words).press(*keys).outcome.unsent == [words]


@pytest.mark.parametrize("line", ["1 2", "neither"])
def test_the_line_means_the_same_after_the_window_grows(line):
    assert Person(TARGETS, size=(80, 9)).type(line).resize(80, 24).state == Person(TARGETS).type(line).state


def test_going_back_shows_the_ticks_and_words_keep_them():
    person = plain([TARGETS, DATABASE]).reply("1 2").press("left")
    assert person.screen.count("(chosen)") == 2
    assert person.reply("box", "1", "").sent[0] == ["dev", "staging", "box"]


def test_a_line_stays_with_its_own_question():
    person = plain([{**TARGETS, "other": False, "secret": True}, {**TARGETS, "id": "second"}]).type("hunter2")
    assert "hunter" not in person.screen + person.press("tab").screen + person.press("tab").screen
    outcome = person.press("enter").outcome
    assert (outcome.status, outcome.unsent, outcome.unsent_secrets) == ("skipped", ["hunter2"], [0])


@pytest.mark.parametrize(("secret", "shown"), [(False, "> 2"), (True, "> *")])
def test_the_line_is_shown_and_stays_in_the_scrollback_unless_it_is_a_secret(secret, shown):
    person = plain([{**DATABASE, "secret": secret}, NAME]).press("2")
    assert person.lines[-1] == shown
    assert shown in printed(person.press("enter")).splitlines()


def test_the_cursor_stands_at_the_insertion_point():
    assert plain(NAME).type("漢字ab").press("left").frame.cursor[1] == len("> ") + 5


def test_the_key_that_lists_every_key_is_named_and_prints_them_once():
    person = plain(DATABASE)
    assert "? keys" in printed(person)
    assert printed(person.press("?")).count("ctrl+_ undo") == 1
    assert "undo" not in printed(person.press("x"))


@pytest.mark.parametrize("scrollback", [False, True])
def test_it_says_how_many_more_are_waiting(scrollback):
    person = plain(DATABASE)
    person.panel.more_waiting = 2
    frame = person.panel.frame(80, 24, scrollback=scrollback)
    assert [row.text for row in (*frame.printed, *frame.rows)].count("2 more waiting") == 1
