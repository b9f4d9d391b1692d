"""The same conversations in each framework's own run loop, with the panel on a terminal."""

import pytest

from tests.integrations.hosts import (
    CACHE,
    DATABASE,
    PNG,
    TWO_MEANINGS,
    choose,
    drop_image,
    example,
    has_panel,
    leave,
    say,
    wait_for_prompt,
)
from tests.integrations.loopback import Call

CLAUDE = "claude_agent_chat.py"
CARRY_IMAGES = ["pydantic_ai_chat.py", "openai_agents_chat.py", "langchain_chat.py"]


@pytest.fixture(params=[*CARRY_IMAGES, CLAUDE])
def name(request, model):
    model.tool_name = "AskUserQuestion" if request.param == CLAUDE else "ask_user"
    return request.param


def test_an_answer_reaches_the_model_and_leaving_does_not_end_the_turn(name, model):
    model.says(Call("call_1", DATABASE), Call("call_2", CACHE), "All set.")
    with example(name) as term:
        say(term, "hello")
        choose(term, "SQLite")
        term.wait_for("Memcached")
        term.press("esc")
        term.wait_for("All set.")
        leave(term)
        assert "SQLite" in "\n".join(term.screen)
    assert "questions" in str(model.requests[0].tools[model.tool_name])
    results = model.requests[-1].results
    assert "SQLite" in results["call_1"]
    assert "Postgres" not in results["call_1"]
    assert "left without choosing" in results["call_2"]


def test_the_run_outlives_refusals(name, model):
    model.says(*(Call(f"bad_{n}", TWO_MEANINGS) for n in range(3)), Call("good", DATABASE), "All set.")
    with example(name) as term:
        say(term, "hello")
        choose(term, "Postgres")
        term.wait_for("All set.")
        leave(term)
        assert "Keep it?" not in "\n".join(term.screen)
    results = model.requests[-1].results
    # Claude Code finds this fault itself.
    reason = "unique" if name == CLAUDE else "Nothing was shown to the user"
    assert all(reason in results[f"bad_{n}"] for n in range(3))
    assert "Postgres" in results["good"]


@pytest.mark.parametrize(("key", "env"), [("ctrl+c", {}), ("esc", {"ASKUSER_ESCAPE": "stop"})])
def test_ending_the_turn_keeps_earlier_answers_and_leaves_no_call_open(name, model, key, env):
    calls = [Call("call_1", DATABASE), Call("call_2", DATABASE), Call("call_3", DATABASE)]
    # ctrl+c cancels a call that is waiting its turn too, and esc does not.
    calls = calls if key == "ctrl+c" else calls[:2]
    model.says(calls, "Hello again.")
    with example(name, **env) as term:
        say(term, "hello")
        choose(term, "SQLite")
        term.wait_for("→ SQLite")
        term.wait_until(lambda: has_panel(term))
        term.press(key)
        wait_for_prompt(term)
        assert len(model.requests) == 1
        say(term, "go on")
        term.wait_for("Hello again.")
        leave(term)
    sent = model.requests[1]
    assert sent.call_ids == sorted(sent.results) == [call.id for call in calls]
    assert sum("SQLite" in text for text in sent.results.values()) == 1
    assert "go on" in str(sent.messages[-1])


@pytest.mark.parametrize("name", CARRY_IMAGES)
def test_an_image_reaches_the_model(name, model):
    model.says(Call("call_1", DATABASE), "All set.")
    with example(name) as term:
        say(term, "hello")
        drop_image(term)
        term.wait_for("[Image #1]")
        term.press("enter")
        term.wait_for("All set.")
        leave(term)
    sent = model.requests[-1]
    assert sent.images == [PNG]
    assert "[Image #1]" in sent.results["call_1"]
    # Chat Completions refuses an image in a tool message.
    assert not any(PNG in str(each) for each in sent.messages if each.get("role") == "tool")


def test_switched_off_the_tool_is_not_offered_and_a_call_still_gets_a_result(name, model):
    model.says(Call("call_1", DATABASE), Call("call_2", DATABASE), "All set.")
    with example(name, ASKUSER_ENABLED="false") as term:
        say(term, "hello")
        term.wait_for("All set.")
        leave(term)
        assert "Which database?" not in "\n".join(term.screen)
    assert not any(model.tool_name in request.tools for request in model.requests)
    assert list(model.requests[-1].results) == ["call_1", "call_2"]
