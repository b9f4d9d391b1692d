"""What every integration does with a call."""

from collections.abc import Callable
from typing import Any, NamedTuple

from askuser._frontends import host_callbacks
from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome
from askuser._model.result import Result
from askuser._tool import OneCall, Tool, for_one_call

OnOutcome = Callable[[Outcome], object]


class Definition(NamedTuple):
    description: str
    schema: dict[str, Any]


# Frameworks need a definition even for a tool that is switched off. This one is never sent to a model.
NOT_OFFERED = Definition("Not on offer.", {"type": "object", "properties": {}})


def offered(tool: Tool, *, strict: bool = False) -> Definition | None:
    """The tool as its settings define it now, or `None` if it is off, denied or withheld."""
    for definition in tool.definitions("openai-responses", strict=strict):
        return Definition(definition["description"], definition["parameters"])
    return None


# After ctrl+c, `handle` and `handle_async` return the interrupted call's result, which ends the turn. If the
# KeyboardInterrupt left a framework's task, it would stop the event loop, and leave the call with no result.


def handle(
    tool: Tool,
    arguments: object,
    call_id: str | None,
    asker: str | None,
    on_outcome: OnOutcome | None,
    *,
    images: bool = True,
) -> Result:
    result = None
    with for_one_call(images=images) as one_call:
        try:
            result = tool.handle(arguments, call_id=call_id, asker=asker)
        except Interrupted as interrupted:
            result = interrupted.result
        finally:
            report(on_outcome, result.outcome if result else outcome_left_by(one_call))
    return result


async def handle_async(
    tool: Tool,
    arguments: object,
    call_id: str | None,
    asker: str | None,
    on_outcome: OnOutcome | None,
    *,
    images: bool = True,
) -> Result:
    result = None
    with for_one_call(images=images) as one_call:
        try:
            result = await tool.handle_async(arguments, call_id=call_id, asker=asker)
        except Interrupted as interrupted:
            result = interrupted.result
        finally:
            await report_async(on_outcome, result.outcome if result else outcome_left_by(one_call))
    return result


def outcome_left_by(one_call: OneCall) -> Outcome | None:
    """The outcome of a call that returned none, because it raised or its task was cancelled."""
    return one_call.opened.outcome if one_call.opened else None


def report(on_outcome: OnOutcome | None, outcome: Outcome | None) -> None:
    """Call an integration's `on_outcome`, if there is an outcome. It may be async, and may raise."""
    if outcome:
        host_callbacks.call("on_outcome", on_outcome, outcome)


async def report_async(on_outcome: OnOutcome | None, outcome: Outcome | None) -> None:
    """As `report`, from a task. It is safe in a `finally` block of a task that has been cancelled."""
    if outcome:
        await host_callbacks.call_async("on_outcome", on_outcome, outcome)
