"""Pausing a graph on a call, and finding that call's outcome among the resume values."""

import threading

from askuser._model.ask import Ask
from askuser._model.errors import Refusal
from askuser._model.outcome import Outcome
from askuser._model.result import Result
from askuser._tool import Tool, read_anyway
from askuser.integrations._extras import needs_extra

with needs_extra("langchain"):
    from langchain_core.runnables import ensure_config
    from langgraph.config import get_config
    from langgraph.types import interrupt

# The key of the call in an interrupt's value, and the key of the call's id in a resume value.
CALL = "askuser"
CALL_ID = "call_id"

# A ToolNode runs its calls on threads, and LangGraph gives a node's resume values to whichever thread asks
# first. So each value is stored here, by node run and call id, until the call that it answers takes it.
_resume_values: dict[tuple[str, object], object] = {}
_resume_lock = threading.Lock()


def wait_for_result(
    tool: Tool, arguments: object, call_id: str | None, asker: str | None, *, images: bool
) -> Result:
    """Pause the graph until it is resumed with an outcome for the call.

    LangGraph runs this again from the top on every resume, so it must not draw or record anything.
    """
    try:
        call = tool.read(arguments, call_id=call_id, asker=asker)
    except Refusal as refusal:
        # The settings may have changed during the pause. If the person has answered, their answer stands.
        if not (_has_reply(call_id) and (answered := read_anyway(tool, arguments, call_id, asker))):
            return refusal.result
        call = answered
    # The process that answers has a Tool of its own, which must know if images cannot be carried.
    request = {CALL: call.model_dump(mode="json"), "images": images and tool.settings["max_image_bytes"] > 0}
    while True:
        reply = _reply_to(call, request)
        try:
            return tool.result(call, Outcome.model_validate(reply))
        except ValueError as error:
            # The checkpoint keeps a resume value, so raising would fail every later resume too.
            request = {**request, "error": f"The resume value is not an Outcome of this call: {error}"}


def _has_reply(call_id: str | None) -> bool:
    # LangGraph's only public way to see a resume value is `interrupt`, which could take one of the host's.
    scratchpad = ensure_config()["configurable"].get("__pregel_scratchpad")
    replies = [*scratchpad.resume, scratchpad.get_null_resume(False)] if scratchpad else []
    return any(isinstance(reply, dict) and reply.get(CALL_ID) == call_id for reply in replies)


def _reply_to(call: Ask, request: object) -> object:
    node_run = get_config()["configurable"]["checkpoint_ns"]
    with _resume_lock:
        while (node_run, call.id) not in _resume_values:
            reply = interrupt(request)
            named = reply.get(CALL_ID) if isinstance(reply, dict) else None
            _resume_values[node_run, named if isinstance(named, str) else call.id] = reply
        return _resume_values.pop((node_run, call.id))
