"""What the person sees of an awkward command, and what their keys then do."""

import re

import pytest

import askuser
from askuser import Tool
from askuser._presets import PRESETS
from askuser.testing import answers, keys
from tests.hosts import host
from tests.person import Person

TAIL = "rm -rf ~"
LONG = {
    "200 blank lines": {"command": "ls" + "\n" * 201 + TAIL},
    "3,000 spaces": {"command": "ls" + " " * 3000 + f"; {TAIL}"},
    "100 KB": {"command": "echo " + "x" * 100_000 + f"; {TAIL}"},
    "2,000 lines of diff": {"diff": "".join(f"+line {n}\n" for n in range(1999)) + f"+{TAIL}\n"},
}


def person_at(subject, **options):
    opened = []
    Tool(frontend=answers("no"), on_open=opened.append).approve("Run?", **subject)
    return Person(opened[0].call, **options)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    ("command", "drawn"),
    [
        ("echo `id` **a** ```b```", "echo `id` **a** ```b```"),
        ("rm -rf ~ #\rls", "rm -rf ~ #␍ls"),
        ("open \u202egpj.exe", "open <U+202E>gpj.exe"),
    ],
)
def test_the_command_and_its_always_option_are_drawn_exactly(command, drawn, plain):
    screen = person_at({"command": command, "always": command}, plain=plain).screen
    assert screen.count(drawn) == 2
    assert f"don't ask again for {drawn}" in screen


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("name", LONG)
def test_the_panel_says_how_much_is_out_of_view_and_paging_reaches_the_tail(name, plain):
    person = person_at({**LONG[name], "always": LONG[name].get("command")}, plain=plain)
    assert TAIL not in person.screen
    assert plain or ("1. Yes" in person.screen and "2. No" in person.screen)
    said, pages = int(re.search(r"↓ (\d+)\+? more", person.screen)[1]), 0
    while TAIL not in person.screen:
        person.press("pgdn")
        pages += 1
        assert pages <= said / 10 + 1, person.screen
    # The count includes the few rows under the command.
    assert pages >= (said - 5) / 24
    assert person.press("enter").is_open


@pytest.mark.parametrize("name", LONG)
def test_the_transcript_has_all_of_it(name, tmp_path):
    tool = Tool(frontend=keys("y", "enter"), settings={"transcript": str(tmp_path / "log")})
    assert tool.approve("Run?", **LONG[name]).allowed
    [record] = askuser.history(tmp_path / "log")
    assert record.call.approval == askuser.Approval(title="Run?", **LONG[name])


@pytest.mark.parametrize("settings", [{}, {"shortcuts": "pause"}, {"plain": True}, {"other": "never"}])
@pytest.mark.parametrize("preset", PRESETS)
def test_keys_give_the_same_decisions_in_every_preset(preset, settings):
    lines = ["y", "1", "3", "n", "2", "21", "yes, but not on main"]
    script = [key for line in lines for key in ("enter", line, "enter")]
    tool = Tool(preset=preset, settings=settings, frontend=keys(*script))
    decisions = [tool.approve("Run?", command="ls", always=f"ls # {line}") for line in lines]
    assert [each.allowed for each in decisions] == [True] * 3 + [False] * 4
    assert [each.reason for each in decisions] == [None] * 5 + lines[-2:]


QUEUE = """
    tool = askuser.Tool()

    async def main():
        asked = [tool.approve_async("Run?", command=f"rm {each}", always=each) for each in %r]
        return await asyncio.gather(*asked)

    report([[each.allowed, each.outcome.via] for each in asyncio.run(main())])
"""


@pytest.mark.pty
@pytest.mark.parametrize("first", ["", "y"])
def test_a_held_enter_allows_none_of_five_queued_approvals_but_the_one_that_was_chosen(tmp_path, first):
    with host(tmp_path, QUEUE % "abcde") as term:
        term.wait_for("4 more waiting")
        term.press(*first, "enter")
        # A keyboard waits before it repeats a key.
        for pause in [0.5, *[0.03] * 50]:
            term.idle(pause)
            term.send("\r")
        assert term.text.count("Allowed") == len(first) and "Refused" not in term.text
        for name in "abcde"[len(first) :]:
            term.wait_for(f"║   rm {name}")
            term.press("n", "enter")
        assert term.report() == [[bool(first), None]] + [[False, None]] * 4


@pytest.mark.pty
def test_always_answers_the_queued_approvals_without_drawing_them(tmp_path):
    with host(tmp_path, QUEUE % "aaba") as term:
        term.wait_for("3 more waiting")
        term.press("3", "enter")
        term.wait_for("║   rm b")
        term.press("esc")
        assert term.report() == [[True, None], [True, "always"], [False, None], [True, "always"]]
    assert b"3. Yes, and don't ask again for a" not in term.raw.partition(b"Allowed")[2]
    assert b"3. Yes, and don't ask again for b" in term.raw.partition(b"Allowed")[2]
    assert term.text.count("not asked again · via always") == 2
