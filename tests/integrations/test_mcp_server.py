"""`askuser mcp`, as a process, through the SDK's client."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, MCPError, StdioServerParameters, types

import askuser
from askuser import Approval, Ask, Question
from askuser._model.ask import approval_ask
from askuser.integrations import _mcp_server_form
from tests.integrations.hosts import DATABASE, ROOT, STOPPING, TWO_MEANINGS, choice, choose, example
from tests.rig import ASKUSER

THREE = {
    "questions": [
        {
            "question": "Which database?",
            "options": [{"label": "Postgres", "description": "Shared"}, "SQLite"],
        },
        {"question": "Where?", "multiSelect": True, "other": False, "options": ["staging", "prod"]},
        {"question": "Which name?"},
    ]
}


@pytest.fixture(params=["2025-11-25", "2026-07-28"])
def version(request):
    return request.param


def session(version, steps, *flags, callback=None, client_name="test"):
    """Run `steps(client)` against a new server."""

    async def run():
        server = StdioServerParameters(command=ASKUSER, args=["mcp", *flags], env=dict(os.environ))
        mode = "legacy" if version == "2025-11-25" else "auto"
        info = types.Implementation(name=client_name, version="1")
        async with Client(server, mode=mode, elicitation_callback=callback, client_info=info) as client:
            assert client.protocol_version == version
            return await steps(client)

    return asyncio.run(run())


def accept(**content):
    return types.ElicitResult(action="accept", content=content)


def exchange(version, calls, replies, *flags, **client):
    """The result of each call, and the forms that the client was sent."""
    forms = []

    async def callback(context, params):
        forms.append(params.requested_schema)
        return replies[len(forms) - 1]

    async def steps(client):
        return [await client.call_tool("ask_user", call) for call in calls]

    return session(version, steps, *flags, callback=callback, **client), forms


def answers_in(result):
    return json.loads(result.content[0].text.splitlines()[-1])["answers"]


def test_answers_other_and_notes_come_back_and_are_recorded_once(version):
    replies = [
        accept(q1="SQLite", q1_note="version 3", q2=["prod", "staging"], q3="atlas"),
        accept(q1="", q1_other="DuckDB"),
        accept(q1="SQLite", q1_other="or DuckDB", q1_note="for now"),
    ]
    (full, other, both), forms = exchange(version, [THREE] * 3, replies, "--set", "transcript=asks.jsonl")
    fields = forms[0]["properties"]
    assert list(fields) == ["q1", "q1_other", "q1_note", "q2", "q2_note", "q3"]
    assert fields["q1"]["description"] == "Postgres: Shared"
    assert "required" not in forms[0]
    assert not any("default" in field for field in fields.values())
    assert answers_in(full) == [
        {"id": "Which database?", "selected": ["SQLite"], "note": "version 3"},
        {"id": "Where?", "selected": ["staging", "prod"]},
        {"id": "Which name?", "selected": [], "text": "atlas"},
    ]
    assert [each.get("text") or each["skipped"] for each in answers_in(other)] == ["DuckDB", True, True]
    assert answers_in(both)[0] == {
        "id": "Which database?",
        "selected": ["SQLite"],
        "note": "or DuckDB\nfor now",
    }
    assert len(Path("asks.jsonl").read_text().splitlines()) == 3


def test_codex_gets_a_form_with_no_list_and_nothing_ticked(version):
    reply = accept(**{"0003.q2_1": False, "0004.q2_2": True})
    (result,), (form,) = exchange(version, [THREE], [reply], client_name="codex-mcp-client")
    fields = form["properties"]
    assert {field["type"] for field in fields.values()} == {"string", "boolean"}
    # Codex opens a boolean that has no default on True.
    assert fields["0003.q2_1"]["default"] is fields["0004.q2_2"]["default"] is False
    # Codex shows the fields sorted by name.
    assert list(fields) == sorted(fields)
    assert answers_in(result)[1]["selected"] == ["prod"]


def test_a_single_choice_has_a_value_for_a_typed_answer():
    closed = {"questions": [{"question": "Which?", "options": ["a", "b"], "other": False}]}
    calls = [DATABASE] * 4 + [closed]
    typed = {"q1": "Something else", "q1_other": "None, keep both"}
    replies = [
        accept(**typed),
        accept(**typed, q1_note="for now"),
        accept(q1="Something else", q1_note="None, keep both"),
        accept(q1="Something else"),
        accept(),
    ]
    results, forms = exchange("2026-07-28", calls, replies)
    assert forms[0]["properties"]["q1"]["enum"] == ["Postgres", "SQLite", "Something else"]
    assert forms[-1]["properties"]["q1"]["enum"] == ["a", "b"]
    given = [answers_in(result)[0] for result in results[:4]]
    assert [(each["selected"], each.get("text"), each.get("note")) for each in given] == [
        ([], "None, keep both", None),
        ([], "None, keep both", "for now"),
        ([], "None, keep both", None),
        ([], None, None),
    ]


def test_an_option_that_is_called_something_else_can_still_be_chosen():
    call = Ask(questions=[Question(question="Which?", options=["a", "Something else"])])
    offered = _mcp_server_form.form(call, has_lists=True)["properties"]["q1"]["enum"]
    given = [_mcp_server_form.answers(call, {"q1": value})[0].selected for value in offered]
    assert given == [["a"], ["Something else"], []]


def test_each_other_ending(version):
    secret = {"questions": [{"question": "Which token?", "secret": True}]}
    replies = [
        types.ElicitResult(action="decline"),
        types.ElicitResult(action="cancel"),
        accept(q1="Stop here"),
        accept(q1="Oracle", q1_note="my words"),
    ]
    calls = [DATABASE, DATABASE, STOPPING, DATABASE, secret, TWO_MEANINGS]
    results, forms = exchange(version, calls, replies)
    declined, cancelled, stopped, unfit, hidden, refused = (each.content[0].text for each in results)
    assert [each.is_error for each in results] == [False, False, False, True, True, True]
    assert len(forms) == 4
    assert "left without choosing" in declined
    assert cancelled == declined
    assert "ends your turn" in stopped
    assert results[2].meta["askuser/outcome"]["end_turn"] is True
    assert "'Oracle' is not an option" in unfit
    assert "my words" in unfit
    assert "secret" in hidden
    assert "questions[0].options[1]" in refused


def test_calls_that_overlap_each_get_their_own_answer(version):
    both_asked = asyncio.Barrier(2)

    async def callback(context, params):
        await both_asked.wait()
        return accept(q1=params.requested_schema["properties"]["q1"]["enum"][1])

    async def steps(client):
        return await asyncio.gather(*(client.call_tool("ask_user", choice("Which?", "a", b)) for b in "xy"))

    results = session(version, steps, callback=callback)
    assert [answers_in(result)[0]["selected"] for result in results] == [["x"], ["y"]]


@pytest.mark.parametrize(
    ("setting", "is_listed", "told"),
    [
        ("unattended=unavailable", True, "Nobody could be asked"),
        ("unattended=withhold", False, "Nobody could be asked"),
        ("unattended=first", True, "nobody chose it"),
        ("enabled=false", False, "switched off"),
    ],
)
def test_a_client_with_no_elicitation(setting, is_listed, told):
    async def steps(client):
        with pytest.raises(MCPError, match="no tool 'weather'"):
            await client.call_tool("weather", {})
        return (await client.list_tools()).tools, await client.call_tool("ask_user", DATABASE)

    tools, result = session("2026-07-28", steps, "--set", setting)
    assert [tool.name for tool in tools] == (["ask_user"] if is_listed else [])
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert told in result.content[0].text


def test_a_client_that_fails_to_ask_is_reported_to_the_model():
    (result,), _ = exchange("2025-11-25", [DATABASE], [types.ErrorData(code=-32603, message="No window")])
    assert result.is_error
    assert "No window" in result.content[0].text


def test_progress_is_sent_for_as_long_as_the_person_thinks():
    code = (
        "from askuser.integrations import _mcp_server; _mcp_server.PROGRESS_INTERVAL_S = 0.01\n"
        "from askuser._cli import main; main()"
    )
    steps, has_thought = [], asyncio.Event()

    async def on_progress(progress, total, message):
        steps.append(progress)
        if len(steps) == 3:
            has_thought.set()

    async def callback(context, params):
        await asyncio.wait_for(has_thought.wait(), 30)
        return accept(q1="SQLite")

    async def run():
        server = StdioServerParameters(command=sys.executable, args=["-c", code, "mcp"], env=dict(os.environ))
        async with Client(server, mode="legacy", elicitation_callback=callback) as client:
            return await client.call_tool("ask_user", DATABASE, progress_callback=on_progress)

    assert answers_in(asyncio.run(run()))[0]["selected"] == ["SQLite"]
    assert steps[:3] == [1, 2, 3]


def test_every_call_that_is_an_object_reaches_askuser(version):
    cases = []
    for case in json.loads((ROOT / "fixtures/calls.json").read_text("utf-8")):
        try:
            arguments = json.loads(case["call"])
        except ValueError:
            continue
        if isinstance(arguments, dict):
            cases.append((arguments, "refusal_mentions" in case))
    results, _ = exchange(version, [call for call, _ in cases], [accept()] * len(cases))
    assert len(cases) == 26
    for (_, is_refused), result in zip(cases, results, strict=True):
        assert result.content[0].text.startswith("Nothing was shown" if is_refused else "The user skipped")


def test_a_client_from_before_lists_gets_a_boolean_for_each_option():
    with subprocess.Popen(
        [ASKUSER, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline()) if "id" in message else None

        hello = {"capabilities": {"elicitation": {}}, "clientInfo": {"name": "old", "version": "1"}}
        send(id=1, method="initialize", params={**hello, "protocolVersion": "2025-06-18"})
        send(method="notifications/initialized")
        request = send(id=2, method="tools/call", params={"name": "ask_user", "arguments": THREE})
        fields = request["params"]["requestedSchema"]["properties"]
        reply = send(id=request["id"], result={"action": "accept", "content": {"q2_1": False, "q2_2": True}})
    assert {field["type"] for field in fields.values()} == {"string", "boolean"}
    assert '"selected":["prod"]' in reply["result"]["content"][0]["text"]
    assert server.returncode == 0


def test_ctrl_c_stops_the_server_while_its_input_is_open():
    with subprocess.Popen([ASKUSER, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 130


@pytest.mark.parametrize(("key", "told"), [("enter", '"selected":["SQLite"]'), ("ctrl+c", "left without")])
def test_the_example_client_answers_the_server_in_the_panel(key, told):
    with example("mcp_client.py", "ask_user", json.dumps(DATABASE), ASKUSER, "mcp") as term:
        choose(term, "Answer")
        choose(term, "SQLite")
        term.press("tab", "tab")
        term.wait_for("Send these answers?")
        term.press(key)
        assert term.finish() == 0
        term.assert_restored()
        assert told in term.text


def test_a_models_copy_of_an_approval_is_an_ordinary_question(version):
    copy = approval_ask(Approval(title="Run this command?", command="ls")).model_dump(mode="json")
    exchange(version, [copy], [accept(q1="Yes")], "--set", "transcript=log.jsonl")
    [record] = askuser.history("log.jsonl")
    assert (record.call.approval, record.outcome.status) == (None, "answered")
