"""The "don't ask again" answers that one `Tool` has been given."""

from functools import partial

from askuser._asking.flag import Flag
from askuser._asking.open_ask import OpenAsk
from askuser._model.decision import VIA_ALWAYS, allows_always
from askuser._model.outcome import Answer, Outcome


def follow_grant(granted: Flag, ask: OpenAsk) -> None:
    """Allow the approval `ask` once its `always` is `granted`, and grant that if the person says so here."""
    allow = partial(_allow, ask)

    def note_decision() -> None:
        granted.forget(allow)
        if allows_always(ask.settle()):
            granted.set()

    # This runs before the ask leaves its queue, or the next one would be shown for a moment.
    ask.recorded.when_set(note_decision)
    granted.when_set(allow)


def _allow(ask: OpenAsk) -> None:
    [question] = ask.call.questions
    answer = Answer.to(question, question.options[-1].label)
    ask.end(Outcome.sent(ask.call, [answer]).model_copy(update={"via": VIA_ALWAYS}))
