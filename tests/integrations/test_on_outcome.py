"""In every framework's run loop, `on_outcome` may be async, and may raise without losing the answer."""

import asyncio

import agents
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from openai import AsyncOpenAI

import askuser
from askuser.integrations.langchain import AskUserMiddleware
from askuser.integrations.langgraph import answer_interrupts, ask_user_tools
from askuser.integrations.openai_agents import ask_user_tool
from askuser.integrations.pydantic_ai import AskUser
from tests.integrations.hosts import DATABASE, Person, graph_of
from tests.integrations.loopback import Call

THREAD = {"configurable": {"thread_id": "test"}}


def in_pydantic_ai(tool, on_outcome):
    capability = AskUser(tool, on_outcome=on_outcome)
    asyncio.run(pydantic_ai.Agent("openai-chat:scripted", capabilities=[capability]).run("hello"))


def in_the_agents_sdk(tool, on_outcome):
    model = agents.OpenAIChatCompletionsModel("scripted", AsyncOpenAI())
    agent = agents.Agent("planner", tools=[ask_user_tool(tool, on_outcome=on_outcome)], model=model)
    asyncio.run(agents.Runner.run(agent, "hello"))


def in_langchain(tool, on_outcome):
    middleware = AskUserMiddleware(tool, on_outcome=on_outcome)
    create_agent(ChatOpenAI(model="scripted"), middleware=[middleware]).invoke({"messages": ["hello"]})


def at_an_interrupt(tool, on_outcome):
    graph = graph_of(ask_user_tools(tool, interrupt=True), checkpointer=InMemorySaver())
    paused = graph.invoke({"messages": ["hello"]}, THREAD)
    resume = answer_interrupts(paused["__interrupt__"], tool, on_outcome=on_outcome)
    graph.invoke(Command(resume=resume), THREAD)
    return resume


every_framework = pytest.mark.parametrize(
    "run", [in_pydantic_ai, in_the_agents_sdk, in_langchain, at_an_interrupt]
)


@every_framework
def test_one_that_raises_costs_a_warning_without_its_text(model, run):
    def failing(outcome):
        raise KeyError("hunter2")

    model.says(Call("call_1", DATABASE), "Done.")
    with pytest.warns(Warning, match="on_outcome raised KeyError$"):
        run(Person().tool(), failing)
    assert "SQLite" in model.requests[1].results["call_1"]


@every_framework
def test_an_async_one_runs_to_its_end(model, run):
    statuses = []

    async def keep(outcome):
        await asyncio.sleep(0)
        statuses.append(outcome.status)

    model.says(Call("call_1", DATABASE), "Done.")
    run(Person().tool(), keep)
    assert statuses == ["answered"]


@pytest.mark.parametrize(("status", "is_kept"), [("not_ready", True), ("cancelled", False)])
def test_progress_reaches_on_outcome_whole_and_the_checkpoint_without_words(model, status, is_kept):
    def leaving(call):
        name, database = call.questions
        progress = [askuser.Answer.to(name, text="Ada"), askuser.Answer.to(database, "SQLite", note="Ada's")]
        return askuser.Outcome(status=status, progress=progress)

    model.says(Call("call_1", {"questions": [{"question": "Which name?"}, *DATABASE["questions"]]}), "Done.")
    outcomes = []
    resume = at_an_interrupt(askuser.Tool(frontend=leaving), outcomes.append)
    assert outcomes[0].progress[0].text == "Ada"
    assert "Ada" not in str(resume)
    assert ("SQLite" in str(resume)) is is_kept
