"""Faults reported against other question dialogs (model-labelled), played through the command."""

import json
from contextlib import contextmanager

import pytest

from tests.hosts import asking
from tests.person import FIXTURES
from tests.rig import ASKUSER, Terminal

pytestmark = pytest.mark.pty

CASES = {case["name"]: case for case in json.loads((FIXTURES / "reported.json").read_text("utf-8"))}
SENT = [name for name, case in CASES.items() if case["right"].startswith(("text ", "selected "))]
ON_SCREEN = {
    "choices field": ["› 1. Memory", "2. Disk", "> a number, or something else"],
    "item wrapper": ["› 1. Memory", "2. Disk", "> a number, or something else"],
    "escaped newlines": ["Plan:", "• add a table", "• copy the rows", "Go ahead?"],
    "escaped unicode": ["どちら?", "› 1. 赤", "2. 青"],
    "carriage returns": ["Which cache layer?", "› 1. In memory"],
}


@contextmanager
def played(folder, name, *, keys=True):
    case = CASES[name]
    with asking(folder, case["call"], *case["args"]) as term:
        term.wait_for("╰")
        for key in case["keys"] if keys else ():
            term.type(key)
        yield term


def lines_of(term):
    return [line.strip("│┃ ") for line in term.screen]


@pytest.mark.parametrize("name", SENT)
def test_what_is_sent(tmp_path, name):
    with played(tmp_path, name) as term:
        (answer,) = term.outcome()["answers"]
    sent = [f"selected {label}" for label in answer["selected"]] + [f"text {answer['text']}"] * bool(
        answer["text"]
    )
    assert sent == [CASES[name]["right"]]


@pytest.mark.parametrize("name", ON_SCREEN)
def test_what_is_on_the_screen(tmp_path, name):
    with played(tmp_path, name, keys=False) as term:
        assert [line for line in lines_of(term) if line in ON_SCREEN[name]] == ON_SCREEN[name]


def test_carriage_returns(tmp_path):
    with played(tmp_path, "carriage returns") as term:
        assert term.outcome()["answers"][0]["selected"] == ["In memory"]


def test_two_digit_row(tmp_path):
    with played(tmp_path, "two digit row") as term:
        term.idle(1.5)
        term.wait_for("› 12. Region L")
        term.press("enter")
        assert term.outcome()["answers"][0]["selected"] == ["Region L"]


def test_focus_click(tmp_path):
    with played(tmp_path, "focus click") as term:
        term.wait_for("Click it again")
        term.press("esc")
        assert term.outcome()["answers"] == []


def test_second_something_else(tmp_path):
    with played(tmp_path, "second something else") as term:
        term.type("tape\r")
        assert b"Something else" not in term.raw
        assert term.outcome()["answers"][0]["text"] == "tape"


def test_comma_in_label(tmp_path):
    results = []
    for case in (CASES["comma in label 1"], CASES["comma in label 2"]):
        (tmp_path / "call.json").write_text(json.dumps(case["call"]))
        with Terminal([ASKUSER, "ask", "call.json", *case["args"]], cwd=tmp_path, stdout=True) as term:
            term.wait_for("╰")
            term.type("".join(case["keys"]))
            assert term.finish() == 0
            results.append(term.output)
    assert results[0] != results[1]


def test_every_case_is_played():
    by_name = {
        "two digit row",
        "focus click",
        "second something else",
        "comma in label 1",
        "comma in label 2",
    }
    assert {*SENT, *ON_SCREEN, *by_name} == set(CASES)
