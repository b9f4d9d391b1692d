import json
import shutil
import subprocess
import tempfile

import pytest

from tests.rig import ASKUSER, Terminal

pytestmark = pytest.mark.pty

CALL = {
    "questions": [
        {"question": "Which 数据库?", "options": [{"label": "Café", "description": "漢字"}, "SQLite"]},
        {"question": "Where?", "multiSelect": True, "options": ["staging", "prod"]},
    ]
}


@pytest.fixture
def call(tmp_path):
    (path := tmp_path / "call.json").write_text(json.dumps(CALL))
    return path


@pytest.fixture
def screen(call):
    if not shutil.which("screen"):
        pytest.skip("needs GNU screen")
    if "version 4.00" in subprocess.run(["screen", "-v"], capture_output=True, text=True).stdout:
        pytest.skip("needs a GNU screen that marks pastes, and not the one from 2006 that macOS has")
    script = f"echo the host; '{ASKUSER}' ask call.json --json >outcome.json; echo ended $?; read _"
    # GNU screen gets its own sockets, whose path must be short. With autodetach off it ends with the pty.
    with tempfile.TemporaryDirectory(prefix="screen") as sockets:
        (call.parent / "screenrc").write_text("autodetach off\nstartup_message off\n")
        command = ["screen", "-U", "-c", "screenrc", "sh", "-c", script]
        with Terminal(command, cwd=call.parent, env={"SCREENDIR": sockets, "STY": None}) as terminal:
            terminal.wait_for("esc leave")
            yield terminal


def test_in_gnu_screen_a_call_is_answered_and_leaves_only_the_read_back(screen, tmp_path):
    screen.paste("naïve\r漢字")
    screen.press("home", "!", "enter")
    screen.wait_for("staging")
    screen.press("down", "space", "enter")
    screen.wait_for("Send these answers?")
    screen.press("enter")
    screen.wait_for("ended 0")
    first, second = json.loads((tmp_path / "outcome.json").read_text(encoding="utf-8"))["answers"]
    assert (first["text"], second["selected"]) == ("naïve\n!漢字", ["prod"])
    assert screen.screen[0] == "the host"
    assert screen.screen[1].startswith("● Which 数据库?")
    assert not set("╭╰›") & set("".join(screen.screen))


def test_in_gnu_screen_the_border_is_straight_and_follows_a_resize(screen):
    def right_edges():
        rows = [screen.emulator.buffer[row] for row in range(screen.emulator.lines)]
        framed = [row for row in rows if row[0].data in ("╭", "│", "┃", "╰")]
        return {max(column for column, cell in row.items() if cell.data.strip()) for row in framed}

    (before,) = right_edges()
    assert before > 44
    screen.resize(44, 24)
    screen.wait_until(lambda: right_edges() == {43} and "esc leave" in "".join(screen.screen))
    screen.press("esc")
    screen.wait_for("ended 1")
    assert not set("╭╰›") & set("".join(screen.screen))
    # Narrowing pushed the host's line into screen's history. A taller window brings it back.
    screen.resize(80, 60)
    screen.wait_for("the host")


@pytest.mark.parametrize(
    "locale",
    [{"LANG": "C"}, {"LC_ALL": "C"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}],
    ids=" ".join,
)
def test_in_the_c_locale_the_panel_is_ascii_and_the_answer_exact(call, locale):
    with Terminal([ASKUSER, "ask", call, "--json"], env=locale, stdout=subprocess.PIPE) as terminal:
        terminal.wait_for("esc leave")
        terminal.press("1", "enter")
        terminal.wait_for("staging")
        terminal.press("é", "enter")
        terminal.wait_for("Send these answers?")
        terminal.press("enter")
        assert terminal.finish() == 0
        terminal.assert_restored()
    first, second = json.loads(terminal.output)["answers"]
    assert (first["selected"], second["text"]) == (["Café"], "é")
    assert {each for each in terminal.raw.decode() if not each.isascii()} <= set("数据库é漢字")
