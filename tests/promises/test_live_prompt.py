"""A prompt_toolkit prompt that stays live while the agent asks."""

import re
import sys
import termios
from types import SimpleNamespace

import pytest
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

import askuser
from tests.hosts import host, read_back, unstamped
from tests.rig import ROOT, Terminal

pytestmark = pytest.mark.pty

PRELUDE = """
from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.application import in_terminal
from prompt_toolkit.patch_stdout import patch_stdout
session, tool, outcomes = PromptSession("you> "), askuser.Tool(), []
asking_now = threading.Lock()

def ask():
    print("the plan")
    with asking_now:
        outcomes.append(tool.handle(DATABASE).outcome)

async def ask_async():
    print("the plan")
    outcomes.append((await tool.handle_async(DATABASE)).outcome)

def aside(*steps):
    thread = threading.Thread(target=lambda: [step() for step in steps], daemon=True)
    thread.start()
    return thread

def until(name):
    return asyncio.to_thread(when_exists, name)

def finish(line):
    # The prompt comes back before an ask on another thread has returned, so this waits for the ask.
    with asking_now:
        report([line, [answer.selected for each in outcomes for answer in each.answers]])

aside(lambda: when_exists("print"), lambda: print("in the background"))
"""
ASYNC = """
async def agent():
    await until("ask")
    {}

async def main():
    with patch_stdout(raw={}):
        task = asyncio.create_task(agent())
        line = await session.prompt_async()
        await task
    finish(line)
asyncio.run(main())
"""
HOSTS = {
    "a task": ASYNC.format("await ask_async()", False),
    "a task, raw": ASYNC.format("await ask_async()", True),
    "a thread": ASYNC.format("await asyncio.to_thread(ask)", False),
    "blocking the loop": ASYNC.format("ask()", False),
    "a blocking prompt": """
with patch_stdout():
    aside(lambda: when_exists("ask"), ask)
    line = session.prompt()
finish(line)
""",
}
ASKED = read_back("Which database?", "SQLite")


def prompting(folder, source, **options):
    return host(folder, PRELUDE + source, replies=True, **options)


def open_the_panel(term, folder, typed="half a"):
    term.wait_for("you>")
    term.send(typed)
    term.wait_for(f"you> {typed}".strip())
    (folder / "ask").touch()
    term.wait_for("2. SQLite")
    assert "you>" not in term.text


def choose_sqlite(term):
    # Where the prompt holds a line, no row is marked, and the first arrow only marks the first.
    term.press(*["down"] * (1 if "› 1. Postgres" in term.text else 2))
    term.wait_for("› 2. SQLite")
    term.press("enter")


def end_the_line(term, typed="half a"):
    term.wait_for(f"you> {typed}".strip())
    term.send(" line\r")
    assert term.report() == [f"{typed} line", [["SQLite"]]]
    term.assert_restored()


@pytest.mark.parametrize("name", HOSTS)
def test_the_prompt_steps_aside_and_comes_back(tmp_path, name):
    with prompting(tmp_path, HOSTS[name]) as term:
        open_the_panel(term, tmp_path)
        (tmp_path / "print").touch()
        term.wait_for("in the background")
        choose_sqlite(term)
        term.wait_for("the plan")
        end_the_line(term)
        in_order = ["the plan", "in the background", *ASKED, "you> half a line"]
        # A line that `patch_stdout` has handed to a blocked event loop is printed once the loop runs again.
        plan_late = ["in the background", *ASKED, "the plan", "you> half a line"]
        assert unstamped(term.scrollback) in [in_order, *([plan_late] if name == "blocking the loop" else [])]


def test_a_loop_that_waits_for_the_asking_thread(tmp_path):
    with prompting(tmp_path, ASYNC.format("aside(ask).join()", False)) as term:
        open_the_panel(term, tmp_path)
        choose_sqlite(term)
        end_the_line(term)
        assert "│" not in term.text


def test_a_host_that_steps_aside_by_itself(tmp_path):
    source = ASYNC.format("async with in_terminal(): await ask_async()", False)
    with prompting(tmp_path, source) as term:
        open_the_panel(term, tmp_path)
        choose_sqlite(term)
        end_the_line(term)
        assert "│" not in term.text


def test_a_resize_and_prompt_toolkits_own_prints_leave_the_panel_whole(tmp_path):
    source = """asking = asyncio.create_task(ask_async())
    await until("resized")
    print_formatted_text("formatted")
    await asking"""
    with prompting(tmp_path, ASYNC.format(source, False)) as term:
        open_the_panel(term, tmp_path)
        term.resize_panel(90, 24)
        (tmp_path / "resized").touch()
        term.wait_for("formatted")
        choose_sqlite(term)
        end_the_line(term)
        assert unstamped(term.scrollback) == ["the plan", "formatted", *ASKED, "you> half a line"]


@pytest.mark.parametrize(
    ("before", "prompt"),
    [
        ("", "session.prompt()"),
        ("", "asyncio.run(session.prompt_async())"),
        # This prompt was created before the panel opened, but has not run yet.
        ("begun = session.app.run_async()", "asyncio.run(begun)"),
    ],
)
def test_a_prompt_that_starts_meanwhile_waits(tmp_path, before, prompt):
    source = f"""
with patch_stdout():
    {before}
    aside(ask)
    when_exists("prompt")
    print("prompting")
    line = {prompt}
finish(line)
"""
    with prompting(tmp_path, source) as term:
        term.wait_for("2. SQLite")
        (tmp_path / "prompt").touch()
        term.wait_for("prompting")
        choose_sqlite(term)
        end_the_line(term, "")
        assert unstamped(term.scrollback) == ["the plan", "prompting", *ASKED, "you>  line"]


def test_a_prompt_that_is_cancelled_meanwhile_leaves_the_keys_to_the_panel(tmp_path):
    source = """
async def main():
    with patch_stdout():
        prompt = asyncio.create_task(session.prompt_async())
        await until("ask")
        asking = asyncio.create_task(ask_async())
        await until("cancel")
        prompt.cancel()
        await asyncio.sleep(0.05)
        print("cancelled")
        await asyncio.wait([prompt, asking])
    finish(prompt.cancelled())
asyncio.run(main())
"""
    with prompting(tmp_path, source) as term:
        open_the_panel(term, tmp_path)
        (tmp_path / "cancel").touch()
        term.wait_for("cancelled")
        choose_sqlite(term)
        assert term.report() == [True, [["SQLite"]]]
        term.assert_restored()


def test_a_prompt_that_starts_after_a_child_was_killed_keeps_its_mode(tmp_path):
    killing = """
import subprocess
call = {"question": "The child's?", "options": ["Yes", "No"]}
child = subprocess.Popen([sys.executable, "-c", f"import askuser; askuser.ask({call})"])
when_exists("kill")
child.kill()
child.wait()
"""
    with prompting(tmp_path, killing + HOSTS["a task"]) as term:
        term.wait_for("The child's?")
        (tmp_path / "kill").touch()
        open_the_panel(term, tmp_path)
        choose_sqlite(term)
        term.wait_for("you> half a")
        assert not termios.tcgetattr(term.master)[3] & (termios.ECHO | termios.ICANON)


def test_two_calls_at_once(tmp_path):
    second = '{"question": "Which cache?", "options": ["Redis", "None"]}'
    source = ASYNC.format(f"await asyncio.gather(ask_async(), tool.handle_async({second}))", False)
    with prompting(tmp_path, source) as term:
        open_the_panel(term, tmp_path)
        choose_sqlite(term)
        term.wait_for("2. None")
        term.press("down", "down", "enter")
        term.wait_for("● Which cache?")
        end_the_line(term)
        asked = [*ASKED, *read_back("Which cache?", "None")]
        assert unstamped(term.scrollback) == ["the plan", *asked, "you> half a line"]


def test_a_line_can_be_seen_and_corrected_while_the_panel_is_open():
    command = [sys.executable, ROOT / "docs/examples/prompt_toolkit_chat.py"]
    with Terminal(command, replies=True) as term:
        term.wait_for("you>")
        term.send("go\rhello wrold")
        term.wait_for("2. SQLite")
        term.type("\x7f" * 4 + "orld")
        term.wait_for("> hello world")
        term.press("down", "enter")
        term.wait_until(lambda: term.screen[-1:] == ["you> hello world"] and "is told" in term.text)
        term.press("ctrl+c")
        assert (term.finish(), "Traceback" in term.text) == (0, False)


@pytest.mark.parametrize("before", ["hunter2", "hun", ""])
def test_a_password_being_typed_goes_back_to_its_prompt_alone(tmp_path, before):
    source = """
        from prompt_toolkit import PromptSession
        async def main():
            prompt = asyncio.create_task(PromptSession("key> ", is_password=True).prompt_async())
            await asyncio.to_thread(when_exists, "ask")
            outcome = await askuser.ask_async(DATABASE)
            has_leaked = "ter2" in repr(outcome) + outcome.model_dump_json()
            report([await prompt, outcome.draft, outcome.unsent, has_leaked])
        asyncio.run(main())
    """
    with host(tmp_path, source, replies=True) as term:
        term.wait_for("key>")
        term.send(before)
        term.wait_for(f"key> {'*' * len(before)}".strip())
        (tmp_path / "ask").touch()
        term.wait_for("kept for the prompt")
        term.type("hunter2".removeprefix(before))
        term.press("down", "enter")
        term.wait_for("key> *******")
        term.press("enter")
        assert (term.report(), b"ter2" in term.raw) == (["hunter2", "", [], False], False)


def test_the_example():
    with Terminal([sys.executable, ROOT / "docs/examples/prompt_toolkit_chat.py"], replies=True) as term:
        term.wait_for("you>")
        term.send("a notes app\rand al")
        term.wait_for("2. SQLite")
        term.press("down", "down")
        term.wait_for("› 2. SQLite")
        term.press("enter")
        term.wait_for("you> and al")
        term.send("so this")
        term.wait_until(lambda: term.screen[-1:] == ["you> and also this"] and "is told" in term.text)
        term.press("ctrl+u", "enter")
        assert term.finish() == 0
        assert "SQLite" in term.text.partition("is told")[2]
        assert "│" not in term.text
        term.assert_restored()


@pytest.mark.parametrize("page", ["docs/examples/prompt_toolkit_chat.py", "docs/hosts.md"])
@pytest.mark.parametrize(("typed", "line", "cursor"), [("", "half", 1), (" a line", "half a line", 11)])
def test_put_back_while_a_modal_has_made_the_prompt_read_only(page, typed, line, cursor):
    buffer = Buffer(document=Document("half", 1), read_only=True)
    names = {"askuser": askuser, "Document": Document, "session": SimpleNamespace(default_buffer=buffer)}
    exec(re.search(r"def put_back.*\n(    .*\n)+", (ROOT / page).read_text("utf-8"))[0], names)
    names["put_back"](askuser.Outcome(status="cancelled", typed_ahead=typed))
    assert (buffer.text, buffer.cursor_position) == (line, cursor)


def test_neither_library_is_imported_for_a_host_without_it(tmp_path):
    source = 'askuser.ask(DATABASE); report(sorted({"prompt_toolkit", "textual"} & set(sys.modules)))'
    with host(tmp_path, source) as term:
        term.wait_for("2. SQLite")
        choose_sqlite(term)
        assert term.report() == []
