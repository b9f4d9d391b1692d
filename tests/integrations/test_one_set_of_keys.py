"""Every driver reads the same keys alike, under the default settings."""

import asyncio
import io

import pytest
from rich.console import Console
from textual.app import App
from textual.containers import VerticalScroll

import askuser
from askuser.integrations.textual import panel_in
from askuser.testing import keys
from tests.hosts import host
from tests.rig import KEYS

SIZES = ["Small", "Medium", "Large"]
# Each is a question, the keys that are pressed at it, and the labels and text that they send.
STEPS = [
    ({"options": SIZES}, [*"just it", "enter"], [[], "just it"]),
    ({"options": SIZES}, [*"10 minutes", "enter"], [[], "10 minutes"]),
    ({"options": SIZES}, [*"212", "enter", "enter"], [["Medium"], None]),
    ({"options": ["Yes, and don't ask again", "Yes", "No"]}, ["y", "enter"], [["Yes"], None]),
    ({"options": ["Yes", "No"]}, [*"not", *["backspace"] * 3, "enter", "2", "tab"], [["No"], None]),
    (
        {"options": SIZES, "multiSelect": True},
        ["down", "enter", "enter", "space", "space", *"1 3", "enter"],
        [["Small", "Large"], None],
    ),
]
CALL = [{"question": f"Question {number}?", **step[0]} for number, step in enumerate(STEPS)]
PRESSED = [*(key for _, pressed, _ in STEPS for key in pressed), "y", "enter"]


def sent(outcome):
    return [[each.selected, each.text] for each in outcome.answers]


def on_a_terminal(folder, options=""):
    source = f"report(askuser.ask({CALL}, {options}).model_dump(mode='json'))"
    with host(folder, source) as term:
        term.wait_for("Question 0?")
        for key in PRESSED:
            term.press(key)
            term.idle(0.2 if key == "space" else 0)
        return askuser.Outcome.model_validate(term.report())


def with_a_hosts_reader_of_the_terminal(folder):
    return on_a_terminal(folder, "read_key=lambda: os.read(0, 99).decode()")


def with_a_hosts_list_of_keys(folder):
    script = iter([KEYS.get(key, key) for key in PRESSED])
    console = Console(file=io.StringIO(), force_terminal=True)
    return askuser.ask(CALL, console=console, read_key=script.__next__)


def in_textual(folder):
    class Chat(App):
        def compose(self):
            yield conversation

    async def main():
        async with (app := Chat()).run_test() as pilot:
            worker = app.run_worker(askuser.ask_async(CALL, frontend=panel_in(conversation)))
            for key in PRESSED:
                while not hasattr(app.focused, "panel") or app.focused.panel.due is not None:
                    await pilot.pause(0.02)
                await pilot.press(key)
                await pilot.pause(0.2 if key in ("enter", "space") else None)
            return await asyncio.wait_for(worker.wait(), 10)

    conversation = VerticalScroll()
    return asyncio.run(main())


def in_a_hosts_loop(folder):
    panel = askuser.Tool().panel(CALL)
    for key in PRESSED:
        panel.press(key)
    return panel.cancel()


def with_testing_keys(folder):
    return askuser.ask(CALL, frontend=keys(*PRESSED))


@pytest.mark.parametrize(
    "drive",
    [
        on_a_terminal,
        with_a_hosts_reader_of_the_terminal,
        with_a_hosts_list_of_keys,
        in_textual,
        in_a_hosts_loop,
        with_testing_keys,
    ],
)
def test_the_same_keys_send_the_same_answers(tmp_path, drive):
    outcome = drive(tmp_path)
    assert (sent(outcome), outcome.unsent) == ([answer for _, _, answer in STEPS], ["212"])
