"""The files in fixtures/0.1.0/ were written by that release's own code. Never write them again."""

import json

import pytest

from askuser import Ask, Outcome, Tool
from askuser._store.record_format import to_stored
from askuser._store.transcript import read_records
from tests.wire.support import FIXTURES

RELEASE = FIXTURES / "0.1.0"


def text(name):
    return (RELEASE / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("model", "name", "by_alias"),
    [(Ask, "ask.json", True), (Ask, "ask-by-name.json", False), (Outcome, "outcome.json", False)],
)
def test_json_opens_whole_and_dumps_back_the_same(model, name, by_alias):
    opened = model.model_validate_json(text(name))
    assert json.loads(opened.model_dump_json(by_alias=by_alias)) == json.loads(text(name))


def test_the_outcome_still_answers_the_ask():
    ask, outcome = (
        Ask.model_validate_json(text("ask.json")),
        Outcome.model_validate_json(text("outcome.json")),
    )
    result = Tool(dialect="marker").result(ask, outcome)
    assert json.loads(result.text.splitlines()[-1])["answers"][1]["labels"] == [
        "staging, eu",
        "Something else",
    ]
    assert (result.call_id, result.end_turn, len(result.images)) == ("call_1", True, 1)


def test_a_transcript_opens_whole_and_is_stored_again_the_same():
    with (RELEASE / "transcript.jsonl").open("rb") as file:
        records = list(read_records(file))
    lines = text("transcript.jsonl").splitlines()
    assert [json.loads(json.dumps(to_stored(record))) for record in records] == list(map(json.loads, lines))
    assert len({record.outcome.status for record in records}) == 7
