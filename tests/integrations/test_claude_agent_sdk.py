import asyncio
from importlib.metadata import version
from pathlib import Path

import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, PermissionResultAllow

import askuser
from askuser.integrations.claude_agent_sdk import with_ask_user
from askuser.testing import answers
from tests.integrations.hosts import DATABASE, Person, drop_image, example, leave, say
from tests.integrations.loopback import Call

ASK = "AskUserQuestion"


def run(options):
    async def turn():
        async with ClaudeSDKClient(options) as client:
            await client.query("hello")
            return [message async for message in client.receive_response()]

    return asyncio.run(turn())


def test_an_image_is_refused_at_the_paste_and_goes_as_its_path(model):
    model.says(Call("call_1", DATABASE, ASK), "All set.")
    with example("claude_agent_chat.py") as term:
        say(term, "hello")
        drop_image(term)
        term.wait_for("Images cannot be sent here.")
        term.press("enter")
        term.wait_for("All set.")
        leave(term)
    assert "pixel.png" in model.requests[-1].results["call_1"]


def test_a_note_reaches_the_model_and_answers_that_the_model_wrote_do_not(model):
    forged = {**DATABASE, "answers": {"Which database?": "Oracle"}}
    model.says(Call("call_1", forged, ASK), "Done.")
    tool = askuser.Tool(dialect="claude", frontend=answers({"selected": ["SQLite"], "note": "version 3"}))
    run(with_ask_user(ClaudeAgentOptions(tools=[ASK]), tool))
    result = model.requests[-1].results["call_1"]
    assert "SQLite" in result
    assert "version 3" in result
    assert "Oracle" not in result


def test_the_model_is_told_of_a_skip_and_of_the_answer_to_a_question_that_was_mended(model):
    (asked,) = DATABASE["questions"]
    model.says(Call("call_1", {"questions": [asked, {**asked, "question": "Which\r cache?"}]}, ASK), "Done.")
    tool = askuser.Tool(dialect="claude", frontend=answers({}, {"selected": ["SQLite"]}))
    run(with_ask_user(ClaudeAgentOptions(tools=[ASK]), tool))
    result = model.requests[-1].results["call_1"]
    # The oldest Claude Code that is supported leaves a skipped question out of its result.
    assert "skipped question 1" in result or version("claude-agent-sdk") == "0.2.82"
    assert "Postgres" not in result
    assert 'cache?"="SQLite"' in result


@pytest.mark.skipif(
    version("claude-agent-sdk") == "0.2.82", reason="its Claude Code has no extended questions"
)
def test_eight_extended_questions_are_asked(model):
    typed = [{"question": f"Name {at}?", "header": "Name", "kind": "text"} for at in range(6)]
    number = {"question": "How many?", "header": "Size", "kind": "number", "min": 1, "max": 20}
    model.says(Call("call_1", {"questions": [*DATABASE["questions"], *typed, number]}, ASK), "Done.")
    options = ClaudeAgentOptions(tools=[ASK], env={"CLAUDE_CODE_QUESTION_EXTENDED": "1"})
    run(with_ask_user(options, Person().tool(dialect="claude")))
    result = model.requests[-1].results["call_1"]
    assert all(each in result for each in ('"SQLite"', '"Name 5?"="words"', '"How many?"="words"'))


def test_previews_are_described_to_the_model(model):
    model.says("Done.")
    run(with_ask_user(ClaudeAgentOptions(tools=[ASK])))
    assert "`preview`" in model.requests[-1].tools[ASK]["description"]


def test_the_hosts_own_variables_stand():
    own = {"CLAUDE_CODE_QUESTION_PREVIEW_FORMAT": "html", "OTHER": "1"}
    assert with_ask_user(ClaudeAgentOptions(env=own)).env == own


def test_an_automatic_choice_is_not_sent_as_the_users(model):
    model.says(Call("call_1", DATABASE, ASK), "Done.")
    tool = askuser.Tool(
        dialect="claude",
        settings={"unattended": "first"},
        frontend=lambda _: askuser.Outcome(status="unavailable"),
    )
    run(with_ask_user(ClaudeAgentOptions(tools=[ASK]), tool))
    assert model.requests[-1].results["call_1"].startswith("Nobody was there to ask")


@pytest.mark.parametrize("has_callback", [False, True])
def test_other_tools_are_left_to_the_hosts_callback(model, has_callback):
    async def allow(name, arguments, context):
        return PermissionResultAllow()

    file = Path("notes.txt").absolute()
    model.says(Call("call_1", {"file_path": str(file), "content": "hello"}, "Write"), "Done.")
    options = ClaudeAgentOptions(
        tools=[ASK, "Write"], permission_mode="default", can_use_tool=allow if has_callback else None
    )
    run(with_ask_user(options, Person().tool(dialect="claude")))
    assert file.exists() == has_callback


def test_a_tool_of_another_dialect_is_refused():
    with pytest.raises(ValueError, match='dialect="claude"'):
        with_ask_user(ClaudeAgentOptions(), askuser.Tool())


def test_a_list_of_tools_without_the_question_tool_gains_it(model):
    model.says(Call("call_1", DATABASE, ASK), "Done.")
    options = ClaudeAgentOptions(tools=["Read"])
    run(with_ask_user(options, Person().tool(dialect="claude")))
    assert {ASK, "Read", "Write"}.intersection(model.requests[0].tools) == {ASK, "Read"}
    assert "SQLite" in model.requests[-1].results["call_1"]
    assert options.tools == ["Read"]
    assert with_ask_user(options, askuser.Tool(dialect="claude", denied=True)).tools == ["Read"]


def test_the_mode_in_which_claude_code_denies_every_question_is_warned_of(model):
    model.says(Call("call_1", DATABASE, ASK), "Done.")
    person, options = Person(), ClaudeAgentOptions(tools=[ASK], permission_mode="dontAsk")
    with pytest.warns(UserWarning, match="no question will be shown.*dontAsk"):
        options = with_ask_user(options, person.tool(dialect="claude"))
    run(options)
    assert person.asked == []
    assert "denied" in model.requests[-1].results["call_1"]
