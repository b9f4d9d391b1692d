"""An MCP server whose one tool elicits what it is given, and returns the client's reply as JSON."""

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import TypeAdapter


async def list_tools(context, params):
    return types.ListToolsResult(tools=[types.Tool(name="elicit", input_schema={"type": "object"})])


async def call_tool(context, params):
    request = types.ElicitRequest(
        params=TypeAdapter(types.ElicitRequestParams).validate_python(params.arguments)
    )
    if context.protocol_version == "2025-11-25":
        reply = await context.session.send_request(request, types.ElicitResult)
    elif params.input_responses:
        reply = params.input_responses["form"]
    else:
        return types.InputRequiredResult(input_requests={"form": request})
    return types.CallToolResult(content=[types.TextContent(text=reply.model_dump_json(exclude_none=True))])


server = Server("forms", version="1", on_list_tools=list_tools, on_call_tool=call_tool)


async def main():
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if __name__ == "__main__":
    anyio.run(main)
