"""A Claude Agent SDK session that can ask. Needs `claude-agent-sdk` and ANTHROPIC_API_KEY."""

import asyncio

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage

from askuser.integrations.claude_agent_sdk import with_ask_user


async def main() -> None:
    options = with_ask_user(ClaudeAgentOptions(tools=["AskUserQuestion"]))
    async with ClaudeSDKClient(options) as client:
        while prompt := input("you> "):
            await client.query(prompt)
            async for message in client.receive_response():
                if isinstance(message, ResultMessage) and message.result:
                    print(message.result)


asyncio.run(main())
