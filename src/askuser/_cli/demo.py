"""`askuser demo`"""

import time
from argparse import Namespace

from rich.console import Console
from rich.text import Text

from askuser._cli.calls import controlling_terminal, handled
from askuser._cli.common import UsageError, tool_for
from askuser._tool import Tool
from askuser._view.cells import harmless

CALL = {
    "questions": [
        {
            "header": "Database",
            "question": "Which database should the service use?",
            "options": [
                {"label": "Postgres", "description": "JSON columns, many writers", "recommended": True},
                {"label": "SQLite", "description": "One file, no server"},
            ],
        },
        {
            "header": "Deploy to",
            "question": "Where should it run?",
            "multiSelect": True,
            "options": ["staging", "prod", "a preview for each branch"],
        },
        {
            "header": "Logs",
            "question": "How should its logs look?",
            "options": [
                {"label": "Plain", "preview": "14:32:07 GET /notes 200 3 ms\n14:32:09 PUT /notes/7 204 8 ms"},
                {"label": "JSON", "preview": '{"at": "14:32:07",\n "route": "GET /notes",\n "status": 200}'},
            ],
        },
    ]
}
_THINKING_TAKES = 0.6


def run(args: Namespace) -> int:
    with controlling_terminal() as console, tool_for(args, console=console, prompt=Text("> ", "dim")) as tool:
        if not console.is_terminal:
            raise UsageError("the demo needs a terminal")
        tool.configure(enabled=True)
        console.print(
            "This chat is scripted: no model is called, and nothing leaves this machine.\n", style="dim"
        )
        console.print(Text.assemble(("> ", "dim"), "Set up a small notes service for me.\n"))
        with console.status("Thinking", spinner="line"):
            time.sleep(_THINKING_TAKES)
        console.print("Gladly. Three things are yours to decide.\n")
        result, status = handled(tool, Tool(variables=False).read(CALL))
        _show_result(console, result.text)
    # Leaving the questions unanswered is part of what the demo shows.
    return 0 if status == 1 else status


def _show_result(console: Console, text: str) -> None:
    console.print("\nA model would now be sent this:\n")
    console.print(Text("\n".join(map(harmless, text.split("\n"))), "dim"))
