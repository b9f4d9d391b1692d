"""The question tool as a Pydantic AI capability: `Agent(model, capabilities=[AskUser()])`."""

from dataclasses import dataclass, field, replace
from typing import Any

from askuser._tool import Tool
from askuser._wire.providers import data_url, image_limits_by_name
from askuser._wire.providers.image_limits import within_limits
from askuser.integrations._approvals import Approver, Describe, HeldCall
from askuser.integrations._calls import NOT_OFFERED, OnOutcome, handle_async, offered
from askuser.integrations._extras import needs_extra

with needs_extra("pydantic-ai"):
    import pydantic_ai
    from pydantic_ai import BinaryContent, FunctionToolset, RunContext, ToolCallPart, ToolDefinition
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.exceptions import ToolFailed
    from pydantic_ai.models import ModelRequestContext
    from pydantic_ai.tools import DeferredToolRequests, DeferredToolResults, ToolDenied

__all__ = ["AskUser"]


@dataclass
class AskUser(AbstractCapability[Any]):
    """Lets an agent ask its user.

    When the person ends the turn, ctrl+c included, the run raises `pydantic_ai.RunCancelled`,
    whose `all_messages()` has a result for every call.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
        approvals: Also ask about the calls of tools that require approval. A function from a tool's name
            and arguments to an `askuser.Approval` does so too, and chooses what is shown.
    """

    tool: Tool = field(default_factory=Tool)
    on_outcome: OnOutcome | None = field(default=None, kw_only=True)
    approvals: bool | Describe = field(default=False, kw_only=True)
    _turn_ended: bool = field(default=False, init=False, repr=False)

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    async def for_run(self, ctx: RunContext[Any]) -> "AskUser":
        return replace(self)

    def get_toolset(self) -> FunctionToolset[Any]:
        function = pydantic_ai.Tool[Any].from_schema(self._ask, self.tool.name, *NOT_OFFERED, takes_ctx=True)
        function.prepare = self._define
        return FunctionToolset([function], id="askuser")

    async def before_tool_validate(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: str | dict[str, Any],
    ) -> str | dict[str, Any]:
        # The raw arguments are wrapped so that askuser parses them. Pydantic AI would spend a retry on bad
        # JSON, and crash on a bare list.
        return {"arguments": args} if tool_def.name == self.tool.name else args

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        if self._turn_ended:
            ctx.cancel()
        # A tool that is off stays registered and is only left out of the request. If the model calls it
        # anyway, it gets askuser's explanation, and no retry is spent.
        if not offered(self.tool):
            parameters = request_context.model_request_parameters
            others = [each for each in parameters.function_tools if each.name != self.tool.name]
            request_context.model_request_parameters = replace(parameters, function_tools=others)
        return request_context

    async def handle_deferred_tool_calls(
        self, ctx: RunContext[Any], *, requests: DeferredToolRequests
    ) -> DeferredToolResults | None:
        if not (self.approvals and requests.approvals):
            return None
        asker = ctx.agent.name if ctx.agent else None
        approver, results = Approver(self.tool, self.approvals, self.on_outcome), DeferredToolResults()
        approver.turn_ended = self._turn_ended
        # A hook may have rewritten the model's arguments. Newer versions say what the tool will receive.
        validated = getattr(requests, "validated_args", {})
        for call in requests.approvals:
            arguments = validated.get(call.tool_call_id) or call.args_as_dict()
            held = HeldCall(call.tool_name, arguments, call.tool_call_id, asker)
            refusal = await approver.refusal_async(held)
            results.approvals[call.tool_call_id] = ToolDenied(refusal) if refusal else True
        self._turn_ended |= approver.turn_ended
        return requests.build_results(approvals=results.approvals)

    async def _define(self, ctx: RunContext[Any], definition: ToolDefinition) -> ToolDefinition:
        description, schema = offered(self.tool) or NOT_OFFERED
        return replace(definition, description=description, parameters_json_schema=schema)

    async def _ask(self, ctx: RunContext[Any], arguments: object) -> str | list[str | BinaryContent]:
        asker = ctx.agent.name if ctx.agent else None
        result = await handle_async(
            self.tool, arguments, self.on_outcome, call_id=ctx.tool_call_id, asker=asker
        )
        self._turn_ended |= result.end_turn
        if result.is_error:
            raise ToolFailed(result.text)  # With ModelRetry, a second refusal would end the run.
        (result,) = within_limits([result], image_limits_by_name(ctx.model.model_id))
        images = [BinaryContent.from_data_uri(data_url(image)) for image in result.images]
        return [result.text, *images] if images else result.text
