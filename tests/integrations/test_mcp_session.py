"""The client's callback in a `ClientSession`, which mcp 1.x and 2.x both have.

The server is written as raw JSON-RPC, since the two versions share no API for servers. A ping makes it
withdraw its form.
"""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from importlib.metadata import version

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

import askuser
from askuser.integrations.mcp import elicitation_callback
from askuser.testing import answers

IS_MCP_1 = version("mcp").startswith("1.")
SERVER = """
import json, sys

def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)

for line in sys.stdin:
    message = json.loads(line)
    method = message.get("method")
    if method == "initialize":
        hello = {"protocolVersion": "2025-11-25", "serverInfo": {"name": "forms", "version": "1"}}
        send(id=message["id"], result={**hello, "capabilities": {"tools": {}}})
    elif method == "tools/list":
        send(id=message["id"], result={"tools": [{"name": "elicit", "inputSchema": {"type": "object"}}]})
    elif method == "tools/call":
        call_id = message["id"]
        send(id="form", method="elicitation/create", params=message["params"]["arguments"])
    elif method == "ping":
        send(method="notifications/cancelled", params={"requestId": "form"})
        send(id=message["id"], result={})
    elif message.get("id") == "form":
        text = json.dumps(message.get("result") or message["error"])
        send(id=call_id, result={"content": [{"type": "text", "text": text}]})
"""
FIELDS = {"guests": {"type": ["integer", "null"]}, "extras": {"type": "array", "items": {"enum": ["a", "b"]}}}
FORM = {"message": "Book a table?", "requestedSchema": {"type": "object", "properties": FIELDS}}
VISIT = {"mode": "url", "message": "Sign in.", "url": "https://a.example/", "elicitationId": "1"}


@asynccontextmanager
async def connected(frontend, **options):
    callback = elicitation_callback(askuser.Tool(frontend=frontend), **options)
    async with (
        stdio_client(StdioServerParameters(command=sys.executable, args=["-c", SERVER])) as streams,
        ClientSession(*streams, elicitation_callback=callback) as session,
    ):
        await session.initialize()
        yield session


def elicit(request, frontend, **options):
    async def call():
        async with connected(frontend, **options) as session:
            return json.loads((await session.call_tool("elicit", request)).content[0].text)

    return asyncio.run(call())


@pytest.mark.parametrize(
    ("request_", "given", "reply"),
    [
        (FORM, ["Answer", "2", ["b"]], {"action": "accept", "content": {"guests": 2, "extras": ["b"]}}),
        (FORM, ["Decline"], {"action": "decline"}),
        (VISIT, ["I will open this address"], {"action": "accept"}),
    ],
)
def test_the_reply_reaches_the_server(request_, given, reply):
    assert elicit(request_, answers(*given)) == reply


def test_a_form_that_cannot_be_shown_is_an_error():
    request = {**FORM, "requestedSchema": {"type": "object", "properties": {"odd": {"type": "object"}}}}
    assert "properties.odd" in elicit(request, answers())["message"]


def test_the_panel_names_the_server():
    askers = []

    def frontend(call):
        askers.append(call.asker)
        return askuser.Outcome(status="cancelled")

    elicit(FORM, frontend)
    elicit(FORM, frontend, asker="Bookings")
    assert askers == ["An MCP server" if IS_MCP_1 else "forms", "Bookings"]


@pytest.mark.skipif(IS_MCP_1, reason="mcp 1.x reads no message while its callback runs")
def test_a_form_that_the_server_withdraws_reaches_on_outcome():
    is_open, outcomes = asyncio.Event(), asyncio.Queue()

    async def thinking(call):
        is_open.set()
        await asyncio.Event().wait()

    async def withdrawn():
        async with connected(thinking, on_outcome=outcomes.put) as session:
            calling = asyncio.create_task(session.call_tool("elicit", FORM))
            await is_open.wait()
            await session.send_ping()
            outcome = await asyncio.wait_for(outcomes.get(), 30)
            calling.cancel()
            return outcome

    assert asyncio.run(withdrawn()).status == "cancelled"


def test_an_on_outcome_that_raises_does_not_lose_the_reply():
    def failing(outcome):
        raise KeyError("a secret")

    with pytest.warns(Warning, match="KeyError"):
        assert elicit(FORM, answers("Answer", "2", None), on_outcome=failing)["content"] == {"guests": 2}
