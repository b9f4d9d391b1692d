"""Whether an approval was given. Everything that acts on one, or reports one, reads it here."""

from askuser._model.base import Frozen, public
from askuser._model.outcome import Outcome
from askuser._model.result import Result

# The `via` of an approval that an earlier "don't ask again" allowed.
VIA_ALWAYS = "always"


@public
class Decision(Frozen):
    """How an approval ended. It is true only if it is `allowed`.

    Attributes:
        allowed: Whether the person said yes, now or through an earlier "don't ask again".
        always: Whether that yes also covers later approvals with the same `always`.
        end_turn: Whether the person also stopped the agent's turn.
        reason: What the person typed in place of a choice. That always refuses.
        outcome: How the ask ended, with any `draft` for the host's prompt.
        result: What to send the model in place of the tool's own result, if it is not allowed.
    """

    allowed: bool
    always: bool
    end_turn: bool
    reason: str | None
    outcome: Outcome
    result: Result

    def __bool__(self) -> bool:
        return self.allowed


def decision_of(result: Result) -> Decision:
    outcome = result.outcome
    assert outcome is not None
    return Decision.model_construct(
        allowed=allows(outcome),
        always=allows_always(outcome),
        end_turn=outcome.end_turn,
        reason=reason_in(outcome),
        outcome=outcome,
        result=result,
    )


def allows(outcome: Outcome) -> bool:
    return _plain_choice(outcome) in ("yes", "always")


def allows_always(outcome: Outcome) -> bool:
    return _plain_choice(outcome) == "always"


def reason_in(outcome: Outcome) -> str | None:
    texts = (text for answer in outcome.answers for text in (answer.text, answer.note))
    return "\n".join(filter(None, texts)) or None


def _plain_choice(outcome: Outcome) -> str | None:
    """The value of the option that the person chose, if they added no words to it.

    A host's own frontend can put a note on a Yes. The host could not keep to such a condition, so it refuses.
    """
    values = [value for answer in outcome.answers for value in answer.values]
    return values[0] if outcome.status == "answered" and values and not reason_in(outcome) else None
