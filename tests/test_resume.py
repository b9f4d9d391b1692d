"""Progress, `resume=`, `on_progress`, asking again and `revise`, through `Tool` and a real panel."""

import asyncio
import json
import random
import threading
import time

import pytest
import rich
import trio
from rich.pretty import pretty_repr

import askuser
from askuser import Answer, Ask, Attachment, Outcome, Question, Tool
from askuser._model.outcome import MASK
from askuser._presets import PRESETS
from askuser._wire.dialects import DIALECT_NAMES
from askuser._wire.providers import PROVIDERS
from askuser.testing import answers, keys
from tests.person import DATABASE, NAME, TARGETS

CALL = Tool().read([DATABASE, TARGETS, NAME], call_id="call_1")
TOKEN = Ask(questions=[Question(question="Token?", secret=True), Question(question="Why?")])
# Two questions answered, and the third half typed.
WORK = ("2", "enter", "1 3", "enter", "note")
DONE = [(["SQLite"], None), (["dev", "prod"], None), ([], "note")]


def given(entries):
    return [(each.selected, each.text) for each in entries]


def ask(call, *pressed, resume=None, **options):
    try:
        return Tool(frontend=keys(*pressed), **options).ask(call, resume=resume)
    except askuser.Interrupted as interrupted:
        return interrupted.outcome


class Hands:
    """A host's frontend that presses one list of keys at each ask."""

    def __init__(self, *visits, **options):
        self.visits = list(visits)
        self.tool = Tool(frontend=self, **options)

    def __call__(self, call):
        panel = self.tool.panel(call)
        for key in self.visits.pop(0):
            key() if callable(key) else panel.press(key)
        return panel.cancel()


@pytest.mark.parametrize("leaving", [("esc", "esc"), ("ctrl+c",)])
def test_leaving_keeps_every_choice_and_word_and_sends_none(leaving):
    outcome = ask(CALL, *WORK, *leaving)
    assert (outcome.status, outcome.answers, outcome.unsent) == ("cancelled", [], ["note"])
    assert given(outcome.progress) == DONE
    for dialect in DIALECT_NAMES:
        assert "SQLite" not in Tool(dialect=dialect).result(CALL, outcome).text


def test_with_nothing_done_the_new_fields_stay_out_of_the_json():
    for outcome in (ask(CALL, "down", "esc"), ask(CALL, *WORK, "enter", "enter")):
        assert not {"progress", "open_question"} & set(outcome.model_dump())
    assert "is_revision" not in Tool().result(CALL, outcome).model_dump()


def test_a_default_that_was_left_alone_is_no_progress():
    ticked = Question(question="Where?", options=["a", "b"], multi_select=True, default=["b"])
    call = Ask(questions=[ticked, Question(question="Port?", default="80")])
    assert ask(call, "ctrl+c").progress == []
    assert given(ask(call, "space", "ctrl+c").progress) == [(["a", "b"], None), ([], None)]


def test_progress_never_holds_a_secret():
    outcome = ask(TOKEN, "hunter2", "enter", "to ship", "ctrl+c")
    assert given(outcome.progress) == [([], None), ([], "to ship")]
    assert ask(TOKEN, "hunter2", "ctrl+c").progress == []


def test_a_cancelled_task_keeps_its_progress():
    heard, reached, released = [], threading.Event(), threading.Event()
    hands = Hands(["down", "enter", reached.set, released.wait], on_outcome=heard.append)

    async def main():
        task = asyncio.create_task(hands.tool.ask_async(CALL))
        await asyncio.to_thread(reached.wait)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(main())
    released.set()
    assert [(each.status, each.progress[0].selected) for each in heard] == [("cancelled", ["SQLite"])]


def test_resuming_goes_on_in_the_half_typed_answer():
    left = Outcome.model_validate_json(ask(CALL, *WORK, "ctrl+c").model_dump_json())
    outcome = ask(CALL, "s", "enter", "enter", resume=left)
    assert (given(outcome.answers), outcome.unsent) == ([*DONE[:2], ([], "notes")], [])


def test_resuming_opens_at_the_first_open_question_or_at_the_review():
    skipped_one = Outcome.sent(
        CALL, [Answer.to(CALL.questions[0], "SQLite"), *map(Answer.to, CALL.questions[1:])]
    )
    assert ask(CALL, "ctrl+c", resume=skipped_one).open_question == CALL.questions[1].id
    sent = ask(CALL, *WORK, "enter", "enter")
    assert Tool().panel(CALL, resume=sent).outcome is None
    assert given(ask(CALL, "enter", resume=sent).answers) == DONE


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_shows_restored_answers_before_it_sends_them(preset, plain):
    sent = ask(CALL, *WORK, "enter", "enter")
    panel = Tool(preset=preset, settings={"plain": plain}).panel(CALL, resume=sent)
    shown = " ".join(row.text for row in panel.frame(100, 30).rows)
    assert [each for each in ("SQLite", "prod", "note", "answers are back") if each not in shown] == []
    assert panel.outcome is None
    panel.press("enter")
    assert given(panel.outcome.answers) == DONE


@pytest.mark.parametrize("plain", [False, True])
def test_a_line_that_was_not_entered_is_restored_and_can_be_typed_on(plain):
    tool = Tool(settings={"plain": plain})
    panel = tool.panel(DATABASE)
    panel.type("Duck")
    panel = tool.panel(DATABASE, resume=panel.so_far)
    panel.type("DB")
    panel.press("enter")
    assert (given(panel.outcome.answers), panel.outcome.unsent) == ([([], "DuckDB")], [])


@pytest.mark.parametrize("seed", range(30))
def test_leaving_a_resumed_ask_at_once_gives_the_same_work(seed):
    choose = random.Random(seed)
    pressed = choose.choices(["down", "up", "space", "enter", "tab", "left", "x", "é y", "ctrl+o"], k=9)
    left = ask(CALL, *pressed, "ctrl+c")
    again = ask(CALL, "ctrl+c", resume=left)
    assert again.progress == (left.progress or [each for each in left.answers if left.status == "answered"])
    assert left.answers or sorted(again.unsent) == sorted(left.unsent)


@pytest.mark.parametrize(
    "changed",
    [
        {"question": "Where now?"},
        {"options": ["dev", "staging"]},
        {"options": ["dev", {"label": "prod", "value": "prod-2"}]},
        {"multiSelect": False},
        {"other": False},
    ],
)
def test_an_answer_that_no_longer_fits_is_dropped_and_its_words_are_unsent(changed):
    before = Tool().read([DATABASE, TARGETS])
    earlier = Outcome.sent(
        before,
        [
            Answer.to(before.questions[0], "SQLite"),
            Answer.to(before.questions[1], ["dev", "prod"], text="laptop", note="soon"),
        ],
    )
    outcome = ask(Tool().read([{**TARGETS, **changed}, DATABASE]), "ctrl+c", resume=earlier)
    assert (given(outcome.progress), outcome.unsent) == ([([], None), (["SQLite"], None)], ["laptop", "soon"])


def test_a_mask_is_never_restored_and_a_secret_never_comes_back_in_clear():
    sent = ask(TOKEN, "hunter2", "enter", "ship", "enter", "enter")
    assert given(ask(TOKEN, "enter", "enter", "enter", resume=sent.masked()).answers)[0] == ([], None)
    left = ask(Ask(questions=[Question(question="Token?")]), "ctrl+c", resume=sent)
    assert (left.progress, left.draft) == ([], "ship")


def test_resume_takes_only_an_outcome():
    with pytest.raises(TypeError, match=r"resume takes an askuser\.Outcome, not dict"):
        Tool().ask(CALL, resume={})


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_talking_first_names_the_question_and_never_the_typed_words(dialect):
    outcome = ask(CALL, "2", "tab", "tab", "my words", "shift+tab", "?", "enter", "enter", dialect=dialect)
    assert (outcome.status, outcome.progress[2].text) == ("not_ready", "my words")
    text = Tool(dialect=dialect).result(CALL, outcome).text
    assert 'The user was on the question "Where?".' in text
    assert ("SQLite" in text) == ("not final" in text) == (dialect in ("native", "unipi"))
    assert "my words" not in text


def test_progress_that_the_call_does_not_allow_is_refused():
    forged = ask(CALL, "2", "enter", "ctrl+c").model_dump()
    forged["progress"][0]["selected"] = ["MySQL"]
    with pytest.raises(ValueError, match="MySQL"):
        Tool().result(CALL, Outcome.model_validate(forged))


@pytest.mark.parametrize(
    ("again", "is_back"),
    [
        ([DATABASE, NAME], True),
        ([{**DATABASE, "id": "other", "header": "Store"}], True),
        ([{**DATABASE, "context": "Another plan."}], False),
        ([{**DATABASE, "options": ["Postgres", "SQLite", "DuckDB"]}], False),
    ],
)
def test_a_model_that_asks_the_same_again_finds_the_work_in_place(again, is_back):
    tool = Hands(["down", "enter"], []).tool
    tool.handle([DATABASE, NAME], call_id="1")
    progress = tool.handle(again, call_id="2").outcome.progress
    assert given(progress[:1]) == ([(["SQLite"], None)] if is_back else [])


def test_only_the_last_ask_is_restored():
    tool = Hands(["down", "enter"], [], []).tool
    assert [bool(tool.handle(each).outcome.progress) for each in (CALL, NAME, CALL)] == [True, False, False]
    tool = Tool(frontend=keys("2", "enter", "esc", "esc", "esc", "esc"))
    assert [bool(tool.handle(CALL).outcome.progress) for _ in range(2)] == [True, True]


def test_on_progress_hears_each_change_of_a_script_and_no_move():
    heard = []
    ask(CALL, "down", "up", "2", "enter", "1", "ctrl+c", on_progress=lambda *both: heard.append(both))
    assert [(call.id, each.status, given(each.progress)[1]) for call, each in heard] == [
        ("call_1", "cancelled", ([], None)),
        ("call_1", "cancelled", (["dev"], None)),
    ]


def test_keys_are_taken_while_on_progress_is_blocked_and_on_outcome_comes_after_it():
    order, entered, released = [], threading.Event(), threading.Event()

    def on_progress(call, outcome):
        entered.set()
        order.append(released.wait(5))
        time.sleep(0.02)
        order.append("progress")

    visit = ["down", "enter", entered.wait, "space", released.set]
    tool = Hands(visit, on_progress=on_progress, on_outcome=lambda _: order.append("outcome")).tool
    assert tool.ask(CALL).progress[1].selected == ["dev"]
    assert order == [True, "progress", "outcome"]


@pytest.mark.parametrize("run", [lambda main: asyncio.run(main()), trio.run], ids=["asyncio", "trio"])
def test_an_async_on_progress_runs_on_the_callers_loop(run):
    threads = []

    async def on_progress(call, outcome):
        threads.append(threading.current_thread())

    run(lambda: Tool(frontend=keys(*WORK[:2], "esc", "esc"), on_progress=on_progress).ask_async(CALL))
    assert threads == [threading.main_thread()]


def test_an_on_progress_that_raises_costs_no_answer():
    with pytest.warns(RuntimeWarning, match="^askuser: on_progress raised KeyError$"):
        assert ask(CALL, *WORK, "enter", "enter", on_progress=lambda *_: {}["hunter2"]).answers


@pytest.mark.parametrize("how", ["panel", "stop_timeout"])
def test_a_hosts_frontend_stops_the_timeout_at_a_key(how):
    def frontend(call):
        tool.panel(call).press("down") if how == "panel" else tool.stop_timeout(call)
        time.sleep(0.3)
        return Outcome(status="not_ready")

    tool = Tool(frontend=frontend, settings={"timeout": 0.2})
    assert tool.ask(CALL).status == "not_ready"


ONE = Tool().read(DATABASE, call_id="call_1")
POSTGRES = Outcome.sent(ONE, [Answer.to(ONE.questions[0], "Postgres")])


def test_a_revision_says_what_changed_and_names_the_record_that_it_replaces(tmp_path):
    tool = Tool(frontend=keys(*WORK, "enter", "enter", "shift+tab", "s", "enter", "enter"))
    tool.configure(transcript=tmp_path / "asked")
    tool.ask(CALL)
    [old] = askuser.history(tmp_path / "asked")
    result = asyncio.run(tool.revise_async(old.call, old.outcome))
    assert result.text.splitlines()[1:] == [
        '- "What is it called?" was the typed answer "note", and is now the typed answer "notes".'
    ]
    _, new = askuser.history(tmp_path / "asked")
    assert (new.replaces, new.sent) == (old.outcome, result.text)


@pytest.mark.parametrize("pressed", [("enter",), ("esc", "esc")])
def test_a_revision_that_changes_nothing_tells_the_model_nothing(pressed):
    earlier = ask(CALL, *WORK, "enter", "enter")
    result = Tool(frontend=keys(*pressed)).revise(CALL, earlier)
    assert (result.text, result.outcome.draft, askuser.messages("anthropic", [result])) == ("", "", [])


def test_ctrl_c_and_nobody_there_change_no_answer():
    with pytest.raises(askuser.Interrupted) as pressed:
        Tool(frontend=keys("ctrl+c")).revise(ONE, POSTGRES)
    assert (pressed.value.result.text, pressed.value.result.is_revision) == ("", True)
    sqlite = Outcome.sent(ONE, [Answer.to(ONE.questions[0], "SQLite")])
    nobody = Tool(frontend=answers(Outcome(status="unavailable")), settings={"unattended": "first"})
    assert nobody.revise(ONE, sqlite).text == ""


def test_only_answers_to_this_call_can_be_revised():
    with pytest.raises(ValueError, match="no answers to change"):
        Tool().revise(ONE, Outcome(status="cancelled"))
    with pytest.raises(ValueError, match="but the call asked"):
        Tool().revise(CALL, POSTGRES)


def test_an_option_acts_only_when_it_is_newly_chosen():
    stop = Question(question="Go on?", options=["Yes", {"label": "Stop", "action": "end_turn"}])
    call = Ask(questions=[stop, Question(question="Why?")])
    tool = Tool(frontend=answers("Yes", "a", "Stop", "a", "Stop", "b"))
    first = tool.revise(call, tool.ask(call))
    second = tool.revise(call, first.outcome)
    assert (first.end_turn, second.end_turn, second.outcome.action) == (True, False, None)


def test_a_revised_secret_reaches_the_model_and_no_file(tmp_path):
    tool = Tool(frontend=answers("hunter2", "a", "swordfish", "a", None, "b"))
    tool.configure(transcript=tmp_path / "asked")
    changed = tool.revise(TOKEN, tool.ask(TOKEN))
    assert "swordfish" in changed.text and "hunter2" not in changed.text
    assert "Token" not in tool.revise(TOKEN, changed.outcome.masked()).text
    stored = (tmp_path / "asked").read_text()
    assert "swordfish" not in stored and "hunter2" not in stored


@pytest.mark.parametrize("provider", [*PROVIDERS, "prompt"])
def test_a_revision_is_a_users_message_after_the_tools_results(provider):
    image = Attachment(token="[Image #1]", kind="image", media_type="image/png", data="SU1BR0U=")
    new = Outcome.sent(ONE, [Answer.to(ONE.questions[0], text="[Image #1]")])
    revision = Tool(frontend=answers(new.model_copy(update={"attachments": [image]}))).revise(ONE, POSTGRES)
    alone = askuser.messages(provider, [revision])
    assert {message["role"] for message in alone} == {"user"}
    assert "is now" in str(alone) and "call_1" not in str(alone)
    assert "SU1BR0U=" in str(alone) or "b'IMAGE'" in str(alone)
    both = str(askuser.messages(provider, [revision, askuser.Result(text="Done.", call_id="call_2")]))
    assert both.index("Done.") < both.index("is now")


@pytest.mark.parametrize("show", [repr, str, pretty_repr, lambda each: repr([each])])
def test_showing_an_object_shows_no_secret(show):
    tool = Tool(frontend=keys("hunter2", "enter", "ship", "enter", "enter", "hunter2", "ctrl+c"))
    sent = tool.handle(TOKEN)
    with pytest.raises(askuser.Interrupted) as pressed:
        tool.handle(TOKEN)
    left = pressed.value
    assert "hunter2" in sent.text and left.outcome.unsent == ["hunter2"]
    for each in (sent, sent.outcome, sent.outcome.answers[0], left.outcome, left.result):
        assert "hunter2" not in show(each) and MASK in show(each)
    assert "hunter2" not in show(left) and "ship" in show(sent)


def test_with_nobody_there_a_hosts_default_wins_over_the_first_option():
    call = Ask(
        questions=[
            Question(question="Delete it?", options=["Yes", "No"], default="No"),
            Question(question="Where?", options=["a", "b", "c"], multi_select=True, default=["b", "c"]),
            Question(question="Size?", options=["1 GB"], default="2 GB"),
            Question(question="Plain?", options=["first", "second"]),
        ]
    )
    result = Tool(frontend=answers(Outcome(status="unavailable")), settings={"unattended": "first"}).handle(
        call
    )
    assert given(result.outcome.answers) == [
        (["No"], None),
        (["b", "c"], None),
        ([], "2 GB"),
        (["first"], None),
    ]
    assert "default" in result.text and json.loads(result.text.splitlines()[-1])["status"] == "auto_selected"


def test_what_was_selected_automatically_is_not_restored_as_a_choice():
    nobody = Tool(frontend=lambda call: Outcome(status="unavailable"), settings={"unattended": "first"})
    automatic = nobody.ask(CALL)
    assert automatic.answers[0].selected == ["Postgres"]
    assert ask(CALL, "esc", resume=automatic).progress == []


def test_work_that_was_left_is_forgotten_once_a_parallel_ask_has_answered_it():
    def leave_another():
        assert hands.tool.ask(call).progress

    call = Tool().read([DATABASE, NAME])
    hands = Hands([leave_another, "enter", "x", "enter", "enter"], ["down", "enter"], [])
    assert hands.tool.ask(call).answers[0].selected == ["Postgres"]
    assert hands.tool.ask(call).progress == []


def test_a_revision_gives_the_new_options_action_and_not_an_earlier_ones():
    options = [{"label": "Stop", "action": "end_turn"}, {"label": "New", "action": "new_session"}, "Stay"]
    call = Ask(questions=[Question(question=text, options=options) for text in ("First?", "Second?")])
    tool = Tool(frontend=answers("Stop", "Stay", "Stop", "New"))
    assert tool.revise(call, tool.ask(call)).outcome.action.type == "new_session"


def test_leaving_a_revision_counts_only_the_changes_as_not_sent():
    earlier = ask(CALL, *WORK, "enter", "enter")
    assert Hands([]).tool.revise(CALL, earlier).outcome.progress == []
    left = Hands(["shift+tab", "s"]).tool.revise(CALL, earlier).outcome
    assert given(left.progress)[:2] == [([], None)] * 2 and left.progress[2].text


def test_a_default_that_the_person_turned_down_does_not_come_back_in_a_revision():
    drop = Question(question="Drop?", options=["logs", "users"], multi_select=True, default=["users"])
    call = Ask(questions=[Question(question="Name?"), drop])
    earlier = Outcome.sent(call, [Answer.to(call.questions[0], text="notes"), Answer.to(drop)])
    result = Hands(["tab", "tab", "enter"]).tool.revise(call, earlier)
    assert (result.outcome.answers, result.text) == (earlier.answers, "")


def test_the_read_back_of_a_revision_that_was_left_calls_no_standing_answer_unsent(capsys):
    earlier = ask(CALL, *WORK, "enter", "enter")
    rich.print(Tool().read_back(CALL, Tool().panel(CALL, resume=earlier).cancel(), replaces=earlier))
    drawn = capsys.readouterr().out
    assert "earlier answers stand" in drawn and "not sent" not in drawn and "unanswered" not in drawn


@pytest.mark.parametrize("how", ["resume", "json", "asked again"])
@pytest.mark.parametrize(
    ("question", "clearing"),
    [
        (
            Question(question="Drop?", options=["users", "logs"], multi_select=True, default=["users"]),
            "space",
        ),
        (Question(question="Port?", default="80"), "ctrl+u"),
    ],
)
def test_a_default_that_was_cleared_stays_cleared(question, clearing, how):
    call = Ask(questions=[question])
    tool = Hands([clearing], ["ctrl+x", "enter", "enter"]).tool
    left = tool.ask(call)
    assert left.cleared == [question.id]
    resume = {"resume": left, "json": Outcome.model_validate_json(left.model_dump_json())}.get(how)
    assert tool.ask(call, resume=resume).status == "skipped"


@pytest.mark.parametrize(("typed", "restored"), [("see ", "see"), ("", None)])
def test_a_clipboard_image_that_is_gone_leaves_a_notice_and_no_token(typed, restored):
    def frontend(call):
        panel = tool.panel(call)
        if not shown:
            panel.type(typed)
            panel.press("ctrl+v")
            panel.finish_effect(
                attachments=[Attachment(token="", kind="image", media_type="image/png", data="AA==")]
            )
        shown.append(" ".join(row.text for row in panel.frame(100, 30).rows))
        return panel.cancel()

    shown, tool = [], Tool(frontend=frontend)
    again = [tool.handle(NAME).outcome for _ in range(2)][1]
    assert "[Image #1]" in shown[0] and "[Image #1]" not in shown[1] and "not the image" in shown[1]
    assert [each.text for each in again.progress] == again.unsent == ([restored] if restored else [])


@pytest.mark.parametrize("runs", ["one run", "one run with a transcript", "two runs"])
def test_revising_the_first_outcome_again_tells_what_differs_from_the_last(tmp_path, runs):
    settings = {} if runs == "one run" else {"transcript": tmp_path / "asked"}
    person = answers("Postgres", "SQLite", "Postgres", "Postgres")
    tool = Tool(frontend=person, settings=settings)
    first = tool.ask(ONE)
    assert 'is now "SQLite"' in tool.revise(ONE, first).text
    tool = Tool(frontend=person, settings=settings) if runs == "two runs" else tool
    assert 'was "SQLite", and is now "Postgres"' in tool.revise(ONE, first).text
    assert tool.revise(ONE, first).text == ""


def test_revising_the_first_outcome_again_tells_of_a_secret_that_is_changed_back():
    tool = Tool(frontend=answers("hunter2", "a", "swordfish", "a", "hunter2", "a"))
    first = tool.ask(TOKEN)
    tool.revise(TOKEN, first)
    assert "hunter2" in tool.revise(TOKEN, first).text


def test_a_revision_of_what_was_selected_automatically_restores_nothing():
    automatic = Tool(settings={"headless": True, "unattended": "first"}).ask(CALL)
    tool = Hands([lambda: work.append(tool.panel(CALL).so_far.progress)]).tool
    work = []
    assert (tool.revise(CALL, automatic).text, work) == ("", [[]])


@pytest.mark.parametrize("note", [None, "it expires soon"])
def test_a_secret_from_the_transcript_that_is_left_empty_stands(tmp_path, note):
    tool = Tool(
        frontend=answers("hunter2", "a", {"note": note}, "b"), settings={"transcript": tmp_path / "asked"}
    )
    tool.ask(TOKEN)
    [first] = askuser.history(tmp_path / "asked")
    text = tool.revise(first.call, first.outcome).text
    secret = list(askuser.history(tmp_path / "asked"))[1].outcome.answers[0]
    assert (secret.text, secret.skipped, "skipped" in text) == (MASK, False, False)
    assert ('is now the typed answer that was given before with the note "it expires' in text) == bool(note)


def test_a_secret_that_was_not_sent_is_in_no_json():
    with pytest.raises(askuser.Interrupted) as pressed:
        Tool(frontend=keys("hunter2", "ctrl+c")).handle(TOKEN)
    left = pressed.value
    assert left.outcome.unsent == ["hunter2"]
    for each in (left.outcome, left.result):
        assert "hunter2" not in each.model_dump_json() + str(each.model_dump())


def test_leaving_after_clearing_a_default_warns_first():
    panel = Tool().panel(Ask(questions=[Question(question="Port?", default="80")]))
    for key in ("ctrl+u", "esc"):
        panel.press(key)
    assert panel.outcome is None and "again to leave" in "".join(row.text for row in panel.frame(80, 24).rows)


def test_the_read_back_calls_no_choice_unsent_that_the_model_may_have_been_told(capsys):
    progress = [Answer.to(ONE.questions[0], "SQLite", note="small")]
    rich.print(Tool().read_back(ONE, Outcome(status="not_ready", progress=progress)))
    assert capsys.readouterr().out.splitlines()[-2:] == ["  so far: SQLite", "  not sent: note: small"]
