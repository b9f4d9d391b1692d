"""Promises 7, 8 and 9: text stays text, waiting is free, and colour and glyphs are optional."""

import json
import re
import sys
from pathlib import Path

import pytest

from tests.hosts import asking, host
from tests.person import DATABASE, THREE
from tests.rig import ASKUSER, Terminal
from tests.tmux import Tmux

pytestmark = pytest.mark.pty

HOSTILE = "[red]a[/] :smile: \x1b]0;title\x07\x1b[2J\x9b1m\u202eb\rc"
SHOWN = "[red]a[/] :smile: ␛]0;title␇␛[2J�1m�b"


@pytest.mark.parametrize("flags", [(), ("--set", "plain=true"), ("--set", "notify_on_ask=true")])
def test_text_from_a_model_or_a_paste_stays_text(tmp_path, flags):
    option = {"label": HOSTILE, "description": HOSTILE, "preview": HOSTILE}
    call = {
        "header": HOSTILE,
        "question": HOSTILE,
        "context": HOSTILE,
        "multiSelect": True,
        "options": [option],
    }
    with asking(
        tmp_path, [call, {"question": "Why?", "placeholder": HOSTILE}], *flags, cols=100, rows=40
    ) as term:
        term.wait_for(SHOWN)
        term.type("1\r")
        term.wait_for("Why?")
        term.paste(HOSTILE)
        term.type("\r\r")
        first, second = term.outcome()["answers"]
        assert [*first["selected"], second["text"]] == [HOSTILE.replace("\r", "\n")] * 2
        assert term.text.count(SHOWN) >= 3
        assert not re.search("\x1b]0|\x1b\\[2J|\x9b|\u202e", term.raw.decode())


def test_the_result_on_a_terminal_stays_text_too(tmp_path):
    (tmp_path / "call.json").write_text(json.dumps({"question": HOSTILE, "secret": True}))
    with Terminal([ASKUSER, "ask", tmp_path / "call.json"]) as term:
        term.wait_for(SHOWN)
        term.type("hunter2\r")
        assert term.finish() == 0
        assert not re.search("\x1b]0|\x1b\\[2J|\x9b|\u202e|hunter2", term.raw.decode())


def test_wide_characters_and_emoji_keep_the_border_straight(tmp_path):
    labels = ["漢字かな", "😀 ok", "❤️ heart", "⚠️⚠️ twice", "👍🏽 toned", "🇳🇴 flag"]
    with asking(tmp_path, {"question": "Which?", "options": labels}) as term:
        term.wait_for("Which?")
        term.press(*["down"] * 3)
        term.wait_for("› 4.")
        right = len(term.screen[0]) - 1
        rows = [row for row, line in enumerate(term.screen) if line.startswith(("│", "┃"))]
        assert {term.emulator.buffer[row][right].data for row in rows} == {"│"}


def test_the_border_is_straight_in_tmux_too(tmp_path):
    from wcwidth import wcwidth

    (tmp_path / "call.json").write_text(
        json.dumps({"question": "Which?", "options": ["漢字", "😀 ok", "e\u0301"]})
    )
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(f"{ASKUSER} ask call.json")
        tmux.wait_for("╰")
        assert len({sum(map(wcwidth, line)) for line in tmux.scrollback if line[:1] in tuple("╭│┃╰")}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_waiting_writes_nothing_and_never_wakes(tmp_path):
    def wakings():
        status = Path(f"/proc/{term.process.pid}/status").read_text()
        return re.search(r"^voluntary_ctxt_switches:\s+(\d+)", status, re.M)[1]

    with asking(tmp_path, DATABASE) as term:
        term.wait_for("esc leave")
        term.press("down")
        term.wait_for("› 2.")
        term.idle(0.5)
        before = (len(term.raw), wakings())
        term.idle(1.2)
        assert (len(term.raw), wakings()) == before


def test_nothing_heavy_is_imported_before_the_first_paint(tmp_path):
    source = """
        from askuser._terminal.output.live import PanelLive
        refresh, loaded = PanelLive.refresh, []
        PanelLive.refresh = lambda live: (loaded.append(set(sys.modules)), refresh(live))
        from askuser._cli import main
        main(["ask", "call.json"])
        report(sorted(loaded[0] & {"readchar", "tomlkit", "wcwidth"}))
    """
    (tmp_path / "call.json").write_text(json.dumps(THREE))
    with host(tmp_path, source) as term:
        term.wait_for("staging")
        term.press("esc")
        assert term.report() == []


def test_a_hosts_spinner_writes_nothing_meanwhile(tmp_path):
    with host(tmp_path, 'with console.status("spinning"): askuser.ask(DATABASE, console=console)') as term:
        term.wait_for("esc leave")
        term.idle(0.2)
        written = len(term.raw)
        term.idle(0.6)
        assert len(term.raw) == written


def styles_in(raw):
    sequences = re.findall(r"\x1b\[([\d;]+)m", raw.decode())
    return {code for each in sequences for code in re.findall(r"38;5;\d+|\d+", each)}


@pytest.mark.parametrize(
    ("env", "colours"),
    [
        ({}, {"38;5;28", "35"}),
        ({"TERM": "xterm", "COLORTERM": None}, {"94", "35"}),
        ({"NO_COLOR": "1"}, set()),
    ],
)
def test_colours_are_the_terminals_own_but_for_its_faint_green(tmp_path, env, colours):
    with asking(tmp_path, THREE, env=env) as term:
        term.wait_for("staging")
        term.type("1")
        term.wait_for("[✓]")
        term.type("\r1\rx\r\r")
        term.finish()
        assert {code for code in styles_in(term.raw) if len(code) > 1 and code[0] in "349"} == colours


@pytest.mark.parametrize("preset", ["native", "unipi", "chatcli", "pi"])
@pytest.mark.parametrize("env", [{"ASKUSER_ASCII": "1"}, {"PYTHONIOENCODING": "ascii"}])
def test_every_glyph_has_an_ascii_twin(tmp_path, env, preset):
    flags = ("--preset", preset, "--dialect", "native", "--set", "enabled=true")
    with asking(tmp_path, THREE, *flags, env=env, rows=12) as term:
        for shows, keys in [("staging", "1"), ("[x]", "\r"), ("Plain", "\r"), ("called?", "x\r\r")]:
            term.wait_for(shows)
            term.type(keys)
        assert term.outcome()["status"] == "answered"
        assert term.raw.isascii()
        assert not re.search(r"(?<![a-z])\?(?! Not ready| keys)", term.text)


def test_a_dumb_terminal_gets_plain_rows_with_no_escape_at_all(tmp_path):
    with asking(tmp_path, DATABASE, env={"TERM": "dumb"}) as term:
        term.wait_for("Type a number")
        term.type("duck")
        term.wait_for("> duck")
        term.press("backspace")
        term.wait_until(lambda: term.screen[-1] == "> duc")
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "duc"
        assert b"\x1b" not in term.raw
        assert term.scrollback[:6] == [
            "Which database?",
            "  1. Postgres",
            "  2. SQLite",
            "Type a number and press enter · or type your own answer · ctrl+o note · esc",
            "leave · ? keys",
            "> duc",
        ]
