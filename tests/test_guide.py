"""Each step of the guide, as a reader runs it. Step 6 calls a model, so it is with the integrations."""

import re
import subprocess
import sys

import pytest

from tests.rig import Terminal
from tests.samples import follow_the_guide

pytestmark = pytest.mark.pty


def python(folder, file):
    # pyte does not tell prompt_toolkit where the cursor is.
    return Terminal([sys.executable, file], cwd=folder, cols=100, rows=50, env={"PROMPT_TOOLKIT_NO_CPR": "1"})


def wait_for_prompt(term, *, read_backs, holding=""):
    line = f"you> {holding}".strip()
    term.wait_until(
        lambda: (
            len(re.findall("[●○] ", term.text)) == read_backs
            and "╭" not in term.text
            and term.screen[-1:] == [line]
        ),
        f"the prompt {line!r}",
    )


def say_something(term, *, read_backs):
    wait_for_prompt(term, read_backs=read_backs)
    term.type("hello\r")
    term.wait_for("› 1. Postgres")


@pytest.mark.parametrize(("step", "file"), [(1, "first.py"), (2, "once.py")])
def test_the_output_is_what_the_guide_shows(tmp_path, step, file):
    shown = follow_the_guide(tmp_path, to_step=step)
    with python(tmp_path, file) as term:
        term.wait_for("› 1. Postgres")
        term.press("2", "enter")
        assert term.finish() == 0
    assert "SQLite" in shown
    assert re.sub(r"\d\d:\d\d", "14:32", term.text).endswith(shown)


@pytest.mark.parametrize(
    ("keys", "printed"), [(["DuckDB", "enter"], "answered\n[] DuckDB"), (["esc"], "\ncancelled")]
)
def test_the_first_question_takes_words_and_esc(tmp_path, keys, printed):
    follow_the_guide(tmp_path, to_step=1)
    with python(tmp_path, "first.py") as term:
        term.wait_for("› 1. Postgres")
        term.press(*keys)
        assert term.finish() == 0
    assert term.text.endswith(printed)


@pytest.mark.parametrize("step", [3, 4])
def test_the_chat_goes_on_after_ctrl_c_esc_and_an_answer(tmp_path, step):
    follow_the_guide(tmp_path, to_step=step)
    with python(tmp_path, "chat.py") as term:
        for earlier, pressed in enumerate([["ctrl+c"], ["esc"], ["2", "enter"]]):
            say_something(term, read_backs=earlier)
            term.press(*pressed)
            wait_for_prompt(term, read_backs=earlier + 1)
            assert term.text.count("I was told") == earlier
        term.press("ctrl+d")
        assert term.finish() == 0
        term.assert_restored()
    assert '"selected":["SQLite"]' in term.text


def test_unsent_words_start_the_next_prompt_once(tmp_path):
    shown = follow_the_guide(tmp_path, to_step=4)
    with python(tmp_path, "chat.py") as term:
        say_something(term, read_backs=0)
        term.type("what about DuckDB")
        term.wait_for("what about DuckDB")
        term.press("ctrl+c")
        wait_for_prompt(term, read_backs=1, holding="what about DuckDB")
        assert term.screen[-1] == shown
        term.press("enter")
        # The stand-in asks the same question again, so the words are back in the panel too.
        term.wait_for("earlier answers are back")
        term.press("enter")
        wait_for_prompt(term, read_backs=2)


def test_the_readers_own_tests_pass(tmp_path):
    follow_the_guide(tmp_path, to_step=5)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout


def test_a_killed_chat_takes_up_its_question(tmp_path):
    follow_the_guide(tmp_path, to_step=7)
    with python(tmp_path, "chat.py") as term:
        say_something(term, read_backs=0)
        term.type("DuckDB if it")
        term.wait_until(lambda: any("if it" in each.read_text() for each in tmp_path.glob("*.pending")))
    with python(tmp_path, "chat.py") as term:
        term.wait_for("DuckDB if it")
        term.press(" fits", "enter")
        wait_for_prompt(term, read_backs=1)
    assert '"text":"DuckDB if it fits"' in term.text


def test_an_answer_is_changed(tmp_path):
    shown = follow_the_guide(tmp_path, to_step=8)
    with python(tmp_path, "chat.py") as term:
        say_something(term, read_backs=0)
        term.press("enter")
        wait_for_prompt(term, read_backs=1)
    with python(tmp_path, "change.py") as term:
        term.wait_for("earlier answers are back")
        term.press("up", "enter", "2", "enter", "enter")
        assert term.finish() == 0
    assert term.text.endswith(shown)
