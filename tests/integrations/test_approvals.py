"""Each framework's own pause for approval, against the scripted model."""

import asyncio
import subprocess
from pathlib import Path

import agents
import pydantic_ai
import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, Interrupt
from openai import AsyncOpenAI

import askuser
from askuser.integrations.claude_agent_sdk import with_ask_user
from askuser.integrations.langchain import AskUserMiddleware
from askuser.integrations.langgraph import answer_interrupts
from askuser.integrations.openai_agents import run_with_approvals
from askuser.integrations.pydantic_ai import AskUser
from askuser.testing import answers, keys
from tests.integrations import loopback
from tests.integrations.loopback import Call


def Bash(command: str) -> str:
    """Run a command."""
    subprocess.run(command, shell=True, check=True)
    return "It ran."


def claude(tool, prompts, approvals):
    async def chat():
        options = ClaudeAgentOptions(tools=["Bash", "Write", "Edit", "Read"], permission_mode="default")
        async with ClaudeSDKClient(with_ask_user(options, tool, approvals=approvals)) as client:
            for prompt in prompts:
                await client.query(prompt)
                async for _ in client.receive_response():
                    pass

    asyncio.run(chat())


def pydantic(tool, prompts, approvals):
    agent = pydantic_ai.Agent(
        "openai-chat:scripted",
        tools=[pydantic_ai.Tool(Bash, requires_approval=True)],
        capabilities=[AskUser(tool, approvals=approvals)],
    )
    history = []
    for prompt in prompts:
        try:
            history = agent.run_sync(prompt, message_history=history).all_messages()
        except pydantic_ai.RunCancelled as cancelled:
            history = cancelled.all_messages()


def run_config():
    # The SDK's shared client would belong to an earlier test's server and event loop.
    return agents.RunConfig(model_provider=agents.OpenAIProvider(openai_client=AsyncOpenAI()))


def agents_sdk(tool, prompts, approvals, *, session=None):
    agent = agents.Agent("builder", tools=[agents.function_tool(Bash, needs_approval=True)])
    options = {"describe": approvals if callable(approvals) else None, "session": session}

    async def chat():
        history = []
        for prompt in prompts:
            given = prompt if session else [*history, {"role": "user", "content": prompt}]
            result = await run_with_approvals(agent, given, tool, run_config=run_config(), **options)
            history = result.to_input_list()

    asyncio.run(chat())


def agents_sdk_with_session(tool, prompts, approvals):
    agents_sdk(tool, prompts, approvals, session=agents.SQLiteSession("chat"))


def langchain(tool, prompts, approvals, **mode):
    middleware = [AskUserMiddleware(tool), HumanInTheLoopMiddleware({"Bash": True}, **mode)]
    agent = create_agent(ChatOpenAI(model="x"), [Bash], middleware=middleware, checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    for prompt in prompts:
        state = agent.invoke({"messages": [prompt]}, config)
        while interrupts := state.get("__interrupt__"):
            resume = answer_interrupts(interrupts, tool, approvals=approvals)
            state = agent.invoke(Command(resume=resume), config)


def langchain_per_call(tool, prompts, approvals):
    if "interrupt_mode" not in HumanInTheLoopMiddleware.__init__.__kwdefaults__:
        pytest.skip("this LangChain has one interrupt for each reply")
    langchain(tool, prompts, approvals, interrupt_mode="per_call")


@pytest.fixture(params=[claude, pydantic, agents_sdk, agents_sdk_with_session, langchain, langchain_per_call])
def host(request):
    return request.param


def chat(host, frontend, prompts=("hello",), approvals=True):
    """Run the chat, and return what the person was asked."""
    asked = []
    tool = askuser.Tool(dialect="claude", frontend=frontend, on_open=lambda asking: asked.append(asking.call))
    host(tool, prompts, approvals)
    return asked


def touch(name):
    return Call(f"call_{name}", {"command": f"touch {name}.txt"}, "Bash")


def made():
    return sorted(each.stem for each in Path().glob("*.txt"))


def test_one_call_is_allowed_and_another_refused_with_a_reason(host, model):
    def person(call):
        return answers("yes" if call.approval.command == "touch a.txt" else {"text": "use c"})(call)

    model.says([touch("a"), touch("b")], "Done.")
    asked = chat(host, person)
    assert sorted(call.approval.command for call in asked) == ["touch a.txt", "touch b.txt"]
    assert made() == ["a"]
    sent = model.requests[-1]
    assert sent.call_ids == sorted(sent.results) == ["call_a", "call_b"]
    assert 'They said: "use c"' in sent.results["call_b"]
    assert "refused" not in sent.results["call_a"]


def test_ctrl_c_refuses_the_rest_and_ends_the_turn_with_a_valid_history(host, model):
    model.says([touch("a"), touch("b")], "Hello again.")
    assert len(chat(host, keys("ctrl+c"), ["hello", "go on"])) == 1
    assert made() == []
    _, sent = model.requests
    assert "go on" in str(sent.messages)
    assert sent.call_ids == sorted(sent.results) == ["call_a", "call_b"]


def test_nothing_runs_when_nobody_is_there(host, model):
    model.says(touch("a"), "Done.")
    host(askuser.Tool(dialect="claude", settings={"headless": True, "unattended": "first"}), ["hello"], True)
    assert made() == []
    assert "nobody could be asked" in model.requests[-1].results["call_a"]


def test_a_hosts_function_chooses_what_is_shown_and_what_is_remembered(host, model):
    def describe(name, arguments):
        return askuser.Approval(title=f"{name}?", command=arguments["command"], always="touching")

    model.says(touch("a"), touch("b"), "Done.")
    asked = chat(host, answers("always"), approvals=describe)
    assert asked[0].approval.title == "Bash?"
    assert made() == ["a", "b"]


@pytest.mark.parametrize(
    ("arguments", "command", "details"),
    [
        ({"command": "ls\n`id`", "cwd": "/"}, "ls\n`id`", 'cwd: "/"'),
        ({"to": "a\ncc: b", "a\nb": [1]}, 'to: "a\\ncc: b"\n"a\\nb": [1]', None),
        ({"command": ["ls", "-l"]}, 'command: ["ls","-l"]', None),
        ({}, None, None),
    ],
)
def test_every_argument_is_shown_and_none_can_imitate_another(arguments, command, details):
    asked = []
    tool = askuser.Tool(frontend=answers("no"), on_open=lambda asking: asked.append(asking.call.approval))
    request = {"action_requests": [{"name": "act", "args": arguments}], "review_configs": []}
    answer_interrupts([Interrupt(request, id="1")], tool, approvals=True)
    assert asked == [askuser.Approval(title="Allow act?", command=command, details=details)]


def test_approvals_are_left_to_the_host_unless_it_opts_in(model):
    request = {"action_requests": [{"name": "act", "args": {}}], "review_configs": []}
    assert answer_interrupts([Interrupt(request, id="1")], askuser.Tool(frontend=answers())) == {}
    for other in ("Go on?", {**request, "review_configs": [{"allowed_decisions": ["respond"]}]}):
        assert answer_interrupts([Interrupt(other, id="1")], approvals=True) == {}
    model.says(touch("a"))
    agent = pydantic_ai.Agent(
        "openai-chat:scripted",
        tools=[pydantic_ai.Tool(Bash, requires_approval=True)],
        output_type=[str, pydantic_ai.DeferredToolRequests],
        capabilities=[AskUser(askuser.Tool(frontend=answers()))],
    )
    assert [call.tool_call_id for call in agent.run_sync("hello").output.approvals] == ["call_a"]


def test_claude_codes_writes_and_edits_are_shown_as_diffs(model):
    file = str(Path("notes.txt").absolute())
    write = Call("write", {"file_path": file, "content": "a\nb"}, "Write")
    edit = Call("edit", {"file_path": file, "old_string": "a\nb", "new_string": "a\nc"}, "Edit")
    model.says(write, edit, "Done.")
    asked = [call.approval for call in chat(claude, answers("yes", "yes"))]
    assert [approval.diff for approval in asked] == ["+a\n+b", " a\n-b\n+c"]
    assert all(file in approval.command for approval in asked)
    assert Path(file).read_text() == "a\nc"


def test_claudes_own_callback_and_approvals_exclude_each_other():
    with pytest.raises(ValueError, match="only one of them"):
        with_ask_user(ClaudeAgentOptions(can_use_tool=print), approvals=True)


def test_the_agents_sdks_own_shell_tool_is_not_approved_blind(model, monkeypatch):
    def with_shell_call(body, *reply):
        response = respond(body, *reply)
        action = {"commands": ["touch a.txt", "rm b.txt"]}
        item = {
            "type": "shell_call",
            "id": "sh_1",
            "call_id": "call_a",
            "action": action,
            "status": "completed",
        }
        return {**response, "output": [item]} if len(model.requests) == 1 else response

    respond, asked = loopback._responses, []
    monkeypatch.setattr(loopback, "_responses", with_shell_call)
    tool = askuser.Tool(frontend=answers("no"), on_open=lambda asking: asked.append(asking.call.approval))
    agent = agents.Agent("builder", tools=[agents.ShellTool(executor=pytest.fail, needs_approval=True)])
    asyncio.run(run_with_approvals(agent, "hello", tool, run_config=run_config()))
    assert '"commands":["touch a.txt","rm b.txt"]' in asked[0].command
    assert "The user refused" in str(model.requests[-1].messages)
