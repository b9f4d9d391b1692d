"""A chat whose prompt stays live while the agent works. The model is scripted, so it needs no key."""

import asyncio
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout

import askuser

CALL = {"question": "Which database should it use?", "options": ["Postgres", "SQLite"]}
session: PromptSession[str] = PromptSession("you> ")


def put_back(outcome: askuser.Outcome) -> None:
    """Put what the person typed, and did not send as an answer, back in the prompt."""
    line = session.default_buffer
    if (draft := outcome.draft_after(line.text)) != line.text:
        # A host may make its prompt read-only while a dialog of its own is up.
        line.set_document(Document(draft), bypass_readonly=True)


tool = askuser.Tool(on_outcome=put_back)


async def agent(request: str) -> None:
    print(f"Working on “{request}”. You can go on typing.")
    await asyncio.sleep(2)
    try:
        result = await tool.handle_async(CALL)
    except askuser.Interrupted as pressed:
        result = pressed.result
    print(f"The model is told: {result.text}")


async def main() -> None:
    agents = []
    with patch_stdout(), suppress(KeyboardInterrupt, EOFError):
        while request := await session.prompt_async():
            agents.append(asyncio.create_task(agent(request)))
        await asyncio.gather(*agents)


asyncio.run(main())
