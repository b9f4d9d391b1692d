"""What reaches outside the panel: the clock, the mouse, files, the clipboard, an editor, a notification."""

import base64
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.clipboard_rig import clipboard, png  # noqa: F401
from tests.hosts import asking, host
from tests.person import DATABASE, NAME
from tests.rig import ASKUSER, Terminal

pytestmark = pytest.mark.pty


def test_a_timeout_counts_down_and_picks_nothing(tmp_path):
    with asking(tmp_path, DATABASE, "--set", "timeout=2") as term:
        outcome = term.outcome()
        assert (outcome["status"], outcome["answers"], term.finish()) == ("timed_out", [], 1)
        assert b"Closes unanswered in 2 s" in term.raw
        assert "timed out" in term.text


def test_the_first_key_stops_the_countdown_for_good(tmp_path):
    with asking(tmp_path, DATABASE, "--set", "timeout=3") as term:
        term.wait_for("Closes unanswered")
        term.press("down")
        term.idle(3.5)
        assert "Closes" not in term.text
        term.press("enter")
        assert term.outcome()["status"] == "answered"


def test_inline_the_mouse_is_the_terminals(tmp_path):
    with asking(tmp_path, DATABASE, "--preset", "pi") as term:
        term.wait_for("Which database?")
        term.click("SQLite")
        term.press("1", "enter")
        assert term.outcome()["answers"][0]["selected"] == ["Postgres"]
        assert b"?1000h" not in term.raw


def test_fullscreen_takes_the_wheel_and_clicks(tmp_path):
    flags = ("--preset", "pi", "--dialect", "native", "--set", "fullscreen=true")
    with asking(tmp_path, [DATABASE, NAME], *flags) as term:
        term.wait_for("Which database?")
        term.send("\x1b[<65;5;5M")
        term.wait_for("› 2. SQLite")
        term.click("Postgres")
        term.click("Postgres")
        term.type("nots")
        term.wait_for("nots")
        term.click("nots", offset=3)
        term.type("e\r")
        first, second = term.outcome()["answers"]
        assert (first["selected"], second["text"]) == (["Postgres"], "notes")
        assert term.raw.index(b"?1049h") < term.raw.index(b"?1049l") < term.raw.index("●".encode())
        term.assert_restored()


def test_a_double_click_answers_one_question(tmp_path):
    call = [DATABASE, {**DATABASE, "id": "drop", "question": "Drop it?", "options": ["Yes", "No"]}]
    with asking(tmp_path, call, "--preset", "pi", "--set", "fullscreen=true", settle_ms=2000) as term:
        term.wait_for("Which database?")
        term.click("SQLite")
        term.idle(2.5)
        term.click("Postgres")
        term.click("Postgres")
        term.wait_for("Drop it?")
        term.click("Yes")
        term.wait_for("Click it again")
        term.press("down", "enter")
        assert [answer["selected"] for answer in term.outcome()["answers"]] == [["Postgres"], ["No"]]


def test_dropped_files_become_tokens(tmp_path):
    (tmp_path / "my notes.txt").write_text("private")
    (tmp_path / "shot.png").write_bytes(png())
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.paste(shlex.join([str(tmp_path / "my notes.txt"), str(tmp_path / "shot.png")]))
        term.wait_for("[File #1] [Image #2]")
        term.press("enter")
        file, image = term.outcome()["attachments"]
        assert (file["path"], file["data"]) == (str(tmp_path / "my notes.txt"), None)
        assert base64.b64decode(image["data"]) == png()


def test_a_file_that_vs_code_types_in_one_burst_is_attached(tmp_path):
    (tmp_path / "my notes.txt").write_text("private")
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.type(f"'{tmp_path}/my notes.txt'")
        term.wait_for("[File #1]")
        term.press("enter")
        assert [each["path"] for each in term.outcome()["attachments"]] == [str(tmp_path / "my notes.txt")]


def test_a_stall_in_the_opening_of_a_paste_sends_no_half_answer(tmp_path):
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.press("\x1b[20")
        term.idle(1.3)
        term.send("0~first\rsecond\x1b[201~")
        term.wait_for("second")
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "first\nsecond"


@pytest.mark.parametrize("preset", ["native", "unipi"])
def test_an_image_on_a_real_clipboard_reaches_the_model_byte_for_byte(tmp_path, clipboard, preset):  # noqa: F811
    source = f"""
        tool = askuser.Tool(preset="{preset}", settings={{"enabled": True}})
        report(askuser.messages("anthropic", [tool.handle(DATABASE, call_id="toolu_1")]))
    """
    with host(tmp_path, source, env=clipboard.env) as term:
        term.wait_for("Which database?")
        term.press("down", "down", "ctrl+v")
        term.wait_for("There is no image on the clipboard.")
        clipboard.put(png(300))
        term.press("a", "ctrl+v")
        term.wait_for("a[Image #1]")
        term.press("enter")
        text, image = term.report()[0]["content"][0]["content"]
        assert "a[Image #1]" in text["text"]
        assert base64.b64decode(image["source"]["data"]) == png(300)


@pytest.mark.parametrize("flags", [(), ("--set", "max_image_bytes=0")])
def test_ctrl_v_pastes_text_when_there_is_no_image(tmp_path, clipboard, flags):  # noqa: F811
    clipboard.put("1 café\nnext".encode(), "UTF8_STRING")
    with asking(tmp_path, NAME, *flags, env=clipboard.env) as term:
        term.wait_for("What is it called?")
        term.press("ctrl+v", "enter")
        assert term.outcome()["answers"][0]["text"] == "1 café\nnext"


def editor(folder, source):
    (folder / "my editor.py").write_text(f"import sys, pathlib\npath = pathlib.Path(sys.argv[1])\n{source}")
    return {"EDITOR": shlex.join([sys.executable, str(folder / "my editor.py")])}


def test_ctrl_c_in_the_editor_keeps_what_it_saved(tmp_path):
    source = "import time\npath.write_text('saved')\nprint('editor>')\nwhile True: time.sleep(0.05)"
    with asking(tmp_path, NAME, env=editor(tmp_path, source)) as term:
        term.wait_for("What is it called?")
        term.press("ctrl+g")
        term.wait_for("editor>")
        term.press("ctrl+c")
        term.wait_for("> saved")
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "saved"


def test_ctrl_g_hands_the_terminal_to_the_editor(tmp_path):
    env = editor(tmp_path, "path.write_text(path.read_text() + input('editor> ') + '\\n')")
    with asking(tmp_path, NAME, env=env) as term:
        term.wait_for("What is it called?")
        term.type("$(one) ")
        term.press("ctrl+g")
        term.wait_for("editor>")
        assert "│" not in term.text
        term.type("two\r")
        term.wait_for("$(one) two")
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "$(one) two"
        term.assert_restored()


@pytest.mark.parametrize("mode", ["", "import tty; tty.setraw(0)"])
def test_what_is_saved_after_an_editor_has_returned_is_kept(tmp_path, mode):
    (tmp_path / "window").write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    (tmp_path / "window").chmod(0o755)
    source = f"{mode}\nreport(askuser.ask(NAME).answers[0].text)"
    with host(tmp_path, source, env={"EDITOR": "./window"}) as term:
        term.wait_for("What is it called?")
        term.press("a", "ctrl+g")
        term.wait_for("The editor has returned")
        draft = Path((tmp_path / "opened").read_text())
        draft.write_text(draft.read_text() + " long answer\n")
        term.press("enter")
        term.wait_for("a long answer")
        term.press("enter")
        assert (term.report(), draft.exists()) == ("a long answer", False)


@pytest.mark.skipif(not shutil.which("emacsclient"), reason="needs emacsclient")
@pytest.mark.parametrize("redirect", ["", "< /dev/null 2> /dev/null"])
def test_emacsclient_opens_on_the_terminal(tmp_path, redirect):
    (tmp_path / "call.json").write_text(json.dumps(NAME))
    # A socket's path must be short. Emacs 28 removes the socket's folder if it is directly under /tmp.
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "emacs", "s")
        socket.parent.mkdir(0o700)
        daemon = ["emacs", "-Q", "--fg-daemon", "--eval", f'(setq server-name "{socket}")']
        command = ["sh", "-c", f"{shlex.quote(ASKUSER)} ask --json call.json > out.json {redirect}"]
        with (
            subprocess.Popen(daemon, start_new_session=True) as server,
            ExitStack() as stack,
        ):
            stack.callback(server.kill)
            term = stack.enter_context(
                Terminal(command, cwd=tmp_path, env={"EDITOR": f"emacsclient -t -s {socket}"})
            )
            term.wait_for("What is it called?")
            term.wait_until(socket.exists)
            term.press("ctrl+g")
            term.wait_until(lambda: b"When done with a buffer" in term.raw, "Emacs")
            term.press("from emacs", "ctrl+x", "ctrl+s", "ctrl+x", "#")
            term.wait_until(
                lambda: b"from emacs" in term.raw.rpartition(b"\x1b[?1049l")[2].partition(b"called?")[2]
            )
            term.press("enter")
            term.finish()
    assert json.loads((tmp_path / "out.json").read_text())["answers"][0]["text"] == "from emacs"


@pytest.mark.parametrize(
    ("program", "notice"),
    [("", "Set VISUAL or EDITOR"), ("false", "editor failed"), ("/no/such", "editor failed")],
)
def test_an_editor_that_fails_costs_no_text(tmp_path, program, notice):
    with asking(tmp_path, NAME, env={"EDITOR": program}) as term:
        term.wait_for("What is it called?")
        term.press("a", "ctrl+g")
        term.wait_for(notice)
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "a"


@pytest.mark.parametrize(
    ("env", "written"),
    [
        ({}, b"\x1b]9;Questions for you (shop): Which database?\a\a"),
        ({"TMUX": "on"}, b"\x1bPtmux;\x1b\x1b]9;Questions for you (shop): Which database?\a\x1b\\\a"),
    ],
)
def test_unipi_notifies(tmp_path, env, written):
    env = {**dict.fromkeys(("TERM_PROGRAM", "KONSOLE_VERSION", "VTE_VERSION")), **env}
    (project := tmp_path / "shop").mkdir()
    with asking(project, DATABASE, "--preset", "unipi", "--set", "enabled=on", env=env) as term:
        term.wait_until(lambda: written in term.raw)


@pytest.mark.parametrize("trouble", ["time.sleep(600)", "1 / 0"])
def test_a_hosts_notifier_neither_delays_nor_breaks_the_ask(tmp_path, trouble):
    source = f"""
        def notify(call):
            print("notified of", call.questions[0].question)
            {trouble}
        report(askuser.ask(DATABASE, notify=notify, settings={{"notify_on_ask": True}}).status)
    """
    with host(tmp_path, source) as term:
        term.wait_for("notified of Which database?")
        term.press("1", "enter")
        assert term.report() == "answered"
        assert b"\a" not in term.raw
        assert "Error" not in term.text


def test_a_hosts_own_styles_keys_words_and_asker(tmp_path):
    source = """
        tool = askuser.Tool(
            styles={"marked": "red"},
            keymap={"list": {"w": "down", "ctrl+o": None, "f2": "note"}},
            words={"title": "Fragen", "other": "Etwas {anderes}"},
        )
        report(tool.handle(DATABASE, asker="reviewer").outcome.answers[0].selected)
    """
    with host(tmp_path, source) as term:
        for text in ("Fragen", "Asked by reviewer", "Etwas {anderes}", "f2 note"):
            term.wait_for(text)
        term.type("w\r")
        assert term.report() == ["SQLite"]
        assert term.scrollback[0].startswith("● Which database? · Fragen · reviewer · ")
        assert "\x1b[31m›".encode() in term.raw
