"""A host's own `read_key` has a person's rules and guards, and a script of keys needs no setting."""

import io

import pytest
from readchar import key
from rich.console import Console

import askuser
from tests.hosts import host
from tests.person import DATABASE, NAME, TARGETS

pytestmark = pytest.mark.pty

READERS = ["readchar.readkey", "lambda: readchar.readkey()", "lambda: os.read(0, 99).decode()"]


@pytest.mark.parametrize(
    ("call", "script", "settings", "sent"),
    [
        ([DATABASE, DATABASE | {"id": "b", "question": "And?"}], "\n\n\n", {}, [["Postgres"], ["Postgres"]]),
        (DATABASE, "1 day later\n", {}, [["1 day later"]]),
        (DATABASE, "2\n", {"timeout": 60}, [["SQLite"]]),
        (DATABASE, "2", {"timeout": 60, "shortcuts": "pause"}, [["SQLite"]]),
        (TARGETS, [key.DOWN, " ", " ", "3", "\n", "\n"], {}, [["prod"]]),
        (TARGETS, [key.DOWN, key.CTRL_A, key.CTRL_A, "3", "\n", "\n"], {}, [["prod"]]),
        ({**NAME, "secret": True}, "hunter2\n", {}, [["hunter2"]]),
        (DATABASE, ["x", key.ESC, key.ESC, "\n"], {}, []),
    ],
)
def test_a_script_is_read_as_a_person_who_waits(call, script, settings, sent):
    console = Console(file=io.StringIO(), force_terminal=True)
    outcome = askuser.ask(call, console=console, read_key=iter(script).__next__, settings=settings)
    assert [each.selected or [each.text] for each in outcome.answers] == sent


def asking_three(folder, reader, **options):
    source = f"""
        import readchar
        call = [{{"question": f"Number {{n}}?", "options": ["Yes", "No"]}} for n in range(3)]
        try:
            outcome = askuser.ask(call, read_key={reader})
        except askuser.Interrupted as pressed:
            outcome = pressed.outcome
        report([[each.selected for each in outcome.progress], outcome.typed_ahead])
    """
    return host(folder, source, **options)


@pytest.mark.parametrize("reader", READERS)
def test_a_held_enter_answers_one_question(tmp_path, reader):
    with asking_three(tmp_path, reader) as term:
        term.wait_for("Number 0?")
        term.press("enter")
        term.wait_for("Number 1?")
        term.idle(0.3)
        for _ in range(30):
            term.send("\r")
            term.idle(0.03)
        term.press("ctrl+c")
        assert term.report() == [[["Yes"], [], []], ""]


@pytest.mark.parametrize("reader", READERS)
def test_keys_typed_ahead_answer_nothing(tmp_path, reader):
    with asking_three(tmp_path, reader, before="1\r") as term:
        term.wait_for("Number 0?")
        term.get_ready()
        term.press("ctrl+c")
        assert term.report() == [[], "1\n"]
