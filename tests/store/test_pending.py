"""The file that keeps an open ask. Releasing a file's lock here stands in for the death of its process."""

import asyncio
import json
import os
import time
from pathlib import Path

import pytest

import askuser
from askuser import Answer, Outcome, Tool
from askuser._model.outcome import now
from askuser._store import pending
from askuser._store.pending import PendingFile
from askuser._store.transcript import new_record
from askuser.testing import answers
from tests.person import DATABASE, FIXTURES, NAME
from tests.test_resume import TOKEN, Hands, given

CALL = Tool().read([DATABASE, NAME], call_id="call_1")
WORK = [(["SQLite"], None), ([], "note")]
WEEK = 7 * 24 * 3600


@pytest.fixture
def path(tmp_path):
    return tmp_path / "asked [1].jsonl"


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr("askuser._asking.progress._POLLS_EVERY_SECONDS", 0.005)


def open_elsewhere(path, *, call=CALL, replaces=None, work=None):
    progress = [Answer.to(CALL.questions[0], "SQLite"), Answer.to(CALL.questions[1], text="note")]
    outcome = Outcome(status="cancelled", progress=progress, unsent=["note"], open_question=progress[1].id)
    record = new_record(call=call, outcome=work or outcome, sent="", asked_at=now())
    file = PendingFile(str(path))
    file.save(record.model_copy(update={"replaces": replaces}))
    return file


def abandoned(path, **options):
    file = open_elsewhere(path, **options)
    file.release()
    return file.path


def tool(path, *visits):
    return Hands(*visits, settings={"transcript": path}).tool


def beside(path):
    return sorted(each for each in path.parent.iterdir() if each != path)


def age(path, seconds):
    for each in beside(path):
        os.utime(each, (time.time() - seconds,) * 2)


def until_saved(path, text):
    def wait():
        deadline = time.monotonic() + 10
        while not any(text in each.read_text() for each in path.parent.glob("*.pending")):
            assert time.monotonic() < deadline
            time.sleep(0.002)

    return wait


def test_an_open_ask_is_in_a_private_file_with_no_secret_until_it_ends(path):
    def look():
        [file] = path.parent.glob("*.pending")
        seen.append((file.stat().st_mode & 0o777, json.loads(file.read_text())["version"], asking.pending()))
        assert "hunter2" not in file.read_text()

    seen = []
    asking = tool(
        path, [until_saved(path, "Token?"), "hunter2", "enter", "ship", until_saved(path, "ship"), look]
    )
    asking.ask(TOKEN)
    assert (seen, beside(path)) == ([(0o600, 1, [])], [])


def test_the_same_call_gets_the_work_back_and_leaves_one_record(path):
    abandoned(path)
    [record] = tool(path).pending()
    assert (record.call, given(record.outcome.progress)) == (CALL, WORK)
    outcome = tool(path, ["s", "enter", "enter"]).ask(record.call)
    assert given(outcome.answers) == [WORK[0], ([], "notes")]
    assert ([each.outcome.status for each in askuser.history(path)], beside(path)) == (["answered"], [])


@pytest.mark.parametrize(
    "other", [CALL.model_copy(update={"id": "call_2"}), Tool().read(DATABASE, call_id="call_1")]
)
def test_another_id_or_other_questions_take_nothing(path, other):
    abandoned(path)
    assert tool(path, []).ask(other).progress == []
    assert len(tool(path).pending()) == 1


def test_an_ask_that_is_open_elsewhere_is_never_listed_taken_or_expired(path):
    file = open_elsewhere(path)
    for seconds in (0, 2 * WEEK):
        age(path, seconds)
        assert (tool(path).pending(), tool(path, []).ask(CALL).progress) == ([], [])
    assert "note" in file.path.read_text()
    file.remove()


def test_work_that_a_frontend_cannot_restore_goes_to_the_transcript(path):
    abandoned(path)
    outcome = Tool(frontend=answers("Postgres", "x"), settings={"transcript": path}).ask(CALL)
    assert given(outcome.answers) == [(["Postgres"], None), ([], "x")]
    assert [each.outcome.unsent for each in askuser.history(path)] == [["note"], []]
    assert beside(path) == []


def test_the_work_stays_pending_while_nobody_can_be_asked(path):
    abandoned(path)

    def nobody(call):
        time.sleep(0.03)
        return Outcome(status="unavailable")

    Tool(frontend=nobody, settings={"transcript": path}).ask(CALL)
    assert [given(each.outcome.progress) for each in tool(path).pending()] == [WORK]


def test_a_revision_is_taken_up_as_a_revision(path):
    earlier = Outcome.sent(CALL, [Answer.to(CALL.questions[0], "Postgres"), Answer.to(CALL.questions[1])])
    abandoned(path, replaces=earlier)
    [record] = tool(path).pending()
    result = tool(path, ["enter", "enter"]).revise(record.call, record.replaces)
    assert 'was "Postgres", and is now "SQLite"' in result.text
    assert (len(list(askuser.history(path))), beside(path)) == (1, [])


def test_after_a_week_it_becomes_a_cancelled_record(path):
    abandoned(path)
    age(path, WEEK - 60)
    assert len(tool(path).pending()) == 1
    age(path, WEEK + 60)
    assert tool(path).pending() == []
    [record] = askuser.history(path)
    assert (record.outcome.status, given(record.outcome.progress), beside(path)) == ("cancelled", WORK, [])


def test_it_is_kept_if_the_transcript_cannot_take_it(path):
    file = abandoned(path)
    age(path, 2 * WEEK)
    path.mkdir()
    with pytest.warns(RuntimeWarning, match="could not record"):
        tool(path).pending()
    assert file.exists()


@pytest.mark.parametrize(
    ("spoil", "reason", "expires"),
    [
        (lambda text: text[:-40], "JSON", True),
        (lambda text: "", "cut short", True),
        (lambda text: '{"name": "another program"}', "no format version", False),
        (lambda text: text.replace('"version":1', '"version":99'), "version 99", False),
        (lambda text: text.replace('"selected":["SQLite"]', '"selected":["MySQL"]'), "MySQL", False),
    ],
)
def test_a_torn_or_foreign_file_costs_a_warning(path, spoil, reason, expires, recwarn):
    file = abandoned(path)
    file.write_text(spoil(file.read_text()))
    assert tool(path, ["enter"]).ask(CALL).progress[0].selected == ["Postgres"]
    assert [reason in str(each.message) for each in recwarn] == [True]
    age(path, 2 * WEEK)
    assert tool(path).pending() == []
    assert file.exists() != expires


def test_a_named_pipe_in_its_place_does_not_block(path):
    file = abandoned(path)
    file.unlink()
    os.mkfifo(file)
    with pytest.warns(RuntimeWarning, match="not an ordinary file"):
        assert tool(path).pending() == []


def test_a_lock_file_that_is_left_alone_expires(path):
    abandoned(path).unlink()
    age(path, 2 * WEEK)
    assert (tool(path).pending(), beside(path)) == ([], [])


def test_a_folder_that_cannot_be_written_costs_one_warning_for_the_file(path, recwarn):
    path.write_text("")

    def pause():
        time.sleep(0.05)

    assert tool(path / "below", [pause, "enter", pause]).ask(CALL).progress
    assert sum("could not keep the open ask" in str(each.message) for each in recwarn) == 1


@pytest.mark.parametrize(("indent", "encoding"), [(None, "utf-8"), (2, "utf-8-sig"), (2, "utf-16")])
def test_the_file_of_format_version_1_opens_however_an_editor_saved_it(path, indent, encoding):
    fields = json.loads((FIXTURES / "open-ask-v1.pending").read_bytes())
    stored = json.dumps(fields, indent=indent, ensure_ascii=False).encode(encoding)
    path.with_name(f"{path.name}.0123456789abcdef.pending").write_bytes(stored)
    resuming = tool(path, [])
    [record] = resuming.pending(all_directories=True)
    assert given(resuming.ask(record.call).progress) == [WORK[0], ([], "café notes")]


def test_another_agents_question_is_not_taken(path):
    abandoned(path)
    assert tool(path, []).ask(CALL.model_copy(update={"asker": "reviewer"})).progress == []


@pytest.mark.parametrize("call_id", [None, "call_0"])
def test_another_directorys_ask_is_neither_listed_nor_taken_up_unless_all_were_listed(
    path, monkeypatch, call_id
):
    call = CALL.model_copy(update={"id": call_id})
    abandoned(path, call=call)
    monkeypatch.chdir(path.parent)
    elsewhere = tool(path, [], [])
    assert (elsewhere.pending(), elsewhere.ask(call).progress) == ([], [])
    [record] = elsewhere.pending(all_directories=True)
    assert given(elsewhere.ask(record.call).progress) == WORK


def test_a_revision_of_other_answers_takes_nothing(path):
    old, newer = (Tool(frontend=answers("Postgres", name)).ask(CALL) for name in ("old", "newer"))
    abandoned(path, replaces=old)
    assert tool(path, ["enter"]).revise(CALL, newer).outcome.answers == newer.answers


def test_a_revision_that_is_taken_up_keeps_the_secret_that_the_host_has(path):
    earlier = Tool(frontend=answers("hunter2", "old")).ask(TOKEN)
    progress = [Answer.to(TOKEN.questions[0]), Answer.to(TOKEN.questions[1], text="new")]
    abandoned(
        path, call=TOKEN, replaces=earlier.masked(), work=Outcome(status="cancelled", progress=progress)
    )
    result = tool(path, ["enter"]).revise(TOKEN, earlier)
    assert given(result.outcome.answers) == [([], "hunter2"), ([], "new")]


def test_a_cancelled_tasks_file_goes_at_the_next_ask(path):
    async def cancelled():
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(asking.ask_async(CALL), 0.02)

    asking = Tool(frontend=lambda call: asyncio.sleep(5), settings={"transcript": path})
    asyncio.run(cancelled())
    assert beside(path) and asking.pending() == []
    tool(path, []).ask(TOKEN)
    assert beside(path) == []


@pytest.mark.parametrize(
    "replaces", [Tool(frontend=answers("x", "y")).ask(TOKEN), Outcome(status="cancelled")]
)
def test_a_record_whose_replaces_does_not_fit_is_reported_and_skipped(path, replaces):
    path.write_bytes(abandoned(path, replaces=replaces).read_bytes())
    with pytest.warns(RuntimeWarning, match="'replaces' (does not fit|has no answers)") as warned:
        assert (tool(path).pending(), list(askuser.history(path))) == ([], [])
    assert len(warned) == 2


def test_resuming_each_of_many_asks_reads_only_its_own_file(path, monkeypatch):
    calls = [CALL.model_copy(update={"id": f"call_{number}"}) for number in range(30)]
    for call in calls:
        abandoned(path, call=call)
    reads, read = [], pending._read
    monkeypatch.setattr(pending, "_read", lambda file: reads.append(file) or read(file))
    assert [given(tool(path, []).ask(call).progress) for call in calls] == [WORK] * len(calls)
    assert len(reads) <= 3 * len(calls)


@pytest.mark.parametrize("seconds_later", [0, WEEK + 60])
def test_an_answered_ask_stays_answered_if_its_file_cannot_be_deleted(path, monkeypatch, seconds_later):
    def unlink(file, missing_ok=False, unlink=Path.unlink):
        if file.suffix == ".pending":
            raise PermissionError(13, "The file is being used by another process")
        unlink(file, missing_ok)

    left = abandoned(path)
    answering = Tool(frontend=answers("Postgres", "notes"), settings={"transcript": path})
    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", unlink)
        assert answering.ask(CALL).status == "answered"
        assert answering.pending() == []
    assert left.exists()
    age(path, seconds_later)
    assert answering.pending() == beside(path) == []
    assert list(askuser.history(path))[-1].outcome.status == "answered"
