"""The command on a real console of its own, with all three standard streams redirected."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")

CALL = json.dumps({"questions": [{"question": "Which database?", "options": ["Postgres", "SQLite"]}]})
ASK = ["ask", "-", "--json", "--set", "settle_ms=0"]
CTRL_C_EVENT = 0


def python(*arguments, flags):
    command, root = [sys.executable, *arguments], Path(__file__).parents[2]
    return subprocess.run(
        command, input=CALL, capture_output=True, encoding="utf-8", cwd=root, creationflags=flags, timeout=60
    )


def ask(*steps):
    program = ["-m", "tests.platforms.on_a_console", json.dumps(steps)]
    run = python(*program, *ASK, flags=subprocess.CREATE_NO_WINDOW)
    assert run.returncode == 0, run.stderr
    outcome, seen = map(json.loads, run.stdout.splitlines())
    before, after = seen["modes"]
    assert after == before
    assert "Which database?" in seen["shown"]
    assert "esc leave" not in seen["shown"], "the read-back should have replaced the panel"
    assert "\x1b" not in seen["shown"]
    return seen["status"], outcome


def test_typed_text_arrives_whole_and_a_pasted_line_break_does_not_send():
    status, outcome = ask("à", "H", "x", "\x08", "😀", "一\rtwo\r", ["delete"], "!", "\r")
    assert (status, outcome["answers"][0]["text"]) == (0, "àH😀一\ntwo\n!")


def test_a_paste_in_the_list_chooses_nothing():
    status, outcome = ask("1\r", "2", "\r")
    assert (status, outcome["answers"][0]["selected"], outcome["answers"][0]["text"]) == (0, [], "1\n2")


@pytest.mark.parametrize("ctrl_c", ["\x03", CTRL_C_EVENT], ids=["key", "signal"])
def test_ctrl_c_keeps_what_was_typed(ctrl_c):
    status, outcome = ask("draft", ctrl_c)
    assert (status, outcome["status"], outcome["unsent"]) == (130, "cancelled", ["draft"])


def test_with_no_console_nobody_is_asked():
    run = python("-m", "askuser", *ASK, flags=subprocess.DETACHED_PROCESS)
    assert (run.returncode, json.loads(run.stdout)["status"]) == (1, "unavailable")


def test_piped_output_has_line_feeds_alone():
    run = subprocess.run([sys.executable, "-m", "askuser", "check"], input=CALL.encode(), capture_output=True)
    assert b"\n" in run.stdout
    assert b"\r" not in run.stdout
