import json
import os
import re
import subprocess
import sys
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import pytest
from freezegun import freeze_time

from askuser import Answer, Ask, Outcome, Tool
from askuser._cli.dates import period

V1 = Path(__file__).parents[2] / "fixtures" / "transcript-v1.jsonl"
pytestmark = pytest.mark.usefixtures("run_command")
LINES = V1.read_bytes().splitlines(keepends=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "asks.jsonl"


@pytest.fixture
def history(run_command):
    return partial(run_command, "history")


def in_a_process(*arguments, through=(), stdin=None, **variables):
    return subprocess.run(
        [*through, sys.executable, "-m", "askuser", "history", *arguments],
        env=os.environ | variables,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )


def ids(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line)["call"]["id"] for line in done.stdout.splitlines()]


def test_it_draws_each_read_back_in_order(history):
    done = history(V1)
    assert (done.returncode, done.stderr) == (0, "")
    wanted = ["Which database", "2026", "Postgres", "version 16", "café", "deploy token", "after the backup"]
    places = [done.stdout.index(text) for text in wanted]
    assert places == sorted(places)


def test_ascii_and_a_narrow_encoding(history, file):
    file.write_bytes(LINES[1])
    assert history(file, "--set", "ascii=on").stdout.isascii()
    done = in_a_process(V1, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "after the backup" in done.stdout


def test_json_prints_the_records_from_the_setting_or_a_pipe(history):
    done = history("--json", ASKUSER_TRANSCRIPT=str(V1))
    assert [json.loads(line) for line in done.stdout.splitlines()] == [json.loads(line) for line in LINES]
    assert ids(in_a_process("-", "--json", stdin=LINES[2].decode())) == ["call_3"]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("POSTGRES", ["call_1"]),
        ("no setup", ["call_1"]),
        ("planner", ["call_1"]),
        ('"grosse strasse" CAFE\u0301, see', ["call_1"]),
        ("CAF\udcc3\udc89", ["call_1"]),
        ("version 16", ["call_1"]),
        ("map.png", ["call_1"]),
        ("backup", ["call_3"]),
        ("service  database", ["call_1"]),
        ("prod staging sqlite", ["call_1"]),
        ("the ", ["call_1", "call_2", "call_3"]),
        *[
            (text, [])
            for text in ("selected", "null", "\\n", ".*", "stagingprod", "the user", "postgres backup")
        ],
    ],
)
def test_search_looks_at_the_words_and_not_the_json(history, search, found):
    assert ids(history(V1, "--json", "--search", search)) == found


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        (["--chosen", "postgres"], ["call_1"]),
        (["--chosen", "16 PG café"], ["call_1"]),
        (["--chosen", "sqlite"], []),
        (["--chosen", "backup"], []),
        (["--search", "postgres", "--chosen"], ["call_1"]),
        (["--search", "sqlite", "--chosen"], []),
        (["--search", "sqlite", "--chosen", "postgres"], ["call_1"]),
        (["--chosen"], ["call_1", "call_2"]),
        (["--last", "2"], ["call_2", "call_3"]),
        (["--last", "9" * 30], ["call_1", "call_2", "call_3"]),
        (["--last", "1", "--search", "postgres"], ["call_1"]),
        (["--since", "2026-03-01"], ["call_1", "call_2", "call_3"]),
        (["--since", "2026-03-01 14:32:07"], ["call_1", "call_2", "call_3"]),
        (["--since", "2026-03-01T13:33Z"], ["call_2", "call_3"]),
        (["--since", "9999-12-31"], []),
        (["--until", "9999-12-31"], ["call_1", "call_2", "call_3"]),
        (["--until", "2026-02-28"], []),
        (["--until", "2026-03-01 14:32"], ["call_1"]),
        (["--since", "2026-03-01 14.33"], ["call_2", "call_3"]),
    ],
    ids=str,
)
def test_the_filters(history, flags, found):
    assert ids(history(V1, "--json", *flags)) == found


@freeze_time("2026-03-08 12:00")
@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        *[(day, "03-01 00:00:00", "03-01 23:59:59") for day in ("2026/03/01", " 2026.3.1", "20260301")],
        *[
            (f"2026-03-01{time}", "03-01 14:35:00", "03-01 14:35:59")
            for time in (" 14:35", " 14.35", " 14,35", "T1435", ", 2:35 PM", "  14h35")
        ],
        ("2026-03-01 9:30", "03-01 09:30:00", "03-01 09:30:59"),
        ("2026-03-01 12am", "03-01 00:00:00", "03-01 00:59:59"),
        ("2026-03-01T14:35:07+01:00", "03-01 14:35:07+0100", "03-01 14:35:07+0100"),
        ("2026-03-01 14:35 -05", "03-01 14:35:00-0500", "03-01 14:35:59-0500"),
        ("Yesterday", "03-07 00:00:00", "03-07 23:59:59"),
        ("today 9am", "03-08 09:00:00", "03-08 09:59:59"),
    ],
)
def test_dates_as_people_type_them(typed, first, last):
    assert [f"{each:%Y-%m-%d %H:%M:%S%z}" for each in period(typed)] == [f"2026-{first}", f"2026-{last}"]


@pytest.mark.parametrize("typed", ["7d", "1w", "7 days ago", "6d 24h"])
def test_a_length_of_time_counts_back_from_now(typed):
    with freeze_time("2026-03-08 12:00"):
        assert period(typed)[0] == datetime.now().astimezone() - timedelta(days=7)


@pytest.mark.parametrize(
    "typed", ["", "7", "01/02/2026", "2026-02-30", "2026-03-01 14.5", "2026-03-01 25:00", "999999999w"]
)
def test_an_unclear_date_is_refused(history, typed):
    done = history(V1, "--until", typed)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--until takes a date like 2030-01-31" in done.stderr


def test_an_automatic_choice_is_not_the_persons(history, file):
    file.write_bytes(LINES[0].replace(b'"answered"', b'"auto_selected"'))
    assert ids(history(file, "--json", "--chosen", "postgres")) == []


def test_a_choice_that_was_never_sent_is_found_but_was_not_chosen(history, file):
    record = json.loads(LINES[0])
    record["outcome"] |= {"status": "cancelled", "answers": [], "progress": record["outcome"]["answers"]}
    file.write_text(json.dumps(record))
    assert ids(history(file, "--json", "--search", "café")) == ["call_1"]
    assert ids(history(file, "--json", "--chosen", "café")) == []


def test_last_reads_a_pipe():
    done = in_a_process("-", "--json", "--last", "2", stdin=V1.read_text(encoding="utf-8"))
    assert ids(done) == ["call_2", "call_3"]


def test_here_keeps_this_directory_and_those_under_it(history, file, tmp_path, monkeypatch):
    here = tmp_path.resolve() / "app"
    here.mkdir()
    monkeypatch.chdir(here)
    directories = [str(each) for each in (here, here / "src", here.parent, f"{here}-old")]
    lines = [json.dumps(json.loads(LINES[0]) | {"directory": each}) for each in [*directories, None]]
    file.write_text("\n".join(lines))
    kept = history(file, "--json", "--here").stdout.splitlines()
    assert [json.loads(line)["directory"] for line in kept] == directories[:2]


def test_stored_text_stays_text(history, file):
    file.write_bytes(LINES[0].replace(b"version 16", rb"[red]:smile:[/]\u001b[2J\u009b\u202e\udcff"))
    for flags in ([], ["--json"]):
        done = history(file, *flags)
        assert "[red]:smile:[/]" in done.stdout
        assert not set(done.stdout) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("flags", [[], ["--search", "call_"]])
def test_bad_lines_are_reported_and_skipped(history, file, flags):
    newer = LINES[2].replace(b'"version":1', b'"version":2').replace(b"call_", b"")
    file.write_bytes(LINES[0] + b"junk\n" * 48 + LINES[2][:60] + b"\n" + newer + LINES[1])
    done = history(file, "--json", *flags)
    assert ids(done) == ["call_1", "call_2"]
    assert f"{file}, line 2 is skipped" in done.stderr
    assert len(done.stderr.splitlines()) == 11
    assert "50 lines" in done.stderr


def test_nothing_to_show_is_said(history, file):
    for done, status, words in [
        (history(), 2, "askuser config transcript"),
        (history(file), 2, file.name),
        (history(__file__), 2, "holds no record"),
        (history(ASKUSER_TRANSCRIPT=str(file)), 0, "nothing has been recorded"),
        (history(V1, "--search", "zebra"), 0, "no ask mentions 'zebra'"),
        (history(V1, "--chosen", "sqlite"), 0, "no ask has 'sqlite' in an answer"),
        (history(V1, "--here", "--last", "1"), 0, "no ask is recorded as made in this directory"),
        (history(V1, "--last", "0"), 2, "--last takes a number from 1 up"),
        (history("cache"), 2, "use --search cache"),
        (history("session", "cache"), 2, "use --search 'session cache'"),
    ]:
        assert (done.returncode, done.stdout) == (status, "")
        assert words in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs getrusage")
def test_a_search_of_a_100_mb_file_stays_under_60_mb(file):
    long_line = json.dumps(json.loads(LINES[1]) | {"sent": "x" * 50_000}).encode() + b"\n"
    with file.open("wb") as out:
        out.writelines([long_line] * 2000 + [LINES[0]])
    # A small parent, since a child's peak starts at its parent's size.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
    )
    done = in_a_process(file, "--search", "postgres", through=[sys.executable, "-c", measure])
    file.unlink()
    assert done.stdout.count("Which database") == 1
    assert "deploy token" not in done.stdout
    assert int(done.stderr) * (1 if sys.platform == "darwin" else 1024) < 60_000_000


def test_full_shows_every_option_and_marks_the_chosen(history, file):
    record = json.loads(LINES[0])
    record["call"]["questions"][0]["options"][1]["preview"] = "```sh\nsqlite3 notes.db\n```"
    file.write_text(json.dumps(record))
    short, full = history(file).stdout, history(file, "--full").stdout
    for text in ("✓ 1. Postgres", "  2. SQLite\n", "No setup", "value: pg", "│ sqlite3 notes.db"):
        assert text in full
        assert text not in short


def test_a_search_shows_what_it_matched(history):
    colours = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    in_sight = history(V1, "--search", "POSTGRES", **colours).stdout
    assert re.search(r"\[1;7mPostgres\x1b", in_sight)
    assert "found:" not in in_sight
    assert "found: No setup" in history(V1, "--search", "no  setup").stdout
    assert re.search(r"7mcafé\x1b", history(V1, "--search", "CAFE\u0301", **colours).stdout)
    both = history(V1, "--search", "setup postgres", **colours).stdout
    assert re.search(r"7mPostgres\x1b.*found:.*7msetup\x1b", both, re.DOTALL)


@pytest.mark.parametrize("flags", [[], ["--last", "2"], ["--chosen", "postgres"]])
def test_a_changed_answer_shows_the_old_one_and_marks_its_record(history, file, flags):
    call = Ask(id="call_0", questions=[{"question": "Which database?", "options": ["Postgres", "SQLite"]}])
    labels = iter(["Postgres", "SQLite"])
    tool = Tool(
        frontend=lambda call: Outcome.sent(call, [Answer.to(call.questions[0], next(labels))]),
        settings={"transcript": file},
    )
    changed_at = tool.revise(call, tool.ask(call)).outcome.ended_at
    old, new = history(file, *flags).stdout.split("\n\n")
    assert f"changed {changed_at:%Y-%m-%d %H:%M}" in old
    assert "SQLite" not in old
    assert re.search(r"SQLite.*was:? Postgres", new, re.DOTALL)
    assert f"changed {changed_at:%Y}" not in new
