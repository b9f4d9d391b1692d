"""A `Tool` with no frontend, in a Textual app."""

import pytest

from tests.hosts import host

APP = """
import warnings
from textual.app import App

tool = askuser.Tool(console={console})
outcomes = []

def ask():
    outcomes.append(tool.handle(DATABASE).outcome)

def on_a_thread():
    thread = threading.Thread(target=ask)
    thread.start()
    thread.join()

class Chat(App):
    def on_ready(self):
        open("ready", "w").close()

    async def key_a(self):
        {asking}
        self.exit()

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", RuntimeWarning)
    Chat().run()
report([outcomes[0].status, [str(each.message) for each in caught if "askuser" in str(each.message)]])
"""


@pytest.mark.parametrize("console", ["None", "Console(file=sys.__stdout__)"])
@pytest.mark.parametrize(
    "asking", ["outcomes.append((await tool.handle_async(DATABASE)).outcome)", "on_a_thread()"]
)
def test_it_warns_and_asks_nobody(tmp_path, console, asking):
    with host(tmp_path, APP.format(console=console, asking=asking)) as term:
        term.wait_until((tmp_path / "ready").exists)
        term.press("a")
        status, (warning,) = term.report()
        assert status == "unavailable"
        assert "askuser.integrations.textual.panel_in" in warning
        assert b"Which database?" not in term.raw


def test_a_suspended_app_has_given_the_terminal_back(tmp_path):
    with host(tmp_path, APP.format(console="None", asking="with self.suspend(): ask()")) as term:
        term.wait_until((tmp_path / "ready").exists)
        term.press("a")
        term.wait_until(lambda: b"SQLite" in term.raw)
        term.press("enter")
        assert term.report() == ["answered", []]
