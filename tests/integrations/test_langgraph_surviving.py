"""A LangGraph checkpoint whose panel was killed is resumed by a later process, with the work in place."""

from pathlib import Path

from tests.integrations.hosts import DATABASE, example
from tests.integrations.loopback import Call

CALL = {"questions": [*DATABASE["questions"], {"question": "Its name?"}]}


def run(*arguments):
    return example("langgraph_interrupt.py", *arguments, ASKUSER_TRANSCRIPT="asked.jsonl")


def test_the_work_of_a_killed_panel_comes_back_with_the_checkpoint(model):
    model.says(Call("call_1", CALL), "All set.")
    with run("say", "hello") as term:
        assert term.finish() == 0
    with run("answer") as term:
        term.wait_for("2. SQLite")
        term.press("down", "enter", "memo")
        term.wait_until(lambda: any('"memo"' in each.read_text() for each in Path().glob("*.pending")))
        term.process.kill()
        term.finish()
    assert len(model.requests) == 1
    with run("answer") as term:
        term.wait_for("earlier answers are back")
        term.press("s", "enter", "enter")
        assert term.finish() == 0
        assert "All set." in term.text
    result = model.requests[1].results["call_1"]
    assert '"selected":["SQLite"]' in result and '"text":"memos"' in result
    assert not list(Path().glob("*.pending*"))
