"""Slips of the hand, and texts that could keep a command from being read."""

import pytest

from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from askuser._model.decision import allows
from tests.panel.timed import ready


def asked(title="Run?", **fields):
    return approval_ask(Approval(title=title, **{"command": "rm -rf build", **fields}))


@pytest.mark.parametrize(("always", "ups"), [("rm -rf build", 1), (None, 2)])
def test_a_yes_under_typed_words_is_asked_about_once(always, ups):
    person = ready(asked(always=always)).type("no not that").press(*["up"] * ups, "enter")
    assert (person.is_open, "Press enter again to allow it" in person.screen) == (True, True)
    assert (allows(person.press("enter").outcome), person.outcome.unsent) == (True, ["no not that"])


def test_the_hint_says_when_a_yes_is_for_good():
    assert "enter always allow" in ready(asked(always="rm -rf build")).type("3").screen


def test_a_long_title_leaves_room_for_the_command():
    person = ready(asked("May I " + "really " * 18 + "run this?", always="make"), size=(40, 12))
    assert "rm -rf build" in person.screen
    assert "this?" in "".join(person.press("pgdn").screen for _ in range(4))


def test_plain_rows_say_how_long_a_padded_command_is():
    person = ready(asked(command="rm -rf ~" + "\n" * 200 + "echo hi"), plain=True)
    printed = person.panel.frame(80, 14, scrollback=True).printed
    assert "That is 202 rows" in "".join(row.text for row in printed[-5:])
