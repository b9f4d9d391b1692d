"""Which calls of fixtures/calls.json each framework lets through."""

import asyncio
import json
import re
from functools import partial

import agents
import openai
import pydantic_ai
import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

import askuser
from askuser.integrations.claude_agent_sdk import with_ask_user
from askuser.integrations.langchain import AskUserMiddleware
from askuser.integrations.langgraph import ask_user_tools
from askuser.integrations.openai_agents import ask_user_tool
from askuser.integrations.pydantic_ai import AskUser
from tests.integrations.hosts import ROOT, Person, graph_of
from tests.integrations.loopback import Call

CASES = {case["name"]: case["call"] for case in json.loads((ROOT / "fixtures/calls.json").read_text("utf-8"))}


class Watched(askuser.Tool):
    """Keeps what it was given to read."""

    def __init__(self, **options):
        super().__init__(frontend=Person(), **options)
        self.given = []

    def _parse(self, arguments, *options):
        self.given.append(arguments)
        return super()._parse(arguments, *options)


def reading(arguments, **options):
    try:
        return askuser.Tool(**options).read(arguments).questions
    except askuser.Refusal as refusal:
        return "cut off" if "cut off" in str(refusal) else "refused"


def fates(model, tool, run, cases=CASES, **options):
    """What became of each call that askuser did not get, or read otherwise than as it was written."""
    found = {}
    for number, (name, call) in enumerate(cases.items()):
        model.script[:] = [Call(f"call_{number}", call, hits_token_limit=name == "cut off"), "Done."]
        tool.given.clear()
        try:
            run()
        except Exception:
            found[name] = "raises"
            continue
        if not tool.given:
            found[name] = "refused" if f"call_{number}" in model.requests[-1].results else "dropped"
        elif reading(tool.given[0], **options) != reading(call, **options):
            found[name] = "changed"
    return found


def with_pydantic_ai(tool):
    agent = pydantic_ai.Agent("openai-chat:scripted", capabilities=[AskUser(tool)])
    return lambda: agent.run_sync("hello")


def with_openai_agents(tool):
    agent = agents.Agent("assistant", tools=[ask_user_tool(tool)])
    provider = agents.OpenAIProvider(openai_client=openai.AsyncOpenAI())
    return lambda: agents.Runner.run_sync(
        agent, "hello", run_config=agents.RunConfig(model_provider=provider)
    )


def with_middleware(tool, streaming=False):
    agent = create_agent(
        ChatOpenAI(model="scripted", streaming=streaming), middleware=[AskUserMiddleware(tool)]
    )
    return lambda: agent.invoke({"messages": ["hello"]})


def with_tool_node(tool, streaming=False):
    graph = graph_of(ask_user_tools(tool), streaming=streaming)
    return lambda: graph.invoke({"messages": ["hello"]})


NOT_JSON = dict.fromkeys(["byte-order mark", "code fence", "trailing commas"], "dropped")
NOT_AN_OBJECT = ["encoded twice", "bare list"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        pytest.param(with_pydantic_ai, {}, id="Pydantic AI"),
        pytest.param(with_openai_agents, {}, id="Agents SDK"),
        pytest.param(with_middleware, dict.fromkeys(NOT_AN_OBJECT, "raises"), id="LangChain"),
        pytest.param(partial(with_middleware, streaming=True), {}, id="LangChain, streaming"),
        pytest.param(
            with_tool_node,
            {**NOT_JSON, **dict.fromkeys(NOT_AN_OBJECT, "raises"), "cut off": "dropped"},
            id="ToolNode",
        ),
        pytest.param(
            partial(with_tool_node, streaming=True),
            {**NOT_JSON, **dict.fromkeys(NOT_AN_OBJECT, "dropped")},
            id="ToolNode, streaming",
        ),
    ],
)
def test_what_a_framework_keeps_from_askuser(model, start, expected):
    tool = Watched()
    assert fates(model, tool, start(tool)) == expected


def test_what_claude_code_keeps_from_askuser(model):
    model.tool_name = "AskUserQuestion"
    tool = Watched(dialect="claude")
    # It refuses every option that has no description, which would hide what else it refuses.
    bare_option = re.compile(r'(\{\s*"label": ?"[^"]*")(?=,?\s*\})')
    described = {
        name: bare_option.sub(r'\1, "description": "An option"', call) for name, call in CASES.items()
    }
    cases = {**described, "no descriptions": CASES["clean"]}

    async def session():
        async with ClaudeSDKClient(with_ask_user(ClaudeAgentOptions(tools=[tool.name]), tool)) as client:
            loop = asyncio.get_running_loop()

            async def turn():
                await client.query("hello")
                return [message async for message in client.receive_response()]

            def run():
                asyncio.run_coroutine_threadsafe(turn(), loop).result()

            return await asyncio.to_thread(fates, model, tool, run, cases, dialect="claude")

    found = asyncio.run(session())
    assert set(found.values()) == {"refused"}
    assert [name for name in cases if name not in found] == [
        "clean",
        "byte-order mark",
        "long header",
        "recommended in the label",
        "the model adds its own Other",
        "a real option that starts with Other",
        "a backslash stays",
        "unknown field",
        "empty question",
        "two faults at once",
    ]
