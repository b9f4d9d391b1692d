"""What differs when a person sends new answers in place of earlier ones."""

from typing import NamedTuple

from askuser._model.ask import Ask
from askuser._model.outcome import MASK, Answer, Outcome, answer_with_paths


class Change(NamedTuple):
    old: Answer
    new: Answer


def changes(earlier: Outcome, outcome: Outcome) -> list[Change]:
    """The answers that differ between two outcomes of one call. It is empty if `outcome` sent nothing."""
    old_by_id = {answer.id: answer for answer in earlier.answers}
    pairs = (Change(old_by_id[new.id], new) for new in outcome.answers if new.id in old_by_id)
    return [each for each in pairs if _differs(each, earlier, outcome)]


def as_revision(call: Ask, earlier: Outcome, outcome: Outcome) -> Outcome:
    """`outcome`, without the effects that it has only because the panel opened on the earlier answers."""
    questions = {question.id: question for question in call.questions}
    has_new_action = any(
        option.action and option.label in new.selected and option.label not in old.selected
        for old, new in changes(earlier, outcome)
        for option in questions[new.id].options
    )
    if outcome.action and not has_new_action:
        # The host carried out this option's action when it was first chosen.
        outcome = outcome.model_copy(update={"action": None, "end_turn": False})
    sent_before = {
        text
        for answer in (answer_with_paths(each, earlier.attachments) for each in earlier.answers)
        for text in (answer.text, answer.note)
    }
    kept = [index for index, text in enumerate(outcome.unsent) if text not in sent_before]
    return outcome.model_copy(
        update={
            "unsent": [outcome.unsent[index] for index in kept],
            "unsent_secrets": [new for new, old in enumerate(kept) if old in outcome.unsent_secrets],
        }
    )


def _differs(change: Change, earlier: Outcome, outcome: Outcome) -> bool:
    # One of the two may spell a file as its token, and the other as its path.
    old = answer_with_paths(change.old, earlier.attachments)
    new = answer_with_paths(change.new, outcome.attachments)
    if old.secret and old.text == MASK and new.skipped and not new.note:
        # A secret from a transcript cannot be restored, so an empty answer leaves it as it was.
        return False
    old_note = None if old.secret and old.note == MASK and not new.note else old.note
    return (old.selected, old.text, old_note) != (new.selected, new.text, new.note)
