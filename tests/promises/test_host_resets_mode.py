"""A host that puts the terminal back in line mode while a panel is open does not leave the panel deaf."""

import pytest

from tests.hosts import host

pytestmark = pytest.mark.pty

HOST = """
import termios

line_mode = termios.tcgetattr(0)

def reset():
    when_exists("reset")
    termios.tcsetattr(0, termios.TCSANOW, line_mode)
    print("the mode is reset")

threading.Thread(target=reset, daemon=True).start()
questions = [DATABASE, {"question": "Which cache?", "options": ["Redis", "Memcached"]}]
outcome = askuser.ask({"questions": questions}, console=console, settings={"review": "never"})
report([answer.selected for answer in outcome.answers])
"""


def test_the_panel_hears_single_keys_again_after_one_enter(tmp_path):
    with host(tmp_path, HOST) as term:
        term.wait_for("Postgres")
        term.get_ready()
        (tmp_path / "reset").touch()
        term.wait_for("the mode is reset")
        term.press("enter")
        term.wait_for("Memcached")
        term.press("down")
        term.wait_for("› 2. Memcached")
        term.press("enter")
        assert term.report() == [["Postgres"], ["Memcached"]]
        term.assert_restored()
