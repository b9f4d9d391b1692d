"""The question tool for a LangGraph graph of your own, and the answering of its interrupts."""

from collections.abc import Iterable
from typing import Any

from askuser._asking import host_callbacks
from askuser._model.ask import Ask
from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome, unanswered, without_words
from askuser._tool import Tool
from askuser.integrations._approvals import Approver, Describe, HeldCall
from askuser.integrations._calls import NOT_OFFERED, OnOutcome, offered
from askuser.integrations._extras import needs_extra
from askuser.integrations._langchain_tool import QuestionTool, turn_ended
from askuser.integrations._langgraph_pause import CALL, CALL_ID

with needs_extra("langchain"):
    from langchain_core.tools import BaseTool
    from langgraph.types import Interrupt

__all__ = ["answer_interrupts", "ask_user_tools", "turn_ended"]


def ask_user_tools(
    tool: Tool | None = None,
    *,
    interrupt: bool = False,
    images: bool = False,
    on_outcome: OnOutcome | None = None,
) -> list[BaseTool]:
    """The tool in a list, for `bind_tools` and `ToolNode`. It is empty when the tool is not on offer.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        interrupt: Pause the graph in place of drawing the panel. See `answer_interrupts`. A tool that is
            off then stays in the list, to take the answer of an earlier pause, and refuses new calls.
        images: Whether the model takes images inside a tool's result, as Chat Completions does
            not. If not, a person who pastes one is told so.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
    """
    asking = tool or Tool()
    definition = offered(asking) or (NOT_OFFERED if interrupt else None)
    if definition is None:
        return []
    return [QuestionTool(asking, definition, interrupts=interrupt, on_outcome=on_outcome, images=images)]


def answer_interrupts(
    interrupts: Iterable[Interrupt],
    tool: Tool | None = None,
    *,
    on_outcome: OnOutcome | None = None,
    approvals: bool | Describe = False,
) -> dict[str, Any]:
    """Ask the questions among a graph's interrupts, and return the JSON for `Command(resume=...)`.

    Interrupts that are not askuser's are left for you. After ctrl+c, the rest of these questions
    are cancelled unseen, so that every call has a result.

    Args:
        interrupts: A run's `"__interrupt__"`, or a saved state's `interrupts`.
        tool: The `askuser.Tool` that asks. A default one if left out.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
        approvals: Also answer the interrupts of `HumanInTheLoopMiddleware`. A function from a tool's name
            and arguments to an `askuser.Approval` does so too, and chooses what is shown.
    """
    asking, interrupts = tool or Tool(), list(interrupts)
    resume = {}
    stopped = False
    for each in interrupts:
        if not (isinstance(each.value, dict) and CALL in each.value):
            continue
        call, images = Ask.model_validate(each.value[CALL]), each.value["images"]
        try:
            outcome = unanswered("cancelled", end_turn=True) if stopped else asking.ask(call, images=images)
        except Interrupted as interrupted:
            outcome, stopped = interrupted.outcome, True
        host_callbacks.call("on_outcome", on_outcome, outcome)
        resume[each.id] = {**_for_the_checkpoint(outcome), CALL_ID: call.id}
    approver = Approver(asking, approvals, on_outcome)
    approver.turn_ended = stopped
    for each in interrupts if approvals else ():
        if review := _review(each.value, approver):
            resume[each.id] = review
    return resume


def _review(request: Any, approver: Approver) -> dict[str, Any] | None:
    """The resume value for a request of `HumanInTheLoopMiddleware`, which is for one call or for several.

    A request that does not take both a yes and a no is no approval, so it is left for the host.
    """

    def decided(action: dict[str, Any]) -> dict[str, Any]:
        refusal = approver.refusal(HeldCall(action["name"], action["args"], action.get("tool_call_id")))
        return {"type": "reject", "message": refusal} if refusal else {"type": "approve"}

    match request:
        case {"type": "tool_approval"}:
            return decided(request)
        case {"action_requests": actions, "review_configs": configs} if all(
            {"approve", "reject"}.issubset(config["allowed_decisions"]) for config in configs
        ):
            return {"decisions": [decided(action) for action in actions]}
    return None


def _for_the_checkpoint(outcome: Outcome) -> dict[str, Any]:
    """The outcome as JSON, without any text that the person did not send, because checkpoints are stored."""
    # If the person left to discuss the question, the model is told their choices so far, so those are kept.
    progress = [without_words(each) for each in outcome.progress] if outcome.status == "not_ready" else []
    unsent = {"unsent", "unsent_secrets", "typed_ahead", "erased"}
    return outcome.model_copy(update={"progress": progress}).model_dump(mode="json", exclude=unsent)
