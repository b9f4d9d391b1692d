"""The guide's last step, with the `openai` package and a scripted model."""

import sys

import pytest

from tests.integrations.hosts import DATABASE, choose
from tests.integrations.loopback import Call
from tests.rig import Terminal
from tests.samples import follow_the_guide


@pytest.fixture
def chat(model, tmp_path):
    follow_the_guide(tmp_path, to_step=5)
    file = tmp_path / "chat.py"
    file.write_text(file.read_text().replace("from model import", "from real_model import"))
    with Terminal([sys.executable, "chat.py"], cwd=tmp_path, env={"PROMPT_TOOLKIT_NO_CPR": "1"}) as term:
        term.wait_for("you>")
        yield term


def test_the_answer_reaches_the_model(model, chat):
    model.says([Call("call_1", DATABASE), Call("call_2", {}, name="grep")], "SQLite it is. [red]")
    chat.type("Set it up.\r")
    choose(chat, "SQLite")
    chat.wait_for("SQLite it is. [red]")
    assert list(model.requests[0].tools) == ["ask_user"]
    assert '["SQLite"]' in model.requests[1].results["call_1"]
    assert model.requests[1].results["call_2"] == "There is no such tool."


def test_after_ctrl_c_every_call_has_a_result_and_no_other_is_asked(model, chat):
    model.says([Call("call_1", DATABASE), Call("call_2", DATABASE)], "Very well.")
    chat.type("Set it up.\r")
    chat.wait_for("Which database?")
    chat.press("ctrl+c")
    chat.wait_until(lambda: "○ " in chat.text and chat.screen[-1] == "you>", "the prompt")
    chat.type("Never mind.\r")
    chat.wait_for("Very well.")
    assert model.requests[1].roles == ["user", "assistant", "tool", "tool", "user"]
    assert list(model.requests[1].results) == ["call_1", "call_2"]
