"""The question tool for LangChain's agents: `create_agent(model, middleware=[AskUserMiddleware()])`."""

from collections.abc import Awaitable, Callable
from itertools import groupby
from typing import Any

from askuser._tool import Tool
from askuser._wire.providers import image_limits_by_name
from askuser.integrations._calls import NOT_OFFERED, OnOutcome, offered
from askuser.integrations._extras import needs_extra
from askuser.integrations._langchain_tool import UNPARSED, QuestionTool, turn_ended

with needs_extra("langchain"):
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, hook_config
    from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
    from langchain_core.messages.tool import tool_call

__all__ = ["AskUserMiddleware"]


class AskUserMiddleware(AgentMiddleware[Any, Any]):
    """Lets an agent ask its user.

    When the person ends the turn, ctrl+c included, the run ends on the tool results.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        interrupt: Pause the graph in place of drawing the panel. `answer_interrupts`, in
            `askuser.integrations.langgraph`, then answers it from any process.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
    """

    def __init__(
        self, tool: Tool | None = None, *, interrupt: bool = False, on_outcome: OnOutcome | None = None
    ) -> None:
        self._tool = tool or Tool()
        self.tools = [QuestionTool(self._tool, NOT_OFFERED, interrupts=interrupt, on_outcome=on_outcome)]

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: Any, runtime: object) -> dict[str, Any] | None:
        return {"jump_to": "end"} if turn_ended(state["messages"]) else None

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse]
    ) -> ModelResponse:
        return _with_unparsed_calls(handler(self._prepared(request)), self._tool.name)

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        return _with_unparsed_calls(await handler(self._prepared(request)), self._tool.name)

    def _prepared(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        ours, definition = self.tools[0], offered(self._tool)
        tools = [each for each in request.tools if each is not ours]
        if definition and len(tools) < len(request.tools):
            update = {"description": definition.description, "args_schema": definition.schema}
            tools.append(ours.model_copy(update=update))
        messages = _images_after_results(request.messages, ours.name, _image_types_of(request.model))
        return request.override(tools=tools, messages=messages)


def _with_unparsed_calls(response: ModelResponse, name: str) -> ModelResponse:
    """Pass on our calls that are not valid JSON, to be mended or refused. LangChain would end the run."""
    for message in response.result:
        if isinstance(message, AIMessage):
            for call in [each for each in message.invalid_tool_calls if each["name"] == name]:
                message.invalid_tool_calls.remove(call)
                message.tool_calls.append(tool_call(name=name, args={UNPARSED: call["args"]}, id=call["id"]))
    return response


def _image_types_of(model: object) -> tuple[str, ...] | None:
    # `bind` and `with_fallbacks` wrap a model, and pass its fields on but not its class.
    while inner := getattr(model, "bound", None) or getattr(model, "runnable", None):
        model = inner
    # LangChain's models have no common field for their name.
    names = [getattr(model, field, "") for field in ("model", "model_name")]
    return image_limits_by_name(f"{type(model).__name__} {names}").media_types


def _image_or_why_not(block: dict[str, Any], types: tuple[str, ...] | None) -> dict[str, Any]:
    if types is None or block.get("mime_type") in types:
        return block
    reason = f"this model does not take {block.get('mime_type')}"
    return {
        "type": "text",
        "text": f"An image was left out: {reason}. Tell the user that you have not seen it.",
    }


def _images_after_results(
    messages: list[AnyMessage], name: str, types: tuple[str, ...] | None
) -> list[AnyMessage]:
    """Move our images to a user message after the tool results, the only place Chat Completions allows."""
    moved: list[AnyMessage] = []
    for _, batch in groupby(messages, lambda message: isinstance(message, ToolMessage)):
        images: list[str | dict[Any, Any]] = []
        for message in batch:
            if isinstance(message, ToolMessage) and message.name == name:
                blocks = [
                    _image_or_why_not(dict(block), types)
                    for block in message.content_blocks
                    if block["type"] == "image"
                ]
                if blocks:
                    images += [{"type": "text", "text": f"Attached to {message.tool_call_id}:"}, *blocks]
                    message = message.model_copy(update={"content": str(message.text)})
            moved.append(message)
        if images:
            moved.append(HumanMessage(images))
    return moved
