"""`askuser demo`, with every preset and as the README's picture plays it."""

import pytest

from askuser._presets import PRESETS
from tests.recording.take import TYPED, record
from tests.rig import ASKUSER, Terminal

pytestmark = pytest.mark.pty

OFFER = "Change an answer?"
APPROVAL = "Run this command?"
KEYS_THAT_ANSWER = ("down", "enter", "space", "enter", "enter")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_sends_what_was_chosen(preset):
    with Terminal([ASKUSER, "demo", "--preset", preset]) as term:
        term.wait_for("Postgres")
        term.press(*KEYS_THAT_ANSWER)
        term.wait_until(lambda: "Send" in term.text or "Submit" in term.text or OFFER in term.text)
        if OFFER not in term.text:
            term.press("enter")
        term.wait_for(OFFER)
        term.press("enter")
        term.wait_for(APPROVAL)
        term.press("1", "enter")
        assert term.finish() == 0
        term.assert_restored()
    assert term.text.endswith("A host would now run it.")
    assert "no model is called" in term.scrollback[0]
    sent = term.text.partition("A model would now be sent this:")[2].replace("\n", "")
    assert [label for label in ("Postgres", "SQLite", "staging", "Plain") if label in sent] == [
        "SQLite",
        "staging",
        "Plain",
    ]


def test_it_offers_to_change_an_answer_and_ends_with_an_approval():
    with Terminal([ASKUSER, "demo"], cols=120, rows=50) as term:
        term.wait_for("Postgres")
        term.press(*KEYS_THAT_ANSWER, "enter")
        term.wait_for(OFFER)
        term.press("2", "enter")
        term.wait_for("earlier answers are back")
        term.press("left", "2", "enter", "enter")
        term.wait_for(APPROVAL)
        term.type("use a branch\r")
        assert term.finish() == 0
    assert '- "How should its logs look?" was "Plain", and is now "JSON".' in term.text
    assert term.text.endswith('They said: "use a branch"')


def test_a_line_typed_ahead_is_printed():
    with Terminal([ASKUSER, "demo"], before="and also\n") as term:
        term.wait_for("Postgres")
        term.press("esc")
        assert term.finish() == 0
        assert "typed ahead, and not sent: and also" in term.text


def test_the_reply_wraps_between_words():
    with Terminal([ASKUSER, "demo"], cols=40) as term:
        term.wait_for("Postgres")
        assert "It keeps notes in memory, so a restart\nloses them. I need three decisions." in term.text


def test_the_recordings_script_still_fits_the_demo():
    last = record(pace=0)[-1]
    assert f"staging, “{TYPED}”" in "".join(cell.data for row in last.cells for cell in row)
