"""The question tool as a LangChain tool, and the messages that it returns."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel

from askuser._model.result import Result
from askuser._tool import Tool
from askuser._wire.approvals import STOPPED
from askuser.integrations._calls import Definition, OnOutcome, handle, handle_async
from askuser.integrations._extras import needs_extra
from askuser.integrations._langgraph_pause import wait_for_result

with needs_extra("langchain"):
    from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
    from langchain_core.runnables import RunnableConfig
    from langchain_core.tools import BaseTool
    from langgraph.prebuilt import InjectedState

# A call's arguments must be a dict, so text that LangChain could not parse travels under this key.
UNPARSED = "invalid_json"
_END_TURN = "askuser_end_turn"


class _Injected(BaseModel):
    """What a `ToolNode` adds to the model's arguments."""

    askuser_state: Annotated[Any, InjectedState] = None


class QuestionTool(BaseTool):
    asking: Tool
    interrupts: bool
    images: bool = True
    on_outcome: OnOutcome | None

    def __init__(self, tool: Tool, definition: Definition, **options: Any) -> None:
        description, schema = definition
        super().__init__(name=tool.name, description=description, args_schema=schema, asking=tool, **options)
        if self.interrupts and self.on_outcome:
            raise ValueError("with interrupt=True, give on_outcome to answer_interrupts, which asks")

    def get_input_schema(self, config: RunnableConfig | None = None) -> type[BaseModel]:
        return _Injected

    @property
    def _injected_args_keys(self) -> frozenset[str]:
        # LangChain leaves these out of its traces.
        return frozenset(_Injected.model_fields)

    def _to_args_and_kwargs(
        self, tool_input: str | dict[str, Any], tool_call_id: str | None
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        # By default LangChain passes the model's fields as keywords, which could collide with `self` and
        # `config`. This override is also the only place where a JSON-schema tool learns the call's id.
        arguments = _as_written(tool_input, tool_call_id) if isinstance(tool_input, dict) else tool_input
        return (arguments,), {"call_id": tool_call_id, "images": self.images}

    def _run(self, arguments: object, config: RunnableConfig, **options: Any) -> ToolMessage | str:
        asker = _agent_name(config)
        if self.interrupts:
            return _message(wait_for_result(self.asking, arguments, asker=asker, **options))
        return _message(handle(self.asking, arguments, self.on_outcome, asker=asker, **options))

    async def _arun(self, arguments: object, config: RunnableConfig, **options: Any) -> ToolMessage | str:
        if self.interrupts:
            return self._run(arguments, config, **options)
        asker = _agent_name(config)
        return _message(await handle_async(self.asking, arguments, self.on_outcome, asker=asker, **options))


def turn_ended(messages: Sequence[BaseMessage]) -> bool:
    """Whether the latest tool results in `messages` say that the person ended the agent's turn."""
    for message in reversed(messages):
        if not isinstance(message, ToolMessage):
            break
        if isinstance(message.artifact, dict) and message.artifact.get(_END_TURN):
            return True
        # `HumanInTheLoopMiddleware` makes a rejection's message itself, so only its text can tell.
        if message.status == "error" and message.text.endswith(STOPPED):
            return True
    return False


def _as_written(tool_input: dict[str, Any], call_id: str | None) -> object:
    """The model's own arguments. Those of a call that was cut off are left open, to be refused."""
    arguments = dict(tool_input)
    state = arguments.pop("askuser_state", None)
    if UNPARSED in arguments:
        return arguments[UNPARSED]
    # When streaming, LangChain completes the JSON of such a call, although options may be missing.
    return json.dumps(arguments).rstrip("]}") if _was_cut_off(call_id, state) else arguments


def _was_cut_off(call_id: str | None, state: object) -> bool:
    """Whether the call is the last of a reply that hit the token limit."""
    messages = state.get("messages") if isinstance(state, dict) else getattr(state, "messages", None)
    reply = next((each for each in reversed(messages or []) if isinstance(each, AIMessage)), None)
    if reply is None or reply.invalid_tool_calls or not reply.tool_calls:
        return False
    reasons = (reply.response_metadata.get(key) for key in ("finish_reason", "stop_reason", "status"))
    is_cut = any(str(reason).lower() in ("length", "max_tokens", "incomplete") for reason in reasons)
    return is_cut and reply.tool_calls[-1]["id"] == call_id


def _agent_name(config: RunnableConfig) -> str | None:
    name = config.get("metadata", {}).get("lc_agent_name")
    return name if isinstance(name, str) else None


def _message(result: Result) -> ToolMessage | str:
    if result.call_id is None:  # Invoked with bare arguments, so there is no call to reply to.
        return result.text
    images = [{"type": "image", "base64": each.data, "mime_type": each.media_type} for each in result.images]
    return ToolMessage(
        [{"type": "text", "text": result.text}, *images] if images else result.text,
        tool_call_id=result.call_id,
        name=result.name,
        status="error" if result.is_error else "success",
        artifact={_END_TURN: True} if result.end_turn else None,
    )
