"""`askuser demo`"""

import re
import time
from argparse import Namespace

from rich.console import Console
from rich.text import Text

from askuser._cli.calls import controlling_terminal, handled, report_typed_ahead
from askuser._cli.common import UsageError, tool_for
from askuser._tool import Tool
from askuser._view.cells import harmless

_POSTGRES = """\
--- a/store.py
+++ b/store.py
@@ -8,2 +8,3 @@
 def connect():
-    return MemoryStore()
+    url = os.environ["DB_URL"]
+    return psycopg.connect(url)"""
_SQLITE = """\
--- a/store.py
+++ b/store.py
@@ -8,2 +8,2 @@
 def connect():
-    return MemoryStore()
+    return sqlite3.connect(FILE)"""
CALL = {
    "questions": [
        {
            "header": "Database",
            "question": "Which database should the service use?",
            "options": [
                {
                    "label": "Postgres",
                    "description": "JSON columns, many writers",
                    "recommended": True,
                    "preview": _POSTGRES,
                },
                {"label": "SQLite", "description": "One file, no server", "preview": _SQLITE},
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
_REPLY = "It keeps notes in memory, so a restart loses them. I need three decisions."
_THINKING_TAKES = 0.6
_A_WORD_TAKES = 0.07


def run(args: Namespace) -> int:
    with controlling_terminal() as console, tool_for(args, console=console, prompt=Text("> ", "dim")) as tool:
        if not console.is_terminal:
            raise UsageError("the demo needs a terminal")
        tool.configure(enabled=True)
        console.print(
            "This chat is scripted: no model is called, and nothing leaves this machine.\n", style="dim"
        )
        console.print(Text.assemble(("> ", "dim"), "Get my notes service ready to ship.\n"))
        with console.status("Thinking", spinner="line"):
            time.sleep(_THINKING_TAKES)
        _stream(console, _REPLY)
        result, status = handled(tool, Tool(variables=False).read(CALL))
        _show_result(console, result.text)
        report_typed_ahead(result)
    # Leaving the questions unanswered is part of what the demo shows.
    return 0 if status == 1 else status


def _stream(console: Console, text: str) -> None:
    for line in Text(text).wrap(console, console.width):
        for word in re.findall(r"\s*\S+", line.plain):
            console.out(word, end="", highlight=False)
            time.sleep(_A_WORD_TAKES)
        console.line()
    console.line()


def _show_result(console: Console, text: str) -> None:
    console.print("\nA model would now be sent this:\n")
    console.print(Text("\n".join(map(harmless, text.split("\n"))), "dim"))
