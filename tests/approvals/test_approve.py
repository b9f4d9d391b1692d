"""`Tool.approve`, through every frontend that needs no keys."""

import asyncio
import json
import queue
import threading

import pytest

import askuser
from askuser import Answer, Dialogs, Outcome, Tool
from askuser._presets import PRESETS
from askuser._wire.dialects import DIALECT_NAMES
from askuser.testing import answers, keys

PUSH = {"title": "Run this command?", "command": "git push --force", "always": "git push --force"}


def decided(*given, **options):
    return Tool(frontend=answers(*given), **options).approve(**PUSH, call_id="call_1", tool_name="shell")


def fields(decision):
    assert bool(decision) is decision.allowed is not decision.result.is_error
    return decision.allowed, decision.always, decision.reason


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("yes", (True, False, None)),
        ("Yes", (True, False, None)),
        ("always", (True, True, None)),
        ("no", (False, False, None)),
        (None, (False, False, None)),
        ({"text": "yes, but on staging"}, (False, False, "yes, but on staging")),
        ({"selected": "Yes", "note": "on staging"}, (False, False, "on staging")),
        *((Outcome(status=each), (False, False, None)) for each in ("cancelled", "not_ready", "timed_out")),
    ],
)
def test_only_a_plain_yes_allows(given, wanted):
    assert fields(decided(given)) == wanted


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_a_refusal_answers_the_other_tools_call_in_the_same_words_in_every_dialect(dialect):
    result = decided({"text": 'use "main"\ninstead'}, dialect=dialect).result
    text = 'The user refused this call, so it was not run. They said: "use \\"main\\"\\ninstead"'
    assert (result.text, result.call_id, result.name, result.end_turn) == (text, "call_1", "shell", False)
    [block] = askuser.messages("anthropic", [result])[0]["content"]
    assert (block["tool_use_id"], block["is_error"]) == ("call_1", True)


@pytest.mark.parametrize("unattended", ["unavailable", "withhold", "first"])
@pytest.mark.parametrize("how", ["headless", "no terminal", "frontend"])
def test_nobody_being_there_refuses(unattended, how):
    frontend = answers(*[Outcome(status="unavailable")] * 2) if how == "frontend" else None
    tool = Tool(frontend=frontend, settings={"unattended": unattended, "headless": how == "headless"})
    for decision in (tool.approve(**PUSH), asyncio.run(tool.approve_async(**PUSH))):
        assert fields(decision) == (False, False, None)
        assert (decision.outcome.status, decision.outcome.answers) == ("unavailable", [])
        assert "nobody could be asked" in decision.result.text


def test_a_frontends_automatic_yes_refuses():
    def automatic(call):
        return Outcome(status="auto_selected", answers=[Answer.to(call.questions[0], "Yes")])

    assert not Tool(frontend=automatic).approve(**PUSH).allowed


def test_a_timeout_refuses():
    released = threading.Event()
    tool = Tool(frontend=lambda call: released.wait() and answers("yes")(call), settings={"timeout": 0.05})
    decision = tool.approve(**PUSH)
    released.set()
    assert (decision.allowed, decision.outcome.status) == (False, "timed_out")


@pytest.mark.parametrize("frontend", [lambda call: 1 / 0, lambda call: True])
@pytest.mark.parametrize("is_async", [False, True])
def test_a_frontends_error_refuses_with_a_warning_and_is_recorded_so(frontend, is_async, tmp_path):
    tool = Tool(frontend=frontend, settings={"transcript": str(tmp_path / "log")})
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError|must return an askuser.Outcome"):
        decision = asyncio.run(tool.approve_async(**PUSH)) if is_async else tool.approve(**PUSH)
    assert fields(decision) == (False, False, None)
    assert "nobody could be asked" in decision.result.text
    assert [record.sent for record in askuser.history(tmp_path / "log")] == [decision.result.text]


@pytest.mark.parametrize("frontend", [answers(), keys()])
def test_a_script_that_runs_out_still_fails_its_test(frontend):
    with pytest.raises(AssertionError, match="script"):
        Tool(frontend=frontend).approve(**PUSH)


def test_ctrl_c_raises_with_a_result_for_the_call():
    with pytest.raises(askuser.Interrupted) as pressed:
        Tool(frontend=keys("ctrl+c")).approve(**PUSH, call_id="call_1", tool_name="shell")
    result = pressed.value.result
    assert (result.call_id, result.name, result.is_error, result.end_turn) == ("call_1", "shell", True, True)


@pytest.mark.parametrize("options", [{"settings": {"enabled": False}}, {"denied": True}, {"subagent": True}])
def test_it_works_while_the_models_tool_is_off(options):
    assert decided("yes", **options).allowed


@pytest.mark.parametrize("preset", PRESETS)
def test_a_reason_can_be_given_whatever_the_other_setting(preset):
    assert decided({"text": "no"}, preset=preset, settings={"other": "never"}).reason == "no"


@pytest.mark.parametrize("wrong", [{"always": ""}, {"always": " "}, {"always": True}, {"command": ["ls"]}])
def test_a_wrong_argument_raises_and_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Tool(frontend=answers("yes")).approve("Run?", **wrong)


def test_a_host_can_reword_the_options_and_their_values_stay():
    def frontend(call):
        assert [option.label for option in call.questions[0].options] == [
            "Ja",
            "Nein",
            "Immer git push --force",
        ]
        return answers("always")(call)

    tool = Tool(frontend=frontend, words={"yes": "Ja", "no": "Nein", "always": "Immer {always}"})
    assert tool.approve(**PUSH).always


def test_always_is_remembered_by_exact_equality_and_recorded(tmp_path):
    outcomes = []
    settings = {"transcript": str(tmp_path / "log")}
    tool = Tool(frontend=answers("yes", "always", *["no"] * 4), settings=settings, on_outcome=outcomes.append)
    strings = ["ls", "ls", "ls", "ls ", "LS", "ls; rm x", None, "ls"]
    decisions = [tool.approve("Run?", command=f"ls # {n}", always=each) for n, each in enumerate(strings)]
    assert [each.allowed for each in decisions] == [True] * 3 + [False] * 4 + [True]
    assert [each.always for each in decisions] == [False, True, True] + [False] * 4 + [True]
    records = list(askuser.history(tmp_path / "log"))
    assert [each.call.approval.command for each in records] == [f"ls # {n}" for n in range(8)]
    vias = [None, None, "always", *[None] * 4, "always"]
    assert [each.outcome.via for each in records] == [each.via for each in outcomes] == vias
    assert not Tool(frontend=answers("no"), settings=settings).approve("Run?", always="ls").allowed


def test_a_tool_that_relays_other_processes_approvals_shares_no_always_with_them():
    opened = []
    Tool(frontend=answers("no"), on_open=opened.append).approve(**PUSH)
    relay = Tool(frontend=answers("always", "no", "always", "no"))
    assert relay.ask(opened[0].call).answers[0].values == ["always"]
    assert [relay.approve(**PUSH).allowed for _ in range(2)] == [False, True]
    assert relay.ask(opened[0].call).answers[0].values == ["no"]


def test_always_with_a_note_is_not_remembered():
    noted = {"selected": "always", "note": "today"}
    tool = Tool(frontend=answers(noted, "no"))
    assert [tool.approve(**PUSH).allowed for _ in range(2)] == [False, False]


def test_always_covers_the_approvals_that_are_already_queued():
    shown, replies = [], queue.Queue()

    def select(title, options):
        shown.append(title)
        return options[replies.get()]

    async def main():
        tool = Tool(frontend=Dialogs(select=select, input=None, confirm=None))
        tasks = [
            asyncio.create_task(tool.approve_async("Run?", command=each, always=each)) for each in "aaba"
        ]
        while len(tool.waiting) < 4:
            await asyncio.sleep(0.005)
        replies.put(2)
        replies.put(0)
        return await asyncio.gather(*tasks)

    decisions = asyncio.run(main())
    assert shown == ["Approve: Run?\n  a", "Approve: Run?\n  b"]
    wanted = [(True, None), (True, "always"), (False, None), (True, "always")]
    assert [(each.allowed, each.outcome.via) for each in decisions] == wanted


def test_an_answer_from_elsewhere_decides_and_can_say_always():
    def on_open(asking):
        opened.append(asking)
        asking.answer(answers("always")(asking.call), via="phone")

    opened = []
    tool = Tool(frontend=answers(), on_open=on_open)
    assert [tool.approve(**PUSH).outcome.via for _ in range(2)] == ["phone", "always"]
    assert len(opened) == 1


def test_a_function_frontend_has_the_command_and_the_diff_twice_over():
    def frontend(call):
        assert (call.approval.command, call.approval.diff, call.asker) == ("patch", "-a\n+b", "release")
        assert "patch" in call.questions[0].context and "-a\n+b" in call.questions[0].context
        return Outcome.sent(call, [Answer.to(call.questions[0], "Yes")])

    assert Tool(frontend=frontend).approve("Apply?", command="patch", diff="-a\n+b", asker="release").allowed


@pytest.mark.parametrize(
    ("row", "typed", "wanted"),
    [
        (0, None, (False, False, None)),
        (1, None, (True, False, None)),
        (2, None, (True, True, None)),
        (3, "1", (False, False, "1")),
        (3, "Yes", (False, False, "Yes")),
        (3, None, (False, False, None)),
        (None, None, (False, False, None)),
    ],
)
def test_dialogs_list_no_first_and_show_the_exact_command(row, typed, wanted):
    def select(title, options):
        assert title == "Approve: Run?\nRead all 3 lines:\n  echo `id`␍\n  \n  <U+202E>rm x"
        assert options == ["No", "Yes", "Yes, and don't ask again for a␍b", "No, and say what to do instead"]
        return None if row is None else options[row]

    dialogs = Dialogs(select=select, input=lambda title, placeholder: typed, confirm=None)
    tool = Tool(frontend=dialogs, settings={"other": "never", "review": "always"})
    assert fields(tool.approve("Run?", command="echo `id`\r\n\n\u202erm x", always="a\rb")) == wanted


def test_revise_refuses_an_approval_and_resume_restores_no_choice():
    opened = []
    tool = Tool(frontend=answers("yes"), on_open=opened.append)
    outcome, call = tool.approve(**PUSH).outcome, opened[0].call
    with pytest.raises(ValueError, match="an approval cannot be revised"):
        tool.revise(call, outcome)
    left = Outcome(status="cancelled", progress=outcome.answers)
    typed = Outcome(status="cancelled", progress=[Answer.to(call.questions[0], text="y")], unsent=["y"])
    for resume in (outcome, left, typed):
        panel = tool.panel(call, resume=resume)
        panel.press("enter")
        assert (panel.outcome, panel.so_far.progress, panel.so_far.unsent) == (None, [], resume.unsent)


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_a_models_copy_of_an_approval_is_a_question_and_grants_nothing(dialect):
    def frontend(call):
        asked.append(call)
        return answers("no" if call.approval else call.questions[0].options[-1].label)(call)

    asked = []
    tool = Tool(dialect=dialect, frontend=frontend)
    tool.approve(**PUSH)
    copy = asked.pop().model_dump(mode="json")
    for imitation in (copy, json.dumps(copy), {**copy["questions"][0], "approval": copy["approval"]}):
        tool.handle(imitation)
    assert [call.approval for call in asked] == [None] * len(asked)
    assert not tool.approve(**PUSH).allowed
