import pytest

import askuser
from tests.person import DATABASE, NAME, TARGETS


def through_dialogs(call, *replies, **options):
    """The outcome, and each dialog that was shown."""
    left, shown = list(replies), []

    def dialog(kind):
        def show(*arguments):
            shown.append((kind, *arguments))
            if isinstance(reply := left.pop(0), BaseException):
                raise reply
            return reply

        return show

    frontend = askuser.Dialogs(select=dialog("select"), input=dialog("input"), confirm=dialog("confirm"))
    outcome = askuser.ask(call, frontend=frontend, **options)
    assert not left
    return outcome, shown


def test_a_single_choice_is_a_select_with_what_the_options_mean_in_its_title():
    call = {**DATABASE, "options": [{"label": "Postgres", "description": "A server\x1b"}, "SQLite"]}
    outcome, shown = through_dialogs(call, "SQLite")
    assert outcome.answers[0].selected == ["SQLite"]
    assert shown == [
        ("select", "Which database?\nPostgres: A server␛", ["Postgres", "SQLite", "Other (free text)"])
    ]


def test_pi_always_offers_free_text_and_blank_text_asks_again():
    other = "Other (free text)"
    outcome, _ = through_dialogs({**DATABASE, "other": False}, other, " ", other, "DuckDB", preset="pi")
    assert outcome.answers[0].text == "DuckDB"


def test_a_multiple_choice_is_a_confirm_for_each_option():
    outcome, shown = through_dialogs(TARGETS, True, False, True, True, "laptop")
    assert (outcome.answers[0].selected, outcome.answers[0].text) == (["dev", "prod"], "laptop")
    assert [dialog[2] for dialog in shown[:4]] == ["dev", "staging", "prod", "Other (free text)"]


@pytest.mark.parametrize("replies", [[None], ["SQLite", None], ["SQLite", True, None]])
def test_dismissing_any_dialog_cancels_the_call(replies):
    outcome, _ = through_dialogs([DATABASE, TARGETS], *replies, preset="pi")
    assert (outcome.status, outcome.answers, outcome.end_turn) == ("cancelled", [], True)


def test_typed_words_outlive_a_dismissal_and_ctrl_c():
    assert through_dialogs([NAME, DATABASE], "notes", None)[0].unsent == ["notes"]
    with pytest.raises(askuser.Interrupted) as pressed:
        through_dialogs([NAME, DATABASE], "notes", KeyboardInterrupt())
    assert pressed.value.outcome.unsent == ["notes"]


def test_labels_that_look_alike_stay_apart():
    outcome, shown = through_dialogs({"question": "?", "options": ["a\u202e", "a\u202d"]}, "a�-2")
    assert outcome.answers[0].selected == ["a\u202d"]
    assert len(set(shown[0][2])) == 3


@pytest.mark.parametrize(("call", "reply"), [(DATABASE, "MySQL"), (TARGETS, "no")])
def test_a_reply_that_was_not_on_offer_is_never_an_answer(call, reply):
    with pytest.raises(ValueError, match=reply):
        through_dialogs(call, reply)


def test_a_new_session_asks_how_to_start():
    call = {"question": "Next?", "options": [{"label": "Plan", "action": "new_session", "prefill": "/plan"}]}
    outcome, shown = through_dialogs(call, "Plan", "Run directly")
    assert outcome.action.launch == "direct"
    assert "/plan" in shown[1][1]


def test_a_secret_goes_to_the_dialog_that_masks_or_else_comes_with_a_warning():
    call = askuser.Ask(questions=[askuser.Question(question="Token?", secret=True)])
    masking = askuser.Dialogs(select=None, input=None, confirm=None, secret=lambda title, placeholder: title)
    assert askuser.ask(call, frontend=masking).answers[0].text == "Token?"
    _, [(_, title, _)] = through_dialogs(call, "hunter2")
    assert title == "Token?\nThis is a secret, but this dialog may show what you type."
