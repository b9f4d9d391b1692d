"""docs/examples/chat.py against a real server and model. It proves the plumbing, but not the wording."""

import json
import sys

import pytest

from tests import rig

REQUEST = "Ask me: which database, Postgres or SQLite?"
TYPED = "whichever is cheaper"
# This many tokens reach into a call's arguments, and are too few to finish them.
TOO_FEW_TOKENS = 24

pytestmark = pytest.mark.timeout(1800)


def results(messages):
    return [each["content"] for each in messages if each["role"] == "tool"]


def at_prompt(term):
    return term.screen[-1:] == ["you>"] and not has_panel(term)


def has_panel(term):
    return any(line.startswith("╰") for line in term.screen)


@pytest.mark.parametrize("is_cut_off", [False, True], ids=["whole", "cut off"])
def test_the_models_call_is_asked_and_it_gets_the_answer(relay, tmp_path, monkeypatch, is_cut_off):
    def steer(messages):
        if any(TYPED in each for each in results(messages)):
            return {"tool_choice": "none", "max_tokens": 20}
        most = TOO_FEW_TOKENS if is_cut_off and not results(messages) else 150
        return {"tool_choice": "required", "parallel_tool_calls": False, "max_tokens": most}

    relay.steer = steer
    monkeypatch.setattr(rig, "PATIENCE", 600)
    command = [
        sys.executable,
        rig.ROOT / "docs/examples/chat.py",
        "--model",
        "small",
        "--base-url",
        relay.url,
    ]
    env = {"ASKUSER_MAX_QUESTIONS": "1", "ASKUSER_OTHER": "always", "ASKUSER_REVIEW": "never"}
    env |= {"OPENAI_API_KEY": None, "NO_PROXY": "127.0.0.1"}
    with rig.Terminal(command, cols=100, rows=60, cwd=tmp_path, env=env) as term:
        term.wait_until(lambda: at_prompt(term), "the prompt")
        term.send(f"{REQUEST}\r")
        term.wait_until(lambda: has_panel(term) or (relay.statuses and at_prompt(term)), "a question")
        assert has_panel(term), term.text
        print(term.text)
        term.type(f"{TYPED}\r")
        term.wait_until(lambda: TYPED in str(relay.histories[-1]) and at_prompt(term), "the last reply")
        term.press("ctrl+d")
        assert term.finish() == 0
        term.assert_restored()
        print(term.text, json.dumps(relay.histories[-1], indent=1), sep="\n")

    told = results(relay.histories[-1])
    assert set(relay.statuses) == {200}
    assert json.loads(told[-1].splitlines()[-1])["answers"][0]["text"] == TYPED
    assert not is_cut_off or "was cut off" in told[0]
