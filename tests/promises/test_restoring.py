"""The terminal is always given back."""

import json
import os
import shlex
import signal
from contextlib import contextmanager
from textwrap import dedent

import pytest

from tests.hosts import asking, host, read_back, script, unstamped
from tests.person import DATABASE, NAME
from tests.rig import ASKUSER, PATIENCE
from tests.tmux import Tmux

pytestmark = pytest.mark.pty

ON_EACH_THREAD = {
    "main": "ask()",
    "thread": "thread = threading.Thread(target=ask); thread.start(); thread.join()",
}
REPORTING = """
def ask():
    handlers = lambda: [signal.getsignal(each) for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGWINCH)]
    before = handlers()
    try:
        result = askuser.Tool(console=console, settings={"fullscreen": FULLSCREEN}).handle(NAME)
    except askuser.Interrupted as pressed:
        result = pressed.result
        assert isinstance(pressed, KeyboardInterrupt) and pressed.outcome == result.outcome
    assert handlers() == before and sys.stdout is sys.__stdout__ and console.file is sys.__stdout__
    report(result.outcome.model_dump(mode="json"))
"""


@pytest.mark.parametrize("thread", ON_EACH_THREAD)
@pytest.mark.parametrize(("key", "fullscreen"), [("enter", False), ("ctrl+c", False), ("ctrl+c", True)])
def test_after_an_answer_or_ctrl_c(tmp_path, thread, key, fullscreen):
    with host(tmp_path, f"FULLSCREEN = {fullscreen}{REPORTING}{ON_EACH_THREAD[thread]}") as term:
        term.wait_for("What is it called?")
        term.press("n", "o", key)
        outcome = term.report()
        assert (outcome["status"], outcome["unsent"]) == (
            ("answered", []) if key == "enter" else ("cancelled", ["no"])
        )
        term.assert_restored()


def test_after_an_exception_with_the_typed_words_printed(tmp_path):
    source = """
        class Prompt:
            def __rich_console__(self, console, options):
                yield 1 / (options.max_width - 70) and "prompt"
        askuser.ask(NAME, prompt=Prompt())
    """
    with host(tmp_path, source, rows=60) as term:
        term.wait_for("What is it called?")
        term.type("draft")
        term.wait_for("draft")
        term.resize(70, 60)
        assert term.finish() == 1
        assert "ZeroDivisionError" in term.text
        assert "not sent: “draft”" in term.text
        term.assert_restored()


@pytest.mark.parametrize("ask", ["askuser.ask(NAME)", "asyncio.run(askuser.ask_async(NAME))"])
def test_after_sigterm_which_still_ends_the_process(tmp_path, ask):
    with host(tmp_path, ask, env={"ASKUSER_TRANSCRIPT": "asked.jsonl"}) as term:
        term.wait_for("What is it called?")
        term.type("draft")
        term.wait_for("draft")
        term.process.send_signal(signal.SIGTERM)
        assert term.finish() == -signal.SIGTERM
        assert "│" not in term.text
        assert "draft" in (tmp_path / "asked.jsonl").read_text()
        term.assert_restored()


def test_the_hosts_own_sigterm_handler_runs_once(tmp_path):
    source = """
        heard = []
        signal.signal(signal.SIGTERM, lambda *_: heard.append("term"))
        first = askuser.ask(NAME)
        report([heard, first.status, askuser.ask(DATABASE).status])
    """
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        term.process.send_signal(signal.SIGTERM)
        term.wait_for("Which database?")
        term.press("1", "enter")
        assert term.report() == [["term"], "cancelled", "answered"]


def test_after_a_cancelled_task(tmp_path):
    source = """
        import termios
        async def main():
            # macOS sets PENDIN by itself on going back to line mode.
            mode = lambda: termios.tcgetattr(0)[3] & ~termios.PENDIN
            before = mode()
            task = asyncio.create_task(askuser.ask_async(NAME))
            await asyncio.to_thread(when_exists, "cancel")
            task.cancel()
            await asyncio.wait([task])
            report([task.cancelled(), mode() == before])
        asyncio.run(main())
    """
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        term.type("draft")
        term.wait_for("draft")
        (tmp_path / "cancel").touch()
        assert term.report() == [True, True]
        assert "not sent: “draft”" in term.text
        term.assert_restored()


def test_when_the_program_ends_under_a_daemon_threads_panel(tmp_path):
    source = 'threading.Thread(target=askuser.ask, args=[NAME], daemon=True).start(); when_exists("end")'
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        (tmp_path / "end").touch()
        assert term.finish() == 0
        term.assert_restored()


# Drawing a frame with "draft" in it blocks until the file "drawn" exists. The drawing thread has the
# panel's write lock if it blocks in `paint`, and not if it blocks in `update`.
SLOW_DRAW = """
import termios
from askuser._terminal.output.live import PanelLive
from askuser._terminal.output.painter import Painter
owner, name = {"update": (PanelLive, "update"), "paint": (Painter, "paint")}[STEP]
quick = getattr(owner, name)
def slow(self, frame, **options):
    if any("draft" in row.text for row in frame.rows):
        open("stuck", "w").close()
        when_exists("drawn")
    return quick(self, frame, **options)
setattr(owner, name, slow)
tool = askuser.Tool(settings={"fullscreen": FULLSCREEN})
"""


@contextmanager
def stuck_in_a_draw(folder, source, step="update", fullscreen=True):
    with host(folder, f"STEP, FULLSCREEN = {step!r}, {fullscreen}{SLOW_DRAW}{dedent(source)}") as term:
        term.wait_for("What is it called?")
        term.paste("draft")
        term.wait_until((folder / "stuck").exists)
        yield term


@pytest.mark.parametrize(("step", "fullscreen"), [("update", False), ("paint", False), ("paint", True)])
def test_when_a_task_is_cancelled_during_a_slow_draw(tmp_path, step, fullscreen):
    source = """
        async def main():
            task = asyncio.create_task(tool.handle_async(NAME))
            await asyncio.to_thread(when_exists, "stuck")
            task.cancel()
            await asyncio.wait([task])
            print("the task has ended", sys.stdout is sys.__stdout__)
            await asyncio.to_thread(when_exists, "drawn")
            report((await tool.handle_async({"question": "And now?"})).outcome.status)
        asyncio.run(main())
    """
    with stuck_in_a_draw(tmp_path, source, step, fullscreen) as term:
        term.wait_for("the task has ended True")
        term.assert_restored()
        assert fullscreen or "What is it called?" not in term.text
        (tmp_path / "drawn").touch()
        term.wait_for("And now?")
        assert b"draft" in term.raw, "the read-back still shows what was typed"
        # The last panel closed under the person's hands, so this one waits for an arrow.
        term.press("down", "x", "enter")
        assert term.report() == "answered"
        term.assert_restored()


def test_when_the_program_ends_during_a_slow_draw(tmp_path):
    source = 'threading.Thread(target=tool.handle, args=[NAME], daemon=True).start(); when_exists("stuck")'
    with stuck_in_a_draw(tmp_path, source) as term:
        assert term.finish() == 0
        term.assert_restored()


@pytest.mark.parametrize(
    ("ask", "step", "number"),
    [
        ("tool.handle(NAME)", "paint", signal.SIGTERM),
        ("asyncio.run(tool.handle_async(NAME))", "update", signal.SIGHUP),
    ],
)
def test_a_signal_ends_the_process_during_a_slow_draw(tmp_path, ask, step, number):
    with stuck_in_a_draw(tmp_path, ask, step) as term:
        term.process.send_signal(number)
        assert term.finish() == -number
        term.assert_restored()


def test_when_the_program_ends_while_its_key_function_blocks(tmp_path):
    source = """
        import readchar
        tool = askuser.Tool(read_key=readchar.readkey)
        threading.Thread(target=tool.handle, args=[NAME], daemon=True).start()
        when_exists("end")
    """
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        (tmp_path / "end").touch()
        assert term.finish() == 0
        term.assert_restored()


def test_a_killed_fullscreen_panel_leaves_no_mouse_reports(tmp_path):
    with host(tmp_path, 'askuser.ask(NAME, settings={"fullscreen": True})') as term:
        term.wait_for("What is it called?")
        assert b"\x1b[?1000h" in term.raw
        os.killpg(term.process.pid, signal.SIGKILL)
        term.process.wait()
        while b"\x1b[?1049l" not in term.raw:
            assert term.pump(PATIENCE), "the alternate screen was left on"
        assert b"\x1b[?1006l\x1b[?1000l" in term.raw


def test_a_hang_up_ends_the_ask_unanswered(tmp_path):
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.type("draft")
        term.wait_for("draft")
        term.hang_up()
        assert (term.outcome()["status"], term.outcome()["unsent"], term.finish()) == (
            "cancelled",
            ["draft"],
            1,
        )


def test_the_end_of_input_does_too_where_the_signal_is_ignored(tmp_path):
    source = "signal.signal(signal.SIGHUP, signal.SIG_IGN); report(askuser.ask(NAME).status); os._exit(0)"
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        term.hang_up()
        assert term.report() == "cancelled"


@pytest.mark.parametrize("thread", ON_EACH_THREAD)
def test_ctrl_z_resumes_and_redraws(tmp_path, thread):
    command = script(tmp_path, f"FULLSCREEN = False{REPORTING}{ON_EACH_THREAD[thread]}")
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(shlex.join(command))
        tmux.wait_for("What is it called?")
        tmux.press("no", "C-z")
        tmux.wait_for("Stopped")
        assert "│" not in tmux.screen
        tmux.run("fg")
        tmux.wait_for("What is it called?")
        tmux.press("tes", "Enter")
        tmux.wait_until(lambda: tmux.scrollback[-1] == "$")
        assert unstamped(tmux.scrollback)[-3:-1] == read_back("What is it called?", "“notes”")
        assert "│" not in tmux.screen


def test_a_suspended_ask_can_be_killed(tmp_path):
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(shlex.join(script(tmp_path, "askuser.ask(NAME)")))
        tmux.wait_for("What is it called?")
        tmux.press("C-z")
        tmux.wait_for("Stopped")
        tmux.run(
            "pid=$(jobs -p); kill %1; while kill -0 $pid; do sleep 0.1; done 2> /dev/null; echo it is $((1))"
        )
        tmux.wait_for("it is 1")


def test_a_background_job_finds_nobody_to_ask(tmp_path):
    (tmp_path / "call.json").write_text(json.dumps(DATABASE))
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(f"{ASKUSER} ask --json call.json > out.json & wait $!; echo status $?")
        tmux.wait_for("status 1\n")
    assert json.loads((tmp_path / "out.json").read_text())["status"] == "unavailable"
