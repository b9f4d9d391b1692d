from datetime import datetime, timezone

import pytest

import askuser
from askuser._cli import main
from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._model.record import Record
from askuser._store.revisions import Revisions
from askuser._store.search import chosen_texts
from askuser.testing import answers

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


def test_a_secret_is_changed_if_it_was_typed_anew_and_not_if_it_was_left_empty(tmp_path, capsys):
    path, call = tmp_path / "asked.jsonl", Ask(questions=[{"question": "Token?", "secret": True}])
    tool = askuser.Tool(frontend=answers("hunter2", None, "hunter3"), settings={"transcript": path})
    first = tool.ask(call)
    tool.revise(call, first.masked())
    assert minutes_changed(list(askuser.history(path))) == [None, None]
    tool.revise(call, first)
    assert [each is not None for each in minutes_changed(list(askuser.history(path)))] == [True, True, False]
    main(["history", str(path), "--last", "1"])
    drawn = capsys.readouterr().out
    assert "answers changed" in drawn and "secret" not in drawn and "hunter" not in path.read_text()


def test_an_automatic_answer_that_was_changed_was_never_chosen():
    automatic = record("a", 1).outcome.model_copy(update={"status": "auto_selected"})
    assert list(chosen_texts(record("b", 2).model_copy(update={"replaces": automatic}))) == ["b"]
