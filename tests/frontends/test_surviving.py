"""An open ask survives its process. `KILLS=200 pytest` on this file tries 200 seeded moments."""

import os
import random
import signal
import termios
import time

import pytest

from askuser import Tool, history
from tests.hosts import asking, host

pytestmark = pytest.mark.pty

HOST = """
    CALL = askuser.Ask(id="call_1", questions=[
        askuser.Question(question="Which database?", options=["Postgres", "SQLite"]),
        askuser.Question(question="Where?", options=["dev", "staging", "prod"], multi_select=True),
        askuser.Question(question="Token?", secret=True),
        askuser.Question(question="Its name?"),
    ])
    tool = askuser.Tool(settings={"transcript": "asked.jsonl"})
    pending = len(tool.pending())

    def ask():
        try:
            outcome = tool.handle(CALL).outcome
        except askuser.Interrupted as pressed:
            outcome = pressed.outcome
        work = [[*each.selected, *filter(None, [each.text])] for each in outcome.progress]
        report({"pending": pending, "work": work})

    if os.environ.get("ON_A_THREAD"):
        threading.Thread(target=ask).start()
    else:
        ask()
"""
SECRET, NAME = "hunter2", "café notes"
CHOSEN = [["SQLite"], ["dev", "prod"], []]
# Each key, with the work that there is once it has been pressed.
STEPS = [
    ("down", []),
    ("enter", [["SQLite"], [], [], []]),
    ("space", [["SQLite"], ["dev"], [], []]),
    ("up", [["SQLite"], ["dev"], [], []]),
    ("3", [*CHOSEN, []]),
    ("enter", [*CHOSEN, []]),
    *((letter, [*CHOSEN, []]) for letter in SECRET),
    ("enter", [*CHOSEN, []]),
    *((letter, [*CHOSEN, [NAME[:count]]]) for count, letter in enumerate(NAME, 1)),
    ("enter", [*CHOSEN, [NAME]]),
]
AFTER_THE_SECRET = len(STEPS) - len(NAME) - 1


def press_steps(term, count, pause=lambda: 0):
    """Returns the time at which each key was pressed."""
    term.wait_for("╰")
    pressed_at = []
    for index, (key, _) in enumerate(STEPS[:count]):
        # The panel takes keys that come straight after a secret for the rest of a paste.
        term.idle(0.6 if index == AFTER_THE_SECRET else pause())
        term.press(key)
        pressed_at.append(time.monotonic())
    return pressed_at


def taken_up(folder):
    with host(folder, HOST) as term:
        term.wait_for("╰")
        says_restored = "earlier answers are back" in term.text
        term.press("ctrl+c")
        report = term.report()
    assert says_restored == bool(report["work"])
    return report


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", "3"))))
def test_a_killed_panel_loses_nothing_that_is_a_second_old(tmp_path, seed):
    chance = random.Random(seed)
    count = chance.randint(1, len(STEPS))
    with host(tmp_path, HOST) as term:
        pressed_at = press_steps(term, count, lambda: chance.uniform(0, 0.15))
        term.idle(chance.uniform(0, 1.3))
        killed_at = time.monotonic()
        term.process.kill()
        assert term.finish() == -signal.SIGKILL
    assert not (tmp_path / "asked.jsonl").exists() and not (tmp_path / "report.json").exists()
    assert not any(SECRET[:3].encode() in each.read_bytes() for each in tmp_path.glob("asked*"))
    old = sum(killed_at - each > 1 for each in pressed_at)
    allowed = [[], *(work for _, work in STEPS)][old : count + 1]
    report = taken_up(tmp_path)
    assert report["work"] in allowed
    assert report["pending"] == 1 or not old
    assert [each.name for each in tmp_path.glob("asked*")] == ["asked.jsonl"]


@pytest.mark.parametrize(("number", "on_a_thread"), [(signal.SIGHUP, "1"), (signal.SIGTERM, "")])
def test_an_ask_survives_a_signal_that_ends_its_process(tmp_path, number, on_a_thread):
    with host(tmp_path, HOST, env={"ON_A_THREAD": on_a_thread}) as term:
        press_steps(term, 2)
        term.wait_until(lambda: any('["SQLite"]' in each.read_text() for each in tmp_path.glob("*.pending")))
        term.process.send_signal(number)
        assert term.finish() == -number
    assert taken_up(tmp_path) == {"pending": 1, "work": STEPS[1][1]}


def test_an_ask_survives_its_terminal_closing_before_any_signal_and_is_recorded_once(tmp_path):
    with host(tmp_path, f"\n    signal.signal(signal.SIGHUP, signal.SIG_IGN){HOST}") as term:
        press_steps(term, 2)
        term.wait_until(lambda: any('["SQLite"]' in each.read_text() for each in tmp_path.glob("*.pending")))
        term.hang_up()
        term.finish()
    tool = Tool(settings={"transcript": tmp_path / "asked.jsonl"})
    assert [record.outcome.progress[0].selected for record in tool.pending(all_directories=True)] == [
        ["SQLite"]
    ]
    for file in tmp_path.glob("*.pending*"):
        os.utime(file, (0, 0))
    assert (tool.pending(), len(list(history(tmp_path / "asked.jsonl")))) == ([], 1)


def test_two_live_processes_keep_their_own_work_on_the_same_call(tmp_path):
    with host(tmp_path, HOST) as first:
        press_steps(first, 2)
        first.wait_until(lambda: any('["SQLite"]' in each.read_text() for each in tmp_path.glob("*.pending")))
        assert taken_up(tmp_path) == {"pending": 0, "work": []}
        first.process.kill()
        first.finish()
    assert taken_up(tmp_path) == {"pending": 1, "work": STEPS[1][1]}


def test_a_forked_child_that_outlives_the_process_does_not_keep_the_ask_open(tmp_path):
    source = """
        import pathlib
        def frontend(call):
            while not list(pathlib.Path().glob("*.pending")):
                time.sleep(0.01)
            if os.fork() == 0:
                signal.signal(signal.SIGHUP, signal.SIG_IGN)
                pathlib.Path("forked").touch()
                when_exists("done")
                os._exit(0)
            when_exists("forked")
            os._exit(0)
        askuser.ask(DATABASE, frontend=frontend, settings={"transcript": "asked.jsonl"})
    """
    try:
        with host(tmp_path, source) as term:
            assert term.finish() == 0
            assert (
                len(Tool(settings={"transcript": tmp_path / "asked.jsonl"}).pending(all_directories=True))
                == 1
            )
    finally:
        (tmp_path / "done").touch()


DYING = """
    import pathlib
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))

    def frontend(call):
        tool.panel(call).type("Duck")
        pathlib.Path("typed").touch()
        time.sleep(30)

    on_terminal = os.environ["FRONTEND"] == "terminal"
    tool = askuser.Tool(settings={"transcript": "asked.jsonl"}, frontend=None if on_terminal else frontend)

    async def main():
        task = asyncio.create_task(tool.handle_async(DATABASE))
        while not os.path.exists("go"):
            await asyncio.sleep(0.01)
        if os.environ["END"] == "lives on":
            task.cancel()
            await asyncio.wait([task])
        else:
            raise RuntimeError("the model's connection broke")

    if os.environ["END"] == "blocking signal":
        tool.handle(DATABASE)
    try:
        asyncio.run(main())
    except RuntimeError:
        if os.environ["END"] == "caught exception":
            sys.exit(1)
        raise
"""


@pytest.mark.parametrize("frontend", ["terminal", "function"])
@pytest.mark.parametrize("end", ["exception", "caught exception", "signal", "blocking signal", "lives on"])
def test_an_ask_survives_a_process_that_dies_by_unwinding_and_not_one_that_cancels_it(
    tmp_path, frontend, end
):
    with host(tmp_path, DYING, env={"FRONTEND": frontend, "END": end}) as term:
        if frontend == "terminal":
            term.wait_for("╰")
            term.type("Duck")
            term.wait_for("Duck")
        else:
            term.wait_until((tmp_path / "typed").exists)
        term.process.terminate() if "signal" in end else (tmp_path / "go").touch()
        assert term.finish() == (143 if "signal" in end else int("exception" in end)), term.text
        term.assert_restored()
    pending = Tool(settings={"transcript": tmp_path / "asked.jsonl"}).pending(all_directories=True)
    assert [each.outcome.progress[0].text for each in pending] == ([] if end == "lives on" else ["Duck"])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize(
    "start",
    [
        "asyncio.run(asyncio.to_thread(tool.handle, DATABASE))",
        "tool.open(DATABASE); time.sleep(30)",
        "tool.open(DATABASE).wait()",
    ],
)
def test_a_signal_restores_the_terminal_under_a_panel_on_a_worker_thread(tmp_path, number, start):
    with host(tmp_path, f"tool = askuser.Tool()\n{start}") as term:
        term.wait_for("╰")
        term.press("down")
        term.process.send_signal(number)
        assert term.finish() != 0
        term.wait_until(lambda: termios.tcgetattr(term.master)[3] & termios.ECHO, "echo")
        term.idle(0.05)
        term.assert_restored()


def test_a_secret_that_ctrl_c_kept_back_is_not_in_the_commands_json(tmp_path):
    with asking(tmp_path, {"questions": [{"question": "Token?", "secret": True}]}) as term:
        term.wait_for("╰")
        term.type("hunter2")
        term.press("ctrl+c")
        assert (term.outcome()["unsent"], "hunter2" in term.output) == (["********"], False)
