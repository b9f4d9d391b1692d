"""A streaming chat whose model can stop and ask you questions, on any OpenAI-compatible endpoint.

    pip install openai prompt-toolkit
    python chat.py --model gpt-5.5    # reads OPENAI_API_KEY and OPENAI_BASE_URL
    python chat.py --model llama3.2 --marker --base-url http://localhost:11434/v1

The model also has a shell tool, and each command needs your approval.

At the prompt, `/change` opens your last answers again, `/ask on`, `/ask off` and `/ask toggle` switch the
questions, and ctrl+d leaves. If the chat is killed while a question is open, it asks it again at its next
start, with your work in place. Questions and answers are kept in questions.jsonl.
"""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

import openai
import pydantic
from openai.types.chat import ChatCompletionChunk
from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall
from prompt_toolkit import PromptSession
from rich.console import Console
from rich.text import Text

import askuser

PROMPT = "you> "
SYSTEM = "You are a concise assistant in a terminal."
MOST_REPLIES_IN_A_TURN = 20
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MISTRAL_MODELS = re.compile(r"(mis|mix|minis|magis|devs|codes|pix|vox)tral", re.IGNORECASE)
MOST_OUTPUT = 20_000

console = Console(markup=False, highlight=False, emoji=False)


class ShellCall(pydantic.BaseModel):
    # A `pattern` would do, but llama.cpp's server refuses most of them in a tool's schema.
    model_config = pydantic.ConfigDict(str_strip_whitespace=True)
    command: str = pydantic.Field(min_length=1)


class Chat:
    def __init__(
        self, client: openai.OpenAI, model: str, *, marker: bool, transcript: str | None = None
    ) -> None:
        self.client, self.model, self.marker = client, model, marker
        self.tool = askuser.Tool(
            console=console,
            preset="marker" if marker else "native",
            prompt=Text(PROMPT, style="dim"),
            settings={"transcript": transcript} if transcript else {},
            on_outcome=self.keep_draft,
        )
        self.history: list[Any] = []
        self.draft = ""  # Words that were typed in or around a panel, and not sent.

    def run(self) -> None:
        session = PromptSession[str]()
        left_open = self.tool.pending()
        while True:
            try:
                if left_open:
                    self.take_up(left_open.pop(0))
                    continue
                draft, self.draft = self.draft, ""
                line = session.prompt(PROMPT, default=draft).strip()
                if line.split()[:1] == ["/ask"]:
                    self.switch(line.removeprefix("/ask").strip())
                elif line == "/change":
                    self.change()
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

    def keep_draft(self, outcome: askuser.Outcome) -> None:
        self.draft = f"{self.draft} {outcome.draft}".strip()

    def take_up(self, record: askuser.Record) -> None:
        """Finish an ask that was open when an earlier run of the chat was killed."""
        console.print("This was still open when the chat stopped.", style="dim")
        if record.replaces:
            self.revise(record.call, record.replaces)
            return
        if approval := record.call.approval:
            result = self.shell(json.dumps({"command": approval.command}), record.call.id)
            self.turn(f"Before this chat was restarted, you asked to run: {approval.command}\n{result.text}")
            return
        result = self.tool.result(record.call, self.tool.ask(record.call))
        if result.outcome and result.outcome.answers:
            # This example does not save its history, so the model's call is gone and the result cannot be a
            # tool message. A host that saves its history answers the call there, by `record.call.id`.
            questions = " ".join(question.question for question in record.call.questions)
            text = f"Before this chat was restarted, you asked: {questions}\n{result.text}"
            self.tell(askuser.messages("prompt", [result.model_copy(update={"text": text})]))

    def change(self) -> None:
        """Open the last answers that were sent."""
        path = self.tool.settings["transcript"]
        records = askuser.history(path, newest_first=True) if path and Path(path).exists() else []
        if last := next((each for each in records if each.outcome.answers and not each.call.approval), None):
            self.revise(last.call, last.outcome)
        else:
            console.print("There is no answer to change yet.", style="dim")

    def revise(self, call: askuser.Ask, earlier: askuser.Outcome) -> None:
        if changed := askuser.messages("openai", [self.tool.revise(call, earlier)], model=self.model):
            self.tell(changed)

    def turn(self, line: str) -> None:
        self.tell([{"role": "user", "content": line}])

    def tell(self, messages: list[Any]) -> None:
        """Add the user's messages, and let the model reply until it calls no tool or the turn is ended."""
        if self.history and self.history[-1]["role"] == "tool" and MISTRAL_MODELS.search(self.model):
            # The last turn ended at a tool's result, and Mistral refuses a user's message straight after one.
            self.history.append({"role": "assistant", "content": "I have stopped."})
        self.history += messages
        for _ in range(MOST_REPLIES_IN_A_TURN):
            calls = self.reply()
            results = self.answer(calls)
            # llama.cpp's server refuses every later request while the history holds a malformed call.
            for call, result in zip(calls, results, strict=True):
                call["function"]["arguments"] = result.arguments
            self.history += askuser.messages("prompt" if self.marker else "openai", results, model=self.model)
            for result in results:
                action = result.outcome.action if result.outcome else None
                if action and action.type == "new_session" and action.prefill:
                    self.new_session(action.prefill, compact=action.launch == "compact")
                    return
            if not results or any(result.end_turn for result in results):
                return
        console.print(f"Stopped after {MOST_REPLIES_IN_A_TURN} replies.", style="dim")

    def reply(self) -> list[dict[str, Any]]:
        """Stream one reply to the screen, and return its calls, as the history holds them."""
        system = f"{SYSTEM}\n\n{self.tool.instructions()}" if self.marker else SYSTEM
        markers = self.tool.stream_filter()
        reply, shown = Reply(), ""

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
                tools=self.tools() or openai.omit,  # Bedrock refuses an empty list.
                stream=True,
            ) as stream,
        ):
            for chunk in stream:
                piece = reply.add(chunk)
                show(markers.feed(piece) if self.marker else piece)
            show(markers.close())
        if shown and not shown.endswith("\n"):
            console.line()

        if reply.text or reply.calls:
            self.history.append(reply.message())
        if markers.call is not None:
            return [{"id": None, "function": {"name": self.tool.name, "arguments": markers.call}}]
        return reply.calls

    def tools(self) -> list[Any]:
        if self.marker:
            return []
        shell = {"name": "shell", "description": "Run a command", "parameters": ShellCall.model_json_schema()}
        return [*self.tool.definitions("openai"), {"type": "function", "function": shell}]

    def answer(self, calls: list[dict[str, Any]]) -> list[askuser.Result]:
        """Give every call a result, even after ctrl+c: the API refuses a history that lacks one."""
        results: list[askuser.Result] = []
        for call in calls:
            call_id, name = call["id"], call["function"]["name"]
            if any(each.end_turn for each in results):
                result = askuser.Result(text="The user stopped the turn.", end_turn=True, call_id=call_id)
            elif name not in (self.tool.name, "shell"):
                result = askuser.Result(text=f"There is no tool {name}.", is_error=True, call_id=call_id)
            else:
                handle = self.tool.handle if name == self.tool.name else self.shell
                try:
                    result = handle(call["function"]["arguments"], call_id=call_id)
                except askuser.Interrupted as error:
                    result = error.result
            results.append(result)
        return results

    def shell(self, arguments: str, call_id: str | None) -> askuser.Result:
        """Run the model's command, if the user allows it. Raises `Interrupted` on ctrl+c in the panel."""
        try:
            command = ShellCall.model_validate_json(arguments).command
        except pydantic.ValidationError as error:
            return askuser.Result(text=str(error), is_error=True, call_id=call_id)
        # The key is the whole command. A prefix such as `ls` would also allow `ls; rm -rf ~`.
        decision = self.tool.approve(
            "Run this command?", command=command, always=command, call_id=call_id, tool_name="shell"
        )
        result = run(command, call_id) if decision.allowed else decision.result
        return result.model_copy(update={"arguments": arguments})

    def new_session(self, first_line: str, *, compact: bool) -> None:
        if compact:
            first_line = f"A summary of the last session:\n{self.summary()}\n\n{first_line}"
        self.history = []
        console.rule("New session", style="dim")
        self.turn(first_line)

    def summary(self) -> str:
        # The history goes as the text of one message, so no provider's rules on tools and roles apply.
        texts = [each for each in self.history if isinstance(each["content"], str)]
        said = [f"{each['role']}: {each['content']}" for each in texts]
        request = "\n\n".join(["Sum up this conversation for a new session.", *said])
        with console.status("Compacting…"):
            completion = self.client.chat.completions.create(
                model=self.model, messages=[{"role": "user", "content": request}]
            )
        return completion.choices[0].message.content or ""


class Reply:
    """One streamed reply, put together as the message that the endpoint expects to be sent back."""

    def __init__(self) -> None:
        self.text = ""
        self.reasoning: str | None = None
        self.calls: list[dict[str, Any]] = []
        self.call_by_index: dict[int | None, dict[str, Any]] = {}

    def add(self, chunk: ChatCompletionChunk) -> str:
        """Take in one chunk, and return its text."""
        if not chunk.choices:
            return ""
        delta = chunk.choices[0].delta
        # DeepSeek refuses the next request unless its reasoning comes back with the call.
        if (reasoning := getattr(delta, "reasoning_content", None)) is not None:
            self.reasoning = (self.reasoning or "") + reasoning
        for piece in delta.tool_calls or []:
            self.add_to_call(piece)
        self.text += delta.content or ""
        return delta.content or ""

    def add_to_call(self, piece: ChoiceDeltaToolCall) -> None:
        call = self.call_by_index.get(piece.index)
        # Gemini gives parallel calls the same index, or none, so a new id also starts a new call.
        if call is None or (piece.id and piece.id != call["id"]):
            call = {"id": piece.id, "type": "function", "function": {"name": "", "arguments": ""}}
            self.call_by_index[piece.index] = call
            self.calls.append(call)
        if piece.function:
            call["function"]["name"] += piece.function.name or ""
            call["function"]["arguments"] += piece.function.arguments or ""
        # Gemini puts its thought signature here, and refuses the next request without it.
        if extra_content := getattr(piece, "extra_content", None):
            call["extra_content"] = extra_content

    def message(self) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": self.text or None}
        if self.calls:
            message["tool_calls"] = self.calls
        if self.reasoning is not None:
            message["reasoning_content"] = self.reasoning
        return message


def run(command: str, call_id: str | None) -> askuser.Result:
    try:
        done = subprocess.run(
            command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )
    except KeyboardInterrupt:
        return askuser.Result(text="The user stopped the command.", end_turn=True, call_id=call_id)
    except (OSError, ValueError) as error:  # The command is too long, or has a null character.
        return askuser.Result(text=str(error), is_error=True, call_id=call_id)
    output = (done.stdout + done.stderr)[-MOST_OUTPUT:]
    console.out(printable(output), end="", style="dim")
    return askuser.Result(text=f"Exit status {done.returncode}\n{output}", call_id=call_id)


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
    console.print(f"Chatting with {args.model}. /change · /ask on|off|toggle · ctrl+d to leave", style="dim")
    Chat(client, args.model, marker=args.marker, transcript="questions.jsonl").run()


if __name__ == "__main__":
    main()
