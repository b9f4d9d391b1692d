"""What every integration does with a call."""

from collections.abc import Callable
from typing import Any, NamedTuple

from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome
from askuser._model.result import Result
from askuser._tool import Tool, for_this_call

OnOutcome = Callable[[Outcome], object]


class Definition(NamedTuple):
    description: str
    schema: dict[str, Any]


# Frameworks want a definition even for a tool that is not on offer. No model is sent this one.
NOT_OFFERED = Definition("Not on offer.", {"type": "object", "properties": {}})


def offered(tool: Tool, *, strict: bool = False) -> Definition | None:
    """The tool as its settings define it now, or `None` if it is off, denied or withheld."""
    for definition in tool.definitions("openai-responses", strict=strict):
        return Definition(definition["description"], definition["parameters"])
    return None


# After ctrl+c these return its result, which ends the turn. Raised inside a framework's task, a
# KeyboardInterrupt stops the event loop and leaves the call in the history with no result.


def handle(
    tool: Tool,
    arguments: object,
    call_id: str | None,
    asker: str | None,
    on_outcome: OnOutcome | None,
    *,
    images: bool = True,
) -> Result:
    try:
        with for_this_call(images=images):
            result = tool.handle(arguments, call_id=call_id, asker=asker)
    except Interrupted as interrupted:
        result = interrupted.result
    return _reported(result, on_outcome)


async def handle_async(
    tool: Tool,
    arguments: object,
    call_id: str | None,
    asker: str | None,
    on_outcome: OnOutcome | None,
    *,
    images: bool = True,
) -> Result:
    try:
        with for_this_call(images=images):
            result = await tool.handle_async(arguments, call_id=call_id, asker=asker)
    except Interrupted as interrupted:
        result = interrupted.result
    return _reported(result, on_outcome)


def _reported(result: Result, on_outcome: OnOutcome | None) -> Result:
    if on_outcome and result.outcome:
        on_outcome(result.outcome)
    return result
