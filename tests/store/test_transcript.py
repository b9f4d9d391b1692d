import errno
import io
import json
import os
import random
import subprocess
import sys
import tracemalloc
import warnings
from datetime import datetime, timedelta, timezone
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser._model.ask import Ask
from askuser._model.outcome import MASK, Answer, Attachment, Outcome
from askuser._store import lines, lock, record_format, transcript
from askuser._store.lines import BadLine
from askuser._store.lock import locked
from askuser._store.transcript import history, new_record, read_records, write_record
from tests.examples import examples

V1 = Path(__file__).parents[2] / "fixtures" / "transcript-v1.jsonl"
FIRST = V1.read_bytes().splitlines()[0]
WHEN = datetime(2026, 3, 1, 14, 31, 40, tzinfo=timezone(timedelta(hours=1)))
CALL = Ask(questions=[{"question": "Why?"}], id="call_1", asker="planner", wire={"a": [1]})
posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX files")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "asks.jsonl"


def append(path, text="because"):
    outcome = Outcome.sent(CALL, [Answer.to(CALL.questions[0], text=text)])
    write_record(path, new_record(call=CALL, outcome=outcome, sent=text, asked_at=WHEN))
    return outcome


def read(source):
    content = source if isinstance(source, bytes) else source.read_bytes()
    return list(read_records(io.BufferedReader(io.BytesIO(content))))


def test_format_version_1_opens():
    answered, secret, left = read(V1)
    assert (answered.call.id, answered.call.asker, answered.asked_at) == ("call_1", "planner", WHEN)
    assert answered.outcome.ended_at == WHEN + timedelta(seconds=27)
    assert [question.multi_select for question in answered.call.questions] == [False, True, False]
    assert [(each.selected, each.values, each.note, each.skipped) for each in answered.outcome.answers] == [
        (["Postgres"], ["pg"], "version 16, please", False),
        (["staging", "prod"], ["staging", "prod"], None, False),
        ([], [], None, True),
    ]
    assert answered.outcome.answers[1].text == 'the "Große Straße" café,\nsee [Image #1]'
    assert answered.outcome.attachments[0].path == "/tmp/map.png"
    assert answered.sent.startswith("The user answered.")
    assert secret.outcome.answers[0].text == MASK
    assert (left.outcome.status, left.outcome.unsent) == ("cancelled", ["after the backup"])


def test_what_is_written_today_is_the_newest_fixtures_format():
    # If this fails, the models have changed: see `MIGRATIONS`.
    newest = V1.with_name(f"transcript-v{record_format.VERSION}.jsonl")
    stored = [json.loads(line) for line in newest.read_bytes().splitlines()]
    assert [record_format.to_stored(each) for each in read(newest)] == stored


def test_a_released_transcript_with_defaults_and_checks_opens_whole():
    # The second release's own code wrote this file. Never write it again.
    released = V1.with_name("transcript-v1-forms.jsonl")
    records = list(history(released))
    stored = [json.loads(line) for line in released.read_bytes().splitlines()]
    assert [record_format.to_stored(each) for each in records] == stored
    assert records[0].call.questions[1].checks.maximum == 65535
    assert {(each.directory, each.replaces) for each in records} == {(None, None)}


def test_a_record_has_its_times_and_the_working_directory(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    outcome = append(file)
    (record,) = history(file)
    assert (record.asked_at, record.answered_at) == (WHEN, outcome.ended_at)
    assert record.directory == str(file.parent.resolve())


@posix
def test_a_deleted_working_directory_costs_no_record(file, monkeypatch):
    (gone := file.parent / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    append(file)
    assert [(each.sent, each.directory) for each in history(file)] == [("because", None)]


def test_only_an_outcome_that_was_sent_replaces_another_and_secrets_are_masked(file):
    call = Ask(questions=[{"question": "Token?", "secret": True}])
    old, new = (Outcome.sent(call, [Answer.to(call.questions[0], text=f"PRIVATE{n}")]) for n in (1, 2))
    for outcome in (new, Outcome(status="cancelled")):
        write_record(file, new_record(call=call, outcome=outcome, sent="", asked_at=WHEN, replaces=old))
    assert [each.replaces for each in history(file)] == [old.masked(), None]
    assert b"PRIVATE" not in file.read_bytes()


@pytest.mark.parametrize(("newest_first", "place"), [(False, "line 2"), (True, "line 3 from the end")])
def test_history_warns_of_a_bad_line(file, newest_first, place):
    file.write_bytes(b"\r\n".join([FIRST, b"junk", b"", FIRST, b""]))
    with pytest.warns(RuntimeWarning, match=f"asks.jsonl, {place} is skipped: it is cut off"):
        assert len(list(history(file, newest_first=newest_first))) == 2


def test_lines_are_the_same_from_either_end(monkeypatch):
    monkeypatch.setattr(lines, "_BLOCK", 5)
    monkeypatch.setattr(lines, "LONGEST_LINE", 30)
    pieces = [b"\n", b"\r\n", b"\r", b"\n", '{"é":1}'.encode(), b"{}", b"\0", b"\xff", b"x" * 40]
    pieces.append(b'{"version":"%b"}' % (b"x" * 200))
    draw = random.Random(1)
    for _ in range(500):
        content = b"".join(draw.choices(pieces, k=draw.randrange(12)))
        forward = list(lines.json_lines(io.TextIOWrapper(io.BytesIO(content), "utf-8", "surrogateescape")))
        count = len(content.splitlines())
        backward = [
            (count + 1 + number, what) for number, what in lines.json_lines_reversed(io.BytesIO(content))
        ]
        assert backward[::-1] == forward


def test_the_newest_record_is_found_without_reading_the_rest():
    class Counting(io.BytesIO):
        bytes_read = 0

        def readinto(self, buffer):
            self.bytes_read += (count := super().readinto(buffer))
            return count

    content = Counting((FIRST + b"\n") * 5000)
    assert next(history(io.BufferedReader(content, 8192), newest_first=True)).call.id == "call_1"
    assert 0 < content.bytes_read < 200_000


def test_zeros_from_a_power_cut_at_the_start_are_not_an_encoding(file):
    file.write_bytes(bytes(1001))
    append(file)
    assert [each.sent for each in history(file)] == ["because"]


def test_an_older_record_goes_through_each_migration(monkeypatch):
    monkeypatch.setattr(record_format, "VERSION", 3)
    monkeypatch.setitem(record_format.MIGRATIONS, 1, lambda old: old | {"sent": "two"})
    monkeypatch.setitem(record_format.MIGRATIONS, 2, lambda old: old | {"sent": old["sent"] + ", three"})
    assert read(FIRST)[0].sent == "two, three"


def test_any_text_comes_back_from_one_harmless_line(file):
    @examples(60)
    @given(st.text(st.characters() | st.sampled_from("\n\r\0\x1b\x85\x9b\u2028\u202e\udcff")))
    def check(text):
        file.unlink(missing_ok=True)
        outcome = append(file, f"a{text}")
        (back,) = read(file)
        assert (back.call, back.outcome, back.sent, back.asked_at) == (CALL, outcome, f"a{text}", WHEN)
        (line,) = file.read_text(encoding="utf-8").splitlines()
        assert not set(line) & set("\0\x1b\x9b\u202e")

    check()


@pytest.mark.parametrize("flagged", [True, False])
def test_nothing_private_is_stored_even_if_the_caller_did_not_mask(file, flagged):
    call = Ask(questions=[{"question": "Token?", "secret": True}])
    answer = Answer.to(call.questions[0], text='PRIVATE"').model_copy(update={"secret": flagged})
    outcome = Outcome(
        status="answered",
        answers=[answer],
        progress=[answer],
        attachments=[Attachment(token="[Image #1]", kind="image", data="PRIVATE")],
        unsent=["kept", "PRIVATE"],
        unsent_secrets=[1],
        typed_ahead="PRIVATE",
    )
    write_record(file, new_record(call=call, outcome=outcome, sent=json.dumps(answer.text), asked_at=WHEN))
    assert b"PRIVATE" not in file.read_bytes()
    assert read(file)[0].outcome.unsent == ["kept", MASK]


@posix
def test_it_is_made_for_its_owner_alone(tmp_path):
    file = tmp_path / "new" / "asks.jsonl"
    append(file)
    assert [path.stat().st_mode & 0o777 for path in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("cut", [41, 42])
def test_a_torn_line_costs_only_itself(file, encoding, cut):
    file.write_bytes(V1.read_text(encoding="utf-8").encode(encoding)[:-cut])
    append(file, "né")
    append(file, "next")
    first, _, torn, *later = read(file)
    assert (first.call.id, torn) == ("call_1", BadLine(3, "it is cut off, or is not JSON"))
    assert [each.sent for each in later] == ["né", "next"]


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_a_big_endian_file_with_a_byte_order_mark_is_appended_to(file, encoding):
    file.write_bytes(f"\ufeff{FIRST.decode()}\n".encode(encoding))
    append(file, "né")
    assert read(file)[1].sent == "né"


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\r"),
        ("utf-8-sig", " \n\ufeff"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n\n"),
        ("utf-32", "\n"),
    ],
)
def test_a_file_that_was_saved_again_reads_the_same_from_either_end(file, encoding, newline):
    file.write_bytes(V1.read_text(encoding="utf-8").replace("\n", newline).encode(encoding))
    assert read(file) == list(history(file, newest_first=True))[::-1] == read(V1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"a log line", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"role": "user"}', "no format version"),
        (FIRST.replace(b'"version":1', b'"version":true'), "no format version"),
        (FIRST.replace(b'"version":1', b'"version":99'), "format version 99"),
        (FIRST.replace(b'"answered"', b'"x"'), "'outcome.status' is wrong"),
        (FIRST.replace(b'"ended_at"', b'"x"'), "'outcome.ended_at' is missing"),
        (FIRST.replace(b'"wire"', b'"\\u001b"'), r"'call.\x1b' is wrong"),
        (FIRST.decode().encode("cp1252"), "not UTF-8"),
    ],
    ids=range(10),
)
def test_a_foreign_line_is_reported_and_skipped(line, reason):
    before, bad, after = read(b"\n".join([FIRST, line, FIRST]))
    assert before == after == read(V1)[0]
    assert bad.number == 2
    assert reason in bad.reason


@pytest.mark.parametrize("version", [b"1.0", b'"1"'])
def test_a_version_that_another_tool_rewrote(version):
    assert read(FIRST.replace(b'"version":1', b'"version":' + version)) == read(FIRST)


@pytest.mark.parametrize("newest_first", [False, True])
def test_an_answer_of_any_size_is_read_back(file, newest_first):
    # The record holds the answer twice, which makes its line longer than any other line may be.
    text = "0123456789" * 1_000_000
    for each in ("before", text, "after"):
        append(file, each)
    records = list(history(file, newest_first=newest_first))
    file.unlink()
    assert [each.outcome.answers[0].text == text for each in records] == [False, True, False]


def test_an_endless_line_is_skipped_in_bounded_memory(file, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 10_000)
    expected = read(FIRST)
    file.write_bytes(b"x" * 10_000_000 + b"\n" + FIRST)
    tracemalloc.start()
    try:
        bad, *rest = read_records(file.open("rb"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (bad, rest) == (BadLine(1, "it is over 10,000 characters long"), expected)
    assert peak < 1_000_000


@pytest.mark.parametrize("name", [".", "asks.jsonl/a", "a\0", pytest.param("pipe", marks=posix)])
def test_a_file_that_cannot_be_written_costs_a_warning(file, name):
    file.touch()
    if name == "pipe":
        os.mkfifo(file.parent / name)
    with pytest.warns(RuntimeWarning, match="could not record the ask"):
        append(file.parent / name)


def test_it_does_not_raise_where_warnings_are_errors(tmp_path, capsys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        append(tmp_path)
    assert "could not record the ask" in capsys.readouterr().err


def test_a_stopped_process_that_holds_the_lock_costs_no_record(file, monkeypatch):
    monkeypatch.setattr(transcript, "_LOCK_WAIT_SECONDS", 0.05)
    with file.open("ab") as held, locked(held.fileno(), 0):
        append(file)
    assert read(file)[0].sent == "because"


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP, errno.EIO, 45], ids=str)
def test_a_file_system_with_no_locks_is_not_waited_for(file, monkeypatch, number):
    # On macOS, NFS and SMB give ENOTSUP, which is 45 there and differs from EOPNOTSUPP.
    monkeypatch.setattr(lock, "_set_lock", refuse := Mock(side_effect=OSError(number, "not supported")))
    append(file)
    assert (read(file)[0].sent, refuse.call_count) == ("because", 1)


WRITER = """
import sys, time
from askuser._model.ask import Ask
from askuser._model.outcome import now, unanswered
from askuser._store.transcript import new_record, write_record
path, name = sys.argv[1:]
call = Ask(questions=[{"question": "Why?"}], asker=name)
print(flush=True)
sys.stdin.read()
for number in range(150):
    sent = f"{number} " + "x" * (number % 5 * 3000)
    write_record(path, new_record(call=call, outcome=unanswered("cancelled"), sent=sent, asked_at=now()))
    print(number, flush=True)
    if name == "0" and number == 120:
        time.sleep(600)  # The kill always comes before the end.
"""


def test_four_processes_append_while_one_is_killed(file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, file, str(n)], **pipes) for n in range(4)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    victim = writers[0]
    for _ in range(30):
        victim.stdout.readline()
    victim.kill()
    finished = 30 + len(victim.stdout.readlines())
    assert [writer.wait() for writer in writers][1:] == [0] * 3
    for writer in writers:
        writer.stdout.close()

    numbers = {str(n): [] for n in range(4)}
    entries = read(file)
    records = [each for each in entries if not isinstance(each, BadLine)]
    for each in records:
        numbers[each.call.asker].append(int(each.sent.split()[0]))
    assert len(entries) - len(records) <= 1
    assert numbers.pop("0") in (list(range(finished)), list(range(finished + 1)))
    assert list(numbers.values()) == [list(range(150))] * 3
