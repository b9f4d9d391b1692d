"""The sentences of a result that all dialects share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from askuser._model.ask import Ask, Question
from askuser._model.outcome import MASK, Action, Answer, Attachment, Outcome, masked_answer
from askuser._wire.quoting import as_json, on_one_line

# The first sentence of a result, by the outcome's status. "stopped" is a cancel that ends the turn. Only the
# first of them may contain the word "answered", so that a model cannot mistake another for an answer.
SENTENCES = {
    "answered": "The user answered.",
    "skipped": "The user skipped every question, so do not assume a choice.",
    "cancelled": "The user left without choosing, so do not assume a choice: ask in your reply if need be.",
    "stopped": "The user stopped the turn without choosing, so stop and wait for their next message.",
    "not_ready": "The user is not ready to choose and wants to talk first, so ask what they need to know.",
    "timed_out": "The time ran out with no reply, so do not assume a choice: ask in your reply if need be.",
    "unavailable": "Nobody could be asked here, so ask in your reply instead.",
    "auto_selected": (
        "Nobody was there to ask, so each question's first option was auto-selected: nobody chose it."
    ),
}
# This replaces the "auto_selected" sentence when a question has a default from the host.
DEFAULTS_SELECTED = (
    "Nobody was there to ask, so each question's default, or else its first option, was auto-selected: "
    "nobody chose it."
)

RECOMMEND_IN_LABEL = 'Put the option that you would pick first, and end its label with "(Recommended)".'

_MAX_FAULTS = 10
_LAUNCHES = {"compact": ", after compacting this one", "direct": ", without compacting this one", None: ""}


def given(answer: Answer) -> list[str]:
    """The chosen labels, then the typed text."""
    return [*answer.selected, *([answer.text] if answer.text else [])]


def joined(question: Question, parts: Iterable[str], spell: Callable[[str], str] = str) -> str:
    """One question's answers, with commas between. An answer that could be read as several is quoted."""
    return ", ".join(
        as_json(each) if question.multi_select and (", " in each or each.startswith('"')) else spell(each)
        for each in parts
    )


def joined_answers(ask: Ask, outcome: Outcome) -> list[str]:
    """What was given for each question, as one string. It is empty for a skip."""
    pairs = zip(ask.questions, outcome.answers, strict=True)
    return [joined(question, given(answer)) for question, answer in pairs]


def refusal(faults: list[str]) -> str:
    lines = ["Nothing was shown to the user. Correct the following and ask again:"]
    lines += [f"- {fault}" for fault in faults[:_MAX_FAULTS]]
    if len(faults) > _MAX_FAULTS:
        lines.append(f"And {len(faults) - _MAX_FAULTS} more.")
    return "\n".join(lines)


def note_remarks(outcome: Outcome) -> list[str]:
    return [
        f"The user's note on {as_json(answer.question)}: {as_json(answer.note)}"
        for answer in outcome.answers
        if answer.note
    ]


def not_ready_remarks(ask: Ask, outcome: Outcome, *, shares_choices: bool) -> Iterator[str]:
    """Where the person was when they left to talk. Typed words and notes were not sent, so are left out."""
    for question in ask.questions:
        if question.id == outcome.open_question:
            yield f"The user was on the question {as_json(question.question)}."
    for answer in outcome.progress:
        if shares_choices and answer.selected:
            picked = f"{as_json(answer.selected)} for {as_json(answer.question)}"
            yield f"So far they had picked {picked}. That is not final, so do not act on it."


def revision(changes: Sequence[tuple[Answer, Answer]], outcome: Outcome, *, masked: bool = False) -> str:
    """The user's message that tells the model which answers have changed. It is empty if none has.

    Each change is an old answer and a new one. An old secret is always masked. With `masked`, so is a
    new one.
    """
    if not changes:
        return ""
    lines = [
        "The user has changed what they answered earlier. Go by the new answers from now on, and put "
        "right any work that rests on the old ones. Answers that are not listed here still stand."
    ]
    for old, new in changes:
        was, now = _described(masked_answer(old)), _described(masked_answer(new) if masked else new)
        if new.secret and MASK in (new.text, new.note):
            # The stars stand for what the model was given earlier, and must not be taken for the secret.
            now = now.replace(as_json(MASK), "that was given before")
        lines.append(f"- {as_json(new.question)} was {was}, and is now {now}.")
    lines += map(attachment_remark, outcome.attachments)
    return "\n".join([*lines, *([action_remark(outcome.action)] if outcome.action else [])])


def _described(answer: Answer) -> str:
    parts = [
        as_json(label) if value == label else f"{as_json(label)} (value {as_json(value)})"
        for label, value in zip(answer.selected, answer.values, strict=False)
    ]
    parts += [f"the typed answer {as_json(answer.text)}"] if answer.text else []
    note = f" with the note {as_json(answer.note)}" if answer.note else ""
    return (" and ".join(parts) or "skipped") + note


def attachment_remark(attachment: Attachment) -> str:
    if attachment.kind == "file":
        token = on_one_line(attachment.token)
        return f"{token} stands for the file {as_json(attachment.path)}, which has not been read."
    return f"{_image_named(attachment)}, sent with this result."


def left_out_remark(image: Attachment, reason: str) -> str:
    return f"{_image_named(image)}, which was left out: {reason}. Tell the user that you have not seen it."


def _image_named(image: Attachment) -> str:
    source = f" from {as_json(image.path)}" if image.path else ""
    return f"{on_one_line(image.token)} stands for an image{source}"


def action_remark(action: Action) -> str:
    if action.type == "end_turn":
        return "The chosen option ends your turn, so stop here."
    prefill = f" with the message {as_json(action.prefill)}" if action.prefill else ""
    return f"The chosen option starts a new session{prefill}{_LAUNCHES[action.launch]}, so stop here."


def later_block_remarks(count: int) -> list[str]:
    if not count:
        return []
    later = "1 later block was" if count == 1 else f"{count} later blocks were"
    return [f"Only the first block of a reply is asked: {later} hidden from the user."]
