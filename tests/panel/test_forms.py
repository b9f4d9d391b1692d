"""Defaults and checks."""

import json

import pytest
from pydantic import ValidationError

import askuser
from askuser import Ask, Checks, Question
from tests.person import Person

DELETE = {"question": "Delete?", "options": ["Yes", "No"], "other": False}
WHERE = {"question": "Where?", "options": ["dev", "staging", "prod"], "multi_select": True}
PORT = {"question": "Port?", "checks": {"format": "integer", "minimum": 1, "maximum": 65535}}


def form(*questions, **options):
    return Person(Ask(questions=questions), **options)


def test_a_label_is_where_the_mark_starts_and_is_not_chosen():
    assert form({**DELETE, "default": "No"}).press("enter").sent == [["No"]]
    assert form({**DELETE, "default": "No"}, WHERE).press("tab", "tab", "enter").outcome.status == "skipped"


def test_plain_rows_name_the_default_and_enter_takes_it():
    person = form({**DELETE, "default": "No"}, plain=True)
    assert "2. No (default: press enter)" in person.screen
    assert person.press("enter").sent == [["No"]]


def test_plain_rows_show_a_default_text_on_the_line_that_enter_sends():
    person = form(DELETE, {**PORT, "default": "8080"}, plain=True, review="never").reply("1")
    assert person.lines[-1] == "> 8080"
    assert person.press("enter").sent == [["Yes"], ["8080"]]


def test_a_default_text_does_not_narrow_a_long_list():
    person = form({"question": "Where?", "options": [*"abcdefghi", "Bergen West"], "default": "Bergen"})
    assert "1. a" in person.screen
    assert person.press("ctrl+u").reply("Oslo").sent == [["Oslo"]]


def test_labels_are_ticked():
    assert form({**WHERE, "default": ["prod", "dev"]}).press("1", "enter", "enter").sent == [["prod"]]


@pytest.mark.parametrize("options", [[], ["80"]])
def test_text_is_on_the_line_with_the_cursor_at_its_end(options):
    person = form({"question": "Port?", "options": options, "default": "808"})
    assert person.type("1").press("enter").sent == [["8081"]]


def test_default_text_is_not_handed_back_as_the_persons_words():
    question = {"question": "Port?", "options": ["80"], "default": "808"}
    assert form(question).press("esc").outcome.unsent == []
    assert form(question).press("up", "enter").outcome.unsent == []


def test_a_default_is_never_sent_unseen():
    person = form(DELETE, {**WHERE, "default": ["prod"]}, escape="send", review="never").press("esc")
    assert person.state.confirming == "review"
    assert "prod" in person.screen


@pytest.mark.parametrize(
    ("checks", "good", "bad", "reason"),
    [
        (
            PORT["checks"],
            ["1", " 65535 "],
            ["0", "65536", "1.5", "x", "9" * 5000],
            "Give a whole number, 1 to 65535.",
        ),
        ({"minimum": 0.5}, ["0.5", "1e3"], ["0.4", "nan", "inf"], "Give a number, at least 0.5."),
        ({"min_length": 2, "max_length": 3}, ["漢字", "abc"], ["a", "abcd"], "Give 2 to 3 characters."),
        ({"format": "email"}, ["a@b.c"], ["a", "a b@c"], "Give an email address."),
        (
            {"format": "uri"},
            ["https://a.b/c"],
            ["a.b", "http://a b"],
            "Give an address like https://example.com.",
        ),
        ({"format": "date"}, ["2030-01-31"], ["2030-02-30", "0"], "Give a date like 2030-01-31."),
        (
            {"format": "date-time"},
            ["2030-01-31 14:30"],
            ["1700000000"],
            "Give a date and time like 2030-01-31 14:30.",
        ),
    ],
)
def test_a_value_that_fails_stays_on_the_line_with_the_reason(checks, good, bad, reason):
    question = {"question": "What?", "checks": checks}
    assert [form(question).type(text).press("enter").sent[0][0] for text in good] == good
    for text in bad:
        state = form({**question, "default": text}).press("enter").state
        assert (state.ending, state.mode, state.draft.text, state.current.problem) == (
            None,
            "answer",
            text,
            reason,
        )


def test_the_reason_goes_once_the_value_is_mended():
    person = form({**PORT, "options": ["80"]}).type("99999").press("enter")
    assert (person.state.mode, bool(person.state.current.problem)) == ("answer", True)
    assert person.press("backspace").state.current.problem is None
    assert person.press("enter").sent == [["9999"]]


def test_how_many_may_be_ticked():
    person = form({**WHERE, "checks": {"min_ticked": 2, "max_ticked": 2}}).press("1", "enter")
    assert person.state.current.problem == "Choose 2."
    assert person.press("2", "3", "enter").state.current.problem == "Choose 2."
    assert person.press("1", "enter", "enter").sent == [["staging", "prod"]]


def test_only_what_is_required_cannot_be_skipped():
    assert form(PORT).press("enter").outcome.status == "skipped"
    assert (
        form({**DELETE, "checks": {"required": True}}, WHERE)
        .press("tab", "tab", "enter")
        .state.question_index
        == 0
    )


def test_stepping_past_a_bad_value_does_not_send_it():
    person = form(PORT, DELETE).type("x").press("tab").reply("1", "")
    assert (person.is_open, person.state.question_index, person.state.mode) == (True, 0, "answer")


def test_plain_rows_print_the_reason():
    printed = form(PORT, plain=True).type("x").press("enter").panel.frame(80, 24, scrollback=True).printed
    assert "Give a whole number, 1 to 65535." in [row.text for row in printed]


def test_dialogs_ask_again_with_the_reason():
    titles, replies = [], ["http", "80"]
    dialogs = askuser.Dialogs(
        select=None, input=lambda title, _: titles.append(title) or replies.pop(0), confirm=None
    )
    outcome = askuser.ask(Ask(questions=[{**PORT, "default": "1"}]), frontend=dialogs)
    assert (outcome.answers[0].text, outcome.unsent) == ("80", ["http"])
    assert titles == ["Port?", "Port?\nGive a whole number, 1 to 65535."]


def test_they_survive_json_and_are_left_out_while_unused():
    call = Ask(questions=[{**PORT, "default": "80"}, DELETE])
    assert Ask.model_validate_json(call.model_dump_json()) == call
    assert not {"default", "checks"} & json.loads(call.model_dump_json())["questions"][1].keys()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({**DELETE, "default": "Maybe"}, "'Maybe' is not an option"),
        ({**DELETE, "default": ["Yes", "No"]}, "only a multiple choice"),
        ({"question": "Key?", "secret": True, "default": "x"}, "a secret"),
        ({**DELETE, "checks": Checks(max_ticked=1)}, "for a multiple choice"),
        ({**WHERE, "checks": {"min_ticked": 5}}, "more than can be ticked"),
        ({**PORT, "checks": {"minimum": 2, "maximum": 1}}, "minimum is above maximum"),
        ({**PORT, "checks": {"format": "date", "minimum": 1}}, "bound a number"),
    ],
)
def test_what_could_never_apply_is_an_error(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Question(**fields)
