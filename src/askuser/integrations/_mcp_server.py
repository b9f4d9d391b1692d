"""Serves the question tool over MCP, and asks through the client's elicitation."""

import json
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from importlib.metadata import version
from itertools import count
from typing import Any

from askuser._model.ask import Ask
from askuser._model.errors import Refusal
from askuser._model.outcome import Outcome, unanswered
from askuser._model.result import Result
from askuser._tool import Tool
from askuser.integrations import _mcp_server_form
from askuser.integrations._extras import needs_extra

with needs_extra("mcp-server"):
    import anyio
    from mcp import MCPError, types
    from mcp.server import Server, ServerRequestContext
    from mcp.server.stdio import stdio_server
    from mcp.types.version import MODERN_PROTOCOL_VERSIONS, is_version_at_least

_Context = ServerRequestContext[Any]

_FORM_KEY = "questions"
PROGRESS_INTERVAL_S = 10.0
_NO_SECRETS = (
    "MCP forbids asking for a secret in a form, so nothing was shown. Do not ask for it another way "
    "in the chat: tell the user where to put it, such as a file or a variable."
)

# One Tool serves every call, and calls may overlap. So each call sets its own way to ask the client here.
_ask_client: ContextVar[Callable[[], Awaitable[Outcome]]] = ContextVar("ask_client")


async def frontend(call: Ask) -> Outcome:
    """Asks through the MCP client. The `Tool` that is given to `serve` must have this frontend."""
    return await _ask_client.get()()


def serve(tool: Tool) -> None:
    """Serve on stdin and stdout until the client hangs up."""

    async def list_tools(context: _Context, params: object) -> types.ListToolsResult:
        withheld = tool.settings["unattended"] == "withhold" and not _takes_forms(context)
        definitions = [] if withheld else tool.definitions("mcp")
        return types.ListToolsResult(tools=[types.Tool.model_validate(each) for each in definitions])

    async def call_tool(
        context: _Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        if params.name != tool.name:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {params.name!r}, only {tool.name!r}.")
        try:
            reply = await _call(tool, context, params)
        except Refusal as refusal:
            reply = refusal.result
        return _tool_result(reply) if isinstance(reply, Result) else reply

    async def run() -> None:
        server = Server(
            "askuser", version=version("askuser-panel"), on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)


async def _call(
    tool: Tool, context: _Context, params: types.CallToolRequestParams
) -> Result | types.InputRequiredResult:
    call = tool.read(params.arguments or {})
    if any(question.secret for question in call.questions):
        raise Refusal(_NO_SECRETS)
    request = types.ElicitRequestFormParams(
        message=_mcp_server_form.message(call), requested_schema=_form(call, context)
    )
    # Since 2026-07-28 a server cannot send requests: the client calls again with the filled form.
    has_back_channel = context.protocol_version not in MODERN_PROTOCOL_VERSIONS
    filled = (params.input_responses or {}).get(_FORM_KEY)
    if _takes_forms(context) and not has_back_channel and not isinstance(filled, types.ElicitResult):
        return types.InputRequiredResult(input_requests={_FORM_KEY: types.ElicitRequest(params=request)})

    async def ask_client() -> Outcome:
        if not _takes_forms(context):
            return unanswered("unavailable")
        if isinstance(filled, types.ElicitResult) and not has_back_channel:
            return _outcome(call, filled)
        reply = await _elicit(context, request)
        if isinstance(reply, MCPError):
            raise Refusal(f"The client could not show the questions: {reply}. Ask in your reply.") from reply
        return _outcome(call, reply)

    _ask_client.set(ask_client)
    return tool.result(call, await tool.ask_async(call))


async def _elicit(context: _Context, request: types.ElicitRequestFormParams) -> types.ElicitResult | MCPError:
    """Send the form, and report progress until the reply comes, so that the client can extend its timeout."""

    async def report_progress() -> None:
        for step in count(1):
            # The SDK sends nothing unless the client asked for progress.
            await context.session.report_progress(step, message="Waiting for the user's answer")
            await anyio.sleep(PROGRESS_INTERVAL_S)

    reply: types.ElicitResult | MCPError
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(report_progress)
        try:
            reply = await context.session.elicit_form(
                request.message, request.requested_schema, context.request_id
            )
        except MCPError as error:
            # The error is returned because the task group would wrap it in an ExceptionGroup.
            reply = error
        tasks.cancel_scope.cancel()
    return reply


def _takes_forms(context: _Context) -> bool:
    capabilities = context.session.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    # The specification says that a client which names neither mode supports forms.
    return modes is not None and (modes.form is not None or modes.url is None)


def _form(call: Ask, context: _Context) -> dict[str, Any]:
    client = context.session.client_params
    if client and client.client_info.name == "codex-mcp-client":
        # Codex speaks a protocol version that has lists, but cannot show a form with one.
        return _mcp_server_form.form(call, has_lists=False, sorts_fields=True)
    return _mcp_server_form.form(call, has_lists=is_version_at_least(context.protocol_version, "2025-11-25"))


def _outcome(call: Ask, reply: types.ElicitResult) -> Outcome:
    if reply.action != "accept":
        return unanswered("cancelled")
    try:
        return Outcome.sent(call, _mcp_server_form.answers(call, reply.content or {}))
    except ValueError as error:
        returned = json.dumps(reply.content, ensure_ascii=False)
        raise Refusal(
            f"The client's reply does not fit the questions: {error}. Take nothing in it as the user's "
            f"choice, and ask in your reply. It was: {returned}"
        ) from error


def _tool_result(result: Result) -> types.CallToolResult:
    # MCP has no way to end a turn. A client that wants to finds `end_turn` and `action` here.
    meta = {"askuser/outcome": result.outcome.model_dump(mode="json")} if result.outcome else None
    return types.CallToolResult(
        content=[types.TextContent(text=result.text)], is_error=result.is_error, _meta=meta
    )
