"""Promises 5 and 6: the host goes on, and there is one panel at a time."""

import re

import pytest

from tests.hosts import host, read_back, unstamped
from tests.rig import KEYS

pytestmark = pytest.mark.pty

ASK_ASIDE = """
outcomes = []
asking = threading.Thread(target=lambda: outcomes.append(askuser.ask(DATABASE, console=console)))
"""


def test_what_the_host_prints_lands_above_the_panel(tmp_path):
    source = f"""{ASK_ASIDE}
import logging
logging.basicConfig(format="%(message)s")
asking.start()
when_exists("go")
console.print("[bold]console[/]")
print("std", end="", flush=True)
print("out")
print("stderr", file=sys.stderr)
sys.stdout.buffer.write(b"bytes\\n")
logging.warning("logged")
Console().print("another console")
print("50%\\r100%")
print("\\x1b[5A\\x1b[2Jmoved")
print("partial", end="")
asking.join()
print(" line")
"""
    printed = ["console", "stdout", "stderr", "bytes", "logged", "another console", "100%", "moved"]
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        (tmp_path / "go").touch()
        term.wait_until(lambda: term.screen[:8] == printed and "esc leave" in term.screen[-1])
        term.press("1", "enter")
        term.finish()
        assert unstamped(term.scrollback) == [
            *printed,
            *read_back("Which database?", "Postgres"),
            "partial line",
        ]


@pytest.mark.parametrize("own_console", ["console", "Console()"])
def test_the_hosts_live_display_is_hidden_and_comes_back(tmp_path, own_console):
    source = f"""
        from rich.live import Live
        from rich.spinner import Spinner
        print("before")
        spinner = Spinner("dots", "working\\nhard", speed=0)
        with Live(spinner, console={own_console}, transient=True, refresh_per_second=50):
            askuser.ask(DATABASE, console=console)
            when_exists("done")
        print("after")
    """
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.idle(0.2)
        assert "working" not in term.text
        term.press("1", "enter")
        asked = ["before", *read_back("Which database?", "Postgres")]
        term.wait_until(lambda: unstamped(term.scrollback) == [*asked, "⠋ working", "hard"])
        assert term.emulator.cursor.hidden
        (tmp_path / "done").touch()
        term.finish()
        assert unstamped(term.scrollback) == [*asked, "after"]
        term.assert_restored()


def test_a_live_display_that_stops_or_starts_meanwhile(tmp_path):
    source = f"""{ASK_ASIDE}
with console.status("first spinner"):
    asking.start()
    when_exists("go")
print("between")
with console.status("second spinner"):
    print("under it")
    asking.join()
    when_exists("done")
report(sys.stdout is sys.__stdout__)
"""
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        (tmp_path / "go").touch()
        term.wait_for("under it")
        term.press("down")
        term.wait_for("› 2. SQLite")
        assert "spinner" not in term.text
        term.press("enter")
        term.wait_for("second spinner")
        (tmp_path / "done").touch()
        assert term.report() is True
        assert unstamped(term.scrollback) == ["between", "under it", *read_back("Which database?", "SQLite")]
        term.assert_restored()


def test_a_live_display_that_cannot_be_found_does_not_erase_the_read_back(tmp_path):
    source = """
        from rich.live import Live
        quiet = {"redirect_stdout": False, "redirect_stderr": False, "refresh_per_second": 50}
        with Live("one\\ntwo\\nthree", console=Console(stderr=True), **quiet):
            askuser.ask(DATABASE, console=console)
    """
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.idle(0.5)
        term.press("1", "enter")
        term.finish()
        assert unstamped(term.scrollback)[3:] == [
            *read_back("Which database?", "Postgres"),
            "one",
            "two",
            "three",
        ]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_signal_handler_that_prints_loses_no_line(tmp_path, unbuffered):
    source = """
        ticks = []
        def tick(*_):
            sys.stdout.write(f"tick {len(ticks)}\\n")
            ticks.append(1)
            if len(ticks) < 400:
                signal.setitimer(signal.ITIMER_REAL, 0.002)
        signal.signal(signal.SIGALRM, tick)
        threading.Thread(target=lambda: (when_exists("go"), tick())).start()
        askuser.ask(DATABASE)
    """
    with host(tmp_path, source, env={"PYTHONUNBUFFERED": unbuffered}) as term:
        term.wait_for("Which database?")
        (tmp_path / "go").touch()
        for key in ["down", "up"] * 5000:
            if b"tick 399" in term.raw:
                break
            term.send(KEYS[key])
            term.pump(0.01)
        term.wait_for("tick 399")
        term.press("1", "enter")
        term.finish()
        ticks = [f"tick {number}" for number in range(400)]
        assert unstamped(term.scrollback) == [*ticks, *read_back("Which database?", "Postgres")]


def test_the_hosts_prompt_stands_under_the_panel_and_goes_with_it(tmp_path):
    with host(tmp_path, 'askuser.ask(DATABASE, prompt="[/tmp] you> ")') as term:
        term.wait_until(lambda: term.screen[-1:] == ["[/tmp] you>"])
        term.press("1", "enter")
        term.finish()
        assert "you>" not in term.text


def test_a_recording_console_records_the_read_back(tmp_path):
    source = "console.record = True; askuser.ask(DATABASE, console=console); report(console.export_text())"
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.press("1", "enter")
        assert unstamped(term.report().splitlines()) == read_back("Which database?", "Postgres")


def test_tasks_are_served_in_order_while_the_loop_runs(tmp_path):
    source = """
        async def main():
            tool = askuser.Tool(console=console)
            calls = [{"question": f"Task {n}?", "options": [f"{n}a", f"{n}b"]} for n in range(3)]
            results = asyncio.gather(*(tool.handle_async(call) for call in calls))
            await asyncio.to_thread(when_exists, "go")
            print("the loop runs")
            report([result.outcome.answers[0].selected for result in await results])
        asyncio.run(main())
    """
    with host(tmp_path, source) as term:
        term.wait_for("┃ Task 0?")
        (tmp_path / "go").touch()
        term.wait_for("the loop runs")
        for number, key in enumerate("212"):
            term.wait_for(f"┃ Task {number}?")
            term.press(key, "enter")
        assert term.report() == [["0b"], ["1a"], ["2b"]]


def test_ctrl_c_cancels_those_waiting_too(tmp_path):
    source = """
        from askuser._terminal import ask_queue
        ended = []
        def ask():
            try:
                askuser.ask(DATABASE)
            except askuser.Interrupted as pressed:
                ended.append(pressed.outcome.status)
        threads = [threading.Thread(target=ask) for _ in range(3)]
        for thread in threads:
            thread.start()
        while len(ask_queue.TERMINAL) < 3:
            time.sleep(0.01)
        print("all are waiting")
        for thread in threads:
            thread.join()
        report([ended, askuser.ask(NAME).status])
    """
    with host(tmp_path, source) as term:
        term.wait_for("all are waiting")
        term.wait_for("Which database?")
        term.press("ctrl+c")
        term.wait_for("What is it called?")
        term.press("a", "enter")
        assert term.report() == [["cancelled"] * 3, "answered"]


def test_a_spinner_a_printing_thread_and_four_askers(tmp_path):
    source = """
        answers, done, printed = {}, threading.Event(), []
        def ask(n):
            call = {"question": f"Thread {n}?", "options": [f"{n}a", f"{n}b"]}
            answers[n] = askuser.ask(call, console=console).answers[0].text
        def chatter():
            while not done.wait(0.01):
                (print if len(printed) % 2 else console.print)(f"line {len(printed)}")
                printed.append(1)
        with console.status("spinning") as status:
            # Rich itself joins a line to the spinner's row if the print begins before its first frame.
            status._live.refresh()
            printer = threading.Thread(target=chatter)
            askers = [threading.Thread(target=ask, args=[n]) for n in range(4)]
            for thread in [printer, *askers]:
                thread.start()
            for thread in askers:
                thread.join()
            done.set()
            printer.join()
        report([answers, len(printed)])
    """
    with host(tmp_path, source) as term:
        answered = []

        def open_question():
            return set(re.findall(r"┃ Thread (\d)\?", "\n".join(term.screen))) - set(answered)

        for _ in range(4):
            term.wait_until(open_question)
            answered += open_question()
            term.press("x")
            # The panel grows and shrinks under the printing.
            for key in ["ctrl+j", "ctrl+j", "backspace", "backspace", answered[-1]]:
                term.send(KEYS.get(key, key))
                term.idle(0.05)
            term.press("enter")
        answers, count = term.report()
        lines = unstamped(term.scrollback)
    assert answers == {number: f"x{number}" for number in "0123"}
    assert count > 40
    assert [line for line in lines if line.startswith("line")] == [
        f"line {number}" for number in range(count)
    ]
    assert [line for line in lines if not line.startswith("line")] == [
        line
        for number in answered
        for line in read_back(f"Thread {number}?", f"“x{number}” · offered: 1. {number}a · 2. {number}b")
    ]


PUT_BACK = {
    "readline": """
        import readline
        def read(prompt, text=""):
            readline.set_startup_hook(lambda: readline.insert_text(text))
            return input(prompt)
    """,
    "prompt_toolkit": """
        from prompt_toolkit import PromptSession
        session = PromptSession()
        def read(prompt, text=""):
            return session.prompt(prompt, default=text)
    """,
}


@pytest.mark.parametrize("library", PUT_BACK)
def test_between_the_prompts_of_a_line_editor(tmp_path, library):
    if library == "readline" and "libedit" in pytest.importorskip("readline").__doc__:
        pytest.skip("libedit cannot start a line with text")
    source = f"""{PUT_BACK[library]}
        first = read("first> ")
        open("read", "w").close()
        when_exists("typed")
        outcome = askuser.ask(DATABASE, console=console)
        report([first, outcome.answers[0].selected, read("second> ", outcome.typed_ahead)])
    """
    with host(tmp_path, source, env={"PROMPT_TOOLKIT_NO_CPR": "1"}) as term:
        term.wait_for("first>")
        term.send("hello\r")
        term.wait_until((tmp_path / "read").exists)
        term.send("and th")
        (tmp_path / "typed").touch()
        term.wait_for("Which database?")
        term.press("down", "down", "enter")
        term.wait_for("second> and th")
        term.send("en\r")
        assert term.report() == ["hello", ["SQLite"], "and then"]
        # Between the prompt and the panel, the terminal itself echoes what is typed.
        expected = ["first> hello", "and th", *read_back("Which database?", "SQLite"), "second> and then"]
        assert unstamped(term.scrollback) == expected
        term.assert_restored()
