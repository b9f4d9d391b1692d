"""A streaming chat whose model can stop and ask you questions, on any OpenAI-compatible endpoint.

    pip install openai prompt-toolkit
    python chat.py --model gpt-5.5    # reads OPENAI_API_KEY and OPENAI_BASE_URL
    python chat.py --model llama3.2 --marker --base-url http://localhost:11434/v1

At the prompt, `/ask on`, `/ask off` and `/ask toggle` switch the questions, and ctrl+d leaves.
"""

import argparse
import os
import re
from collections.abc import Iterable
from typing import Any

import openai
from openai.types.chat import ChatCompletionChunk
from prompt_toolkit import PromptSession
from rich.console import Console
from rich.text import Text

import askuser

PROMPT = "you> "
SYSTEM = "You are a concise assistant in a terminal."
MOST_REPLIES_IN_A_TURN = 20
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

console = Console(markup=False, highlight=False, emoji=False)


class Chat:
    def __init__(self, client: openai.OpenAI, model: str, *, marker: bool) -> None:
        self.client, self.model, self.marker = client, model, marker
        self.tool = askuser.Tool(
            console=console, preset="marker" if marker else "native", prompt=Text(PROMPT, style="dim")
        )
        self.history: list[Any] = []
        self.draft = ""  # Words that were typed in or around a panel, and not sent.

    def run(self) -> None:
        session = PromptSession[str]()
        while True:
            try:
                draft, self.draft = self.draft, ""
                line = session.prompt(PROMPT, default=draft).strip()
                if line.split()[:1] == ["/ask"]:
                    self.switch(line.removeprefix("/ask").strip())
                elif line:
                    self.turn(line)
            except KeyboardInterrupt:
                console.line()
            except (openai.OpenAIError, askuser.SettingsError) as error:
                console.print(printable(str(error)), style="red")
            except EOFError:
                return

    def switch(self, setting: str) -> None:
        if setting:
            self.tool.configure(enabled=setting)
        console.print(f"Questions are {'on' if self.tool.settings['enabled'] else 'off'}.", style="dim")

    def turn(self, line: str) -> None:
        self.history.append({"role": "user", "content": line})
        for _ in range(MOST_REPLIES_IN_A_TURN):
            results = self.answer(self.reply())
            self.history += askuser.messages("prompt" if self.marker else "openai", results)
            for result in results:
                action = result.outcome.action if result.outcome else None
                if action and action.type == "new_session" and action.prefill:
                    self.new_session(compact=action.launch == "compact")
                    self.turn(action.prefill)
                    return
            if not results or any(result.end_turn for result in results):
                return
        console.print(f"Stopped after {MOST_REPLIES_IN_A_TURN} replies.", style="dim")

    def reply(self) -> list[tuple[str | None, str, object]]:
        """Stream one reply to the screen, and return the id, name and arguments of each call in it."""
        system = f"{SYSTEM}\n\n{self.tool.instructions()}" if self.marker else SYSTEM
        tools: list[Any] = self.tool.definitions("openai")
        markers = self.tool.stream_filter()
        text, shown = "", ""
        calls: dict[int, dict[str, Any]] = {}

        def show(prose: str) -> None:
            nonlocal shown
            if prose:
                spinner.stop()
                console.out(printable(prose), end="")
                shown = prose

        with (
            console.status("Thinking…") as spinner,
            self.client.chat.completions.create(
                model=self.model,
                messages=[{"role": "system", "content": system.strip()}, *self.history],
                tools=tools or openai.omit,
                stream=True,
            ) as stream,
        ):
            for chunk in stream:
                piece = gather(chunk, calls)
                text += piece
                show(markers.feed(piece) if self.marker else piece)
            show(markers.close())
        if shown and not shown.endswith("\n"):
            console.line()

        message = {"role": "assistant", "content": text}
        self.history.append({**message, "tool_calls": list(calls.values())} if calls else message)
        if markers.call is not None:
            return [(None, self.tool.name, markers.call)]
        return [
            (each["id"], each["function"]["name"], each["function"]["arguments"]) for each in calls.values()
        ]

    def answer(self, calls: Iterable[tuple[str | None, str, object]]) -> list[askuser.Result]:
        """Give every call a result, even after ctrl+c: the API refuses a history that lacks one."""
        results = []
        interrupted = False
        for call_id, name, arguments in calls:
            if interrupted:
                result = askuser.Result(text="The user stopped the turn.", end_turn=True, call_id=call_id)
            elif name != self.tool.name:
                result = askuser.Result(text=f"There is no tool {name}.", is_error=True, call_id=call_id)
            else:
                try:
                    result = self.tool.handle(arguments, call_id=call_id)
                except askuser.Interrupted as error:
                    result, interrupted = error.result, True
            if result.outcome:
                self.draft = f"{self.draft} {result.outcome.draft}".strip()
            results.append(result)
        return results

    def new_session(self, *, compact: bool) -> None:
        if compact:
            request: Any = {"role": "user", "content": "Sum up this conversation for a new session."}
            with console.status("Compacting…"):
                summary = self.client.chat.completions.create(
                    model=self.model, messages=[*self.history, request]
                )
            self.history = [request, {"role": "assistant", "content": summary.choices[0].message.content}]
        else:
            self.history = []
        console.rule("New session", style="dim")


def gather(chunk: ChatCompletionChunk, calls: dict[int, dict[str, Any]]) -> str:
    """Add a chunk's pieces of tool calls to `calls`, and return its text."""
    if not chunk.choices:
        return ""
    delta = chunk.choices[0].delta
    for piece in delta.tool_calls or []:
        empty = {"id": piece.id, "type": "function", "function": {"name": "", "arguments": ""}}
        function = calls.setdefault(piece.index, empty)["function"]
        if piece.function:
            function["name"] += piece.function.name or ""
            function["arguments"] += piece.function.arguments or ""
    return delta.content or ""


def printable(text: str) -> str:
    return CONTROL_CHARACTERS.sub("", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", help="the endpoint, in place of OPENAI_BASE_URL")
    parser.add_argument("--marker", action="store_true", help="for a model with no tool calling")
    args = parser.parse_args()
    # A local server takes any key, and the client wants one.
    client = openai.OpenAI(base_url=args.base_url, api_key=os.environ.get("OPENAI_API_KEY", "none"))
    console.print(f"Chatting with {args.model}. /ask on|off|toggle · ctrl+d to leave", style="dim")
    Chat(client, args.model, marker=args.marker).run()


if __name__ == "__main__":
    main()
