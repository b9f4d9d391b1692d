"""What a line of printable keys means, and what commits it."""

import json

import pytest

import askuser
from askuser._control.events import Key, Paste, Typed
from askuser._keys.decoder import Decoder
from askuser._presets import PRESETS, get_preset
from tests.panel.timed import ready
from tests.person import FIXTURES, NAME, TARGETS, Person

TABLE = {"question": "The old table?", "options": ["Drop", "Keep", "Rename"]}
YES_NO = {"question": "Drop it?", "options": ["Yes, drop it", "No, keep it", "Not now"]}
CLOSED = {**TABLE, "other": False}
THREE = [{**TABLE, "id": name} for name in "abc"]
MANY = {"question": "Which?", "options": [f"Zone {number}" for number in range(1, 15)]}
SENTENCES = ["1500", "keep it", "just 80", "2 but later", "4444", "no port", "? what", "/tmp", "k8s", "npm"]
CASES = {
    case["name"]: case
    for name in ("choosing", "typing")
    for case in json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
}
RIGHT = {
    "n for no": [["No"]],
    "no in another language": [["nein danke"]],
    "a slow sentence that starts with a digit": [["1 day later"]],
    "a slow word that starts with k": [["keep them"]],
    "a tool's name": [["npm"]],
    "words where none are taken": "Nothing is marked",
    "a paste and two enters": [["only the empty ones"]],
    "a digit and enter at each question": [["SQLite"], ["Render"]],
    "numbers with a space": [["dev", "prod"]],
    "labels that are numbers": [["3"]],
    "taking a choice back": [[], ["Fly"]],
    "esc after a choice": "Your answer will not be sent. Press esc again",
    "backspace in Thai": [["\u0e19"]],
    "backspace in Hindi": [["\u0915"]],
    "two cuts and a yank": [["one two three"]],
    "ctrl+backspace": [["one "]],
    "backslash and enter": [["first\nsecond"]],
    "return arrives as a line feed": "press ctrl+x to finish",
    "the model's own free-text option": [["XML"]],
}


@pytest.mark.parametrize("name", CASES)
def test_a_reported_case(name):
    """Each case must send the answers in `RIGHT`, or stay open and show the words there."""
    case, decoder = CASES[name], Decoder()
    person = ready(case["call"])
    for sent in case["keys"]:
        for event in decoder.feed(sent.encode(), 0) + decoder.expire():
            person.do(event)
        person.wait(case["seconds_between_keys"])
    if isinstance(RIGHT[name], str):
        assert (person.wait().is_open, RIGHT[name] in person.screen) == (True, True), person.screen
    else:
        assert person.sent == RIGHT[name]


class TestUnderEnter:
    @pytest.mark.parametrize("plain", [False, True])
    @pytest.mark.parametrize(
        ("call", "line", "sent"),
        [
            (TABLE, "kEEp", ["Keep"]),
            (TABLE, "2", ["Keep"]),
            (TABLE, "２", ["Keep"]),
            (TABLE, "2 ", ["Keep"]),
            (TABLE, "4", ["4"]),
            (TABLE, "5", ["5"]),
            (TABLE, "n", ["n"]),
            (TABLE, "２\u3000番", ["２\u3000番"]),
            (YES_NO, "Y", ["Yes, drop it"]),
            (YES_NO, "no", ["No, keep it"]),
            ({**YES_NO, "options": ["Yes, all", "Yes, some"]}, "y", ["y"]),
            ({**YES_NO, "options": ["ab", "AB"]}, "AB", ["AB"]),
            (MANY, "12", ["Zone 12"]),
            (MANY, "19", ["19"]),
            ({**TABLE, "options": ["3", "5", "10"]}, "3", ["3"]),
            ({**TABLE, "options": ["3", "5", "10"]}, "2", ["2"]),
            (TARGETS, "1 3", ["dev", "prod"]),
            (TARGETS, "1,3", ["dev", "prod"]),
            (TARGETS, "13", ["dev", "prod"]),
            (TARGETS, "１\u3000３", ["dev", "prod"]),
            (TARGETS, "Staging", ["staging"]),
            (TARGETS, "1 and 3", ["1 and 3"]),
            (TARGETS, "10", ["10"]),
            ({**MANY, "multiSelect": True}, "13", ["Zone 13"]),
        ],
    )
    def test_the_table(self, call, line, sent, plain):
        person = ready(call, plain=plain).type(line).wait().press("enter").wait()
        assert (person.press("enter") if person.is_open else person).sent == [sent]

    @pytest.mark.parametrize("gap", [0.02, 0.9])
    @pytest.mark.parametrize("sentence", SENTENCES)
    def test_a_sentence_arrives_whole_at_any_pace(self, sentence, gap):
        assert ready(TABLE).press("down").type(sentence, gap).press("enter").sent == [[sentence]]

    @pytest.mark.parametrize("sentence", ["use mysql 8", "2 but later", "just 1", "no"])
    @pytest.mark.parametrize(("call", "before"), [(CLOSED, ""), (THREE, "1\n1\n1\n")])
    def test_where_no_text_is_taken_no_number_of_enters_takes_a_row(self, call, before, sentence):
        person = ready(call).type(before).type(sentence)
        assert (person.marked, sentence in person.screen) == ([], True)
        assert person.type("\n\n\n\n", 0.5).is_open
        assert person.press("down", "enter").outcome.typed_ahead == sentence + "\n"

    def test_backspace_shortens_the_line(self):
        assert ready(TABLE).type("2x").press("backspace", "enter").sent == [["Keep"]]
        assert ready(TABLE).type("2x").press("backspace", "backspace", "enter").sent == [["Drop"]]

    def test_backspace_on_an_empty_line_takes_the_choice_back_unless_it_is_held(self):
        person = ready(TARGETS).type("1 3").press("down").type("x").hold("backspace")
        assert person.chosen == [[0, 2]]
        assert person.wait().press("backspace").chosen == [[]]

    def test_an_arrow_keeps_what_is_shown_and_takes_nothing(self):
        person = ready(THREE).type("2").press("down")
        assert (person.state.mark, person.chosen) == (2, [[], [], []])
        assert ready(TABLE).type("ac").press("left").type("b\n").sent == [["abc"]]

    def test_paging_and_keys_with_no_action_leave_the_line_alone(self):
        assert ready(TABLE).type("2").press("pgdn", "f5", "ctrl+z").type(" GB\n").sent == [["2 GB"]]

    def test_moves_act_and_are_done_with_after_a_second(self):
        assert ready(TABLE).type("jjk\n").sent == [["Keep"]]
        assert ready(TARGETS).type(" jj ").wait(1).type("qa\n").wait().press("enter").sent == [
            ["dev", "prod", "qa"]
        ]

    def test_after_a_second_a_digit_replaces_a_number_and_anything_else_joins_it(self):
        assert ready(TABLE).type("1").wait(1).type("2\n").sent == [["Keep"]]
        assert ready(TABLE).type("2").wait(60).type(", but smaller\n").sent == [["2, but smaller"]]
        assert ready({**MANY, "multiSelect": True}).type("1").wait(1).type("3").chosen == [[0, 2]]

    def test_a_paste_is_text_with_the_line_before_it(self):
        assert ready(TABLE).do(Paste("2")).press("enter").sent == [["2"]]
        assert ready(TABLE).type("2 ").do(Paste("GB")).press("enter").sent == [["2 GB"]]
        assert ready(CLOSED).type("2 ").do(Paste("GB")).panel.cancel().typed_ahead == "2 GB"

    def test_a_long_burst_is_one_line(self):
        assert ready(TABLE).do(Typed("1" * 5000)).press("enter").sent == [["1" * 5000]]

    def test_a_key_that_leaves_says_so_and_waits_for_enter(self):
        person = ready(TABLE).type("?").wait()
        assert (person.marked, "enter to talk it over" in person.screen) == ([], True)
        assert person.press("enter").outcome.status == "not_ready"

    def test_after_its_warning_enter_leaves_and_takes_nothing(self):
        design = get_preset("native").design.customised(keymap={"list": {"q": "leave"}})
        person = ready(THREE, design=design).type("1\n2\nq\n")
        assert "Your 2 answers will not be sent. Press enter again" in person.screen
        assert person.wait().press("enter").outcome.status == "cancelled"

    def test_the_filter(self):
        assert ready(MANY).type("/ne 12\n").sent == [["Zone 12"]]
        assert ready(MANY).type("/").press("backspace", "enter").sent == [["Zone 1"]]

    def test_ctrl_o_writes_a_note(self):
        answer = ready(TABLE).type("2").press("ctrl+o").type("ask Kim\n\n").outcome.answers[0]
        assert (answer.selected, answer.note) == (["Keep"], "ask Kim")

    def test_no_digit_leaves_at_the_review(self):
        assert ready(THREE).type("2\n2\n2\n2\n\n", 0.4).is_open

    def test_esc_leaves_at_once_if_nothing_was_chosen(self):
        call = askuser.Ask(questions=[{**TARGETS, "default": ["dev"]}])
        assert ready(call).press("esc").outcome.status == "cancelled"

    def test_a_line_is_kept_when_the_ask_is_cancelled(self):
        assert ready(TABLE).type("half").panel.cancel().unsent == ["half"]
        assert ready(TABLE).type("half").press("ctrl+c").outcome.unsent == ["half"]
        assert ready(CLOSED).type("half").press("ctrl+c").outcome.typed_ahead == "half"

    def test_it_needs_no_clock(self):
        assert Person(YES_NO, shortcuts="enter").type("nein").press("enter").sent == [["nein"]]

    def test_in_plain_rows_enter_goes_on_with_an_answer_that_was_typed_before(self):
        assert ready(NAME, plain=True).type("notes").press("esc", "enter").sent == [["notes"]]

    def test_in_plain_rows_a_new_answer_replaces_the_old_one_which_is_kept(self):
        person = ready([TABLE, NAME], plain=True).type("mysql\n").press("shift+tab").type("maria\nx\n\n")
        assert (person.sent, person.outcome.unsent) == ([["maria"], ["x"]], ["mysql"])

    def test_in_plain_rows_a_label_is_the_whole_reply_and_backspace_takes_it_back(self):
        person = ready([TARGETS, TABLE], plain=True).type("1\n").press("left").type("prod\n").press("left")
        assert (person.chosen, person.press("backspace").chosen) == ([[2], []], [[], []])

    def test_a_tick_by_space_stays_when_a_number_follows(self):
        assert ready(TARGETS).type(" 3").chosen == [[0, 2]]

    def test_a_slow_number_still_reaches_its_label(self):
        call = {**TABLE, "options": ["1", "10", "5"]}
        assert [ready(call).type(line, 2).sent for line in ("10\n", "15\n")] == [[["10"]], [["5"]]]
        assert ready(call).type("１０\n").outcome.answers[0].selected == ["10"]

    @pytest.mark.parametrize("shortcuts", ["enter", "pause"])
    def test_a_hosts_printable_key_can_accept(self, shortcuts):
        design = get_preset("native").design.customised(keymap={"list": {"space": "accept", "enter": None}})
        person = ready(TABLE, design=design, shortcuts=shortcuts).press("down", "space", "enter")
        assert person.sent == [["Keep"]]

    def test_a_line_survives_a_change_to_plain_rows(self):
        assert ready(TABLE).type("2").resize(80, 6).type(" GB").resize(80, 24).press("enter").sent == [
            ["2 GB"]
        ]


class TestUnderPause:
    @pytest.mark.parametrize("plain", [False, True])
    @pytest.mark.parametrize("preset", ["crucible", "unipi", "chatcli", "pi"])
    def test_a_number_is_taken_after_300_ms(self, preset, plain):
        person = ready(TABLE, preset, plain=plain).do(Key("2"))
        assert person.wait(0.29).is_open
        assert (person.wait(0.02).sent, person.outcome.unsent) == ([["Keep"]], [])

    def test_enter_in_that_time_only_completes_it(self):
        assert ready(THREE, "pi").burst("2", "enter").wait().chosen == [[1], [], []]

    @pytest.mark.parametrize("sentence", SENTENCES)
    @pytest.mark.parametrize("preset", PRESETS)
    def test_a_sentence_arrives_whole(self, preset, sentence):
        assert ready(TABLE, preset, shortcuts="pause").type(sentence + "\n").sent == [[sentence]]

    @pytest.mark.parametrize("line", ["Keep", "j"])
    def test_a_label_or_a_move_waits_for_enter(self, line):
        assert ready(TABLE, "pi").type(line).wait().is_open

    def test_a_number_that_can_grow_waits_longer(self):
        assert ready(MANY, "pi").type("12", 0.5).wait().sent == [["Zone 12"]]
        assert ready(MANY, "pi").type("1").wait(0.6).sent == [["Zone 1"]]

    def test_the_number_of_the_free_text_row_opens_it(self):
        assert ready(TABLE, "pi").type("4").wait(0.3).type("2\n").sent == [["2"]]
        assert ready(TARGETS, "pi").type("1 4\nqa\n").sent == [["dev", "qa"]]

    def test_after_a_pause_a_bound_key_follows_moves_and_ticks(self):
        assert ready(TABLE, "pi").type("j3", 0.6).wait().sent == [["Rename"]]
        assert ready(TARGETS, "pi").type("1j \n", 0.6).sent == [["dev", "staging"]]
        assert ready(TARGETS, "pi").type("1?", 0.6).wait().outcome.status == "not_ready"
        assert ready(TABLE, "pi").type("keep it\n", 0.6).sent == [["keep it"]]

    def test_a_label_that_is_a_number_stays_ticked(self):
        assert ready({**TARGETS, "options": ["80", "443"]}, "pi").type("80").wait().chosen == [[0]]

    def test_n_opens_a_note_where_the_preset_binds_it(self):
        person = ready(YES_NO, "crucible").type("n").wait(0.3).type("ask Kim\n\n")
        assert (person.sent, person.outcome.answers[0].note) == ([["Yes, drop it"]], "ask Kim")

    @pytest.mark.parametrize("gap", [0.2, 0.5])
    def test_n_and_enters_never_send_yes(self, gap):
        outcome = ready(YES_NO, "crucible").type("n\n\n\n", gap).panel.cancel()
        assert [answer.selected for answer in outcome.answers] in ([], [["No, keep it"]])

    def test_keys_read_late_on_a_busy_host_are_still_one_line(self):
        person = ready(TABLE, "pi").do(Key("2"))
        person.now += 3
        assert person.do(Typed(" but later")).press("enter").sent == [["2 but later"]]

    def test_in_plain_rows_an_enter_of_habit_takes_no_default(self):
        call = askuser.Ask(questions=[TABLE, {**YES_NO, "default": "Not now"}])
        assert ready(call, "pi", plain=True).type("2\n", 0.5).is_open


class TestWhichShortcuts:
    def sends_on_a_digit(self, times, **options):
        panel = askuser.Tool(**options).panel(TABLE)
        panel.frame(80, 24)
        panel.drawn()
        if times:
            panel.tick(0)
        panel.press("2", at=5 if times else None)
        at_once = panel.outcome is not None
        panel.tick(9)
        return "instant" if at_once else "pause" if panel.outcome else "enter"

    @pytest.mark.parametrize("preset", ["native", "pi"])
    def test_a_hosts_loop_is_as_released(self, preset):
        assert self.sends_on_a_digit(False, preset=preset) == "instant"
        assert self.sends_on_a_digit(True, preset=preset) == "pause"
        assert self.sends_on_a_digit(True, preset=preset, settings={"settle_ms": 0}) == "instant"

    @pytest.mark.parametrize("value", ["enter", "pause", "instant"])
    def test_a_value_that_is_set_wins(self, value):
        assert (
            self.sends_on_a_digit(True, preset="pi", settings={"shortcuts": value, "settle_ms": 0}) == value
        )


class TestTheReviewsRows:
    def test_enter_on_one_goes_to_its_question_and_answering_comes_straight_back(self):
        person = ready(THREE).type("1\n1\n1\n").press("up", "up", "up", "enter")
        assert (person.state.question_index, person.state.confirming) == (0, None)
        assert person.type("3\n\n").sent == [["Rename"], ["Drop"], ["Drop"]]

    def test_a_text_question_comes_back_too(self):
        person = ready([NAME, TABLE]).type("a\n1\n").press("home", "enter").type("b\n\n")
        assert person.sent == [["ab"], ["Drop"]]

    def test_a_script_stays_on_send(self):
        assert Person(THREE).press("1", "1", "1", "up", "enter").sent == [["Drop"]] * 3
