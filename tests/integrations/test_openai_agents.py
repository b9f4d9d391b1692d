import asyncio

import pytest
from agents import Agent, OpenAIChatCompletionsModel, OpenAIProvider, RunConfig, Runner
from openai import AsyncOpenAI

from askuser._asking.frontend import FunctionFrontend
from askuser.integrations.openai_agents import ask_user_tool, stop_when_turn_ends
from tests.integrations.hosts import DATABASE, STOPPING, Person
from tests.integrations.loopback import Call


def agent_with(function, **options):
    return Agent("planner", tools=[function], tool_use_behavior=stop_when_turn_ends, **options)


def config(**options):
    # The SDK's shared client would belong to an earlier test's server and event loop.
    return RunConfig(model_provider=OpenAIProvider(openai_client=AsyncOpenAI(), **options))


def test_an_option_ends_a_streamed_run(model):
    person, outcomes = Person(), []
    agent = agent_with(ask_user_tool(person.tool(), on_outcome=outcomes.append))
    model.says(Call("call_1", DATABASE), Call("call_2", STOPPING))

    async def stream():
        run = Runner.run_streamed(agent, "hello", run_config=config(use_responses=False))
        async for _ in run.stream_events():
            pass
        return run

    run = asyncio.run(stream())
    assert run.final_output == ""
    assert len(model.requests) == 2
    assert "SQLite" in model.requests[1].results["call_1"]
    assert "Stop here" in run.to_input_list()[-1]["output"]
    assert [outcome.end_turn for outcome in outcomes] == [False, True]
    assert person.asked[0].asker == "planner"


@pytest.mark.parametrize("api", ["responses", "chat by provider", "chat by model"])
def test_images_are_off_on_chat_completions_for_that_call_alone(model, api, monkeypatch):
    limits, show = [], FunctionFrontend._show
    monkeypatch.setattr(
        FunctionFrontend,
        "_show",
        lambda self, ask: limits.append(ask.settings.max_image_bytes) or show(self, ask),
    )
    tool = Person().tool()
    chosen = OpenAIChatCompletionsModel("scripted", AsyncOpenAI()) if api == "chat by model" else None
    model.says(Call("call_1", DATABASE), "Done.")
    agent = agent_with(ask_user_tool(tool), model=chosen)
    Runner.run_sync(agent, "hello", run_config=config(use_responses=api != "chat by provider"))
    assert tool.settings["max_image_bytes"] > 0
    assert [limit > 0 for limit in limits] == [api == "responses"]


@pytest.mark.parametrize("strict", [False, True])
def test_the_definition_follows_the_settings_and_keeps_fields_optional(model, strict):
    tool = Person().tool(settings={"enabled": False})
    agent = agent_with(ask_user_tool(tool, strict=strict))
    Runner.run_sync(agent, "hello", run_config=config())
    tool.configure(enabled=True, max_questions=2)
    Runner.run_sync(agent, "hello", run_config=config())
    assert not model.requests[0].tools
    offered = model.requests[1].tools["ask_user"]
    questions = offered["parameters"]["properties"]["questions"]
    assert (offered["strict"], questions["maxItems"]) == (strict, 2)
    assert ("header" in questions["items"]["required"]) == strict
    assert questions["items"]["properties"]["header"]["type"] == (["string", "null"] if strict else "string")
