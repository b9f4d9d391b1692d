"""A host that has used Rich and pydantic. It prints the time, then imports the program that is named."""

import sys
import time

from pydantic import BaseModel
from rich.console import Console


class Message(BaseModel):
    role: str
    content: str


message = Message.model_validate_json('{"role": "assistant", "content": "One thing first."}')
Console().print(f"[bold]{message.role}[/]: {message.content}")
print(f"clock {time.monotonic()!r};", flush=True)
__import__(sys.argv[1])
