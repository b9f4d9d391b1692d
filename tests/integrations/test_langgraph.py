import asyncio
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tools import tool as langchain_tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

import askuser
from askuser.integrations.langchain import AskUserMiddleware
from askuser.integrations.langgraph import answer_interrupts, ask_user_tools
from askuser.testing import answers, keys
from tests.integrations.hosts import (
    CACHE,
    DATABASE,
    EXAMPLES,
    PNG,
    TWO_MEANINGS,
    Person,
    choose,
    drop_image,
    example,
    graph_of,
)
from tests.integrations.loopback import Call

THREAD = {"configurable": {"thread_id": "test"}}
RECORDED = {"ASKUSER_TRANSCRIPT": "asks.jsonl"}


def say_with_no_terminal(line):
    return subprocess.run(
        [sys.executable, EXAMPLES / "langgraph_interrupt.py", "say", line],
        env={**os.environ, **RECORDED},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
        start_new_session=True,
    ).stdout


def test_another_process_answers_and_each_ask_is_drawn_and_recorded_once(model):
    model.says(Call("bad", TWO_MEANINGS), [Call("call_1", DATABASE), Call("call_2", CACHE)], "All set.")
    assert say_with_no_terminal("hello") == "A question is waiting.\n"
    assert not Path("asks.jsonl").exists()
    with example("langgraph_interrupt.py", "answer", **RECORDED) as term:
        drop_image(term)
        term.wait_for("Images cannot be sent here.")
        term.press("enter")
        choose(term, "Memcached")
        assert term.finish() == 0
        term.assert_restored()
        assert term.screen[-1] == "All set."
        assert term.text.count("Which database?") == term.text.count("Which cache?") == 1
    results = model.requests[-1].results
    assert "Nothing was shown" in results["bad"]
    assert "pixel.png" in results["call_1"]
    assert "Memcached" in results["call_2"]
    assert len(Path("asks.jsonl").read_text().splitlines()) == 2


def test_ctrl_c_closes_every_call_and_keeps_unsent_words_out_of_the_checkpoint(model):
    model.says([Call("call_1", DATABASE), Call("call_2", CACHE)], "Hello again.")
    say_with_no_terminal("hello")
    with example("langgraph_interrupt.py", "answer") as term:
        term.wait_for("something else")
        term.type("DuckDB")
        term.press("ctrl+c")
        assert term.finish() == 0
        term.assert_restored()
        assert "DuckDB" in term.text
        assert "Which cache?" not in term.text
    assert len(model.requests) == 1
    assert say_with_no_terminal("go on") == "Hello again.\n"
    assert model.requests[1].call_ids == list(model.requests[1].results) == ["call_1", "call_2"]
    saved = b"".join(path.read_bytes() for path in Path().glob("chat.sqlite*"))
    assert b"Which cache?" in saved
    assert b"DuckDB" not in saved


def test_an_agent_pauses_and_an_interrupt_of_the_hosts_is_left_alone(model):
    @langchain_tool
    def deploy() -> str:
        """Deploy the service."""
        return interrupt("May I?")

    middleware = AskUserMiddleware(interrupt=True)
    agent = create_agent(
        ChatOpenAI(model="scripted"), [deploy], middleware=[middleware], checkpointer=InMemorySaver()
    )
    model.says([Call("call_1", DATABASE), Call("call_2", {}, "deploy")], "Done.")

    async def run():
        waiting = (await agent.ainvoke({"messages": ["hello"]}, THREAD))["__interrupt__"]
        ours = answer_interrupts(waiting, Person().tool())
        (other,) = (each for each in waiting if each.id not in ours)
        await agent.ainvoke(Command(resume={**ours, other.id: "You may."}), THREAD)

    asyncio.run(run())
    assert "SQLite" in model.requests[1].results["call_1"]
    assert model.requests[1].results["call_2"] == "You may."


@pytest.mark.parametrize("wrong", ["SQLite", "another call's"])
def test_a_wrong_resume_value_pauses_again(model, wrong):
    if wrong == "another call's":
        wrong = askuser.ask(CACHE, frontend=Person()).model_dump(mode="json")
    graph = graph_of(ask_user_tools(interrupt=True), checkpointer=InMemorySaver())
    model.says(Call("call_1", DATABASE), "Done.")
    graph.invoke({"messages": ["hello"]}, THREAD)
    waiting = graph.invoke(Command(resume=wrong), THREAD)["__interrupt__"]
    assert "not an Outcome of this call" in waiting[0].value["error"]
    assert len(model.requests) == 1
    graph.invoke(Command(resume=answer_interrupts(waiting, Person().tool())), THREAD)
    assert "SQLite" in model.requests[1].results["call_1"]


def test_in_one_tool_node_each_answer_finds_its_call_whichever_thread_runs_first(model):
    first = ["call_1"]

    class Racing(askuser.Tool):
        def read(self, arguments, *, call_id, asker):
            if call_id != first[0]:
                time.sleep(0.1)
            return super().read(arguments, call_id=call_id, asker=asker)

    graph = graph_of(ask_user_tools(Racing(), interrupt=True), checkpointer=InMemorySaver())
    # The questions are the same, so nothing but the id tells their answers apart.
    model.says([Call("call_1", DATABASE), Call("call_2", DATABASE)], "Done.")
    person = askuser.Tool(frontend=answers("Postgres", "SQLite"))
    state = graph.invoke({"messages": ["hello"]}, THREAD)
    first[0] = "call_2"
    while "__interrupt__" in state:
        state = graph.invoke(Command(resume=answer_interrupts(state["__interrupt__"], person)), THREAD)
    assert "Postgres" in model.requests[1].results["call_1"]
    assert "SQLite" in model.requests[1].results["call_2"]


@pytest.mark.parametrize("by_id", [True, False])
@pytest.mark.parametrize("settings", [{"enabled": False}, {"max_questions": 1}])
def test_an_answer_arrives_though_the_tool_would_now_refuse_its_call(model, settings, by_id):
    saver, both = InMemorySaver(), {"questions": DATABASE["questions"] + CACHE["questions"]}
    model.says(Call("call_1", both), Call("call_2", both), "Done.")
    state = graph_of(ask_user_tools(interrupt=True), checkpointer=saver).invoke({"messages": ["hi"]}, THREAD)
    resume = answer_interrupts(state["__interrupt__"], Person().tool())
    later = graph_of(ask_user_tools(askuser.Tool(settings=settings), interrupt=True), checkpointer=saver)
    state = later.invoke(Command(resume=resume if by_id else next(iter(resume.values()))), THREAD)
    results = model.requests[2].results
    assert "SQLite" in results["call_1"] and "Memcached" in results["call_1"]
    assert "nothing was shown" in results["call_2"].lower() and "__interrupt__" not in state


def test_on_outcome_belongs_to_the_process_that_asks():
    with pytest.raises(ValueError, match="answer_interrupts"):
        ask_user_tools(interrupt=True, on_outcome=print)


def test_a_tool_node_asks_in_place_and_ctrl_c_ends_its_turn(model):
    graph = graph_of(ask_user_tools(askuser.Tool(frontend=keys("2", "enter", "ctrl+c"))))
    model.says(Call("call_1", DATABASE), Call("call_2", CACHE))
    messages = graph.invoke({"messages": ["hello"]})["messages"]
    assert "SQLite" in model.requests[1].results["call_1"]
    assert (len(model.requests), messages[-1].tool_call_id) == (2, "call_2")


@pytest.mark.parametrize("interrupts", [False, True])
def test_of_a_streamed_reply_only_the_call_that_was_cut_off_is_refused(model, interrupts):
    class Trace(BaseCallbackHandler):
        def on_tool_start(self, serialized, text, *, inputs, **others):
            traced.extend(inputs)

    person, traced, whole = Person(), [], json.dumps(CACHE)
    cut = Call("call_2", whole[: whole.index(', {"label": "Memcached"')], hits_token_limit=True)
    model.says([Call("call_1", DATABASE), cut], "Done.")
    tools = ask_user_tools(person.tool(), interrupt=interrupts)
    graph = graph_of(tools, streaming=True, checkpointer=InMemorySaver())
    state = graph.invoke({"messages": ["hello"]}, {**THREAD, "callbacks": [Trace()]})
    if interrupts:
        graph.invoke(Command(resume=answer_interrupts(state["__interrupt__"], person.tool())), THREAD)
    assert [call.id for call in person.asked] == ["call_1"]
    assert "cut off" in model.requests[1].results["call_2"]
    assert set(traced) == {"questions"}
    assert "askuser_state" not in json.dumps(model.requests[0].tools)


def test_an_image_goes_inside_the_result_where_the_model_takes_it():
    def with_image(call):
        image = askuser.Attachment(token="[Image #1]", kind="image", media_type="image/png", data=PNG)
        return Person()(call).model_copy(update={"attachments": [image]})

    tool = askuser.Tool(frontend=with_image)
    (function,) = ask_user_tools(tool, images=True)
    message = function.invoke({"type": "tool_call", "name": "ask_user", "id": "call_1", "args": DATABASE})
    assert message.content_blocks[1] == {"type": "image", "base64": PNG, "mime_type": "image/png"}
    assert tool.settings["max_image_bytes"] > 0


def test_a_tool_that_is_off_is_not_in_the_list():
    assert ask_user_tools(askuser.Tool(settings={"enabled": False})) == []
