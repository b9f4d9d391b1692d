"""What the model is told of an approval. It is the same in every dialect, as it answers another tool."""

from askuser._model.ask import Ask
from askuser._model.decision import allows, reason_in
from askuser._model.outcome import Outcome
from askuser._model.result import Result
from askuser._wire import wording
from askuser._wire.quoting import as_json

# The key in `Ask.wire` of the name of the tool whose call is to be approved.
TOOL_NAME = "tool_name"

STOPPED = "The user stopped the turn, so this call was not run. Stop and wait for their next message."
_REFUSED = "The user refused this call, so it was not run."
_NO_RETRY = "Do not try it again, or do the same by other means, unless they ask."
_NOBODY = "This call needs the user's approval and nobody could be asked, so it was not run."
_WHY_NOT = {
    "not_ready": "The user wants to talk first, so this call was not run. Ask what they need to know.",
    "timed_out": "The time ran out before the user approved this call, so it was not run.",
    "unavailable": _NOBODY,
    "auto_selected": _NOBODY,
}


def approval_result(call: Ask, outcome: Outcome) -> Result:
    return Result.model_construct(
        text=approval_text(outcome),
        is_error=not allows(outcome),
        end_turn=outcome.end_turn,
        outcome=outcome,
        call_id=call.id,
        name=call.wire.get(TOOL_NAME) or "approval",
    )


def approval_text(outcome: Outcome) -> str:
    if allows(outcome):
        return "The user allowed this call."
    if reason := reason_in(outcome):
        remarks = map(wording.attachment_remark, outcome.attachments)
        return "\n".join([f"{_REFUSED} They said: {as_json(reason)}", *remarks])
    return STOPPED if outcome.end_turn else _WHY_NOT.get(outcome.status, f"{_REFUSED} {_NO_RETRY}")
