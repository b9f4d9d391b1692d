"""The question tool as a LangChain tool, and the messages that it returns."""

from collections.abc import Sequence
from typing import Any

from askuser._model.errors import Refusal
from askuser._model.result import Result
from askuser._tool import Tool
from askuser.integrations._calls import Definition, OnOutcome, handle, handle_async
from askuser.integrations._extras import needs_extra
from askuser.integrations._langgraph_pause import wait_for_result

with needs_extra("langchain"):
    from langchain_core.messages import BaseMessage, ToolMessage
    from langchain_core.runnables import RunnableConfig
    from langchain_core.tools import BaseTool

# A call's arguments must be a dict, so text that LangChain could not parse travels under this key.
UNPARSED = "invalid_json"
_END_TURN = "askuser_end_turn"


class QuestionTool(BaseTool):
    asking: Tool
    interrupts: bool
    images: bool
    on_outcome: OnOutcome | None

    @classmethod
    def of(
        cls,
        tool: Tool,
        definition: Definition,
        *,
        interrupts: bool,
        on_outcome: OnOutcome | None,
        images: bool = True,
    ) -> "QuestionTool":
        if interrupts and on_outcome:
            raise ValueError("with interrupt=True, give on_outcome to answer_interrupts, which asks")
        return cls(
            name=tool.name,
            description=definition.description,
            args_schema=definition.schema,
            asking=tool,
            interrupts=interrupts,
            images=images,
            on_outcome=on_outcome,
        )

    def _to_args_and_kwargs(
        self, tool_input: str | dict[str, Any], tool_call_id: str | None
    ) -> tuple[tuple[str, ...], dict[str, Any]]:
        # By default LangChain passes the model's fields as keywords, which could collide with `self` and
        # `config`. This override is also the only place where a JSON-schema tool learns the call's id.
        arguments = tool_input.get(UNPARSED, tool_input) if isinstance(tool_input, dict) else tool_input
        return (), {"arguments": arguments, "call_id": tool_call_id}

    def _run(self, arguments: object, call_id: str | None, config: RunnableConfig) -> ToolMessage | str:
        if self.interrupts:
            return _message(self._interrupt(arguments, call_id, _agent_name(config)))
        return _message(
            handle(self.asking, arguments, call_id, _agent_name(config), self.on_outcome, images=self.images)
        )

    async def _arun(
        self, arguments: object, call_id: str | None, config: RunnableConfig
    ) -> ToolMessage | str:
        if self.interrupts:
            return self._run(arguments, call_id, config)
        asker = _agent_name(config)
        return _message(
            await handle_async(self.asking, arguments, call_id, asker, self.on_outcome, images=self.images)
        )

    def _interrupt(self, arguments: object, call_id: str | None, asker: str | None) -> Result:
        try:
            call = self.asking.read(arguments, call_id=call_id, asker=asker)
        except Refusal as refusal:
            return refusal.result
        return wait_for_result(self.asking, call, images=self.images)


def turn_ended(messages: Sequence[BaseMessage]) -> bool:
    """Whether the latest tool results in `messages` say that the person ended the agent's turn."""
    for message in reversed(messages):
        if not isinstance(message, ToolMessage):
            break
        if isinstance(message.artifact, dict) and message.artifact.get(_END_TURN):
            return True
    return False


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
