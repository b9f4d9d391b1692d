import asyncio

import pytest
from pydantic import BaseModel
from pydantic_ai import Agent, RunCancelled, ToolReturnPart

from askuser.integrations.pydantic_ai import AskUser
from tests.integrations.hosts import CACHE, DATABASE, STOPPING, Person
from tests.integrations.loopback import Call


def agent_with(capability, **options):
    return Agent("openai-chat:scripted", name="planner", capabilities=[capability], **options)


def returns(messages):
    return [part for message in messages for part in message.parts if isinstance(part, ToolReturnPart)]


def test_an_option_ends_the_turn_of_a_structured_agent_after_its_other_tools(model):
    class Plan(BaseModel):
        steps: int

    outcomes = []
    agent = agent_with(AskUser(Person().tool(), on_outcome=outcomes.append), output_type=Plan)

    @agent.tool_plain
    async def double(number: int) -> int:
        await asyncio.sleep(0.1)
        return 2 * number

    model.says([Call("call_1", STOPPING), Call("call_2", {"number": 21}, "double")])
    with pytest.raises(RunCancelled) as ended:
        agent.run_sync("hello")
    answer, doubled = returns(ended.value.all_messages())
    assert "Stop here" in answer.content
    assert doubled.content == 42
    assert len(model.requests) == 1
    assert [outcome.action.type for outcome in outcomes] == ["end_turn"]


def test_a_streamed_run_asks_and_ends_its_turn(model):
    person = Person()
    agent = agent_with(AskUser(person.tool()))
    model.says(Call("call_1", DATABASE), Call("call_2", STOPPING))

    async def stream():
        async with agent.run_stream("hello") as run:
            await run.get_output()

    with pytest.raises(RunCancelled):
        asyncio.run(stream())
    assert len(model.requests) == 2
    assert "SQLite" in model.requests[1].results["call_1"]
    assert [(call.id, call.asker) for call in person.asked] == [("call_1", "planner"), ("call_2", "planner")]


def test_a_denied_call_fails_with_the_reason(model):
    model.says(Call("call_1", CACHE), "Done.")
    result = agent_with(AskUser(Person().tool(denied=True))).run_sync("hello")
    assert [part.outcome for part in returns(result.all_messages())] == ["failed"]
    assert not model.requests[0].tools
    assert "A rule denies ask_user" in model.requests[1].results["call_1"]


def test_the_definition_follows_the_settings(model):
    tool = Person().tool(settings={"enabled": False})
    agent = agent_with(AskUser(tool))
    agent.run_sync("hello")
    tool.configure(enabled=True, max_questions=2)
    agent.run_sync("hello")
    assert not model.requests[0].tools
    assert model.requests[1].tools["ask_user"]["parameters"]["properties"]["questions"]["maxItems"] == 2
