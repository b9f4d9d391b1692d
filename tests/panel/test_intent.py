"""The rules on what was meant, one by one."""

import pytest

import askuser
from askuser._control.events import Click, Paste, Typed
from askuser._presets import PRESETS
from askuser.testing import keys
from tests.panel.timed import TimedPerson, ready
from tests.person import NAME, TARGETS, Person

TABLE = {"question": "The old table?", "options": ["Drop", "Keep", "Rename"]}
CLOSED = {**TABLE, "other": False}
THREE = [{**TABLE, "id": name} for name in "abc"]
MANY = {"question": "Which?", "options": [f"No. {number}" for number in range(1, 15)]}
SENTENCES = [
    "1500",
    "keep it",
    "just 80",
    "use mysql 8",
    "2 but later",
    "4444",
    "no port",
    "? what",
    "/tmp",
    "k8s",
]


class TestWordsAreNeverKeys:
    @pytest.mark.parametrize("sentence", SENTENCES)
    @pytest.mark.parametrize("row", range(4))
    @pytest.mark.parametrize("preset", PRESETS)
    def test_a_sentence_arrives_whole_from_any_row(self, preset, row, sentence):
        person = ready(TABLE, preset).press(*["down"] * row).wait().type(sentence + "\n")
        assert person.sent == [[sentence]]

    @pytest.mark.parametrize("sentence", SENTENCES)
    def test_in_plain_rows_too(self, sentence):
        assert ready(TABLE, plain=True).type(sentence + "\n").sent == [[sentence]]

    @pytest.mark.parametrize("sentence", ["1 and 2", "2 nodes", "12 hosts", "2nd one", "1500", "k thanks"])
    @pytest.mark.parametrize("call", [[TARGETS], THREE, [TABLE, NAME], [TABLE, TARGETS]])
    def test_keys_that_had_acted_are_undone(self, call, sentence):
        person = ready(call).type(sentence)
        assert (person.state.question_index, person.state.draft.text, any(person.chosen)) == (
            0,
            sentence,
            False,
        )

    def test_letters_go_on_moving_if_they_brought_the_mark(self):
        assert ready(TABLE).press("j", "j", "j").wait().press("k", "enter").sent == [["Rename"]]
        assert ready(TABLE).type("jjjDuckDB\n").sent == [["DuckDB"]]

    def test_a_move_long_before_is_not_part_of_the_words(self):
        assert ready(TABLE).press("j").wait(1).type("use it\n").sent == [["use it"]]

    def test_a_paste_on_the_free_text_row_starts_the_answer(self):
        assert ready(TABLE).press("end", "up").do(Paste("use 7070")).press("enter").sent == [["use 7070"]]

    def test_the_enter_after_a_paste_elsewhere_takes_nothing(self):
        assert ready(TABLE).do(Paste("a log\n")).press("enter").is_open

    @pytest.mark.parametrize("sentence", ["use mysql 8", "2 but later", "just 1", "no"])
    @pytest.mark.parametrize(("call", "before"), [(CLOSED, ()), (THREE, ("1", "1", "1"))])
    def test_with_no_editor_they_are_kept_for_the_prompt(self, call, before, sentence):
        person = ready(call).press(*before).wait().type(sentence + "\n").wait()
        assert "kept for the prompt" in person.screen
        assert person.press("enter").outcome.typed_ahead == sentence + "\n"

    def test_a_known_word_is_whole_however_long_the_pause_after_it(self):
        assert ready(TABLE).type("neither").wait(9).type(" one\n").sent == [["neither one"]]

    def test_a_known_word_is_whole_whatever_key_follows(self):
        first = ready(THREE).type("no").press("tab").state.question_states[0]
        assert (first.answer.text, first.note.text) == ("no", "")

    def test_a_move_and_a_digit_can_begin_a_word(self):
        assert ready([MANY, NAME]).type("k8s").state.current.answer.text == "k8s"
        assert ready(MANY | {"options": ["a", "b"]}).type("k3s\n").sent == [["k3s"]]
        assert ready(TABLE).type("j4duckdb").state.draft.text == "duckdb"

    def test_a_digit_and_letters_do_not_answer_two_questions(self):
        person = ready(THREE).type("2FA please")
        assert (person.state.question_index, person.state.draft.text, any(person.chosen)) == (
            0,
            "2FA please",
            False,
        )

    @pytest.mark.parametrize("gap", [0.15, 0.35])
    def test_a_tick_on_the_next_question_is_not_undone_by_a_later_note(self, gap):
        person = ready([TABLE, TARGETS]).type("1 ", gap).wait(1.3).type("nask Kim", gap)
        assert (person.chosen, person.state.draft.text) == ([[0], [0]], "ask Kim")

    @pytest.mark.parametrize("person", [ready, Person])
    def test_moves_between_ticks_are_not_words(self, person):
        assert person(TARGETS).type(" j j jqa").state.draft.text == "qa"

    def test_a_note_is_still_a_note(self):
        assert ready(TABLE).type("nask Kim\n1\n").outcome.answers[0].note == "ask Kim"
        assert ready(TABLE).press("n").wait(0.6).type("either\n1\n").outcome.answers[0].note == "either"

    def test_after_esc_the_keys_act_on_the_free_text_row(self):
        assert ready(TABLE).press("4", "esc", "2").wait().sent == [["Keep"]]

    def test_so_they_do_after_enter_on_an_empty_editor(self):
        assert Person(TABLE).press("4", "enter", "2").sent == [["Keep"]]

    def test_crucible_keeps_digits_and_n_there(self):
        assert ready(TABLE, "crucible").press("end", "up", "2").wait().sent == [["Keep"]]
        assert ready(TABLE, "crucible").press("end", "up", "n").state.mode == "note"

    def test_space_and_enter_after_a_move_take_the_row(self):
        assert ready(TABLE).press("j", "space", "enter").sent == [["Keep"]]


class TestDigits:
    @pytest.mark.parametrize("plain", [False, True])
    def test_one_that_would_send_waits_with_its_row_marked(self, plain):
        person = ready(TABLE, plain=plain).press("2").wait(0.29)
        assert person.is_open
        assert ("> 2" if plain else "› 2. Keep") in person.screen
        assert (person.wait(0.02).sent, person.outcome.unsent) == ([["Keep"]], [])

    def test_enter_sends_it_without_waiting(self):
        outcome = ready(TABLE).burst("2", "enter").outcome
        assert (outcome.answers[0].selected, outcome.typed_ahead) == (["Keep"], "")

    @pytest.mark.parametrize(("key", "mark"), [("backspace", 0), ("down", 2)])
    def test_it_can_be_taken_back(self, key, mark):
        person = ready(TABLE).press("2", key).wait()
        assert (person.is_open, person.state.mark) == (True, mark)

    def test_keys_read_late_on_a_busy_host_still_turn_it_into_text(self):
        person = ready(TABLE).press("2")
        person.now += 3
        assert person.do(Typed(" but later")).press("enter").sent == [["2 but later"]]

    @pytest.mark.parametrize("gap", [0.05, 0.15, 0.6])
    @pytest.mark.parametrize("number", ["10", "11", "12"])
    def test_two_digits_mark_their_row_and_enter_takes_it(self, number, gap):
        person = ready(MANY).type(number, gap).wait()
        assert person.is_open
        assert person.press("enter").sent == [[f"No. {number}"]]

    def test_one_digit_among_many_rows_still_sends(self):
        assert ready(MANY).press("1").wait(0.75).sent == [["No. 1"]]

    def test_two_ticks_are_never_the_row_that_leaves(self):
        ten = {**MANY, "options": MANY["options"][:10], "multiSelect": True}
        assert ready(ten).type("12", 0.5).chosen == [[0, 1]]

    def test_two_digits_tick_their_row(self):
        assert ready({**MANY, "multiSelect": True}).type("12133").chosen == [[2, 11, 12]]

    @pytest.mark.parametrize("text", ["125", "12 or 13", "19"])
    def test_a_number_that_is_no_row_is_text(self, text):
        assert ready(MANY).type(text + "\n").sent == [[text]]

    def test_full_width_digits_and_space_are_keys_outside_the_editor(self):
        assert ready(TABLE).press("２").wait().sent == [["Keep"]]
        assert ready(TARGETS).press("\u3000").chosen == [[0]]
        assert ready(TABLE).type("２\u3000番\n").sent == [["２\u3000番"]]
        assert Person(TARGETS, plain=True).type("１\u3000３").press("enter", "１").sent == [["dev", "prod"]]


class TestTheLineForThePrompt:
    @pytest.mark.parametrize("call", [TABLE, NAME])
    def test_it_stays_the_prompts_however_long_the_pause(self, call):
        person = (
            TimedPerson(call, before="also bump").wait(60).type(" to 2").wait(60).type(" please\n").wait()
        )
        assert person.panel.cancel().typed_ahead == "also bump to 2 please\n"
        assert person.outcome.unsent == []

    def test_the_second_enter_answers(self):
        assert TimedPerson(TABLE, before="hm").wait().press("enter", "enter").sent == [["Drop"]]

    def test_an_arrow_turns_to_the_panel(self):
        outcome = TimedPerson(TABLE, before="hm").wait().burst("down", "enter").outcome
        assert (outcome.answers[0].selected, outcome.typed_ahead) == (["Keep"], "hm")

    def test_a_digit_with_nothing_after_it_turns_to_the_panel(self):
        assert TimedPerson(TABLE, before="hm").wait().press("2").wait(1).sent == [["Keep"]]

    @pytest.mark.parametrize("rest", ["2 more", "22", "2\n"])
    def test_a_digit_with_more_after_it_does_not(self, rest):
        person = TimedPerson(TABLE, before="add ").wait().type(rest, gap=0.5).wait()
        assert (person.chosen, person.panel.cancel().typed_ahead) == ([[]], "add " + rest)

    @pytest.mark.parametrize("pause", [0.1, 5])
    def test_an_arrow_that_would_confirm_takes_nothing(self, pause):
        assert TimedPerson(TABLE, "chatcli", before="hm").press("right", gap=pause).wait().is_open

    def test_the_panel_opens_saying_so(self):
        assert "> half a" in TimedPerson(TABLE, before="half a").look().screen
        assert "kept" not in TimedPerson(TABLE, before="whole\n").look().screen

    def test_a_digit_and_enter_that_were_meant_leave_the_mark_on_their_row(self):
        assert TimedPerson(TABLE, before="btw").wait().press("2", "enter", "enter").sent == [["Keep"]]

    @pytest.mark.parametrize("pause", [0.15, 5])
    def test_so_does_a_number_of_two_digits(self, pause):
        person = TimedPerson(MANY, before="btw ").wait().type("12").press("enter", gap=pause)
        assert person.is_open
        assert (person.press("enter").sent, person.outcome.typed_ahead) == ([["No. 12"]], "btw 12\n")

    @pytest.mark.parametrize("rest", ["use 12", "12 please", "120", "17"])
    def test_a_number_among_words_or_with_no_row_moves_no_mark(self, rest):
        assert TimedPerson(MANY, before="btw ").wait().type(rest + "\n").state.mark == 0

    @pytest.mark.parametrize("typed", [["2"], ["2", "space"], ["3", "backspace", "2"]])
    @pytest.mark.parametrize("gap", [0.15, 0.5])
    def test_so_does_one_that_is_typed_as_the_panel_opens_or_is_corrected(self, typed, gap):
        for person in (TimedPerson(TABLE), TimedPerson(TABLE, before="btw ").wait()):
            person.press(typed[0]).press(*typed[1:], "enter", gap=gap).wait()
            assert person.press("enter").sent == [["Keep"]]

    @pytest.mark.parametrize(("earlier", "gap", "row"), [("1", 5, 2), ("8080", 5, 2), ("1", 0.5, 12)])
    def test_a_number_long_before_is_no_part_of_it(self, earlier, gap, row):
        person = TimedPerson(MANY).type(earlier).press("2", gap=gap).press("enter").wait()
        assert person.press("enter").sent == [[f"No. {row}"]]

    def test_the_number_of_a_row_that_is_no_option_takes_no_option(self):
        assert TimedPerson(TABLE, before="btw ").wait().type("4\n").wait().press("enter").state.is_typing
        left = TimedPerson(TABLE, before="btw ").wait().type("5\n").wait().press("enter")
        assert left.outcome.status == "cancelled"

    def test_the_number_of_cancel_at_the_review_sends_nothing(self):
        person = ready([TABLE, NAME]).type("1").wait().type("users\n").wait().type("wait no")
        assert person.wait().type("2\n").wait().press("enter").state.confirm_mark == 1
        assert person.panel.cancel().status == "cancelled"

    @pytest.mark.parametrize("call", [TABLE, MANY])
    def test_in_plain_rows_enter_then_takes_no_default(self, call):
        call = askuser.Ask(questions=[{**call, "default": call["options"][0]}])
        person = TimedPerson(call, before="btw ", plain=True).wait().type("2\n").wait().press("enter")
        assert (person.is_open, "Give it again" in person.screen) == (True, True)
        assert person.wait().type("2\n").sent == [[call.questions[0].options[1].label]]

    def test_it_is_the_window_as_it_now_is_that_decides(self):
        call = askuser.Ask(questions=[{**TABLE, "default": "Drop"}])
        shrunk = TimedPerson(call, before="btw ").wait().type("2\n").wait().resize(80, 9)
        grown = TimedPerson(call, before="btw ", size=(80, 9)).wait().type("2\n").wait().resize(80, 24)
        assert (shrunk.press("enter").is_open, grown.press("enter").sent) == (True, [["Drop"]])

    def test_a_number_of_any_length_is_only_text(self):
        person = TimedPerson(TABLE, before="btw ").wait().type("0" * 4400 + "\n", gap=0.03)
        assert person.panel.cancel().typed_ahead == f"btw {'0' * 4400}\n"

    @pytest.mark.parametrize("key", ["pgdn", "pgup", "ctrl+z"])
    def test_reading_on_or_suspending_does_not_turn_to_the_panel(self, key):
        person = TimedPerson(TABLE, before="also run ").wait().press(key).wait().type("the tests\n")
        assert (person.is_open, person.panel.cancel().typed_ahead) == (True, "also run the tests\n")
        assert len(person.effects) == (key == "ctrl+z")

    def test_every_line_of_a_plan_can_be_read_meanwhile(self):
        plan = "\n".join(f"step {number}." for number in range(70))
        person = TimedPerson({**TABLE, "context": plan}, before="also").wait()
        seen = person.screen + "".join(person.press("pgdn").screen for _ in range(20))
        assert [line for line in plan.split("\n") if line not in seen] == []

    @pytest.mark.parametrize("key", ["tab", "home", "end", "left", "ctrl+a"])
    def test_keys_that_edit_a_line_do_not_turn_to_the_panel(self, key):
        person = TimedPerson(TABLE, before="src/").wait().press(key).type("ma\n").wait()
        assert (person.is_open, person.panel.cancel().typed_ahead) == (True, "src/ma\n")

    def test_a_line_that_is_erased_holds_nothing_back(self):
        assert TimedPerson(TABLE, before="hm").wait().press("backspace", "backspace", "enter").sent == [
            ["Drop"]
        ]

    @pytest.mark.parametrize("key", ["ctrl+u", "alt+backspace"])
    def test_one_that_is_cleared_and_written_anew_is_still_the_prompts(self, key):
        outcome = TimedPerson(TABLE, before="look").wait().press(key).type("run it\n").panel.cancel()
        assert (outcome.status, outcome.typed_ahead) == ("cancelled", "run it\n")

    @pytest.mark.parametrize("plain", [False, True])
    def test_a_password_line_is_said_to_be_held_and_is_not_shown(self, plain):
        panel = askuser.Tool(settings={"plain": plain}).panel(TABLE)
        panel._intent.hold_line("hunt", is_password=True)
        panel.press("e")
        shown = "".join(row.text for row in [*panel._frame().rows, *panel._take_printed()])
        assert ("kept for the prompt" in shown, "hunt" in shown) == (True, False)

    @pytest.mark.parametrize("keys", [[*"hunter2"], [*"2481"], ["x", "backspace", *"hunter2"]])
    def test_an_empty_password_prompt_gets_the_keys_however_slow(self, keys):
        person = TimedPerson(TABLE)
        person.panel._intent.hold_line("", is_password=True)
        for key in [*keys, "enter"]:
            assert ("> " in person.press(key, gap=2).screen, person.state.mark) == (False, 0)
        assert person.press("down", "enter").sent == [["Keep"]]
        assert person.outcome.typed_ahead == "".join(keys).removeprefix("xbackspace") + "\n"

    def test_a_line_that_the_host_has_the_start_of(self):
        person = TimedPerson(TABLE)
        person.panel._intent.hold_line("delete prod")
        assert "> delete test" in person.wait().press("ctrl+w").type("test").screen
        outcome = person.press("enter").panel.cancel()
        assert (outcome.status, outcome.draft_after("delete prod")) == ("cancelled", "delete test")

    def test_a_live_prompt_gets_no_secret(self):
        outcome = ready([NAME, {"question": "Key?", "secret": True}]).type("notes\nhunter2").panel.cancel()
        assert outcome.draft_after("and") == "and notes"


class TestSeenFirst:
    def test_a_burst_answers_only_the_screen_that_was_painted(self):
        person = ready(THREE).burst("enter", "down", "enter").wait()
        assert person.chosen == [[0], [], []]
        assert "before this screen was drawn" in person.screen

    def test_an_arrow_and_enter_in_one_burst_work(self):
        assert ready(TABLE).burst("down", "enter").sent == [["Keep"]]

    def test_fields_typed_in_one_burst_stay_apart_and_are_not_sent(self):
        person = ready([{"question": "Host?"}, {"question": "User?"}, {"question": "Key?", "secret": True}])
        person.burst("d", "enter", "b", "enter", "k", "enter", "1").wait()
        assert (person.is_open, [each.answer.text for each in person.state.question_states]) == (
            True,
            ["d", "b", "k"],
        )

    def test_a_match_that_was_never_shown_is_not_taken(self):
        assert ready(MANY).burst("/", "1", "4", "enter").is_open

    @pytest.mark.parametrize("every", [0.025, 0.09])
    @pytest.mark.parametrize("delay", [0.25, 0.4, 0.66])
    @pytest.mark.parametrize("key", ["enter", "1"])
    @pytest.mark.parametrize("preset", PRESETS)
    def test_a_held_key_does_nothing_after_its_first_press(self, preset, key, delay, every):
        person = ready(THREE, preset).hold(key, delay, every).wait()
        assert (person.is_open, person.chosen) == (True, [[0], [], []])
        assert "held down" in person.screen

    @pytest.mark.parametrize("first_repeat", [0.01, 0.2, 0.41, 0.65])
    def test_nor_in_the_next_call(self, first_repeat):
        person = TimedPerson(TABLE).press("enter", gap=first_repeat).press(*["enter"] * 30, gap=0.09).wait()
        assert person.is_open
        assert person.press("enter").wait(0.2).sent == [["Drop"]]
        assert len(person.outcome.typed_ahead) <= 2

    def test_a_held_space_ticks_once(self):
        assert ready(TARGETS).hold("space", repeats=4).wait().chosen == [[0]]

    @pytest.mark.parametrize("gap", [0.15, 0.3, 0.6, 2])
    @pytest.mark.parametrize("key", ["enter", "1"])
    def test_a_quick_person_is_never_ignored(self, key, gap):
        assert ready(THREE).press(*[key] * 4, gap=gap).wait(0.3).sent == [["Drop"]] * 3


class TestClicks:
    def click(self, person, text):
        row = next(at for at, line in enumerate(person.lines) if text in line)
        return person.wait(0.1).do(Click(row, 8))

    def test_the_first_marks_and_the_second_takes(self):
        person = self.click(self.click(ready(TABLE), "Drop"), "Keep")
        assert (person.is_open, person.state.mark) == (True, 1)
        assert "Click it again" in person.screen
        assert self.click(person, "Keep").sent == [["Keep"]]

    def test_a_third_takes_nothing_on_the_next_question(self):
        person = ready(THREE)
        for _ in range(3):
            self.click(person, "Keep")
        assert person.chosen == [[1], [], []]

    def test_one_long_after_only_marks_again(self):
        assert self.click(self.click(ready(TABLE), "Keep").wait(6), "Keep").is_open

    def test_a_key_between_them_starts_over(self):
        assert self.click(self.click(ready(TABLE), "Keep").press("down"), "Keep").is_open


class TestSecrets:
    @pytest.mark.parametrize("secret", ["hunter2", "nimbus9", "1password", "/k3y"])
    @pytest.mark.parametrize("call", [[TABLE], [MANY], [TABLE, NAME]])
    def test_one_typed_on_the_list_is_the_masked_answer(self, call, secret):
        person = ready([{**call[0], "secret": True}, *call[1:]])
        for character in secret:
            assert secret[1:4] not in person.type(character).screen
        assert (person.state.question_index, person.state.current.answer.text) == (0, secret)

    @pytest.mark.parametrize("gap", [0.05, 0.15])
    def test_one_typed_at_once_never_moves_to_the_question_before(self, gap):
        person = ready([TABLE, {**NAME, "secret": True}]).type("14821", gap)
        assert (person.state.question_index, person.state.draft.text) == (1, "4821")

    def test_one_typed_after_its_question_was_passed_goes_to_no_prompt(self):
        person = ready([TABLE, {**NAME, "secret": True}]).type("1\n", 0.4).wait(1).type("4821")
        assert "4821" not in person.screen
        assert (person.panel.cancel().unsent, person.outcome.draft) == (["4821"], "")

    def test_a_burst_that_slips_a_field_does_not_show_it(self):
        person = ready([{"question": "Host?"}, {"question": "User?"}, {"question": "Key?", "secret": True}])
        person.burst("d", "enter", "enter", *"hunter2", "enter")
        assert "hunter" not in person.screen
        assert person.panel.cancel().masked().unsent == ["d", "********"]

    def test_one_that_is_pasted_as_a_line_loses_the_line_break(self):
        assert Person({**NAME, "secret": True}).do(Paste("hunter2\r\n")).press("enter").sent == [["hunter2"]]

    @pytest.mark.parametrize("plain", [False, True])
    def test_one_that_is_pasted_on_an_option_is_told_where_to_go(self, plain):
        person = ready({**TABLE, "secret": True}, plain=plain).do(Paste("wrong"))
        assert "row for your own answer" in " ".join(person.screen.split())
        person.wait().press("4").wait().do(Paste("right")).press("enter")
        assert (person.sent, person.outcome.unsent) == ([["right"]], ["wrong"])

    def test_a_note_is_masked_in_records(self):
        call = {**TABLE, "secret": True}
        sent = Person(call).press("n").type("hunter2").press("enter", "1").outcome
        left = Person(call).press("n").type("hunter2").press("ctrl+c").outcome
        assert (sent.answers[0].note, left.unsent, left.draft) == ("hunter2", ["hunter2"], "")
        assert "hunter2" not in sent.masked().model_dump_json() + left.masked().model_dump_json()


class TestWithNoTime:
    def test_settle_ms_0_turns_off_the_rules_that_need_it(self):
        assert TimedPerson(THREE, settle_ms=0).burst("enter", "2", "3", "enter").sent == [
            ["Drop"],
            ["Keep"],
            ["Rename"],
        ]
        assert TimedPerson(MANY, settle_ms=0).burst("1").sent == [["No. 1"]]

    @pytest.mark.parametrize("sentence", ["use mysql 8", "just 80", "8080"])
    def test_words_are_still_never_keys(self, sentence):
        assert askuser.ask(TABLE, frontend=keys(sentence, "enter")).answers[0].text == sentence
        assert askuser.ask(CLOSED, frontend=keys(sentence, "enter", "esc")).typed_ahead == sentence + "\n"
