"""Call a tool of an MCP server, and answer its forms in the panel. Needs `mcp`.

python mcp_client.py ask_user '{"questions": [{"question": "Which name?"}]}' askuser mcp
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from askuser.integrations.mcp import elicitation_callback


async def main(tool: str, arguments: str, command: str, *args: str) -> None:
    server = StdioServerParameters(command=command, args=list(args))
    async with Client(server, elicitation_callback=elicitation_callback()) as client:
        result = await client.call_tool(tool, json.loads(arguments))
    print(*(block.text for block in result.content if isinstance(block, TextContent)))


asyncio.run(main(*sys.argv[1:]))
