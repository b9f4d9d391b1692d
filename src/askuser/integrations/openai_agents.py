"""The question tool for the OpenAI Agents SDK.

`Agent(name, tools=[ask_user_tool()], tool_use_behavior=stop_when_turn_ends)`
"""

from typing import Any

from askuser._tool import Tool
from askuser._wire.providers import data_url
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
        ToolCallOutputItem,
        ToolOutputImage,
        ToolOutputText,
        ToolsToFinalOutputResult,
    )
    from agents.tool import FunctionToolCustomDataContext
    from agents.tool_context import ToolContext

__all__ = ["ask_user_tool", "stop_when_turn_ends"]

_END_TURN = "askuser_end_turn"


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
            asking, arguments, context.tool_call_id, asker, on_outcome, images=takes_images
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


def _model_of(context: ToolContext[Any]) -> Model | None:
    config, agent = context.run_config, context.agent
    if config is None or not isinstance(agent, Agent):
        return None
    model = config.model or agent.model
    return model if isinstance(model, Model) else config.model_provider.get_model(model)
