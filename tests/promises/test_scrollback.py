"""The scrollback is clean."""

import json
import shlex
import shutil

import pytest

from tests.hosts import asking, host, read_back, script, unstamped
from tests.person import DATABASE, FIXTURES, NAME
from tests.rig import ASKUSER
from tests.tmux import Tmux

pytestmark = pytest.mark.pty

THREE_READ_BACK = [
    "● Where should it run?",
    "  → staging, prod",
    "● How should its logs look?",
    "  → JSON",
    "● What should it be called?",
    "  → “notes”",
    "  note: for now",
]


@pytest.mark.parametrize("lines_before", [0, 3, 40])
def test_wherever_the_panel_opens_and_however_it_shrinks(tmp_path, lines_before):
    source = f"""
        for number in range({lines_before}):
            print("before", number)
        askuser.ask(DATABASE)
        print("after")
    """
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.paste("tall\n" * 40 + "end")
        term.wait_for("end")
        term.press(*["ctrl+w"] * 41, "x")
        term.wait_until(lambda: sum("│" in line for line in term.screen) == 5 and "tall" not in term.text)
        term.press("enter")
        term.finish()
        before = [f"before {number}" for number in range(lines_before)]
        record = read_back("Which database?", "“x” · offered: 1. Postgres · 2. SQLite")
        assert unstamped(term.scrollback) == [*before, *record, "after"]


def test_a_partial_line_of_the_hosts_is_kept(tmp_path):
    with host(tmp_path, 'print("Let me ask", end=""); askuser.ask(DATABASE)') as term:
        term.wait_for("Which database?")
        term.press("1", "enter")
        term.finish()
        assert unstamped(term.scrollback) == ["Let me ask", *read_back("Which database?", "Postgres")]


def test_a_long_line_in_plain_rows_stays_once(tmp_path):
    typed = "漢 " + "0123456789" * 9
    with asking(tmp_path, NAME, cols=40, rows=6) as term:
        term.wait_for("press enter")
        term.press(*typed, "x", "backspace", "enter")
        term.finish()
        assert "".join(term.scrollback).replace(" ", "").count(typed[2:]) == 2  # The line, and the read-back.
        assert len(term.scrollback) == 12


def start_three_questions(tmux, folder):
    shutil.copy(FIXTURES / "three-questions.json", folder / "call.json")
    # On narrowing, tmux pushes the window's top rows into its history. Here those are the shell's.
    (folder / "go").write_text(
        f'seq 50; echo before; result=$({ASKUSER} ask --json call.json); echo "$result" > out'
    )
    tmux.run("source go")
    tmux.wait_for("staging")


def resize_and_settle(tmux, size):
    tmux.resize(*size)
    tmux.wait_until(lambda: "╰" not in tmux.screen, "the panel erased")
    tmux.wait_for("╰")


def finish(tmux, folder):
    tmux.wait_until(lambda: tmux.scrollback[-1] == "$")
    answers = json.loads((folder / "out").read_text())["answers"]
    assert [(each["selected"], each["text"], each["note"]) for each in answers] == [
        (["staging", "prod"], None, None),
        (["JSON"], None, None),
        ([], "notes", "for now"),
    ]
    lines = unstamped(tmux.scrollback)
    return lines[lines.index("before") + 1 : -1]


@pytest.mark.parametrize(
    ("size", "resized"),
    [((120, 40), (50, 40)), ((80, 24), (100, 30)), ((80, 24), (70, 18)), ((40, 12), (80, 24))],
)
def test_a_resize_in_the_middle(tmp_path, size, resized):
    with Tmux(tmp_path, *size) as tmux:
        start_three_questions(tmux, tmp_path)
        tmux.press("1", "2", "Enter", "Down")
        tmux.wait_for('{"at"')
        resize_and_settle(tmux, resized)
        tmux.press("Enter", "notes", "C-o", "for now", "Enter", "Enter", "Enter")
        assert finish(tmux, tmp_path) == THREE_READ_BACK


NARROWING = """
    for number in range({}):
        print("line", number)
    threading.Thread(target=lambda: (when_exists("print"), print("late"))).start()
    askuser.ask(DATABASE, read_key={})
"""


@pytest.mark.parametrize(
    ("count", "typed", "read_key"),
    [(0, "x", None), (3, "x", None), (40, "x" * 60, None), (40, "x", "lambda: os.read(0, 99).decode()")],
)
def test_narrowing_erases_the_panel_and_none_of_the_conversation(tmp_path, count, typed, read_key):
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(f"clear; {shlex.join(script(tmp_path, NARROWING.format(count, read_key)))}")
        tmux.wait_for("SQLite")
        tmux.type(typed)
        tmux.wait_for(f"> {typed}")
        tmux.resize(45, 24)
        # A host's `read_key` blocks, so its print comes before the panel has heard of the resize.
        tmux.wait_until(lambda: tmux.columns == 45)
        (tmp_path / "print").touch()
        tmux.wait_for("late")
        tmux.press("y", "Enter")
        tmux.wait_until(lambda: tmux.scrollback[-1] == "$")
        printed = [line for line in tmux.scrollback if line.startswith(("line", "late"))]
        assert printed == [*(f"line {number}" for number in range(count)), "late"]
        # Near the top of the screen, tmux pushes the panel's first rows into its history, out of reach.
        assert not set("╭│┃╰") & set("".join(tmux.scrollback) if count == 40 else tmux.screen)


def test_shrinking_to_six_rows_while_typing_leaves_no_frame(tmp_path):
    with Tmux(tmp_path, 80, 24) as tmux:
        (tmp_path / "call.json").write_text(json.dumps(DATABASE))
        tmux.run(f"echo before; {ASKUSER} ask --json call.json > out")
        tmux.wait_for("SQLite")
        tmux.type("duck")
        tmux.wait_for("duck")
        tmux.resize(80, 6)
        tmux.wait_until(lambda: tmux.scrollback[-1] == "> duck")
        tmux.press("db", "Enter")
        tmux.wait_until(lambda: tmux.scrollback[-1] == "$")
        assert json.loads((tmp_path / "out").read_text())["answers"][0]["text"] == "duckdb"
        assert [line for line in tmux.scrollback if line[:1] in tuple("╭│┃╰")] == []


def test_a_panel_in_the_top_left_corner_leaves_nothing_in_tmuxs_history(tmp_path):
    with Tmux(tmp_path, 80, 24) as tmux:
        shutil.copy(FIXTURES / "three-questions.json", tmp_path / "call.json")
        tmux.run(f"clear; {ASKUSER} ask call.json > out")
        tmux.wait_for("staging")
        tmux.press("Escape")
        tmux.wait_for("left unanswered")
        assert not any("│" in line for line in tmux.scrollback)


def test_from_plain_rows_to_the_panel_and_back_keeps_the_answers(tmp_path):
    with Tmux(tmp_path, 40, 6) as tmux:
        shutil.copy(FIXTURES / "three-questions.json", tmp_path / "call.json")
        # tmux joins a command that exactly fills its rows to the next line, so that line is left empty.
        tmux.run(f"echo; echo before; {ASKUSER} ask --json call.json > out")
        tmux.wait_for("Type numbers")
        tmux.press("1 2", "Enter")
        tmux.wait_for("Type a number")
        tmux.resize(80, 40)
        tmux.wait_for("✓ Deploy to")
        tmux.press("2", "Enter", "notes")
        tmux.wait_for("› > notes")
        tmux.resize(25, 40)
        tmux.wait_until(lambda: tmux.scrollback[-1] == "> notes")
        tmux.press("C-o", "for now", "Enter", "Enter", "Enter")
        lines = finish(tmux, tmp_path)
        assert lines[:2] == ["Question 1 of 3: Deploy to", "Where should it run?"]
        assert sum(line.startswith("Question: Where") for line in lines) == 1


def test_off_the_main_thread_a_resize_is_noticed(tmp_path):
    source = "thread = threading.Thread(target=askuser.ask, args=[DATABASE]); thread.start(); thread.join()"
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.resize(40, 24)
        term.wait_for("╭" + "─" * 38 + "╮")


def test_the_terminals_size_wins_over_a_stale_variable(tmp_path):
    with host(tmp_path, "askuser.ask(DATABASE)", cols=40, env={"COLUMNS": "200"}) as term:
        term.wait_for("╭" + "─" * 38 + "╮")


def test_plain_rows_leave_a_plan_in_the_scrollback_once(tmp_path):
    plan = "\n".join(f"- step {number}" for number in range(8))
    with asking(
        tmp_path, {"question": "Go?", "context": plan, "options": ["Yes"]}, "--set", "plain=on"
    ) as term:
        term.wait_for("Type a number")
        term.press("1", "enter")
        term.finish()
        assert term.text.count("step 3") == 1
