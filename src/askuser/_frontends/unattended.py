"""The outcome when nobody is there."""

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome, unanswered
from askuser._model.settings import Settings


def nobody_there(call: Ask, settings: Settings) -> Outcome:
    if settings.unattended != "first" or not any(question.options for question in call.questions):
        return unanswered("unavailable")
    # Not `Outcome.sent`: an option that nobody chose must not act.
    answers = [Answer.to(each, [option.label for option in each.options[:1]]) for each in call.questions]
    return Outcome.model_construct(status="auto_selected", answers=answers)
