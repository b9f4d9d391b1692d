"""What every integration does with a call."""

from collections.abc import Callable
from typing import Any, NamedTuple

from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome
from askuser._model.result import Result
from askuser._tool import Tool, for_integration

OnOutcome = Callable[[Outcome], object]


class Definition(NamedTuple):
    description: str
    schema: dict[str, Any]


# For a framework that needs a definition even while the tool is switched off.
NOT_OFFERED = Definition("Switched off. Ask in your reply instead.", {"type": "object", "properties": {}})


def offered(tool: Tool, *, strict: bool = False) -> Definition | None:
    """The tool as its settings define it now, or `None` if it is off, denied or withheld."""
    for definition in tool.definitions("openai-responses", strict=strict):
        return Definition(definition["description"], definition["parameters"])
    return None


# After ctrl+c, `handle` and `handle_async` return the interrupted call's result, which ends the turn. If the
# KeyboardInterrupt left a framework's task, it would stop the event loop, and leave the call with no result.


def handle(tool: Tool, arguments: object, on_outcome: OnOutcome | None, **options: Any) -> Result:
    try:
        return for_integration(tool, on_outcome).handle(arguments, **options)
    except Interrupted as interrupted:
        return interrupted.result


async def handle_async(tool: Tool, arguments: object, on_outcome: OnOutcome | None, **options: Any) -> Result:
    try:
        return await for_integration(tool, on_outcome).handle_async(arguments, **options)
    except Interrupted as interrupted:
        return interrupted.result
