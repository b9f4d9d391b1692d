"""Forks, other processes, odd streams and odd signals."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
import rich

from tests.hosts import asking, host, read_back, unstamped
from tests.person import DATABASE, NAME
from tests.rig import ASKUSER, Terminal, environment
from tests.tmux import Tmux

pytestmark = pytest.mark.pty

ASKED = read_back("Which database?", "Postgres")
MEANWHILE = """
def meanwhile(work):
    threading.Thread(target=lambda: (when_exists("go"), work()), daemon=True).start()
"""


def go_once_open(term, folder):
    term.wait_for("2. SQLite")
    (folder / "go").touch()


def test_a_child_forked_meanwhile_can_be_terminated(tmp_path):
    source = f"""{MEANWHILE}
import multiprocessing, warnings
warnings.simplefilter("ignore")
def work():
    codes = set()
    for _ in range(10):
        child = multiprocessing.get_context("fork").Process(target=time.sleep, args=[100])
        child.start()
        child.terminate()
        child.join()
        codes.add(child.exitcode)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        pool.map(abs, [1, 2])
    print("ended by", codes)
meanwhile(work)
askuser.ask(DATABASE)
"""
    with host(tmp_path, source) as term:
        go_once_open(term, tmp_path)
        term.wait_for("ended by {-15}")
        term.press("enter")
        assert term.finish() == 0


def test_a_forked_child_prints_no_dead_panel_and_can_ask(tmp_path):
    source = f"""{MEANWHILE}
import warnings
warnings.simplefilter("ignore")
def work():
    if not os.fork():
        when_exists("closed")
        print("from the child", flush=True)
        askuser.ask(NAME)
        os._exit(0)
    print("forked")
meanwhile(work)
askuser.ask(DATABASE)
open("closed", "w").close()
os.wait()
"""
    with host(tmp_path, source) as term:
        go_once_open(term, tmp_path)
        term.wait_for("forked")
        term.press("enter")
        term.wait_for("What is it called?")
        term.type("x\r")
        assert term.finish() == 0
        named = read_back("What is it called?", "“x”")
        assert unstamped(term.scrollback) == ["forked", *ASKED, "from the child", *named]
        term.assert_restored()


TWO_PROCESSES = f"""
import subprocess
from pathlib import Path

if sys.argv[1:]:
    Path("first").write_text(str(os.getpid()))
    askuser.ask(DATABASE)
    sys.exit()
first = subprocess.Popen([sys.executable, __file__, "first"], env={{**os.environ, "TMPDIR": "."}})
when_exists("go")
def say_when_waiting():
    while not any(thread.name == "askuser-lock" for thread in threading.enumerate()):
        time.sleep(0.01)
    Path("waiting").touch()
threading.Thread(target=say_when_waiting, daemon=True).start()
signal.signal(signal.SIGTERM, lambda *_: None)
outcome = askuser.ask({NAME!r})
Path("ended").touch()
first.wait()
report([outcome.status, [answer.text for answer in outcome.answers]])
"""


def second_is_waiting(term, folder):
    go_once_open(term, folder)
    term.wait_until(lambda: (folder / "waiting").exists() or "called?" in term.text)
    assert "called?" not in term.text


@pytest.mark.parametrize("is_killed", [False, True])
def test_two_processes_ask_one_after_the_other(tmp_path, is_killed):
    with host(tmp_path, TWO_PROCESSES) as term:
        second_is_waiting(term, tmp_path)
        if is_killed:
            os.kill(int((tmp_path / "first").read_text()), signal.SIGKILL)
        else:
            term.press("enter")
        term.wait_for("What is it called?")
        term.type("notes\r")
        assert term.report() == ["answered", ["notes"]]
        named = read_back("What is it called?", "“notes”")
        # A killed panel is erased only from its cursor down, since the host may have printed meanwhile.
        *before, _, _ = lines = unstamped(term.scrollback)
        assert lines[-2:] == named and ("╰" not in term.text if is_killed else before == ASKED)
        term.assert_restored()
        assert term.lock_files() == []


def test_a_killed_job_with_the_same_number_does_not_change_the_hosts_own_raw_mode(tmp_path):
    source = """
        import termios
        mode = termios.tcgetattr(0)
        mode[0] &= ~(termios.ICRNL | termios.IXON)
        mode[3] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN | termios.ISIG)
        termios.tcsetattr(0, termios.TCSANOW, mode)
        before = termios.tcgetattr(0)
        when_exists("go")
        askuser.ask(DATABASE)
        report(termios.tcgetattr(0) == before)
    """
    with host(tmp_path, "askuser.ask(DATABASE)") as killed:
        killed.wait_for("2. SQLite")
        (lock,) = killed.lock_files()
        left_behind = lock.read_bytes()
    with host(tmp_path, source) as term:
        Path(str(lock).replace(f"job{killed.process.pid}", f"job{term.process.pid}")).write_bytes(left_behind)
        (tmp_path / "go").touch()
        term.wait_for("2. SQLite")
        term.press("enter")
        assert term.report() is True


def test_the_wait_for_another_process_can_be_cancelled(tmp_path):
    with host(tmp_path, TWO_PROCESSES) as term:
        second_is_waiting(term, tmp_path)
        term.process.terminate()
        term.wait_until((tmp_path / "ended").exists)
        term.press("enter")
        assert term.report() == ["cancelled", []]
        assert unstamped(term.scrollback) == ASKED
        term.assert_restored()


def test_a_stopped_job_does_not_block_the_next(tmp_path):
    (tmp_path / "first.json").write_text(json.dumps(DATABASE))
    (tmp_path / "second.json").write_text(json.dumps(NAME))
    with Tmux(tmp_path, 80, 24) as tmux:
        tmux.run(f"{ASKUSER} ask first.json")
        tmux.wait_for("2. SQLite")
        tmux.press("C-z")
        tmux.wait_for("Stopped")
        tmux.run(f"{ASKUSER} ask second.json")
        tmux.wait_for("What is it called?")


def test_no_line_is_lost_on_a_non_blocking_terminal(tmp_path):
    source = f"""{MEANWHILE}
os.set_blocking(0, False)
meanwhile(lambda: [print(number, "x" * 70) for number in range(600)])
askuser.ask(DATABASE)
"""
    with host(tmp_path, source) as term:
        go_once_open(term, tmp_path)
        term.wait_for("599 x")
        term.press("enter")
        assert term.finish() == 0
        assert unstamped(term.scrollback) == [*(f"{number} {'x' * 70}" for number in range(600)), *ASKED]


def test_a_character_split_across_writes_stays_whole(tmp_path):
    source = f"""{MEANWHILE}
def work():
    for byte in "é漢\\n".encode() + "字".encode()[:2]:
        sys.stdout.buffer.write(bytes([byte]))
    open("written", "w").close()
meanwhile(work)
askuser.ask(DATABASE)
sys.stdout.buffer.write("字".encode()[2:])
"""
    with host(tmp_path, source) as term:
        go_once_open(term, tmp_path)
        term.wait_until((tmp_path / "written").exists)
        term.press("enter")
        assert term.finish() == 0
        assert unstamped(term.scrollback) == ["é漢", *ASKED, "字"]


@pytest.mark.parametrize("passed_on", ['re.sub("\\x1b.*?[A-Za-z]", "", text)', '""'])
def test_a_wrapper_that_strips_or_swallows_cannot_hide_the_panel(tmp_path, passed_on):
    source = f"""{MEANWHILE}
import re
class Wrapper:
    logged = ""
    def write(self, text):
        self.logged += text
        return sys.__stdout__.write({passed_on})
    def __getattr__(self, name):
        return getattr(sys.__stdout__, name)
sys.stdout = wrapper = Wrapper()
meanwhile(lambda: (print("a line"), open("written", "w").close()))
askuser.ask(DATABASE)
report(wrapper.logged)
"""
    with host(tmp_path, source) as term:
        go_once_open(term, tmp_path)
        term.wait_until((tmp_path / "written").exists)
        term.press("down")
        term.wait_for("› 2. SQLite")
        term.press("enter")
        logged = term.report()
        assert ("a line" in logged, "SQLite" in logged, "│" in logged + term.text) == (True, True, False)


def test_keys_under_a_keyboard_protocol_that_the_host_left_on(tmp_path):
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.press(
            "\x1b[27;2;72~i\x1b[27;2;32~\x1b[98:66;2u\x1b[98:66;2:3uob\x1b[27;2;95~1x\x1b[127;2u\x1b[49;2u"
        )
        term.press("\x1b[57414u")
        assert term.outcome()["answers"][0]["text"] == "Hi Bob_1!"


def test_the_keypads_enter_takes_an_option(tmp_path):
    with asking(tmp_path, {"question": "Which port?", "options": ["8080", "9000", "3000"]}) as term:
        term.wait_for("3000")
        term.press("down", "\x1b[57414u")
        assert term.outcome()["answers"][0]["selected"] == ["9000"]


def test_under_trio_a_cancelled_ask_and_the_next(tmp_path):
    source = """
        import trio
        async def main():
            tool = askuser.Tool()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(tool.handle_async, NAME)
                await trio.to_thread.run_sync(when_exists, "cancel")
                nursery.cancel_scope.cancel()
            report((await tool.handle_async(DATABASE)).outcome.answers[0].selected)
        trio.run(main)
    """
    with host(tmp_path, source) as term:
        term.wait_for("What is it called?")
        (tmp_path / "cancel").touch()
        term.wait_for("2. SQLite")
        term.press("down", "enter")
        assert term.report() == ["SQLite"]
        term.assert_restored()


def test_sigquit_gives_the_terminal_back(tmp_path):
    with host(tmp_path, "askuser.ask(NAME)") as term:
        term.wait_for("What is it called?")
        term.process.send_signal(signal.SIGQUIT)
        assert term.finish() == -signal.SIGQUIT
        term.assert_restored()


def test_the_hosts_own_sigquit_handler_leaves_the_panel_open(tmp_path):
    source = 'signal.signal(signal.SIGQUIT, lambda *_: print("dumped")); report(askuser.ask(DATABASE).status)'
    with host(tmp_path, source) as term:
        term.wait_for("2. SQLite")
        term.process.send_signal(signal.SIGQUIT)
        term.wait_for("dumped")
        term.press("enter")
        assert term.report() == "answered"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGQUIT])
def test_the_command_prints_its_outcome_before_a_signal_ends_it(tmp_path, number):
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.type("draft")
        term.wait_for("draft")
        term.process.send_signal(number)
        outcome = term.outcome()
        assert (outcome["status"], outcome["unsent"], term.finish()) == ("cancelled", ["draft"], -number)
        term.assert_restored()


def test_over_rpc_too(tmp_path):
    (tmp_path / "call.json").write_text(json.dumps(NAME))
    command, pipe = [ASKUSER, "ask", "--rpc", "--json", tmp_path / "call.json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment(tmp_path)) as process:
        process.stdout.readline()
        process.terminate()
        assert json.loads(process.stdout.readline())["status"] == "cancelled"
        assert process.wait() == -signal.SIGTERM


@pytest.mark.parametrize(("output", "message"), [(">&-", "is closed"), (">/dev/full", "No space left")])
def test_the_command_says_in_one_line_that_it_cannot_print(tmp_path, output, message):
    if "full" in output and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    (tmp_path / "call.json").write_text(json.dumps(DATABASE))
    with Terminal(
        ["sh", "-c", f"{shlex.quote(ASKUSER)} ask --json call.json {output}"], cwd=tmp_path
    ) as term:
        if "full" in output:
            term.wait_for("2. SQLite")
            term.press("enter")
        assert term.finish() == 2
        *before, last = unstamped(term.scrollback)
        assert before == (ASKED if "full" in output else [])
        assert last.startswith("askuser: ")
        assert message in last


def test_keys_that_wait_as_a_new_screen_is_drawn_cannot_answer_it(tmp_path):
    source = """
        import select
        from askuser._terminal.output.live import PanelLive
        update, stalls = PanelLive.update, [lambda: select.select([0], [], [])]
        def slow_update(live, frame, **options):
            update(live, frame, **options)
            if stalls and any("Redis" in row.text for row in frame.rows):
                stalls.pop()()
        PanelLive.update = slow_update
        outcome = askuser.ask([DATABASE, {"question": "Which cache?", "options": ["Redis", "None"]}])
        report([answer.selected for answer in outcome.answers])
    """
    with host(tmp_path, source) as term:
        term.wait_for("2. SQLite")
        term.press("down", "enter")
        term.wait_for("Redis")
        term.get_ready("down")
        term.send("\x1b[B\r")
        term.wait_for("before this screen was drawn")
        term.press("up", "enter", "enter")
        assert term.report() == [["SQLite"], ["Redis"]]


@pytest.mark.parametrize("names", ["_render_hooks", "_shape", "_lock|_file|_restore_stdout|_render_buffer"])
def test_a_rich_without_a_private_name_gives_one_warning_and_a_panel(tmp_path, names):
    shutil.copytree(Path(rich.__file__).parent, tmp_path / "rich", ignore=shutil.ignore_patterns("*.pyc"))
    for path in (tmp_path / "rich").glob("*.py"):
        path.write_text(re.sub(rf"\b({names})\b", r"\1_renamed", path.read_text("utf-8")), "utf-8")
    source = """
        import warnings
        from rich.live import Live

        class Slow(Live):
            def refresh(self):
                # The Live's own thread gets to refresh first, which must not deadlock with the panel.
                time.sleep(0.3 if threading.current_thread() is threading.main_thread() else 0)
                super().refresh()

        with warnings.catch_warnings(record=True) as caught, Slow("A plan.", console=console):
            warnings.simplefilter("always")
            answers = [askuser.ask(call, console=console).status for call in (DATABASE, NAME)]
        report([answers, [str(each.message) for each in caught]])
    """
    with host(tmp_path, source) as term:
        term.wait_for("2. SQLite")
        term.press("enter")
        term.wait_for("What is it called?")
        term.type("x\r")
        answers, (warning,) = term.report()
        assert answers == ["answered", "answered"]
        assert re.search(f"Rich has no ({names})", warning)
        term.assert_restored()
