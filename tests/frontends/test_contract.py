"""Whatever the frontend, an ask is timed out, recorded and reported once."""

import asyncio
import io
import json
import threading
import time
import warnings

import anyio
import pytest
import trio
from rich.console import Console

import askuser
from askuser import Answer, Outcome, testing
from askuser._asking.frontend import Frontend
from askuser.integrations import _calls
from tests.person import DATABASE, NAME, TARGETS

SECRET = askuser.Ask(questions=[askuser.Question(question="Password?", secret=True)])


@pytest.fixture
def released():
    """What a blocking frontend waits on. It is set when the test ends."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture(params=["function", "coroutine", "dialogs", "async dialogs"])
def unanswering(request, released):
    async def for_ever(*arguments):
        await asyncio.sleep(5)

    def blocking(*arguments):
        released.wait(5)

    wait = for_ever if request.param in ("coroutine", "async dialogs") else blocking
    return askuser.Dialogs(select=wait, input=wait, confirm=wait) if "dialogs" in request.param else wait


def statuses(file):
    return [json.loads(line)["outcome"]["status"] for line in file.read_text().splitlines()]


def test_a_cancelled_task_is_recorded(tmp_path, unanswering):
    tool = askuser.Tool(frontend=unanswering, settings={"transcript": tmp_path / "asked"})
    with pytest.raises(asyncio.TimeoutError):
        asyncio.run(asyncio.wait_for(tool.handle_async(DATABASE), 0.1))
    assert statuses(tmp_path / "asked") == ["cancelled"]


def test_the_timeout_holds_under_the_async_methods(tmp_path, unanswering):
    tool = askuser.Tool(frontend=unanswering, settings={"timeout": 0.1, "transcript": tmp_path / "asked"})
    assert asyncio.run(tool.handle_async(DATABASE)).outcome.status == "timed_out"
    assert statuses(tmp_path / "asked") == ["timed_out"]


def test_the_timeout_holds_for_a_blocking_function(released):
    outcome = askuser.ask(DATABASE, frontend=lambda call: released.wait(5), settings={"timeout": 0.1})
    assert outcome.status == "timed_out"


def test_the_timeout_ends_with_the_first_reply():
    def slowly(title, placeholder):
        time.sleep(0.4)
        return "notes"

    dialogs = askuser.Dialogs(select=lambda title, labels: labels[0], input=slowly, confirm=None)
    assert (
        askuser.ask([DATABASE, NAME], frontend=dialogs, settings={"timeout": 0.3}).answers[1].text == "notes"
    )


@pytest.mark.parametrize("run", [lambda main: asyncio.run(main()), trio.run], ids=["asyncio", "trio"])
def test_dialogs_may_be_coroutine_functions(run):
    async def select(title, labels):
        return labels[1]

    async def main():
        dialogs = askuser.Dialogs(select=select, input=lambda *_: "notes", confirm=None)
        return await askuser.ask_async([DATABASE, NAME], frontend=dialogs)

    first, second = run(main).answers
    assert (first.selected, second.text) == (["SQLite"], "notes")


def test_trio_times_out_a_coroutine_function():
    async def main():
        return await askuser.ask_async(
            DATABASE, frontend=lambda call: trio.sleep(5), settings={"timeout": 0.1}
        )

    assert trio.run(main).status == "timed_out"


def test_no_dialog_opens_after_the_call_was_cancelled(released):
    shown, is_open = [], threading.Event()

    def confirm(title, message):
        shown.append(message)
        is_open.set()
        return released.wait(5)

    async def main():
        task = asyncio.create_task(askuser.Tool(frontend=dialogs).handle_async(TARGETS))
        await asyncio.to_thread(is_open.wait)
        task.cancel()
        await asyncio.wait([task])

    dialogs = askuser.Dialogs(select=lambda title, labels: labels[0], input=lambda *_: "", confirm=confirm)
    asyncio.run(main())
    released.set()
    # This one waits until the first has let go of the dialogs.
    assert askuser.ask(DATABASE, frontend=dialogs).status == "answered"
    assert shown == ["dev"]


def test_on_outcome_gets_the_words_of_a_cancelled_task(released):
    outcomes, is_open = [], threading.Event()

    async def main():
        task = asyncio.create_task(tool.handle_async([NAME, DATABASE]))
        await asyncio.to_thread(is_open.wait)
        task.cancel()
        await asyncio.wait([task])

    dialogs = askuser.Dialogs(
        select=lambda *_: is_open.set() or released.wait(5), input=lambda *_: "notes", confirm=None
    )
    tool = askuser.Tool(frontend=dialogs, on_outcome=outcomes.append)
    asyncio.run(main())
    assert [(each.status, each.unsent) for each in outcomes] == [("cancelled", ["notes"])]


def test_on_outcome_is_called_once_however_an_ask_ends():
    outcomes = []
    tool = askuser.Tool(frontend=testing.keys("1", "enter", "ctrl+c"), on_outcome=outcomes.append)
    tool.handle(DATABASE)
    with pytest.raises(askuser.Interrupted):
        tool.handle(DATABASE)
    with pytest.raises(AssertionError, match="ran out"):
        tool.handle(DATABASE)
    assert [each.status for each in outcomes] == ["answered", "cancelled", "cancelled"]


def test_an_on_outcome_that_raises_costs_no_answer():
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        assert askuser.ask(DATABASE, frontend=testing.answers("SQLite"), on_outcome=lambda _: 1 / 0).answers


def test_a_coroutine_function_runs_in_the_callers_task():
    async def frontend(call):
        return Outcome.sent(call, [Answer.to(call.questions[0], text=asyncio.current_task().get_name())])

    async def main():
        return await asyncio.create_task(askuser.ask_async(NAME, frontend=frontend), name="caller")

    assert asyncio.run(main()).answers[0].text == "caller"


def test_scripted_keys_take_a_paste():
    person = testing.keys("\x1b[200~one\r2\x1b[201~", "enter")
    assert askuser.ask(NAME, frontend=person).answers[0].text == "one\n2"


def test_scripted_keys_follow_the_plain_setting():
    outcome = askuser.ask(
        TARGETS, frontend=testing.keys("1 3", "enter", "1", "enter"), settings={"plain": True}
    )
    assert outcome.answers[0].selected == ["dev", "prod"]


def test_instructions_use_the_hosts_description():
    assert "Ask about lunch only." in askuser.Tool(description="Ask about lunch only.").instructions()


def through_an_integration(tool, on_outcome):
    return _calls.handle(tool, SECRET, on_outcome)


def through_the_tool(tool, on_outcome):
    return askuser.Tool(frontend=testing.answers("hunter2"), on_outcome=on_outcome).handle(SECRET)


@pytest.mark.parametrize("handle", [through_the_tool, through_an_integration])
def test_a_failing_on_outcome_loses_no_answer_and_prints_no_secret_with_warnings_as_errors(handle, capsys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tool = askuser.Tool(frontend=testing.answers("hunter2"))
        result = handle(tool, lambda outcome: int(outcome.answers[0].text))
    assert "hunter2" in result.text
    assert capsys.readouterr().err == "askuser: on_outcome raised ValueError\n"


@pytest.mark.parametrize("host", ["blocking", "blocking in a task", "asyncio", "trio"])
def test_an_async_on_outcome_runs(host):
    heard = []

    async def on_outcome(outcome):
        await (trio if host == "trio" else asyncio).sleep(0)
        heard.append(outcome.status)

    async def block():
        tool.handle(DATABASE)
        await asyncio.sleep(0.01)

    tool = askuser.Tool(frontend=testing.answers("SQLite"), on_outcome=on_outcome)
    {
        "blocking": lambda: tool.handle(DATABASE),
        "blocking in a task": lambda: asyncio.run(block()),
        "asyncio": lambda: asyncio.run(tool.handle_async(DATABASE)),
        "trio": lambda: trio.run(tool.handle_async, DATABASE),
    }[host]()
    assert heard == ["answered"]


@pytest.mark.parametrize("backend", ["asyncio", "trio"])
def test_a_cancelled_scope_reaches_the_async_on_outcome_of_tool_and_integration(backend):
    heard = []

    async def on_outcome(outcome):
        await anyio.sleep(0.001)
        heard.append(outcome.status)

    async def main():
        async def cancel(call):
            scope.cancel()
            await anyio.sleep(5)

        with anyio.CancelScope() as scope:
            tool = askuser.Tool(frontend=cancel, on_outcome=on_outcome)
            await _calls.handle_async(tool, DATABASE, on_outcome)
        with anyio.move_on_after(5):
            while len(heard) < 2:
                await anyio.sleep(0.001)

    anyio.run(main, backend=backend)
    assert heard == ["cancelled", "cancelled"]


def test_an_async_ask_that_fails_before_it_starts_gives_up_its_turn():
    tool = askuser.Tool(console=Console(file=io.StringIO()))
    with pytest.raises(RuntimeError):
        tool.handle_async(DATABASE).send(None)  # No event loop is running.
    assert asyncio.run(asyncio.wait_for(tool.handle_async(DATABASE), 2)).outcome.status == "unavailable"


def test_an_integrations_settings_reach_no_other_ask():
    class Limits(Frontend):
        def _show(self, ask):
            limits.append(ask.settings.max_image_bytes)
            if len(limits) == 1:
                tool.handle(DATABASE)

    limits, tool = [], askuser.Tool(frontend=Limits())
    _calls.handle(tool, DATABASE, None, images=False)
    assert limits == [0, tool.settings["max_image_bytes"]]
