"""Asking on behalf of the `llm` command, on its terminal, wherever its output goes."""

import sys
from contextlib import AbstractContextManager, nullcontext

import click
from rich.console import Console

from askuser._store.settings import default_settings_file
from askuser._terminal.controlling_console import controlling_console
from askuser._tool import Tool
from askuser._view.cells import harmless
from askuser.integrations._calls import NOT_OFFERED, Definition, handle, offered

# Text that the person typed in this turn's asks but did not send, to prefill the next prompt with.
_drafts: list[str] = []


def definition() -> Definition:
    with _terminal() as console:
        # `llm` has no way to withhold a tool that was named with -T, so the description says that it is off.
        return offered(_tool(console)) or NOT_OFFERED


def answer(arguments: object, call_id: str | None) -> str:
    with _terminal() as console:
        # Images are off because `llm` does not tell a tool whether the model takes them.
        result = handle(_tool(console), arguments, None, call_id=call_id, images=False)
        outcome = result.outcome
        # The ask's printed summary omits typed-ahead text, so that is printed here if no prompt takes it.
        if outcome and outcome.draft and not _start_next_prompt_with(outcome.draft) and outcome.typed_ahead:
            console.out(
                f"Typed ahead, and not sent: {harmless(outcome.typed_ahead.strip())}", highlight=False
            )
    return result.text


def _tool(console: Console) -> Tool:
    return Tool(console=console, settings_file=default_settings_file())


def _terminal() -> AbstractContextManager[Console]:
    for stream in (sys.stdout, sys.stderr):
        if stream and stream.isatty():
            return nullcontext(Console(stderr=stream is sys.stderr))
    return controlling_console()


def _start_next_prompt_with(draft: str) -> bool:
    """Put `draft` at the next prompt. Returns false unless this is `llm chat` with GNU readline."""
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
