"""A Textual chat whose scripted model asks before it replies. It needs no key."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Footer, Input, Static

import askuser
from askuser.integrations.textual import panel_in

CALL = {
    "questions": [
        {
            "header": "Database",
            "question": "Which database should it use?",
            "options": [
                {"label": "Postgres", "description": "A server, for many writers", "recommended": True},
                {"label": "SQLite", "description": "One file, and nothing to run"},
            ],
        }
    ]
}


class Chat(App[None]):
    CSS = "#log { padding: 0 1; } #log > * { margin-top: 1; }"
    BINDINGS: ClassVar = [("ctrl+q", "quit", "Quit")]
    AUTO_FOCUS = "Input"

    def compose(self) -> ComposeResult:
        self.conversation = VerticalScroll(id="log")
        self.prompt = Input(placeholder="Say anything")
        self.tool = askuser.Tool(frontend=panel_in(self.conversation), on_outcome=self.put_back)
        yield from (self.conversation, self.prompt, Footer())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value:
            self.prompt.clear()
            self.say(f"you> {event.value}")
            self.reply()

    @work  # The ask runs in a worker. A message handler that waited for it would block the panel's keys.
    async def reply(self) -> None:
        await asyncio.sleep(1)  # Your model goes here.
        self.say("One question first.")
        result = await self.tool.handle_async(CALL)
        if not result.end_turn:
            self.say(f"The model was told: {result.text}")

    def say(self, text: str) -> None:
        self.conversation.mount(Static(text, markup=False))
        self.conversation.scroll_end(animate=False)

    def put_back(self, outcome: askuser.Outcome) -> None:
        self.prompt.value = outcome.draft_after(self.prompt.value).replace("\n", " ")
        self.prompt.action_end()


if __name__ == "__main__":
    Chat().run()
