"""Who has the focus, and the guards against held keys, unseen screens, stray clicks and shown secrets."""

import random

import pytest

import askuser
from askuser._panel.events import Click, Paste, Typed
from askuser._presets import PRESETS
from askuser.testing import keys
from tests.panel.test_line import CLOSED, MANY, TABLE, THREE
from tests.panel.timed import TimedPerson, ready
from tests.person import NAME, TARGETS, Person

SECRET = {"question": "Key?", "secret": True}
FORM = [{"question": "Host?"}, {"question": "User?"}, SECRET]


class TestTheLineForThePrompt:
    @pytest.mark.parametrize("preset", ["native", "pi"])
    @pytest.mark.parametrize("call", [TABLE, NAME])
    def test_it_stays_the_prompts_however_long_the_pause(self, call, preset):
        person = TimedPerson(call, preset, before="also bump").wait(60).type(" to ").wait(60).type("2")
        assert person.wait(60).type(" please\n").panel.cancel().typed_ahead == "also bump to 2 please\n"
        assert person.outcome.unsent == []

    @pytest.mark.parametrize("plain", [False, True])
    @pytest.mark.parametrize("opening", [{"before": "hm"}, {"before": "hm\n"}, {"prompt": "hm"}])
    @pytest.mark.parametrize("question", [{**TABLE, "default": "Drop"}, {**NAME, "default": "x"}, TARGETS])
    def test_no_row_is_marked_and_no_number_of_enters_takes_one(self, question, opening, plain):
        person = TimedPerson(askuser.Ask(questions=[question]), plain=plain, **opening)
        assert person.marked == []
        assert (person.wait().type("\n" * 5, 0.5).is_open, person.state.confirming) == (True, None)

    def test_keys_typed_as_the_panel_opens_are_the_prompts(self):
        person = TimedPerson(TABLE).type("2\n").wait().press("enter")
        assert (person.marked, person.panel.cancel().typed_ahead) == ([], "2\n")

    def test_an_arrow_gives_the_focus_and_shows_the_mark(self):
        outcome = TimedPerson(TABLE, before="hm").press("down", "down", "enter").outcome
        assert (outcome.answers[0].selected, outcome.typed_ahead) == (["Keep"], "hm")

    def test_ending_the_line_gives_the_focus(self):
        assert TimedPerson(TABLE, before="hm").wait().type("\n2\n").sent == [["Keep"]]
        assert TimedPerson(NAME, before="hm").wait().type("\nAda\n").sent == [["Ada"]]

    @pytest.mark.parametrize("pause", [0.1, 5])
    def test_an_arrow_that_would_confirm_takes_nothing(self, pause):
        assert TimedPerson(TABLE, "chatcli", before="hm").press("right", gap=pause).wait().is_open

    def test_the_panel_opens_showing_the_line(self):
        assert "> half a" in TimedPerson(TABLE, before="half a").screen

    @pytest.mark.parametrize("key", ["pgdn", "pgup", "ctrl+z", "tab", "home", "end", "left", "ctrl+a"])
    def test_paging_suspending_and_editing_keys_do_not_give_the_focus(self, key):
        person = TimedPerson(TABLE, before="also run ").wait().press(key).wait().type("the tests\n")
        assert (person.is_open, person.panel.cancel().typed_ahead) == (True, "also run the tests\n")
        assert len(person.effects) == (key == "ctrl+z")

    def test_every_line_of_a_plan_can_be_read_meanwhile(self):
        plan = "\n".join(f"step {number}." for number in range(70))
        person = TimedPerson({**TABLE, "context": plan}, before="also").wait()
        seen = person.screen + "".join(person.press("pgdn").screen for _ in range(20))
        assert [line for line in plan.split("\n") if line not in seen] == []

    def test_a_line_that_is_erased_gives_the_focus(self):
        person = TimedPerson(TABLE, before="hm").wait().press("backspace", "backspace")
        assert person.type("2\n").sent == [["Keep"]]

    @pytest.mark.parametrize("key", ["ctrl+u", "alt+backspace", "ctrl+backspace"])
    def test_one_that_is_cleared_and_written_anew_is_still_the_prompts(self, key):
        outcome = TimedPerson(TABLE, before="look").wait().press(key).type("run it\n").panel.cancel()
        assert (outcome.status, outcome.typed_ahead) == ("cancelled", "run it\n")

    @pytest.mark.parametrize("plain", [False, True])
    def test_a_password_is_said_to_be_kept_and_is_not_shown(self, plain):
        screen = TimedPerson(TABLE, prompt="hunt", password=True, plain=plain).press("e").screen
        assert ("kept for the prompt" in screen, "hunt" in screen) == (True, False)

    @pytest.mark.parametrize("typed", [[*"hunter2"], [*"2481"], ["x", "backspace", *"hunter2"]])
    def test_an_empty_password_prompt_gets_the_keys_however_slow(self, typed):
        person = TimedPerson(TABLE, password=True)
        for key in [*typed, "enter"]:
            assert (typed[0] + typed[1] in person.press(key, gap=2).screen, person.marked) == (False, [])
        assert person.type("2\n").sent == [["Keep"]]
        assert person.panel.password.rstrip("\n") == "".join(typed).removeprefix("xbackspace")
        assert person.outcome.typed_ahead == ""

    def test_a_line_that_the_host_has_the_start_of(self):
        person = TimedPerson(TABLE, prompt="delete prod")
        assert "> delete test" in person.wait().press("ctrl+w").type("test").screen
        outcome = person.press("enter").panel.cancel()
        assert (outcome.status, outcome.draft_after("delete prod")) == ("cancelled", "delete test")

    def test_a_live_prompt_gets_no_secret(self):
        outcome = ready([NAME, SECRET]).type("notes\nhunter2").panel.cancel()
        assert outcome.draft_after("and") == "and notes"

    def test_words_that_go_elsewhere_unmark_the_row_of_a_typed_number(self):
        person = ready(TABLE).type("1")
        person.panel.focus(False)
        person.type("hi there").panel.focus(True)
        assert person.type("\n\n\n", 0.5).is_open
        person = ready(TABLE).type("1")
        person.panel.continue_line("hi there")
        assert person.type("\n\n\n", 0.5).is_open

    def test_without_the_focus_it_says_so_and_marks_no_row(self):
        person = ready(TABLE).type("2")
        person.panel.focus(False)
        assert (person.look().marked, "keyboard is elsewhere" in person.screen) == ([], True)
        person.panel.focus(True)
        assert person.look().press("enter").sent == [["Keep"]]


class TestSeenFirst:
    @pytest.mark.parametrize("preset", ["native", "pi"])
    @pytest.mark.parametrize("second", [("down", "enter"), ("2", "enter"), ("2",)])
    def test_a_burst_answers_only_the_screen_that_was_painted(self, second, preset):
        person = ready(THREE, preset).burst("enter", *second).wait()
        assert person.chosen == [[0], [], []]
        assert ("before this screen was drawn" in person.screen) == ("enter" in second)

    def test_an_arrow_and_enter_in_one_burst_work(self):
        assert ready(TABLE).burst("down", "enter").sent == [["Keep"]]

    def test_a_key_from_before_the_paint_does_not_answer_it(self):
        person = ready(THREE)
        person.panel.press("tab", at=6)
        person.panel.frame(80, 24)
        assert (person.panel.drawn(7), person.panel.drawn(8)) == (True, False)
        person.panel.press("enter", at=6.9)
        assert person.chosen == [[], [], []]

    def test_fields_typed_in_one_burst_stay_apart_and_are_not_sent(self):
        person = ready(FORM).burst("d", "enter", "b", "enter", "k", "enter").wait()
        assert person.is_open
        assert [each.answer.text for each in person.state.question_states] == ["d", "b", "k"]

    @pytest.mark.parametrize("preset", ["unipi", "pi", "chatcli"])
    def test_a_ticked_default_is_not_sent_before_it_has_been_drawn(self, preset):
        options = [f"Zone {number}." for number in range(60)]
        call = askuser.Ask(questions=[{**TARGETS, "options": options, "default": ["Zone 50."]}])
        person = ready(call, preset).press("enter")
        assert (person.is_open, "Zone 50." in person.screen) == (True, True)
        assert ready(call, preset).press(*["down"] * 50, "enter").sent == [["Zone 50."]]


class TestHeldKeys:
    @pytest.mark.parametrize("every", [0.025, 0.09])
    @pytest.mark.parametrize("delay", [0.25, 0.4, 0.66])
    @pytest.mark.parametrize("preset", PRESETS)
    def test_enter_does_nothing_after_its_first_press(self, preset, delay, every):
        person = ready(THREE, preset).hold("enter", delay, every, 12).wait()
        assert (person.is_open, person.chosen, "held down" in person.screen) == (True, [[0], [], []], True)

    @pytest.mark.parametrize("every", [0.025, 0.09])
    @pytest.mark.parametrize("delay", [0.25, 0.4, 0.66])
    def test_a_digit_answers_nothing_more(self, delay, every):
        assert "enter again for option 2" in ready(TABLE).hold("2", delay, every).press("enter").screen
        assert ready(THREE, "unipi").hold("1", delay, every).wait().chosen[1:] == [[], []]

    def test_on_a_poor_link_whose_repeats_come_five_at_a_time(self):
        person = ready(THREE).press("enter").wait(0.3)
        for _ in range(10):
            person.wait(0.15).burst(*["enter"] * 5)
        assert (person.wait().is_open, person.chosen) == (True, [[0], [], []])

    @pytest.mark.parametrize("jitter", [0, 0.015, 0.03, 0.06])
    def test_a_jittery_hold_never_answers_twice(self, jitter):
        seeded = random.Random(jitter)
        for _ in range(75):
            delay, every = seeded.uniform(0.25, 0.66), seeded.uniform(0.025, 0.09)
            sent = [0, *(delay + every * count for count in range(seeded.randint(2, 12)))]
            person, began = ready(THREE), 5
            for arrives in sorted(began + each + seeded.uniform(0, jitter) for each in sent):
                person.wait(arrives - person.now).burst("enter")
            assert person.wait().chosen == [[0], [], []], (delay, every)

    def test_it_acts_again_after_another_key_or_a_real_quiet(self):
        assert ready(THREE).hold("enter").press("enter", gap=0.3).chosen == [[0], [], []]
        assert ready(THREE).hold("enter").press("enter", gap=0.7).chosen == [[0], [0], []]
        assert ready(THREE).hold("enter").press("down", "enter").chosen == [[0], [1], []]

    @pytest.mark.parametrize("first_repeat", [0.01, 0.2, 0.41, 0.65])
    def test_nor_enter_in_the_next_call(self, first_repeat):
        person = TimedPerson(TABLE)
        for gap in (first_repeat, *[0.09] * 30):
            person.wait(gap).burst("enter")
        assert person.wait().is_open
        assert person.press("enter").sent == [["Drop"]]
        assert len(person.outcome.typed_ahead) <= 2

    @pytest.mark.parametrize("repeats", [4, 5])
    def test_space_ticks_once(self, repeats):
        assert ready(TARGETS).hold("space", repeats=repeats).wait().chosen == [[0]]

    def test_a_move_and_a_character_in_text_repeat(self):
        assert ready(MANY).hold("down", repeats=8).state.mark == 10
        assert ready(TABLE).type("x").hold("1", repeats=8).press("enter").sent == [["x" + "1" * 10]]

    @pytest.mark.parametrize("gap", [0.15, 0.3, 0.6, 2])
    def test_a_quick_person_is_never_ignored(self, gap):
        assert ready(THREE).press(*["enter"] * 4, gap=gap).sent == [["Drop"]] * 3


class TestClicks:
    def click(self, person, text):
        row = next(index for index, line in enumerate(person.lines) if text in line)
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
    @pytest.mark.parametrize("plain", [False, True])
    @pytest.mark.parametrize("secret", ["hunter2", "nimbus9", "1password", "/k3y"])
    @pytest.mark.parametrize("call", [[TABLE], [MANY], [TABLE, NAME]])
    def test_one_typed_on_the_list_is_the_masked_answer(self, call, secret, plain):
        person = ready([{**call[0], "secret": True}, *call[1:]], plain=plain)
        for character in secret:
            assert secret[1:4] not in person.type(character).screen
        assert (person.state.question_index, person.state.current.answer.text) == (0, secret)

    @pytest.mark.parametrize("plain", [False, True])
    def test_one_typed_after_its_question_was_passed_goes_to_no_prompt(self, plain):
        person = ready([TABLE, SECRET], plain=plain).type("1\n\n", 0.4).wait(1).type("4821")
        assert "4821" not in person.screen
        assert (person.panel.cancel().unsent, person.outcome.draft) == (["4821"], "")

    def test_a_later_secret_masks_nothing_before_it(self):
        assert "> mysql" in ready([TABLE, SECRET], plain=True).type("mysql").screen
        assert ready([CLOSED, SECRET]).type("mysql").panel.cancel().draft == "mysql"

    @pytest.mark.parametrize("after", [[NAME], [TABLE], []])
    @pytest.mark.parametrize("gap", [0, 0.1, 0.25])
    def test_one_pasted_a_line_at_a_time_with_no_brackets_stays_masked_and_whole(self, after, gap):
        person, lines = ready([SECRET, *after]), ["BEGIN", "", "second", "third", "END"]
        for line in lines:
            (person.wait(gap).do(Typed(line)) if line else person.wait(gap)).burst("enter")
            assert (person.is_open, "second" in person.screen) == (True, False)
        outcome = person.wait().press("enter").panel.cancel()
        assert "second" not in outcome.masked().model_dump_json() + outcome.draft
        assert person.state.question_states[0].answer.text == "\n".join([*lines, ""])

    def test_one_line_that_comes_with_its_enter_is_sent(self):
        assert ready(SECRET).do(Typed("hunter2")).burst("enter").wait(0.3).sent == [["hunter2"]]

    def test_one_that_is_pasted_as_a_line_loses_the_line_break(self):
        assert Person(SECRET).do(Paste("hunter2\r\n")).press("enter").sent == [["hunter2"]]

    def test_a_note_is_masked_in_records(self):
        call = {**TABLE, "secret": True}
        sent = Person(call).press("ctrl+o").type("hunter2").press("enter", "enter").outcome
        left = Person(call).press("ctrl+o").type("hunter2").press("ctrl+c").outcome
        assert (sent.answers[0].note, left.unsent, left.draft) == ("hunter2", ["hunter2"], "")
        assert "hunter2" not in sent.masked().model_dump_json() + left.masked().model_dump_json()


class TestScripts:
    def test_settle_ms_0_turns_off_the_guards_and_changes_no_rule(self):
        person = TimedPerson(THREE, settle_ms=0).burst("enter", "2", "enter", "enter", "enter")
        assert person.sent == [["Drop"], ["Keep"], ["Drop"]]
        assert TimedPerson(MANY, settle_ms=0).burst("1").wait().is_open

    @pytest.mark.parametrize("sentence", ["2 files would be lost", "just 80", "8080", "no thanks"])
    @pytest.mark.parametrize("shortcuts", ["enter", "pause"])
    def test_words_arrive_whole(self, sentence, shortcuts):
        tool = askuser.Tool(frontend=keys(sentence, "enter"), settings={"shortcuts": shortcuts})
        assert tool.ask(TABLE).answers[0].text == sentence

    def test_a_script_waits_after_each_item(self):
        tool = askuser.Tool(frontend=keys("2", "3", "1", "enter"), settings={"shortcuts": "pause"})
        assert [each.selected for each in tool.ask(THREE).answers] == [["Keep"], ["Rename"], ["Drop"]]

    def test_another_librarys_name_for_a_key_is_still_typed(self):
        assert askuser.ask(NAME, frontend=keys("return", "enter")).answers[0].text == "return"
