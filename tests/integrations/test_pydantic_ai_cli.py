"""Pydantic AI's own chat, which streams each reply into a Rich `Live`."""

import sys

from tests.integrations.loopback import Call
from tests.rig import Terminal

PROGRAM = """
from pydantic_ai import Agent
from askuser.integrations.pydantic_ai import AskUser

Agent("openai-chat:scripted", capabilities=[AskUser()]).to_cli_sync()
"""
PLAN = "Here is my plan.\n\n1. Back up the table\n2. Drop the column"
GO_AHEAD = {"questions": [{"question": "Go ahead with the plan above?", "options": ["Yes", "Not yet"]}]}


def test_the_reply_stays_above_the_panel_and_is_in_the_scrollback_once(model):
    model.says([PLAN, Call("call_1", GO_AHEAD)], "I will wait, then.")
    with Terminal([sys.executable, "-c", PROGRAM], rows=40, replies=True) as term:
        term.wait_for("➤")
        term.type("tidy up\r")
        term.wait_for("Not yet")
        assert "Drop the column" in "\n".join(term.screen).partition("╭")[0]
        term.press("down", "enter")
        term.wait_until(lambda: "I will wait" in term.text and term.screen[-1].endswith("➤"))
        term.type("/exit\r")
        assert term.finish() == 0
        term.assert_restored()
        parts = ["Here is my plan.", "Back up", "Drop the column", "Go ahead with", "I will wait, then."]
        assert [term.text.count(part) for part in parts] == [1] * 5
        assert sorted(parts, key=term.text.index) == parts
        assert "│" not in term.text
    assert "Not yet" in model.requests[-1].results["call_1"]
