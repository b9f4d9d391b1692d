import asyncio
import json

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from askuser.integrations.langchain import AskUserMiddleware
from tests.integrations.hosts import DATABASE, STOPPING, TWO_MEANINGS, Person, choice
from tests.integrations.loopback import Call


def agent_with(middleware, *tools, streaming=False):
    model = ChatOpenAI(model="scripted", streaming=streaming)
    return create_agent(model, tools, middleware=[middleware], name="planner")


def test_an_option_ends_an_async_run_after_its_other_tools(model):
    def double(number: int) -> int:
        """Twice the number."""
        return 2 * number

    person, outcomes = Person(), []
    agent = agent_with(AskUserMiddleware(person.tool(), on_outcome=outcomes.append), double)
    model.says(
        Call("bad", TWO_MEANINGS), [Call("call_1", STOPPING), Call("call_2", {"number": 21}, "double")]
    )
    messages = asyncio.run(agent.ainvoke({"messages": ["hello"]}))["messages"]
    refusal, answer, doubled = (message for message in messages if message.type == "tool")
    assert (refusal.status, answer.status, doubled.content) == ("error", "success", "42")
    assert "Stop here" in answer.content
    assert len(model.requests) == 2
    assert [outcome.end_turn for outcome in outcomes] == [True]
    assert (person.asked[0].id, person.asked[0].asker) == ("call_1", "planner")


def test_fields_named_like_langchains_own_parameters_are_harmless(model):
    model.says(Call("call_1", {**DATABASE, "self": 1, "config": 2, "call_id": "other"}), "Done.")
    agent_with(AskUserMiddleware(Person().tool())).invoke({"messages": ["hello"]})
    assert "SQLite" in model.requests[1].results["call_1"]


def test_a_streamed_call_that_lost_its_last_option_is_refused(model):
    person = Person()
    whole = json.dumps(choice("Which database?", "Postgres", "SQLite", "MySQL"))
    cut = whole[: whole.index(', {"label": "MySQL"')]
    model.says(Call("call_1", cut, hits_token_limit=True), "Done.")
    agent_with(AskUserMiddleware(person.tool()), streaming=True).invoke({"messages": ["hello"]})
    assert person.asked == []
    assert "cut off" in model.requests[1].results["call_1"]


def test_the_definition_follows_the_settings(model):
    tool = Person().tool(settings={"enabled": False})
    agent = agent_with(AskUserMiddleware(tool))
    agent.invoke({"messages": ["hello"]})
    tool.configure(enabled=True, max_questions=2)
    agent.invoke({"messages": ["hello"]})
    assert not model.requests[0].tools
    assert model.requests[1].tools["ask_user"]["parameters"]["properties"]["questions"]["maxItems"] == 2
