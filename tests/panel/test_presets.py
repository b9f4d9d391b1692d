"""The keys and looks of the five systems. Their schemas and results are under `tests/wire`."""

import pytest

from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from askuser._panel.events import Click, Key, Move
from askuser._panel.update import update
from tests.panel.unhurried import Unhurried
from tests.person import DATABASE, NAME, TARGETS, Person

TWO = [DATABASE, TARGETS]


class TestCrucible:
    def test_the_row_of_headings_is_there_only_with_several_questions(self):
        assert "› □ Database   □ Targets   Review" in Unhurried(TWO, "crucible").screen
        assert "✓ Database › □ Targets" in Unhurried(TWO, "crucible").press("enter").screen
        assert "Database" not in Unhurried(DATABASE, "crucible").screen

    def test_two_answers_are_always_there(self):
        screen = Unhurried({**DATABASE, "other": False}, "crucible").screen
        assert "3. Something else" in screen
        assert "4. Say it in the prompt instead" in screen

    def test_recommended_is_only_drawn(self):
        call = [{**DATABASE, "options": [{"label": "Postgres", "recommended": True}, "SQLite"]}, TARGETS]
        person = Unhurried(call, "crucible")
        assert "Postgres (Recommended)" in person.screen
        assert "Recommended" not in person.press("enter", "enter").screen
        assert person.press("enter").sent == [["Postgres"], []]

    def test_arrows_step_between_questions_and_stop_at_each_end(self):
        person = Unhurried(TWO, "crucible")
        assert [person.press(key).state.question_index for key in ("left", "tab", "right", "left")] == [
            0,
            0,
            1,
            0,
        ]

    def test_space_and_digits_tick_where_several_may_be_chosen(self):
        person = Unhurried(TARGETS, "crucible").press("space", "2", "3", "space")
        assert [line[3:20].strip() for line in person.lines[5:8]] == [
            "1. [✓] dev",
            "2. [✓] staging",
            "› 3. [ ] prod",
        ]

    def test_one_question_has_a_last_stop_only_if_it_takes_several_answers(self):
        assert not Unhurried(DATABASE, "crucible").press("enter").is_open
        assert "Send them?" in Unhurried(TARGETS, "crucible").press("space", "enter").screen

    def test_something_else_is_sent_after_what_was_chosen(self):
        person = (
            Unhurried(TARGETS, "crucible")
            .press("4")
            .type("mine")
            .press("home", "up", "space", "enter", "enter")
        )
        assert person.sent == [["prod", "mine"]]

    def test_n_adds_a_line(self):
        assert (
            Unhurried(DATABASE, "crucible").press("n").type("v16").press("esc", "1").outcome.answers[0].note
            == "v16"
        )

    def test_n_means_an_option_called_no_and_the_hint_then_names_another_key(self):
        person = Unhurried({"question": "Go?", "options": ["Yes", "No"]}, "crucible")
        assert "ctrl+o for a note" in person.screen
        assert person.press("n", "enter").sent == [["No"]]

    def test_on_something_else_digits_and_n_are_text(self):
        assert Unhurried(DATABASE, "crucible").press("down", "down", "1", "n", "enter").sent == [["1n"]]

    def test_esc_stops_typing_then_leaves_with_no_warning_and_the_turn_goes_on(self):
        outcome = Unhurried(DATABASE, "crucible").press("3").type("x").press("esc", "esc").outcome
        assert (outcome.status, outcome.end_turn, outcome.unsent) == ("cancelled", False, ["x"])

    def test_displaced_text_forces_no_stop(self):
        assert Unhurried(DATABASE, "crucible").press("3").type("x").press(
            "esc", "up", "enter"
        ).outcome.unsent == ["x"]

    def test_the_row_under_the_rule_has_a_key_up_to_nine(self):
        seven, eight = ({"question": "?", "options": list("abcdefgh")[:count]} for count in (7, 8))
        assert Unhurried(seven, "crucible").press("9").outcome.status == "cancelled"
        assert Unhurried(eight, "crucible").press("9").state.mode == "answer"

    def test_down_stops_at_something_else(self):
        assert Unhurried(DATABASE, "crucible").press(*["down"] * 5).state.mark == 2

    def test_ctrl_d_leaves_unless_someone_is_typing(self):
        assert Unhurried(DATABASE, "crucible").press("ctrl+d").outcome.status == "cancelled"
        assert Unhurried(DATABASE, "crucible").press("3", "a", "left", "ctrl+d").state.draft.text == ""

    def test_a_short_window_takes_one_key_each(self):
        person = Unhurried([DATABASE, {**DATABASE, "id": "again"}], "crucible", plain=True)
        assert person.press("1", "2", "1").sent == [["Postgres"], ["SQLite"]]


class TestUnipi:
    def test_the_rule_shows_a_tick_or_a_count(self):
        person = Unhurried([*TWO, NAME], "unipi").press("1", "1", "3")
        assert person.lines[0].startswith("── Database ✓ · Targets 2 · Name ──")

    def test_enter_on_the_last_question_sends_with_open_ones_skipped(self):
        outcome = Unhurried(TWO, "unipi").press("tab", "space", "enter").outcome
        assert [(answer.selected, answer.skipped) for answer in outcome.answers] == [
            ([], True),
            (["dev"], False),
        ]

    def test_a_digit_that_answers_the_last_question_sends(self):
        assert Unhurried(DATABASE, "unipi").press("2").sent == [["SQLite"]]
        assert Unhurried(DATABASE, "unipi", digit_advance=False).press("2").is_open

    def test_typing_starts_when_other_is_marked_and_the_numbers_vanish(self):
        person = Unhurried(DATABASE, "unipi")
        assert "1. Postgres" in person.screen
        assert "1." not in person.press("down", "down").screen
        assert person.type("12").press("enter").sent == [["12"]]

    def test_up_leaves_the_field(self):
        person = Unhurried(DATABASE, "unipi").press("3").type("x").press("up")
        assert (person.state.mode, person.state.mark, person.state.current.answer.text) == ("list", 1, "x")

    def test_an_empty_field_lets_arrows_and_the_question_mark_act(self):
        assert Unhurried(TWO, "unipi").press("3", "right").state.question_index == 1
        assert Unhurried(TWO, "unipi").press("3", "?").outcome.status == "not_ready"

    def test_a_field_with_text_takes_them_itself(self):
        person = Unhurried(TWO, "unipi").press("3").type("a").press("left", "?", "right", "right")
        assert (person.state.question_index, person.state.draft.text) == (0, "?a")
        assert person.press("tab").state.question_index == 1

    def test_enter_on_an_empty_field_skips(self):
        assert Unhurried(DATABASE, "unipi").press("3", "enter").outcome.status == "skipped"

    @pytest.mark.parametrize("keys", [(), ("3", "x")])
    def test_esc_stops_the_turn(self, keys):
        outcome = Unhurried(DATABASE, "unipi").press(*keys, "esc").outcome
        assert (outcome.status, outcome.end_turn) == ("cancelled", True)

    def test_esc_can_send(self):
        assert Unhurried([*TWO, NAME], "unipi", escape="send").press("1", "4", "x", "esc").sent == [
            ["Postgres"],
            ["x"],
            [],
        ]

    def test_the_help_line_can_be_hidden_and_its_key_still_works(self):
        assert Unhurried(DATABASE, "unipi").lines[-1] == "? Not ready to answer, help me out!"
        hidden = Unhurried(DATABASE, "unipi", help_line=False)
        assert "Not ready" not in hidden.screen
        assert hidden.press("?").outcome.status == "not_ready"

    @pytest.mark.parametrize(
        ("setting", "asked", "offered"),
        [("agent", True, True), ("agent", False, False), ("always", False, True), ("never", True, False)],
    )
    def test_who_decides_on_other(self, setting, asked, offered):
        assert ("Other" in Unhurried({**DATABASE, "other": asked}, "unipi", other=setting).screen) is offered

    def test_there_is_no_note(self):
        assert Unhurried(DATABASE, "unipi").press("n").state.draft.text == "n"


class TestChatCli:
    def test_space_marks_a_radio_and_stays(self):
        person = Unhurried(TWO, "chatcli").press("space", "down", "space")
        assert person.lines[:4] == ["[1/2] Database", "Which database?", "  ( ) Postgres", "❯ (•) SQLite"]

    def test_enter_takes_the_row_under_the_cursor(self):
        assert Unhurried(DATABASE, "chatcli").press("space", "down", "enter").sent == [["SQLite"]]

    def test_space_ticks_and_enter_confirms_the_set_and_finishes(self):
        person = Unhurried(TWO, "chatcli").press("enter", "space", "down", "space")
        assert "  [x] dev" in person.lines
        assert person.press("enter").sent == [["Postgres"], ["dev", "staging"]]

    def test_space_focuses_other(self):
        assert Unhurried(DATABASE, "chatcli").press("end", "space").type("a b").press("enter").sent == [
            ["a b"]
        ]

    def test_esc_goes_back_and_cancels_on_the_first(self):
        person = Unhurried(TWO, "chatcli").press("enter", "esc")
        assert "❯ (•) Postgres" in person.lines
        assert (person.press("esc").outcome.status, person.outcome.end_turn) == ("cancelled", False)

    def test_a_digit_waits_for_enter(self):
        assert Unhurried(DATABASE, "chatcli").press("1", "space", *"day", "enter").sent == [["1 day"]]

    def test_tab_goes_down_and_the_cursor_wraps(self):
        person = Unhurried(TWO, "chatcli")
        assert [person.press(key).state.mark for key in ("tab", "tab", "tab", "up")] == [1, 2, 0, 2]

    def test_right_confirms_and_left_goes_back(self):
        person = Unhurried(TWO, "chatcli").press("left", "down", "right")
        assert (person.state.question_index, person.press("left").state.current.chosen) == (1, {1})

    def test_there_is_no_note(self):
        assert Unhurried(TWO, "chatcli").press("n").state.draft.text == "n"


class TestPi:
    def test_one_question_at_a_time(self):
        person = Person(TWO, "pi").press("right")
        assert "Targets" not in person.screen
        assert "Database" not in person.press("enter").screen
        assert person.press("space", "enter").sent == [["Postgres"], ["dev"]]

    def test_other_is_always_there(self):
        assert "Other…" in Person({**DATABASE, "other": False}, "pi").screen

    def test_a_digit_waits_for_enter(self):
        assert Unhurried(DATABASE, "pi").press("1", "space", *"day", "enter").sent == [["1 day"]]

    def test_tab_opens_notes(self):
        assert (
            Person(DATABASE, "pi").press("tab").type("v16").press("enter", "enter").outcome.answers[0].note
            == "v16"
        )

    def test_a_typed_answer_can_have_notes_too(self):
        answer = Person(DATABASE, "pi").press("a", "tab", "b", "tab", "enter").outcome.answers[0]
        assert (answer.text, answer.note) == ("a", "b")

    def test_esc_cancels_the_whole_call_and_ends_the_turn(self):
        outcome = Person(TWO, "pi").press("enter", "esc").outcome
        assert (outcome.status, outcome.answers, outcome.end_turn) == ("cancelled", [], True)

    def click(self, person, text, offset=0):
        row = next(at for at, line in enumerate(person.lines) if text in line)
        return person.do(Click(row, person.lines[row].index(text) + offset))

    def test_a_click_picks_an_option(self):
        assert self.click(self.click(Person(DATABASE, "pi"), "SQLite"), "SQLite").sent == [["SQLite"]]

    def test_a_click_places_the_cursor_in_the_answer_or_the_notes(self):
        person = Person(DATABASE, "pi").type("duck").press("tab").type("soon")
        self.click(person, "duck", 2).type("-")
        self.click(person, "soon", 30).type("!")
        assert (person.state.current.answer.text, person.state.current.note.text) == ("du-ck", "soon!")

    def test_a_click_on_the_frame_of_the_question_before_does_nothing(self):
        person = Person([NAME, {**DATABASE, "other": False}], "pi", other="agent")
        later, _ = update(person.state, Key("enter"))
        assert {person.view.under(Click(row, 8), later) for row in range(12)} == {None}

    def test_the_wheel_moves(self):
        assert Person(DATABASE, "pi").do(Move(1)).state.mark == 1


@pytest.mark.parametrize("preset", ["crucible", "chatcli", "pi"])
def test_the_first_esc_keeps_a_typed_answer_and_enter_then_takes_nothing(preset):
    person = Person(DATABASE, preset).type("a paragraph").press("esc", "enter")
    assert "a paragraph" in person.screen
    assert person.press("esc").outcome.unsent == ["a paragraph"]


@pytest.mark.parametrize("preset", ["crucible", "unipi", "chatcli", "pi"])
def test_an_approval_looks_the_same_in_every_preset(preset):
    call = approval_ask(Approval(title="Run it?", command="ls"))
    for keys in ([], ["y"], ["x", "up"]):
        assert Person(call, preset).press(*keys).screen == Person(call).press(*keys).screen
