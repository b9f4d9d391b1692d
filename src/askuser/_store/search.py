"""Which words of a record a search looks in."""

from collections.abc import Iterator

from askuser._model.record import Record


def all_texts(record: Record) -> Iterator[str | None]:
    """What the person was shown and what they gave: the words that they may remember."""
    yield from (record.call.id, record.call.asker, *record.outcome.unsent)
    for question in record.call.questions:
        yield from (question.header, question.question, question.context)
        for option in question.options:
            yield from (option.label, option.description, option.preview, option.prefill)
    for answer in record.outcome.answers:
        yield from (*answer.selected, *answer.values, answer.text, answer.note)
    yield from (attachment.path for attachment in record.outcome.attachments)
