"""A running host: `host.py PROGRAM prompt|library|nothing [CALL_FILE ...]`. It asks at each line of input.

The line stands for the model's reply, so the host has been asleep when a call comes, as a real one has.
The second argument says what is built before that line comes: the whole `prompt`, only the objects of the
`library` that do not depend on the question, or `nothing`. The library has always been imported.
"""

import os
import sys
from pathlib import Path

from pydantic import BaseModel
from question import READY
from rich.console import Console


class Message(BaseModel):
    role: str
    content: str


program = __import__(sys.argv[1])
calls = [[Path(name).read_text(encoding="utf-8")] for name in sys.argv[3:]]
console = Console()
if sys.argv[2] != "nothing" and hasattr(program, "set_up"):
    program.set_up()
for arguments in calls or [[]]:
    message = Message(role="assistant", content=READY)
    console.clear()
    console.print(f"[bold]{message.role}[/]: {message.content}")
    built = program.prepare(*arguments) if sys.argv[2] == "prompt" else None
    os.read(0, 1024)
    (built or program.prepare(*arguments))()
