"""`askuser demo`: a scripted chat with three questions, an offer to change an answer, and an approval."""

import re
import time
from argparse import Namespace

from rich.console import Console
from rich.text import Text

from askuser._cli.calls import controlling_terminal, ended_by, handled, report_typed_ahead
from askuser._cli.common import UsageError, tool_for
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._model.result import Result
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
_OFFER = {"header": "Change", "question": "Change an answer?", "options": ["No", "Yes"], "other": False}
_REPLY = "It keeps notes in memory, so a restart loses them. I need three decisions."
_COMMAND = "git push --force origin main"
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
        call = Tool(variables=False).read(CALL)
        result, status = handled(tool, call)
        _show_result(console, result)
        if status == 0 and result.outcome:
            status = _offer_a_change(console, tool, call, result.outcome) or _ask_leave(console, tool)
    # Status 1 means that the person left without answering. In a demo that is no failure.
    return 0 if status == 1 else status


def _offer_a_change(console: Console, tool: Tool, call: Ask, earlier: Outcome) -> int:
    """Ask whether to change an answer, and reopen the questions if so. Returns the exit status."""
    console.line()
    offer = Ask.model_validate({"questions": [_OFFER]})
    reply, status = handled(tool, offer)
    report_typed_ahead(reply)
    if status != 0 or not reply.outcome or reply.outcome.answers[0].selected != ["Yes"]:
        return status
    result, stopped = ended_by(lambda: tool.revise(call, earlier))
    _show_result(console, result)
    return stopped or 0


def _ask_leave(console: Console, tool: Tool) -> int:
    """Ask for an approval, as a host would before it runs a command. Returns the exit status."""
    console.line()
    details = "This is a demo, so nothing is run."
    result, stopped = ended_by(
        lambda: tool.approve("Run this command?", command=_COMMAND, details=details, always=_COMMAND).result
    )
    if result.is_error:
        _show_result(console, result)
    else:
        console.print("\nA host would now run it.")
        report_typed_ahead(result)
    return stopped or 0


def _stream(console: Console, text: str) -> None:
    for line in Text(text).wrap(console, console.width):
        for word in re.findall(r"\s*\S+", line.plain):
            console.out(word, end="", highlight=False)
            time.sleep(_A_WORD_TAKES)
        console.line()
    console.line()


def _show_result(console: Console, result: Result) -> None:
    if result.text:
        console.print("\nA model would now be sent this:\n")
        console.print(Text("\n".join(map(harmless, result.text.split("\n"))), "dim"))
    else:
        console.print("\nNothing changed, so a model would be sent nothing.")
    report_typed_ahead(result)
