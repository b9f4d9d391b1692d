"""`askuser inbox` on a terminal."""

import json
import signal
import subprocess
import sys

import pytest

from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from tests.inbox.agents import AGENT, STORE, waiting
from tests.rig import ASKUSER, PATIENCE, Terminal

pytestmark = pytest.mark.pty

REGION = {"question": "Which region?", "options": ["eu", "us"]}


@pytest.fixture
def inbox(box):
    return lambda **variables: Terminal(
        [ASKUSER, "inbox"], env={"ASKUSER_INBOX_FOLDER": str(box), **variables}
    )


@pytest.fixture
def agent(box):
    variables = {"ASKUSER_INBOX_FOLDER": str(box), "ASKUSER_INBOX": "on"}
    with Terminal([sys.executable, "-c", AGENT, json.dumps(STORE), "planner"], env=variables) as term:
        term.wait_for("Which store?")
        yield term


def test_it_says_how_to_turn_it_on_and_then_opens_what_arrives(inbox, tmp_path):
    own = {
        "ASKUSER_TRANSCRIPT": str(tmp_path / "asks.jsonl"),
        "ASKUSER_INBOX": "on",
        "ASKUSER_NOTIFY_ON_ASK": "on",
    }
    with inbox(**own) as term:
        term.wait_for("ASKUSER_INBOX=on")
        with waiting() as asking:
            term.wait_for("Asked by agent in")
            term.press("2", "enter")
            term.wait_for("Sent to agent")
            assert asking.wait().answers[0].selected == ["Postgres"]
        term.wait_for("Nothing is waiting")
        term.press("ctrl+c")
        assert term.finish() == 130
        term.assert_restored()
        assert term.raw.count(b"Which store?\a") == 1
    assert not list(tmp_path.iterdir())


def test_the_agents_panel_loses_and_keeps_its_words(inbox, agent):
    agent.type("half a thought")
    with inbox() as term:
        term.wait_for("Asked by planner")
        term.press("neither", "enter")
        term.wait_for("Sent to planner")
    agent.wait_for("RESULT answered inbox ['neither'] ['half a thought']")


def test_leaving_keeps_the_ask_and_the_words_and_ctrl_c_only_quits(inbox):
    with waiting(timeout=600) as asking, waiting(REGION), inbox(ASKUSER_ESCAPE="send") as term:
        term.wait_for("2 waiting")
        term.press("enter")
        term.wait_for("1. Redis")
        term.type("my words")
        term.wait_until(lambda: asking._ask.deadline.seconds_left() is None, "the timeout stop")
        term.press("esc", "esc")
        term.wait_for("2 waiting")
        term.wait_until(asking._ask.deadline.seconds_left, "the timeout start")
        term.press("enter")
        term.wait_for("1. Redis")
        term.press(" too", "ctrl+c")
        assert term.finish() == 130
        assert "You gave: my words too" in term.text and asking.outcome is None


@pytest.mark.parametrize(("is_secret", "printed"), [(False, "hunter"), (True, "********")])
def test_keys_for_a_question_that_vanished_answer_no_other(inbox, is_secret, printed):
    with waiting({"question": "Which word?", "secret": is_secret}) as first, inbox() as term:
        term.wait_for("Which word?")
        term.type("hunter")
        with waiting(REGION) as second:
            term.wait_until(lambda: printed[:6] in term.text or "••" in term.text)
            first.cancel()
            term.wait_for("Press esc to go on")
            term.press("2", "enter", "down", "enter", "1", "enter", "esc")
            term.wait_for("enter to open")
            assert second.outcome is None and f"You gave: {printed}" in term.text
            term.press("2", "enter")
            term.wait_for("1. eu")
            assert f"You gave: {printed if is_secret else 21}" in term.text
            assert (b"hunter" in term.raw) is not is_secret


def test_an_answer_to_a_stopped_agent_is_sent_only_once_it_confirms(inbox, agent):
    with inbox() as term:
        term.wait_for("Asked by planner")
        agent.process.send_signal(signal.SIGSTOP)
        term.press("2", "enter")
        term.wait_for("(not confirmed)")
        assert "Sent" not in term.text and "●" not in term.text
        agent.process.send_signal(signal.SIGCONT)
        term.wait_for("Sent to planner")
    agent.wait_for("RESULT answered inbox [['Postgres']]")


def test_an_approval_needs_a_deliberate_yes_here_too(inbox):
    call = approval_ask(Approval(title="Run this?", command="git push --force"))
    with waiting(call, inbox_approvals=True) as asking, inbox() as term:
        term.wait_for("git push --force")
        term.press("enter", "esc")
        term.wait_for("1 waiting")
        assert asking.outcome is None
        term.press("enter")
        term.wait_for("1. Yes")
        term.press("y", "enter")
        assert asking.wait(PATIENCE).answers[0].values == ["yes"]


@pytest.mark.parametrize("variables", [{}, {"TERM": "dumb"}])
def test_the_list_gives_the_terminal_back_when_it_is_terminated(inbox, variables):
    with waiting(), waiting(REGION), inbox(**variables) as term:
        term.wait_for("Which region?")
        term.process.terminate()
        term.finish()
        term.assert_restored()


def test_without_a_terminal_it_says_so():
    run = subprocess.run([ASKUSER, "inbox"], capture_output=True, text=True, start_new_session=True)
    assert run.returncode == 2 and "ssh -t" in run.stderr
