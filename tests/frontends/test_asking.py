"""`Asking`: an open ask that anyone can answer, cancel or wait for."""

import asyncio
import io
import subprocess
import sys
import threading
import time

import pytest
import trio
from rich.console import Console

import askuser
from askuser import Answer, Ask, Outcome, Tool
from askuser.testing import answers, keys
from tests.person import DATABASE, NAME

each_loop = pytest.mark.parametrize(
    "run", [lambda main: asyncio.run(main()), trio.run], ids=["asyncio", "trio"]
)


def choosing(call, label):
    return Outcome.sent(call, [Answer.to(call.questions[0], label)])


@pytest.fixture
def away():
    """A blocking frontend that returns only when the test ends. `away.is_shown` says that it was called."""
    released = threading.Event()

    def frontend(*arguments):
        frontend.is_shown.set()
        released.wait(5)

    frontend.is_shown = threading.Event()
    yield frontend
    released.set()


def test_the_first_answer_wins_and_is_recorded_and_reported_once(away, tmp_path):
    heard, opened = [], []
    settings = {"transcript": tmp_path / "asked"}
    tool = Tool(frontend=away, on_open=opened.append, on_outcome=heard.append, settings=settings)
    asking = tool.open(DATABASE)
    assert (tool.waiting, opened, asking.outcome) == ([asking], [asking], None)
    assert away.is_shown.wait(5)
    assert asking.answer(choosing(asking.call, "SQLite"), via="phone")
    assert not asking.answer(choosing(asking.call, "Postgres")) and not asking.cancel()
    outcome = asking.outcome
    assert (outcome.answers[0].selected, outcome.via, tool.waiting) == (["SQLite"], "phone", [])
    assert (
        [asking.wait()]
        == heard
        == [each.outcome for each in askuser.history(tmp_path / "asked")]
        == [outcome]
    )


@pytest.mark.parametrize(("text", "fault"), [(None, "needs an answer"), ("70000", "at most 65535")])
def test_an_answer_that_fails_its_checks_is_refused_and_leaves_the_ask_open(away, text, fault):
    port = askuser.Question(question="Port?", checks=askuser.Checks(required=True, maximum=65535))
    asking = Tool(frontend=away).open(Ask(questions=[port]))
    with pytest.raises(ValueError, match=f"'Port\\?' fails its checks: .*{fault}"):
        asking.answer(Outcome.sent(asking.call, [Answer.to(port, text=text)]))
    assert asking.answer(Outcome.sent(asking.call, [Answer.to(port, text="80")]))


def test_a_wrong_answer_is_refused_and_a_short_wait_leaves_the_ask_open(away):
    asking = Tool(frontend=away).open(DATABASE)
    with pytest.raises(ValueError, match="but the call asked"):
        asking.answer(Tool(frontend=answers("x")).open(NAME).wait())
    with pytest.raises(TypeError, match=r"answer takes an askuser\.Outcome, not str"):
        asking.answer("SQLite")
    with pytest.raises(TimeoutError):
        asking.wait(0.01)
    assert asking.cancel() and asking.wait().status == "cancelled"


def test_what_was_typed_in_a_panel_that_lost_is_unsent():
    def frontend(call):
        panel = tool.panel(Ask.model_validate_json(call.model_dump_json()))
        panel.type("DuckDB")
        tool.waiting[0].answer(choosing(call, "SQLite"))
        assert panel.outcome.answers[0].selected == ["SQLite"]
        return choosing(call, "Postgres")

    tool = Tool(frontend=frontend)
    outcome = tool.handle(DATABASE).outcome
    assert (outcome.answers[0].selected, outcome.draft) == (["SQLite"], "DuckDB")


def test_an_ask_that_on_open_answers_is_never_shown_and_its_read_back_says_how():
    console = Console(file=io.StringIO())
    tool = Tool(
        console=console, on_open=lambda asking: asking.answer(choosing(asking.call, "SQLite"), "a rule")
    )
    assert "SQLite" in tool.handle(DATABASE).text
    assert console.file.getvalue().count("answered elsewhere · via a rule") == 1


def test_an_on_open_that_raises_costs_a_warning():
    with pytest.warns(RuntimeWarning, match="on_open raised ZeroDivisionError"):
        assert askuser.ask(DATABASE, frontend=answers("SQLite"), on_open=lambda _: 1 / 0).answers


def test_a_queued_ask_has_no_deadline_until_its_turn_and_never_opens_once_answered():
    shown, released = [], threading.Event()

    def select(title, labels):
        shown.append(title)
        tool.stop_timeout(first_call)
        return released.wait(5) and labels[0]

    tool = Tool(frontend=askuser.Dialogs(select=select, input=None, confirm=None), settings={"timeout": 0.3})
    first_call = tool.read(DATABASE)
    queue = [
        tool.open(first_call),
        *(tool.open({**DATABASE, "question": text}) for text in ("Second?", "Third?")),
    ]
    time.sleep(0.4)
    assert tool.waiting == queue and queue[1].answer(choosing(queue[1].call, "SQLite"))
    released.set()
    assert [each.wait().answers[0].selected for each in queue] == [["Postgres"], ["SQLite"], ["Postgres"]]
    assert not any("Second?" in title for title in shown)


def test_ctrl_c_and_a_frontends_error_reach_whoever_waits():
    with pytest.raises(askuser.Interrupted) as pressed:
        Tool(frontend=keys("ctrl+c")).open(DATABASE).wait()
    assert pressed.value.result.end_turn
    with pytest.raises(ZeroDivisionError):
        Tool(frontend=lambda call: 1 / 0).open(DATABASE).wait()


def test_handle_runs_a_blocking_frontend_on_the_callers_thread():
    threads = []
    Tool(
        frontend=lambda call: threads.append(threading.current_thread()) or Outcome(status="cancelled")
    ).handle(NAME)
    assert threads == [threading.current_thread()]


def test_on_outcome_may_wait_for_its_own_ask():
    opened, heard = [], []
    tool = Tool(
        frontend=answers("SQLite"),
        on_open=opened.append,
        on_outcome=lambda _: heard.append(opened[0].wait(5)),
    )
    assert [tool.open(DATABASE).wait()] == heard


@each_loop
def test_open_runs_a_coroutine_frontend_and_on_outcome_on_the_callers_loop(run):
    threads = []

    async def frontend(call):
        return choosing(call, "SQLite")

    async def on_outcome(outcome):
        threads.append(threading.current_thread())

    async def main():
        return await Tool(frontend=frontend, on_outcome=on_outcome).open(DATABASE)

    assert (run(main).answers[0].selected, threads) == (["SQLite"], [threading.current_thread()])


@each_loop
def test_a_coroutine_frontend_that_loses_is_cancelled_and_its_task_is_not(run):
    sleep, steps = trio.sleep if run is trio.run else asyncio.sleep, []

    async def frontend(call):
        threading.Thread(target=tool.waiting[0].answer, args=[choosing(call, "SQLite")]).start()
        try:
            await sleep(5)
            steps.append("slept")
        finally:
            steps.append("withdrawn")

    async def main():
        result = await tool.handle_async(DATABASE)
        await sleep(0.001)
        return result

    tool = Tool(frontend=frontend)
    assert ("SQLite" in run(main).text, steps) == (True, ["withdrawn"])


def test_cancelling_the_await_cancels_the_ask(away):
    async def main():
        asking = Tool(frontend=away).open(DATABASE)
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(asking, 0.05)
        return asking

    assert asyncio.run(main()).outcome.status == "cancelled"


def test_a_deadline_that_is_paused_starts_again_in_full(away):
    asking = Tool(
        frontend=away, settings={"timeout": 0.2}, on_open=lambda each: each._ask.deadline.pause()
    ).open(NAME)
    with pytest.raises(TimeoutError):
        asking.wait(0.3)
    asking._ask.deadline.restart()
    assert asking.wait(5).status == "timed_out"


def test_headless_asks_nobody_even_with_keys_to_read():
    def tool(**settings):
        console = Console(file=io.StringIO(), force_terminal=True)
        return Tool(console=console, read_key=iter(["\x1b"]).__next__, settings={"settle_ms": 0, **settings})

    assert tool().handle(DATABASE).outcome.status == "cancelled"
    assert tool(headless=True).handle(DATABASE).outcome.status == "unavailable"
    assert tool(headless=True, unattended="withhold").definitions("openai") == []


def test_scripted_answers_take_a_value_and_a_label_wins():
    options = [{"label": "A", "value": "B"}, {"label": "B", "value": "b"}, {"label": "C", "value": "c"}]
    tool = Tool(frontend=answers("c", "B", {"selected": ["b"], "note": "n"}))
    call = tool.read({"question": "Which?", "options": options})
    assert [tool.ask(call).answers[0].selected for _ in range(3)] == [["C"], ["B"], ["B"]]


def test_an_answer_stands_if_its_read_back_cannot_be_printed():
    (file := io.StringIO()).close()
    tool = Tool(console=Console(file=file), on_open=lambda each: each.answer(choosing(each.call, "SQLite")))
    assert "SQLite" in tool.handle(DATABASE).text


@pytest.mark.parametrize(("inner", "draft"), [(None, "half"), (DATABASE, "")])
def test_ctrl_c_in_a_frontends_own_ask_interrupts_the_outer_one(inner, draft):
    tool = Tool(frontend=lambda call: askuser.ask(inner or call, frontend=keys("half", "ctrl+c")))
    with pytest.raises(askuser.Interrupted) as pressed:
        tool.handle(NAME)
    assert (pressed.value.result.end_turn, pressed.value.outcome.draft) == (True, draft)


UNDER_TRIO = """
import sys, time, askuser, trio

def frontend(call):
    tool.panel(call).type("Duck")
    trio.from_thread.run_sync(typed.set, trio_token=token)
    time.sleep(30)

async def main():
    global token
    token = trio.lowlevel.current_trio_token()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(tool.handle_async, {"question": "Which?", "options": ["A", "B"]})
        await typed.wait()
        sys.exit(3) if sys.argv[1] == "exits" else nursery.cancel_scope.cancel()

tool, typed = askuser.Tool(frontend=frontend, settings={"transcript": "asked"}), trio.Event()
try:
    trio.run(main)
except BaseException:  # A nursery wraps the `SystemExit` in a group, which a host unwraps.
    sys.exit(3)
"""


@pytest.mark.parametrize(("end", "status", "work"), [("exits", 3, ["Duck"]), ("cancels", 0, [])])
def test_an_ask_under_trio_survives_an_exit_from_another_task_and_not_a_cancel(tmp_path, end, status, work):
    assert subprocess.run([sys.executable, "-c", UNDER_TRIO, end], cwd=tmp_path).returncode == status
    pending = Tool(settings={"transcript": tmp_path / "asked"}).pending(all_directories=True)
    assert [each.outcome.progress[0].text for each in pending] == work
