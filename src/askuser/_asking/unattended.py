"""The outcome of an ask when nobody is there to answer it."""

from askuser._model.ask import Ask, Question, default_of
from askuser._model.outcome import Answer, Outcome, unanswered
from askuser._model.settings import Settings


def outcome_with_nobody(call: Ask, settings: Settings) -> Outcome:
    answers = [_automatic_answer(question) for question in call.questions]
    if settings.unattended != "first" or all(answer.skipped for answer in answers):
        return unanswered("unavailable")
    # `Outcome.sent` is avoided, since it would trigger the `action` of an option that nobody chose.
    return Outcome.model_construct(status="auto_selected", answers=answers)


def _automatic_answer(question: Question) -> Answer:
    """The host's default if the question has one, and otherwise its first option."""
    rows, texts = default_of(question)
    options = [question.options[row] for row in rows] if rows or texts else question.options[:1]
    return Answer.to(question, [option.label for option in options], text="".join(texts))
