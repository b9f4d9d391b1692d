"""docs/examples/chat.py keeps to the rules of the providers behind an OpenAI-compatible endpoint."""

import runpy

import openai
import pytest

from tests.integrations.hosts import CACHE, DATABASE, EXAMPLES, STOPPING, Person
from tests.integrations.loopback import Call


def chat(name="scripted"):
    chat = runpy.run_path(str(EXAMPLES / "chat.py"))["Chat"](openai.OpenAI(), name, marker=False)
    chat.tool = Person().tool()
    return chat


@pytest.mark.parametrize("index", [0, None])
def test_geminis_signature_goes_back_and_its_parallel_calls_stay_apart(model, index):
    signed = {"google": {"thought_signature": "c2lnbmVk"}}
    first = Call("call_1", DATABASE, extra={"index": index, "extra_content": signed})
    model.says([first, Call("call_2", CACHE, extra={"index": index})], "Done.")
    chat().turn("hello")
    sent = model.requests[1]
    assert [call.get("extra_content") for call in sent.messages[2]["tool_calls"]] == [signed, None]
    assert "SQLite" in sent.results["call_1"]
    assert "Memcached" in sent.results["call_2"]


def test_deepseeks_reasoning_goes_back_and_no_other_model_is_sent_the_field(model, capsys):
    model.says(Call("call_1", DATABASE, reasoning="I had better ask."), Call("call_2", CACHE), "Done.")
    chat().turn("hello")
    thought, unthinking = (each for each in model.requests[2].messages if each["role"] == "assistant")
    assert thought["reasoning_content"] == "I had better ask."
    assert "reasoning_content" not in unthinking
    assert "better ask" not in capsys.readouterr().out


def test_bedrock_gets_no_empty_list_of_tools_and_no_calls_without_a_tool(model):
    model.says("Hello.", Call("call_1", DATABASE), "Done.", Call("call_2", CACHE), "Fine.")
    session = chat()
    for setting in ("off", "on", "off"):
        session.switch(setting)
        session.turn("hello")
    assert list(model.requests[0].tools) == list(model.requests[3].tools) == ["shell"]
    assert "Memcached" not in model.requests[4].results["call_2"]


@pytest.mark.parametrize(("name", "between"), [("Devstral-2", ["assistant"]), ("deepseek-chat", [])])
def test_mistral_gets_no_users_message_straight_after_a_tools(model, name, between):
    model.says(Call("call_1", STOPPING), "Hello again.")
    session = chat(name)
    session.turn("hello")
    session.turn("go on")
    assert model.requests[1].roles == ["system", "user", "assistant", "tool", *between, "user"]
