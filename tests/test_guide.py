"""Each step of the guide, as a reader runs it. Step 5 calls a model, so it is with the integrations."""

import re
import subprocess
import sys

import pytest

from tests.rig import Terminal
from tests.samples import ROOT, follow_the_guide, samples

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


def test_the_output_is_what_the_guide_shows(tmp_path):
    shown = follow_the_guide(tmp_path, to_step=1)
    with python(tmp_path, "first.py") as term:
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


def test_the_chat_goes_on_after_ctrl_c_esc_and_an_answer(tmp_path):
    follow_the_guide(tmp_path, to_step=3)
    with python(tmp_path, "chat.py") as term:
        for earlier, pressed in enumerate([["ctrl+c"], ["esc"], ["2", "enter"]]):
            say_something(term, read_backs=earlier)
            term.press(*pressed)
            wait_for_prompt(term, read_backs=earlier + 1)
            assert term.text.count("I was told") == earlier
        term.press("ctrl+d")
        assert term.finish() == 0
        term.assert_restored()
    (result,) = re.findall(
        r"```text\n(The user answered.*?)\n```", (ROOT / "docs/models.md").read_text(), re.S
    )
    assert result in term.text


def test_unsent_words_start_the_next_prompt_once(tmp_path):
    shown = follow_the_guide(tmp_path, to_step=3)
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
    follow_the_guide(tmp_path, to_step=4)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout


def manuals_sample(containing):
    (source,) = [each for each in samples(calling_a_model=False).values() if containing in each]
    return source


@pytest.mark.parametrize("second_run", ["call_7", "tool.pending()"])
def test_both_ways_of_resuming_restore_what_was_typed_before_a_kill(tmp_path, second_run):
    (tmp_path / "first.py").write_text(manuals_sample("call_7"))
    (tmp_path / "second.py").write_text(manuals_sample(second_run) + 'print(history[-1]["content"])')
    with python(tmp_path, "first.py") as term:
        term.wait_for("› 1. Yes")
        term.type("only if it")
        term.wait_until(lambda: any("if it" in each.read_text() for each in tmp_path.glob("*.pending")))
    with python(tmp_path, "second.py") as term:
        term.wait_for("only if it")
        term.press(" builds", "enter")
        assert term.finish() == 0
    assert '"text":"only if it builds"' in term.text
