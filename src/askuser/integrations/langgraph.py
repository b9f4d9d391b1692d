"""The question tool for a LangGraph graph of your own, and the answering of its interrupts."""

from collections.abc import Iterable, Iterator
from typing import Any

from askuser._model.ask import Ask
from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome, unanswered, without_words
from askuser._tool import Tool, for_one_call
from askuser.integrations._calls import OnOutcome, offered, report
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
        interrupt: Pause the graph in place of drawing the panel. See `answer_interrupts`.
        images: Whether the model takes images inside a tool's result, as Chat Completions does
            not. If not, a person who pastes one is told so.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
    """
    asking = tool or Tool()
    definition = offered(asking)
    if definition is None:
        return []
    return [QuestionTool.of(asking, definition, interrupts=interrupt, on_outcome=on_outcome, images=images)]


def answer_interrupts(
    interrupts: Iterable[Interrupt], tool: Tool | None = None, *, on_outcome: OnOutcome | None = None
) -> dict[str, Any]:
    """Ask the questions among a graph's interrupts, and return the JSON for `Command(resume=...)`.

    Interrupts that are not askuser's are left for you. After ctrl+c, the rest of these questions
    are cancelled unseen, so that every call has a result.

    Args:
        interrupts: A run's `"__interrupt__"`, or a saved state's `interrupts`.
        tool: The `askuser.Tool` that asks. A default one if left out.
        on_outcome: Called with each `Outcome`, for its `typed_ahead`, `unsent` and `action`.
    """
    asking = tool or Tool()
    resume = {}
    stopped = False
    for interrupt_id, call, images in _questions(interrupts):
        try:
            with for_one_call(images=images):
                outcome = unanswered("cancelled", end_turn=True) if stopped else asking.ask(call)
        except Interrupted as interrupted:
            outcome, stopped = interrupted.outcome, True
        report(on_outcome, outcome)
        resume[interrupt_id] = {**_for_the_checkpoint(outcome), CALL_ID: call.id}
    return resume


def _for_the_checkpoint(outcome: Outcome) -> dict[str, Any]:
    """The outcome as JSON, without any text that the person did not send, because checkpoints are stored."""
    # If the person left to discuss the question, the model is told their choices so far, so those are kept.
    progress = [without_words(each) for each in outcome.progress] if outcome.status == "not_ready" else []
    unsent = {"unsent", "unsent_secrets", "typed_ahead", "erased"}
    return outcome.model_copy(update={"progress": progress}).model_dump(mode="json", exclude=unsent)


def _questions(interrupts: Iterable[Interrupt]) -> Iterator[tuple[str, Ask, bool]]:
    for each in interrupts:
        if isinstance(each.value, dict) and CALL in each.value:
            yield each.id, Ask.model_validate(each.value[CALL]), each.value["images"]
