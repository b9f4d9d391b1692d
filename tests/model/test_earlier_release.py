"""Each release's own code wrote the files in its folder of fixtures/. Never write them again."""

import json
import shutil

import pytest

from askuser import Ask, Outcome, Tool, history
from askuser._model.outcome import MASK
from askuser._store.record_format import to_stored
from askuser.testing import keys
from tests.wire.support import FIXTURES

FIRST, SECOND, THIRD = "0.1.0", "0.1.0-fc39a49", "0.1.0-93d86ce"
each_release = pytest.mark.parametrize("release", [FIRST, SECOND])


def text(name, release=FIRST):
    return (FIXTURES / release / name).read_text(encoding="utf-8")


@each_release
@pytest.mark.parametrize(
    ("model", "name", "by_alias"),
    [(Ask, "ask.json", True), (Ask, "ask-by-name.json", False), (Outcome, "outcome.json", False)],
)
def test_json_opens_whole_and_dumps_back_the_same_but_for_unsent_secrets(release, model, name, by_alias):
    opened = model.model_validate_json(text(name, release))
    stored = json.loads(text(name, release))
    assert getattr(opened, "unsent", None) == stored.get("unsent")
    for index in stored.get("unsent_secrets", []):
        stored["unsent"][index] = MASK
    assert json.loads(opened.model_dump_json(by_alias=by_alias)) == stored


def test_an_outcome_with_no_progress_keeps_its_words_when_it_is_resumed():
    ask = Ask.model_validate_json(text("ask.json", SECOND))
    left = Outcome.model_validate_json(text("outcome.json", SECOND))
    assert Tool(frontend=keys("esc")).ask(ask, resume=left).unsent == ["808"]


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


@pytest.mark.parametrize(("release", "statuses"), [(FIRST, 7), (SECOND, 4), (THIRD, 1)])
def test_a_transcript_opens_whole_and_is_stored_again_the_same(release, statuses):
    records = list(history(FIXTURES / release / "transcript.jsonl"))
    lines = text("transcript.jsonl", release).splitlines()
    assert [json.loads(json.dumps(to_stored(record))) for record in records] == list(map(json.loads, lines))
    assert len({record.outcome.status for record in records}) == statuses


def test_a_pending_file_opens_whole_and_resumes(tmp_path):
    [file] = shutil.copytree(FIXTURES / THIRD, tmp_path / "stored").glob("*.pending")
    tool = Tool(frontend=keys("esc", "esc"), settings={"transcript": file.with_name("transcript.jsonl")})
    [record] = tool.pending(all_directories=True)
    assert json.loads(json.dumps(to_stored(record))) == json.loads(file.read_bytes())
    assert (tool.ask(record.call).progress, file.exists()) == (record.outcome.progress, False)
