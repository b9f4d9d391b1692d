import json

import pytest
from claude_agent_sdk import ClaudeAgentOptions
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from pydantic_ai import Agent

import askuser
from askuser.integrations.claude_agent_sdk import with_ask_user
from askuser.integrations.langchain import AskUserMiddleware
from askuser.integrations.langgraph import ask_user_tools
from askuser.integrations.mcp import elicitation_callback
from askuser.integrations.pydantic_ai import AskUser
from tests.integrations.hosts import PNG
from tests.integrations.loopback import Call

GIF = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAA=="


@pytest.mark.parametrize(
    "integrate",
    [ask_user_tools, elicitation_callback, lambda tool: with_ask_user(ClaudeAgentOptions(), tool)],
)
def test_an_integration_that_cannot_carry_images_leaves_the_tools_settings_alone(integrate):
    tool = askuser.Tool(dialect="claude")
    before = dict(tool.settings)
    integrate(tool)
    assert tool.settings == before


def pastes_a_gif_and_a_png(call):
    images = [
        askuser.Attachment(token=f"[Image #{number}]", kind="image", media_type=f"image/{kind}", data=data)
        for number, kind, data in ((1, "gif", GIF), (2, "png", PNG))
    ]
    answer = askuser.Answer.to(call.questions[0], text="[Image #1] [Image #2]")
    return askuser.Outcome.sent(call, [answer]).model_copy(update={"attachments": images})


def through_pydantic_ai(name, tool):
    Agent(f"openai-chat:{name}", capabilities=[AskUser(tool)]).run_sync("hello")


def through_langchain(name, tool):
    create_agent(ChatOpenAI(model=name), middleware=[AskUserMiddleware(tool)]).invoke({"messages": ["hello"]})


@pytest.mark.parametrize("wrap", [lambda chat: chat.bind(seed=1), lambda chat: chat.with_fallbacks([chat])])
def test_ollama_is_known_by_its_class_inside_a_wrapper(model, wrap):
    class ChatOllama(ChatOpenAI):
        pass

    model.says(Call("call_1", {"question": "What does it look like?"}), "Done.")
    middleware = AskUserMiddleware(askuser.Tool(frontend=pastes_a_gif_and_a_png))
    create_agent(wrap(ChatOllama(model="llava")), middleware=[middleware]).invoke({"messages": ["hello"]})
    assert (model.requests[1].images, GIF in json.dumps(model.requests[1].messages)) == ([PNG], False)


@pytest.mark.parametrize("run", [through_pydantic_ai, through_langchain])
@pytest.mark.parametrize(("name", "takes_gifs"), [("google/gemini-3-pro", False), ("scripted", True)])
def test_a_gif_is_left_out_for_gemini_and_the_model_is_told(model, run, name, takes_gifs):
    model.says(Call("call_1", {"question": "What does it look like?"}), "Done.")
    run(name, askuser.Tool(frontend=pastes_a_gif_and_a_png))
    sent = json.dumps(model.requests[1].messages)
    assert model.requests[1].images == [PNG]
    assert (GIF in sent, "does not take image/gif" in sent) == (takes_gifs, not takes_gifs)
