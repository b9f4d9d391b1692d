"""Finding decisions among the records of a transcript."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path, PurePath
from typing import NamedTuple

from askuser._model.outcome import Answer
from askuser._model.record import Record
from askuser._view.readback.history_matches import folded


class Query(NamedTuple):
    """A search of the transcript. A field that is left at its default keeps every record.

    Every one of `words` must occur in the record, and every one of `chosen` in the person's answers. Both are
    case-folded, and an empty `chosen` asks only that something was answered. `since` and `until` bound the
    time at which the ask ended, and `directory` is where, or under which, the host ran.
    """

    words: list[str] | None = None
    chosen: list[str] | None = None
    since: datetime | None = None
    until: datetime | None = None
    directory: Path | None = None

    @property
    def all_words(self) -> list[str]:
        return [*(self.words or ()), *(self.chosen or ())]

    def keeps(self, record: Record) -> bool:
        return (
            (self.since is None or record.answered_at >= _beside(record, self.since))
            and (self.until is None or record.answered_at <= _beside(record, self.until))
            and (self.directory is None or _ran_under(record, self.directory))
            and (self.chosen is None or _contain(chosen_texts(record), self.chosen))
            and (self.words is None or _contain(all_texts(record), self.words))
        )


def all_texts(record: Record) -> Iterator[str]:
    """Every text in the record that a search covers: what the person was shown, and what they gave."""
    call, outcome = record.call, record.outcome
    texts = [call.id, call.asker, *outcome.unsent]
    for question in call.questions:
        texts += (question.header, question.question, question.context)
        for option in question.options:
            texts += (option.label, option.value, option.description, option.preview, option.prefill)
    earlier = record.replaces.answers if record.replaces else []
    texts += _texts_of([*outcome.answers, *outcome.progress, *earlier])
    texts += (attachment.path for attachment in outcome.attachments)
    return filter(None, texts)


def chosen_texts(record: Record) -> Iterator[str]:
    """The labels, values, typed text and notes that the person sent.

    The answers that this record replaces count too, so that a search for a decision also finds its reversal.
    """
    chosen = [each for each in (record.outcome, record.replaces) if each and each.status != "auto_selected"]
    return filter(None, _texts_of(answer for outcome in chosen for answer in outcome.answers))


def _texts_of(answers: Iterable[Answer]) -> Iterator[str | None]:
    for answer in answers:
        yield from (*answer.selected, *answer.values, answer.text, answer.note)


def _contain(texts: Iterable[str], words: list[str]) -> bool:
    text = folded(" ".join(texts))
    return bool(text) and all(word in text for word in words)


def _beside(record: Record, time: datetime) -> datetime:
    # A time with no UTC offset is read in the record's own offset, so it agrees with the date that is drawn.
    return time if time.tzinfo else time.replace(tzinfo=record.answered_at.tzinfo)


def _ran_under(record: Record, directory: Path) -> bool:
    return record.directory is not None and PurePath(record.directory).is_relative_to(directory)
