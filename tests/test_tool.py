import asyncio
import io
import json
import logging
import pickle

import pytest
import readchar
from freezegun import freeze_time
from rich.console import Console

import askuser
from askuser import Answer, Outcome, testing
from tests.person import DATABASE, NAME, TARGETS


def tool(**options):
    return askuser.Tool(console=Console(file=io.StringIO()), **options)


def test_handle_gives_the_models_text_and_the_hosts_outcome():
    with freeze_time("2026-03-01 14:32:07"):
        result = tool(frontend=testing.keys("down", "enter")).handle(json.dumps(DATABASE), call_id="call_1")
    assert (result.is_error, result.end_turn, result.call_id, result.name) == (
        False,
        False,
        "call_1",
        "ask_user",
    )
    assert '"SQLite"' in result.text
    assert result.outcome.ended_at.strftime("%Y-%m-%d %H:%M:%S") == "2026-03-01 14:32:07"


@pytest.mark.parametrize("arguments", ["", "{", None, 7, {"questions": []}, b"\xff", object()])
def test_handle_never_raises_over_what_a_model_sent_but_ask_does(arguments):
    result = tool().handle(arguments, call_id="call_1")
    assert (result.is_error, result.outcome, result.call_id) == (True, None, "call_1")
    assert asyncio.run(tool().handle_async(arguments, call_id="call_1")) == result
    with pytest.raises(askuser.Refusal):
        askuser.ask(arguments)


def test_another_process_can_answer():
    server = tool(dialect="pi")
    call = server.read(
        {**DATABASE, "options": ["Postgres (Recommended)", "SQLite"]}, call_id="7", asker="planner"
    )
    there = askuser.Ask.model_validate_json(call.model_dump_json())
    outcome = Outcome.model_validate_json(
        askuser.ask(there, frontend=testing.keys("1", "enter")).model_dump_json()
    )
    assert (there.id, there.asker) == ("7", "planner")
    assert json.loads(server.result(there, outcome).text)["answers"] == {
        "db": {"answers": ["Postgres (Recommended)"]}
    }


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"id": "other"}, "but the call asked"),
        ({"selected": ["MySQL"]}, "not an option"),
        ({"selected": ["Postgres", "SQLite"]}, "takes one answer"),
        ({"values": ["SQLite"]}, "values"),
        ({"skipped": True}, "skipped"),
        ({"secret": True}, "secret"),
    ],
)
def test_an_answer_that_nobody_could_have_given_is_not_worded(change, named):
    call = tool().read(DATABASE)
    answer = Answer.to(call.questions[0], ["Postgres"]).model_copy(update=change)
    with pytest.raises(ValueError, match=named):
        tool().result(call, Outcome(status="answered", answers=[answer]))


@pytest.mark.parametrize(
    ("status", "selected"), [("answered", []), ("skipped", ["SQLite"]), ("cancelled", ["SQLite"])]
)
def test_nor_is_a_status_that_its_answers_belie(status, selected):
    def frontend(call):
        return Outcome(status=status, answers=[Answer.to(call.questions[0], selected)])

    with pytest.raises(ValueError, match=status):
        tool(frontend=frontend).handle(DATABASE)


def test_half_a_surrogate_pair_still_survives_json():
    outcome = askuser.ask(NAME, frontend=testing.answers("a\udc80"))
    assert Outcome.model_validate_json(outcome.model_dump_json()).answers[0].text == "a\\udc80"


def test_an_outcome_prints_as_its_read_back():
    console = Console(file=io.StringIO(), width=40)
    console.print(
        askuser.ask(DATABASE, frontend=testing.answers({"selected": ["SQLite"], "note": "[red]:smile:"}))
    )
    assert console.file.getvalue().split("\n")[1:] == [
        "  → SQLite",
        "  note: [red]:smile:",
        "",
    ]


class TestOnOffer:
    def test_with_no_terminal_nobody_is_asked(self):
        assert len(tool().definitions("openai")) == 1
        assert tool().handle(DATABASE).outcome.status == "unavailable"
        assert asyncio.run(tool().handle_async(DATABASE)).outcome.status == "unavailable"

    def test_crucible_is_withheld_without_a_terminal_unless_there_is_a_frontend(self):
        assert tool(preset="crucible").definitions("anthropic") == []
        assert tool(preset="crucible", frontend=testing.answers()).definitions("anthropic")

    def test_unipi_is_off_until_it_is_enabled(self):
        unipi = tool(preset="unipi")
        assert (unipi.definitions("openai"), unipi.instructions()) == ([], "")
        assert "in your reply" in unipi.handle(DATABASE).text
        unipi.configure(enabled=True)
        assert unipi.definitions("openai")

    def test_a_hosts_own_question_is_asked_even_so(self):
        assert askuser.ask(DATABASE, preset="unipi", frontend=testing.keys("1", "enter")).status == "answered"

    def test_on_off_and_toggle(self):
        chat, seen = tool(preset="chatcli"), []
        for word in ("off", "toggle", "toggle", "on"):
            chat.configure(enabled=word)
            seen.append(bool(chat.definitions("openai")))
        assert seen == [False, True, False, True]

    @pytest.mark.parametrize(
        ("options", "says"),
        [
            ({"denied": True}, "denies ask_user"),
            ({"denied": {"ask_user"}.__contains__}, "denies"),
            ({"subagent": True}, "lead"),
        ],
    )
    def test_denied_or_a_subagents(self, options, says):
        withheld = tool(frontend=testing.answers(), **options)
        result = withheld.handle(DATABASE)
        assert (withheld.definitions("mcp"), result.is_error) == ([], True)
        assert says in result.text

    def test_marker_has_instructions_and_no_tool(self):
        assert tool(preset="marker").definitions("openai") == []
        assert "[ASK_USER]" in tool(preset="marker").instructions()

    def test_its_name_and_description_can_be_replaced(self):
        (defined,) = tool(name="poll", description="Ask them.").definitions("anthropic")
        assert (defined["name"], defined["description"]) == ("poll", "Ask them.")


def test_the_first_option_is_taken_without_its_action_and_says_so():
    call = [{"question": "Next?", "options": [{"label": "Stop", "action": "end_turn"}, "Go"]}, NAME]
    console = Console(file=io.StringIO())
    result = askuser.Tool(console=console, settings={"unattended": "first"}).handle(call)
    assert (result.outcome.status, result.end_turn, result.outcome.action) == ("auto_selected", False, None)
    assert [answer.selected for answer in result.outcome.answers] == [["Stop"], []]
    assert "automatically" in console.file.getvalue()


def test_a_change_to_the_file_applies_to_the_next_question_and_a_slip_costs_none(tmp_path):
    file = tmp_path / "settings.toml"
    held = tool(settings_file=file, frontend=testing.keys("esc", "esc", "esc"))
    assert not held.handle(DATABASE).end_turn
    file.write_text('escape = "stop"')
    assert held.handle(DATABASE).end_turn
    file.write_text('escape = "stopp"')
    with pytest.warns(UserWarning, match="escape"):
        assert held.handle(DATABASE).end_turn


def test_the_transcript_records_ctrl_c_and_no_secret(tmp_path):
    file = tmp_path / "asked.jsonl"
    held = tool(settings={"transcript": file}, frontend=testing.keys("hunter2", "enter", "hunter3", "ctrl+c"))
    assert "hunter2" in held.handle({**NAME, "secret": True}).text
    with pytest.raises(askuser.Interrupted) as pressed:
        held.handle({**NAME, "secret": True}, call_id="call_2")
    assert (pressed.value.outcome.unsent, pressed.value.result.call_id) == (["hunter3"], "call_2")
    assert pickle.loads(pickle.dumps(pressed.value)).result == pressed.value.result
    assert [json.loads(line)["outcome"]["status"] for line in file.read_text().splitlines()] == [
        "answered",
        "cancelled",
    ]
    assert "hunter" not in file.read_text()


def test_an_async_frontend():
    async def frontend(call):
        return Outcome.sent(call, [Answer.to(call.questions[0], "SQLite")])

    assert asyncio.run(askuser.ask_async(DATABASE, frontend=frontend)).answers[0].values == ["SQLite"]
    with pytest.raises(TypeError, match="handle_async"):
        tool(frontend=frontend).handle(DATABASE)


def test_debug_events_hold_counts_and_no_text(caplog):
    with (
        caplog.at_level(logging.DEBUG, "askuser"),
        tool(frontend=testing.keys("DuckDB", "enter")) as held,
    ):
        held.handle(DATABASE)
        held.handle('{"Which database')
    events = ["session.start", "ask.flow.start", "ask.flow.finish", "ask.flow.error", "session.shutdown"]
    assert [record.event for record in caplog.records] == events
    assert (caplog.records[1].options, caplog.records[2].answered) == (2, 1)
    assert caplog.records[2].duration_ms >= 0
    assert not any(
        text in str([vars(each) for each in caplog.records]) for text in ("Which", "Postgres", "DuckDB")
    )


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"preset": "cruicble"}, "did you mean 'crucible'"),
        ({"keymap": {"lists": {}}}, "did you mean 'list'"),
        ({"keymap": {"list": {"q": "leaev"}}}, "did you mean 'leave'"),
        ({"keymap": {"list": {"Ctrl-X": "leave"}}}, "is not a key"),
        ({"keymap": {"list": {"ctrl+c": None}}}, "cannot be rebound"),
        ({"keymap": {"list": {"ctrl+m": "note"}}}, "as 'enter'"),
        ({"keymap": {"list": {"shift+a": "note"}}}, "as 'A'"),
        ({"keymap": {"list": {"q": "pick"}}}, "only a digit"),
        ({"keymap": {"edit": {"q": "leave"}}}, "is text"),
        ({"styles": {"marked": "blod"}}, "'marked' is wrong"),
        ({"words": {"titel": "x"}}, "did you mean 'title'"),
    ],
)
def test_a_hosts_slip_is_named_at_once(options, says):
    with pytest.raises(ValueError, match=says):
        tool(**options)


class TestTesting:
    def test_keys_take_names_readchars_values_and_text(self):
        keys = testing.keys(readchar.key.DOWN, "space", "my box", "enter", readchar.key.ENTER)
        answer = askuser.ask(TARGETS, frontend=keys).answers[0]
        assert (answer.selected, answer.text) == (["staging"], "my box")

    def test_running_out_shows_where(self):
        with pytest.raises(AssertionError, match=r"› 2\. SQLite"):
            askuser.ask(DATABASE, frontend=testing.keys("down"))
        with pytest.raises(AssertionError, match="Where"):
            askuser.ask([DATABASE, TARGETS], frontend=testing.answers("SQLite"))

    def test_an_outcome_ends_a_whole_ask(self):
        left = Outcome(status="cancelled", unsent=["a", "key"], unsent_secrets=[1], typed_ahead="b\n")
        assert askuser.ask([DATABASE, TARGETS], frontend=testing.answers(left)).draft == "a b"

    def test_answers_go_on_over_several_asks(self):
        held = tool(frontend=testing.answers(None, ["prod", "dev"], "notes", "MySQL"))
        assert [each.selected for each in held.handle([DATABASE, TARGETS]).outcome.answers] == [
            [],
            ["dev", "prod"],
        ]
        assert held.handle(NAME).outcome.answers[0].text == "notes"
        with pytest.raises(ValueError, match="MySQL"):
            held.handle(DATABASE)
