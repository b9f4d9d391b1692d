"""A chat whose prompt stays live while the agent works. The model is scripted, so it needs no key."""

import asyncio

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

import askuser

CALL = {"question": "Which database should it use?", "options": ["Postgres", "SQLite"]}
session: PromptSession[str] = PromptSession("you> ")
tool = askuser.Tool()


async def agent(request: str) -> None:
    print(f"Working on “{request}”. You can go on typing.")
    await asyncio.sleep(2)
    try:
        result = await tool.handle_async(CALL)
    except askuser.Interrupted as pressed:
        result = pressed.result
    print(f"The model is told: {result.text}")
    if outcome := result.outcome:
        # Words that were not for the panel go back to the prompt, after any that are there.
        line = session.default_buffer
        line.insert_text(outcome.typed_ahead.rstrip("\n"))
        if outcome.unsent:
            unsent = outcome.model_copy(update={"typed_ahead": ""}).draft
            line.insert_text(f" {unsent}" if line.text else unsent)


async def main() -> None:
    agents = []
    with patch_stdout():
        while request := await session.prompt_async():
            agents.append(asyncio.create_task(agent(request)))
        await asyncio.gather(*agents)


asyncio.run(main())
