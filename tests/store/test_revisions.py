from datetime import datetime, timezone

import pytest

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._model.record import Record
from askuser._store.revisions import Revisions

CALL = Ask(id="call_0", questions=[{"question": "Which?"}])


def record(text, minute, replaces=None, call=CALL):
    when = datetime(2026, 3, 1, 9, minute, tzinfo=timezone.utc)
    outcome = Outcome(status="answered", ended_at=when, answers=[Answer.to(call.questions[0], text=text)])
    return Record(asked_at=when, call=call, outcome=outcome, sent="", replaces=replaces and replaces.outcome)


def minutes_changed(records):
    revisions = Revisions(records)
    return [(when := revisions.changed_at(each)) and when.minute for each in records]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        # Each step is an answer, its minute, and the index of the record that it replaces.
        ([("a", 1, None), ("b", 2, 0)], [2, None]),
        ([("a", 1, None), ("b", 2, 0), ("c", 3, 1)], [3, 3, None]),
        ([("a", 1, None), ("b", 2, 0), ("c", 3, 0)], [3, 3, None]),
        ([("a", 1, None), ("b", 2, 0), ("c", 3, 1), ("d", 4, 0)], [4, 4, 4, None]),
        ([("a", 1, None), ("a", 2, 0)], [None, None]),
        ([("a", 1, None), ("a", 2, 0), ("b", 3, 1)], [3, 3, None]),
        ([("a", 1, None), ("b", 1, 0), ("a", 1, 1)], [None, 1, None]),
        # The same call, with the same id, was asked and answered twice.
        ([("a", 1, None), ("a", 2, None), ("b", 3, 0)], [3, None, None]),
    ],
)
def test_a_record_is_changed_if_other_answers_stand_now(steps, expected):
    records = []
    for text, minute, index in steps:
        records.append(record(text, minute, None if index is None else records[index]))
    assert minutes_changed(records) == expected


def test_another_call_that_was_answered_alike_in_the_same_second_is_not_changed():
    first, other = record("a", 1), record("a", 1, call=CALL.model_copy(update={"id": "call_1"}))
    assert minutes_changed([first, other, record("b", 2, first)]) == [2, None, None]
