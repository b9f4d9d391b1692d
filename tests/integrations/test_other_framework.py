"""The manual's recipe for any other framework, as docs/examples/smolagents_chat.py follows it."""

from importlib.util import find_spec

import pytest

from tests.integrations.hosts import CACHE, DATABASE, choose, example, leave, say, wait_for_prompt
from tests.integrations.loopback import Call

pytestmark = pytest.mark.skipif(not find_spec("smolagents"), reason="needs smolagents")


def test_an_answer_reaches_the_model_and_ctrl_c_ends_the_turn(model):
    model.says(Call("a", DATABASE), Call("b", CACHE), Call("c", {"answer": "Hello again."}, "final_answer"))
    with example("smolagents_chat.py") as term:
        say(term, "hello")
        choose(term, "SQLite")
        term.wait_for("Memcached")
        term.press("ctrl+c")
        wait_for_prompt(term)
        assert len(model.requests) == 2
        say(term, "go on")
        term.wait_for("Hello again.")
        leave(term)
    schema = model.requests[0].tools["ask_user"]["parameters"]
    assert "options" in schema["properties"]["questions"]["items"]["properties"]
    history = str(model.requests[2].messages)
    assert '"selected":["SQLite"]' in history
    assert "stopped the turn" in history
