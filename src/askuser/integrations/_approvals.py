"""What every integration does with the tool calls that its framework holds for approval."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from askuser._model.approval import Approval
from askuser._model.errors import Interrupted
from askuser._model.result import Result
from askuser._tool import Tool, for_integration
from askuser._wire.approvals import STOPPED
from askuser._wire.quoting import as_json
from askuser.integrations._calls import OnOutcome

# A host's function from a tool's name and arguments to what the panel shows. `None` leaves it to askuser.
Describe = Callable[[str, dict[str, Any]], Approval | None]


class HeldCall(NamedTuple):
    name: str
    arguments: dict[str, Any]
    id: str | None = None
    asker: str | None = None
    # Why the framework asks, if it says.
    remark: str | None = None


def described(name: str, arguments: Mapping[str, Any]) -> Approval:
    """An approval that shows every argument, since any of them may change what the call does."""
    title, command = f"Allow {name}?", arguments.get("command")
    if isinstance(command, str) and command:
        return Approval(title=title, command=command, details=listed(arguments, "command"))
    return Approval(title=title, command=listed(arguments))


def listed(arguments: Mapping[str, Any], *left_out: str) -> str | None:
    """A line for each argument. A value is JSON, so its line breaks cannot imitate another argument."""
    lines = (
        f"{key if key.isidentifier() else as_json(key)}: {as_json(value)}"
        for key, value in arguments.items()
        if key not in left_out
    )
    return "\n".join(lines) or None


class Approver:
    """Asks about the held calls of one reply. Once the person ends the turn, the rest are refused unseen.

    As with a question, ctrl+c is a result here and not an exception, so that every call gets one.
    """

    def __init__(self, tool: Tool, describe: Describe | bool | None, on_outcome: OnOutcome | None) -> None:
        self.turn_ended = False
        self._tool = for_integration(tool, on_outcome)
        self._describe = describe if callable(describe) else None

    def refusal(self, call: HeldCall) -> str | None:
        """What to tell the model in place of running `call`, or `None` if it is allowed."""
        if self.turn_ended:
            return STOPPED
        try:
            result = self._tool.approve(**self._request(call)).result
        except Interrupted as interrupted:
            result = interrupted.result
        return self._refusal_in(result)

    async def refusal_async(self, call: HeldCall) -> str | None:
        if self.turn_ended:
            return STOPPED
        try:
            result = (await self._tool.approve_async(**self._request(call))).result
        except Interrupted as interrupted:
            result = interrupted.result
        return self._refusal_in(result)

    def _request(self, call: HeldCall) -> dict[str, Any]:
        approval = self._describe(call.name, call.arguments) if self._describe else None
        approval = approval or described(call.name, call.arguments)
        details = "\n".join(filter(None, (approval.details, call.remark))) or None
        return dict(approval, details=details, asker=call.asker, call_id=call.id, tool_name=call.name)

    def _refusal_in(self, result: Result) -> str | None:
        self.turn_ended |= result.end_turn
        return result.text if result.is_error else None
