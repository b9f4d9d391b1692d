"""A reply that the host streams into a Rich `Live` stays in view, and is in the scrollback once."""

import pytest

from tests.hosts import host, read_back, unstamped

pytestmark = pytest.mark.pty

PRELUDE = """
from rich.console import Group
from rich.live import Live
from rich.markdown import Markdown
from rich.panel import Panel
from rich.progress import Progress
from rich.spinner import Spinner
from rich.text import Text

def steps(count):
    return "\\n".join(f"step {number}" for number in range(count))

def ask():
    askuser.ask(DATABASE, console=console)
"""
ASKED = read_back("Which database?", "Postgres")


def steps(count):
    return [f"step {number}" for number in range(count)]


def above_the_panel(term):
    term.wait_until(lambda: any(line.startswith("╰") for line in term.screen) and "2. SQLite" in term.text)
    return term.screen[: next(row for row, line in enumerate(term.screen) if line.startswith("╭"))]


def lines_at_the_end(term):
    assert term.finish() == 0, term.text
    term.assert_restored()
    return [line for line in unstamped(term.scrollback) if line]


@pytest.mark.parametrize("transient", [False, True])
@pytest.mark.parametrize("count", [3, 60])
@pytest.mark.parametrize("refresh", [False, True])
def test_it_stays_above_the_panel_and_goes_on_under_the_read_back(tmp_path, transient, count, refresh):
    source = f"""{PRELUDE}
print("before")
with Live("step", console=console, transient={transient}, auto_refresh={refresh}) as live:
    live.update(Text(steps({count})), refresh={refresh})
    ask()
    live.update(Text(steps({count + 2})), refresh=True)
    when_exists("done")
print("after")
"""
    with host(tmp_path, source) as term:
        assert above_the_panel(term)[-3:] == steps(count)[-3:]
        term.press("enter")
        asked, more = ["before", *steps(count), *ASKED], steps(count + 2)[-2:]
        term.wait_until(lambda: unstamped(term.scrollback) == [*asked, *more])
        (tmp_path / "done").touch()
        assert lines_at_the_end(term) == [*asked, *([] if transient else more), "after"]


def test_two_asks_in_one_reply_and_then_another_reply(tmp_path):
    source = f"""{PRELUDE}
with Live(steps(2), console=console) as live:
    ask()
    live.update(steps(4))
    ask()
    live.update("", refresh=True)
    live.update(steps(1))
"""
    with host(tmp_path, source, rows=40) as term:
        assert above_the_panel(term) == steps(2)
        term.press("enter")
        term.wait_for("step 3")
        above_the_panel(term)
        term.press("enter")
        assert lines_at_the_end(term) == [*steps(2), *ASKED, "step 2", "step 3", *ASKED, "step 0"]


def test_a_resize_does_not_bring_it_back(tmp_path):
    source = f"""{PRELUDE}
words = " ".join(f"word{{number}}" for number in range(30))
with Live(Markdown(words), console=console) as live:
    ask()
    live.update(Markdown(words + "\\n\\nDone."))
"""
    with host(tmp_path, source) as term:
        reply = above_the_panel(term)
        term.resize_panel(95, 24)
        term.press("enter")
        assert lines_at_the_end(term) == [*reply, *ASKED, "Done."]


@pytest.mark.parametrize(
    ("display", "shown"),
    [
        ('Live(Group(Spinner("dots", "busy"), Markdown("The plan")), transient=True)', ["The plan"]),
        ('Live("I will drop it.", transient=True)', ["I will drop it."]),
        ('Live("busy...", transient=True)', []),
        ('Live(Panel(Spinner("dots", "busy")), transient=True)', []),
        ('Progress(transient=True) as bar, bar.open("host.py", description="busy")', []),
    ],
)
def test_what_only_says_that_the_host_is_busy_is_hidden(tmp_path, display, shown):
    with host(tmp_path, f"{PRELUDE}with {display}: ask()") as term:
        assert above_the_panel(term) == shown
        term.press("enter")
        assert lines_at_the_end(term) == [*shown, *ASKED]
