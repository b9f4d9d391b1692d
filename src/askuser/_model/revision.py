"""What differs when a person sends new answers in place of earlier ones."""

from typing import NamedTuple

from askuser._model.ask import Ask
from askuser._model.outcome import (
    MASK,
    Action,
    Answer,
    Outcome,
    answer_with_paths,
    has_content,
    restorable,
    without_secret,
)
from askuser._model.record import Record


class Change(NamedTuple):
    old: Answer
    new: Answer


def changes(earlier: Outcome, outcome: Outcome) -> list[Change]:
    """The answers that differ between two outcomes of one call. It is empty if `outcome` sent nothing."""
    old_by_id = {answer.id: answer for answer in earlier.answers}
    pairs = (Change(old_by_id[new.id], new) for new in outcome.answers if new.id in old_by_id)
    return [each for each in pairs if _differs(each, earlier, outcome)]


def as_revision(call: Ask, earlier: Outcome, outcome: Outcome) -> Outcome:
    """`outcome`, without the action, progress and unsent text that only repeat the `earlier` answers."""
    outcome = _with_masked_secrets_kept(call, earlier, outcome) if outcome.answers else outcome
    if outcome.action:
        action = _new_action(call, earlier, outcome)
        outcome = outcome.model_copy(update={"action": action, "end_turn": action is not None})
    if outcome.progress and not outcome.answers:
        outcome = _with_new_progress(call, earlier, outcome)
    sent_before = {text for answer in _as_progress(earlier) for text in (answer.text, answer.note)}
    kept = [index for index, text in enumerate(outcome.unsent) if text not in sent_before]
    return outcome.model_copy(
        update={
            "unsent": [outcome.unsent[index] for index in kept],
            "unsent_secrets": [new for new, old in enumerate(kept) if old in outcome.unsent_secrets],
        }
    )


def with_earlier_secrets(work: Outcome, earlier: Outcome) -> Outcome:
    """`work`, with the secrets from `earlier` put back.

    `work` is the progress that a dead process saved while answers were being changed, and has no secrets.
    """
    progress = [
        old if old.secret and old.selected == new.selected else new
        for old, new in zip(earlier.answers, work.progress, strict=True)
    ]
    return work.model_copy(update={"progress": progress})


def earlier_to_compare(record: Record) -> Outcome | None:
    """`record.replaces`, with a placeholder for each secret that was changed.

    Old and new secrets are masked alike, so they would otherwise compare as equal.
    """
    if not record.replaces:
        return None
    answers = [
        old.model_copy(
            update={"text": old.text and "an earlier secret", "note": old.note and "an earlier note"}
        )
        if old.id in record.changed_secrets
        else old
        for old in record.replaces.answers
    ]
    return record.replaces.model_copy(update={"answers": answers})


def _new_action(call: Ask, earlier: Outcome, outcome: Outcome) -> Action | None:
    """The first action of a newly chosen option. The host has already carried out the others."""
    questions = {question.id: question for question in call.questions}
    launch = outcome.action.launch if outcome.action else None
    actions = (
        Action.model_construct(type=option.action, prefill=option.prefill, launch=launch)
        for old, new in changes(earlier, outcome)
        for option in questions[new.id].options
        if option.action and option.label in new.selected and option.label not in old.selected
    )
    return next(actions, None)


def _with_masked_secrets_kept(call: Ask, earlier: Outcome, outcome: Outcome) -> Outcome:
    """A secret from a transcript cannot be put back in the panel, so it stands unless it was replaced."""
    answers = []
    for question, old, new in zip(call.questions, earlier.answers, outcome.answers, strict=True):
        keeps_text = old.text == MASK and (question.multi_select or not new.selected)
        text, note = (
            new.text or (MASK if keeps_text else None),
            new.note or (MASK if old.note == MASK else None),
        )
        answers.append(Answer.to(question, new.selected, text=text, note=note) if question.secret else new)
    status = "skipped" if all(each.skipped for each in answers) else "answered"
    return outcome.model_copy(update={"answers": answers, "status": status})


def _with_new_progress(call: Ask, earlier: Outcome, outcome: Outcome) -> Outcome:
    """`outcome`, with each unchanged answer in its progress blanked, since that one was already sent."""
    sent = [without_secret(each) for each in _as_progress(earlier)]
    progress = [
        Answer.to(question) if answer in sent else answer
        for question, answer in zip(call.questions, outcome.progress, strict=True)
    ]
    cleared = [old.id for old in earlier.answers if old.id in outcome.cleared and not old.skipped]
    has_progress = cleared or any(map(has_content, progress))
    return outcome.model_copy(update={"progress": progress if has_progress else [], "cleared": cleared})


def _as_progress(earlier: Outcome) -> list[Answer]:
    """The earlier answers, as a panel that opened with them and was left at once would give them."""
    attachments = earlier.attachments
    return [answer_with_paths(restorable(each, attachments), attachments) for each in earlier.answers]


def _differs(change: Change, earlier: Outcome, outcome: Outcome) -> bool:
    # One answer may name a file by its token, such as `[File #1]`, and the other by its path. A transcript
    # keeps no image, so an answer that only lacks that image's token has not changed either.
    new = answer_with_paths(change.new, outcome.attachments)
    old = answer_with_paths(change.old, earlier.attachments)
    olds = old, answer_with_paths(restorable(change.old, earlier.attachments), earlier.attachments)
    return all((each.selected, each.text, each.note) != (new.selected, new.text, new.note) for each in olds)
