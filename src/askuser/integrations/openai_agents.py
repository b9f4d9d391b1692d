"""The question tool for the OpenAI Agents SDK.

`Agent(name, tools=[ask_user_tool()], tool_use_behavior=stop_when_turn_ends)`
"""

import json
from typing import Any

from askuser._tool import Tool
from askuser._wire.providers import data_url
from askuser.integrations._approvals import Approver, Describe, HeldCall
from askuser.integrations._calls import NOT_OFFERED, OnOutcome, handle_async, offered
from askuser.integrations._extras import needs_extra

with needs_extra("openai-agents"):
    from agents import (
        Agent,
        FunctionTool,
        FunctionToolResult,
        Model,
        OpenAIResponsesModel,
        RunContextWrapper,
        Runner,
        RunResult,
        RunResultStreaming,
        RunState,
        ToolApprovalItem,
        ToolCallOutputItem,
        ToolOutputImage,
        ToolOutputText,
        ToolsToFinalOutputResult,
        TResponseInputItem,
    )
    from agents.tool import FunctionToolCustomDataContext
    from agents.tool_context import ToolContext

__all__ = ["answer_interruptions", "ask_user_tool", "run_with_approvals", "stop_when_turn_ends"]

_END_TURN = "askuser_end_turn"
_BOOKKEEPING = ("id", "call_id", "type", "status")


def ask_user_tool(
    tool: Tool | None = None, *, strict: bool = False, on_outcome: OnOutcome | None = None
) -> FunctionTool:
    """The tool, for `Agent(tools=...)`. Give the agent `stop_when_turn_ends` too.

    The SDK sends a tool's images only to a Responses model. In a call from any other model, a
    person who pastes one is told so.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        strict: Offer the schema in OpenAI's strict mode, with its optional fields nullable.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
    """
    asking = tool or Tool()
    ending_calls: set[str] = set()

    def is_enabled(context: object, agent: object) -> bool:
        definition = offered(asking, strict=strict)
        if definition:
            offer.description, offer.params_json_schema = definition
        return definition is not None

    async def invoke(context: ToolContext[Any], arguments: str) -> object:
        takes_images = isinstance(_model_of(context), OpenAIResponsesModel)
        asker = context.agent.name if context.agent else None
        result = await handle_async(
            asking, arguments, on_outcome, call_id=context.tool_call_id, asker=asker, images=takes_images
        )
        if result.end_turn:
            ending_calls.add(context.tool_call_id)
        images = [ToolOutputImage(image_url=data_url(image)) for image in result.images]
        return [ToolOutputText(text=result.text), *images] if images else result.text

    def flag_ending(call: FunctionToolCustomDataContext) -> dict[str, bool] | None:
        if call.tool_context.tool_call_id not in ending_calls:
            return None
        ending_calls.remove(call.tool_context.tool_call_id)
        return {_END_TURN: True}

    offer = FunctionTool(
        asking.name,
        *(offered(asking, strict=strict) or NOT_OFFERED),
        on_invoke_tool=invoke,
        strict_json_schema=strict,
        is_enabled=is_enabled,
        custom_data_extractor=flag_ending,
    )
    return offer


def stop_when_turn_ends(
    context: RunContextWrapper[Any], results: list[FunctionToolResult]
) -> ToolsToFinalOutputResult:
    """An agent's `tool_use_behavior`: when the person ends the turn, ctrl+c included, the run ends.

    Its `final_output` is then the empty string, and `to_input_list()` has a result for every call.
    """
    items = (result.run_item for result in results)
    if any(isinstance(item, ToolCallOutputItem) and _END_TURN in (item.custom_data or {}) for item in items):
        return ToolsToFinalOutputResult(is_final_output=True, final_output="")
    return ToolsToFinalOutputResult(is_final_output=False)


async def run_with_approvals(
    agent: Agent[Any],
    input: str | list[TResponseInputItem] | RunState[Any],
    tool: Tool | None = None,
    *,
    describe: Describe | None = None,
    **options: Any,
) -> RunResult | RunResultStreaming:
    """`Runner.run`, with each call that needs approval put to the person.

    When they end the turn, ctrl+c included, the run ends with a result for every call and no `final_output`.

    Args:
        agent: The agent to run.
        input: What `Runner.run` takes.
        tool: The `askuser.Tool` that asks. Pass the same one each time, as it remembers `always`.
        describe: A function from a tool's name and arguments to the `askuser.Approval` to show.
        options: The other arguments of `Runner.run`.
    """
    asking = tool or Tool()
    while (result := await Runner.run(agent, input, **options)).interruptions:
        input = result.to_state()
        if await answer_interruptions(input, asking, describe=describe):
            # Only a streamed run can record the refusals and then stop before it calls the model.
            ending = Runner.run_streamed(agent, input, **options)
            ending.cancel(mode="after_turn")
            async for _ in ending.stream_events():
                pass
            return ending
    return result


async def answer_interruptions(
    state: RunState[Any], tool: Tool | None = None, *, describe: Describe | None = None
) -> bool:
    """Approve or reject each of a paused run's calls in `state`. Returns whether the person ended the turn.

    It is one step of `run_with_approvals`, for a host that streams or saves its runs.
    """
    approver = Approver(tool or Tool(), describe, None)
    for item in state.get_interruptions():
        held = HeldCall(item.name or "this call", _arguments_of(item), item.call_id, item.agent.name)
        if refusal := await approver.refusal_async(held):
            state.reject(item, rejection_message=refusal)
        else:
            state.approve(item)
    return approver.turn_ended


def _arguments_of(item: ToolApprovalItem) -> dict[str, Any]:
    if item.arguments is None:
        # The SDK's own shell and patch tools have no arguments, and keep their work in other fields.
        raw = item.raw_item if isinstance(item.raw_item, dict) else item.raw_item.model_dump()
        return {key: value for key, value in raw.items() if value and key not in _BOOKKEEPING}
    try:
        parsed = json.loads(item.arguments or "{}")
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, dict) else {"input": item.arguments}


def _model_of(context: ToolContext[Any]) -> Model | None:
    config, agent = context.run_config, context.agent
    if config is None or not isinstance(agent, Agent):
        return None
    model = config.model or agent.model
    return model if isinstance(model, Model) else config.model_provider.get_model(model)
