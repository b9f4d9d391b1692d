"""Answers the Claude Agent SDK's own `AskUserQuestion` tool: `ClaudeSDKClient(with_ask_user(options))`."""

import difflib
import json
import warnings
from dataclasses import replace
from typing import Any

from askuser._model.approval import Approval
from askuser._tool import Tool
from askuser.integrations._approvals import Approver, Describe, HeldCall, listed
from askuser.integrations._calls import OnOutcome, handle_async, offered
from askuser.integrations._extras import needs_extra

with needs_extra("claude"):
    from claude_agent_sdk import (
        CanUseTool,
        ClaudeAgentOptions,
        PermissionResult,
        PermissionResultAllow,
        PermissionResultDeny,
        ToolPermissionContext,
    )

__all__ = ["with_ask_user"]

_NAME = "AskUserQuestion"
# Without this variable, Claude Code does not tell the model that an option can have a preview.
_ENVIRONMENT = {"CLAUDE_CODE_QUESTION_PREVIEW_FORMAT": "markdown"}


def with_ask_user(
    options: ClaudeAgentOptions,
    tool: Tool | None = None,
    *,
    on_outcome: OnOutcome | None = None,
    approvals: bool | Describe = False,
) -> ClaudeAgentOptions:
    """A copy of `options` whose `can_use_tool` draws the panel for `AskUserQuestion`.

    Requests for other tools go to the `can_use_tool` that `options` has, and are denied if it has none. An
    answer cannot carry an image, and a person who pastes one is told so.

    `AskUserQuestion` is added to a `tools` list that lacks it. The `dontAsk` permission mode denies every
    question before the callback is reached, so that mode gives a `UserWarning`.

    Args:
        options: The session's options.
        tool: An `askuser.Tool` with `dialect="claude"`. A default one if left out.
        on_outcome: Called with each `Outcome`, for its `typed_ahead` and `unsent`.
        approvals: Put the requests for other tools to the person. A function from a tool's name and
            arguments to an `askuser.Approval` does so too, and chooses what is shown.
    """
    asking = tool or Tool(dialect="claude")
    if asking.name != _NAME:
        raise ValueError(f'the SDK calls {_NAME}, not {asking.name}: make the Tool with dialect="claude"')
    if approvals and options.can_use_tool:
        raise ValueError("approvals takes the place of can_use_tool, so give only one of them")
    for_other_tools = _approving(asking, approvals, on_outcome) if approvals else options.can_use_tool

    async def can_use_tool(
        name: str, arguments: dict[str, Any], context: ToolPermissionContext
    ) -> PermissionResult:
        if name != _NAME:
            if for_other_tools:
                return await for_other_tools(name, arguments, context)
            return PermissionResultDeny(message=f"Permission to use {name} has not been given.")
        result = await handle_async(
            asking, arguments, on_outcome, call_id=context.tool_use_id, asker=context.agent_id, images=False
        )
        # Claude Code reports every allowed call to the model as answered, so all other endings are denied.
        if result.outcome and result.outcome.status == "answered":
            return PermissionResultAllow(updated_input=json.loads(result.text))
        return PermissionResultDeny(message=result.text, interrupt=result.end_turn)

    changed = replace(options, can_use_tool=can_use_tool, env={**_ENVIRONMENT, **options.env})
    if not offered(asking):
        return replace(changed, disallowed_tools=[*options.disallowed_tools, _NAME])
    if options.permission_mode == "dontAsk":
        message = f'no question will be shown: permission_mode="dontAsk" makes Claude Code deny {_NAME}'
        warnings.warn(message, stacklevel=2)
    if isinstance(options.tools, list) and _NAME not in options.tools:
        return replace(changed, tools=[*options.tools, _NAME])
    return changed


def _approving(tool: Tool, approvals: bool | Describe, on_outcome: OnOutcome | None) -> CanUseTool:
    def describe(name: str, arguments: dict[str, Any]) -> Approval | None:
        return (approvals(name, arguments) if callable(approvals) else None) or _as_diff(name, arguments)

    async def can_use_tool(
        name: str, arguments: dict[str, Any], context: ToolPermissionContext
    ) -> PermissionResult:
        approver = Approver(tool, describe, on_outcome)
        held = HeldCall(name, arguments, context.tool_use_id, context.agent_id, context.decision_reason)
        if refusal := await approver.refusal_async(held):
            return PermissionResultDeny(message=refusal, interrupt=approver.turn_ended)
        return PermissionResultAllow()

    return can_use_tool


def _as_diff(name: str, arguments: dict[str, Any]) -> Approval | None:
    """A call of Claude Code's `Edit` or `Write` tool as a diff."""
    match name, arguments:
        case "Edit", {"old_string": str(old), "new_string": str(new)}:
            before, others = old.split("\n"), listed(arguments, "old_string", "new_string")
        case "Write", {"content": str(new)}:
            before, others = [], listed(arguments, "content")
        case _:
            return None
    # The three header lines are dropped, since their line numbers would not be the file's.
    lines = list(difflib.unified_diff(before, new.split("\n"), lineterm="", n=len(before)))[3:]
    return Approval(title=f"Allow {name}?", command=others, diff="\n".join(lines))
