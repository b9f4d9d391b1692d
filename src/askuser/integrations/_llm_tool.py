"""Asking on behalf of the `llm` command, on its terminal, wherever its output goes."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
from rich.console import Console

from askuser._store.settings import default_settings_file
from askuser._tool import Tool
from askuser._view.cells import harmless
from askuser.integrations._calls import Definition, handle, offered

# `llm` sends every tool that it was told to, so this one can only say that it is off.
_OFF = Definition("Switched off. Ask in your reply instead.", {"type": "object", "properties": {}})
# One turn may have several asks.
_drafts: list[str] = []


def definition() -> Definition:
    with _terminal() as console:
        return offered(_tool(console)) or _OFF


def answer(arguments: object, call_id: str | None) -> str:
    with _terminal() as console:
        # Nothing tells a tool whether the model takes images.
        result = handle(_tool(console), arguments, call_id, None, None, images=False)
        outcome = result.outcome
        # The read-back has the unsent words, but not those typed ahead.
        if outcome and outcome.draft and not _start_next_prompt_with(outcome.draft) and outcome.typed_ahead:
            console.out(
                f"Typed ahead, and not sent: {harmless(outcome.typed_ahead.strip())}", highlight=False
            )
    return result.text


def _tool(console: Console) -> Tool:
    return Tool(console=console, settings_file=default_settings_file())


@contextmanager
def _terminal() -> Iterator[Console]:
    for stream in (sys.stdout, sys.stderr):
        if stream and stream.isatty():
            yield Console(stderr=stream is sys.stderr)
            return
    with ExitStack() as stack:
        console = Console(stderr=True, force_terminal=False)
        with suppress(OSError):
            device = Path("CONOUT$" if sys.platform == "win32" else "/dev/tty")
            encoding = "utf-8" if sys.platform == "win32" else None
            console = Console(file=stack.enter_context(device.open("w", encoding=encoding, errors="replace")))
        yield console


def _start_next_prompt_with(draft: str) -> bool:
    """False unless `llm chat` reads its prompts through GNU readline."""
    context, readline = click.get_current_context(silent=True), sys.modules.get("readline")
    if context is None or context.command.name != "chat" or readline is None:
        return False
    if "GNU" not in (readline.__doc__ or "") or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    _drafts.append(draft.replace("\n", " "))

    def insert() -> None:
        readline.insert_text(" ".join(_drafts))
        _drafts.clear()

    readline.set_startup_hook(insert)
    return True
