"""What the line means, and what uses it up."""

import json

import pytest

import askuser
from askuser._keys.decoder import Decoder
from askuser._panel.events import Key, Paste, Typed
from askuser._presets import PRESETS, get_preset
from tests.panel.timed import ready
from tests.person import FIXTURES, NAME, TARGETS, Person

TABLE = {"question": "The old table?", "options": ["Drop", "Keep", "Rename"]}
YES_NO = {"question": "Drop it?", "options": ["Yes, drop it", "No, keep it", "Not now"]}
CLOSED = {**TABLE, "other": False}
THREE = [{**TABLE, "id": name} for name in "abc"]
MANY = {"question": "Which?", "options": [f"Zone {number}" for number in range(1, 15)]}
REGIONS = ["eu-west-1", "eu-west-2", *(f"us-east-{number}" for number in range(1, 10))]
REGION = {"question": "Where?", "options": REGIONS}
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
    "words where none are taken": "Nothing has the pointer",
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
            ({**YES_NO, "options": ["Yes", "Yes, and don't ask again"]}, "y", ["Yes"]),
            (YES_NO, "no", ["No, keep it"]),
            ({**YES_NO, "options": ["Yes, all", "Yes, some"]}, "y", ["y"]),
            ({**YES_NO, "options": ["ab", "AB"]}, "AB", ["AB"]),
            (MANY, "12", ["Zone 12"]),
            (MANY, "190", ["190"]),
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

    @pytest.mark.parametrize("sentence", ["use mysql 8", "2 but later", "just 1", "nope"])
    @pytest.mark.parametrize(("call", "before"), [(CLOSED, ""), (THREE, "1\n1\n1\n")])
    def test_where_no_text_is_taken_no_number_of_enters_takes_a_row(self, call, before, sentence):
        person = ready(call).type(before).type(sentence)
        assert (person.marked, sentence in person.screen) == ([], True)
        assert person.type("\n\n\n\n", 0.5).is_open
        assert person.press("down", "enter").outcome.unsent == [sentence]

    def test_backspace_shortens_the_line(self):
        assert ready(TABLE).type("2x").press("backspace", "enter").sent == [["Keep"]]

    def test_backspace_on_an_empty_line_takes_the_choice_back_unless_it_was_just_erased(self):
        person = ready(TARGETS).type("1 3").press("up").type("x").press(*["backspace"] * 3)
        assert person.chosen == [[0, 2]]
        assert person.press("down", "backspace").chosen == [[]]

    def test_an_arrow_keeps_what_is_shown_and_takes_nothing(self):
        person = ready(THREE).type("2").press("down")
        assert (person.state.mark, person.chosen) == (2, [[], [], []])
        assert ready(TABLE).type("ac").press("left").type("b\n").sent == [["abc"]]

    def test_paging_and_keys_with_no_action_leave_the_line_alone(self):
        assert ready(TABLE).type("2").press("pgdn", "f5", "ctrl+z").type(" GB\n").sent == [["2 GB"]]

    def test_a_hosts_character_acts_only_while_the_line_holds_nothing_else(self):
        design = get_preset("native").design.customised(keymap={"list": {"j": "down", "k": "up"}})
        assert ready(TABLE, design=design).type("jjk\n").sent == [["Keep"]]
        assert ready(TABLE, design=design).type("just\n", 2).sent == [["just"]]

    def test_words_stay_when_the_pointer_leaves_and_typing_goes_on_with_them(self):
        assert ready(TABLE).type("not").press("up", "up").type(" yet\n").sent == [["not yet"]]
        assert ready(TARGETS).type("qa").press("up", "space").type("2\n\n").sent == [["prod", "qa2"]]

    def test_all_that_is_typed_after_arrowing_onto_the_line_is_text(self):
        person = ready(TABLE).press("end").type("3").press("backspace").type("2\n")
        assert person.outcome.answers[0].text == "2"

    def test_an_erased_default_is_read_afresh(self):
        call = askuser.Ask(questions=[{**TABLE, "default": "x"}])
        assert ready(call).type("2\n").sent == [["x2"]]
        assert ready(call).press("backspace").type("2\n").sent == [["Keep"]]

    def test_erasing_words_brings_back_the_earlier_answer(self):
        person = ready(THREE).type("2\n").press("left").type("x")
        assert (person.chosen[0], person.press("backspace").chosen[0]) == ([], [1])

    def test_a_paste_is_text_with_the_line_before_it(self):
        assert ready(TABLE).do(Paste("2")).press("enter").sent == [["2"]]
        assert ready(TABLE).type("2 ").do(Paste("GB")).press("enter").sent == [["2 GB"]]
        assert ready(CLOSED).type("2 ").do(Paste("GB")).panel.cancel().unsent == ["2 GB"]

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

    def test_ctrl_o_writes_a_note(self):
        answer = ready(TABLE).type("2").press("ctrl+o").type("ask Kim\n\n").outcome.answers[0]
        assert (answer.selected, answer.note) == (["Keep"], "ask Kim")

    @pytest.mark.parametrize("plain", [False, True])
    def test_a_number_too_many_only_warns_at_the_review(self, plain):
        person = ready(THREE, plain=plain).type("2\n2\n2\n2\n")
        assert "Your 3 answers will not be sent" in person.screen
        assert person.press("enter").outcome.status == "cancelled"

    def test_esc_leaves_at_once_if_nothing_was_chosen(self):
        call = askuser.Ask(questions=[{**TARGETS, "default": ["dev"]}])
        assert ready(call).press("esc").outcome.status == "cancelled"

    def test_a_line_is_kept_when_the_ask_is_cancelled(self):
        assert ready(TABLE).type("half").panel.cancel().unsent == ["half"]
        assert ready(TABLE).type("half").press("ctrl+c").outcome.unsent == ["half"]
        assert ready(CLOSED).type("half").press("ctrl+c").outcome.unsent == ["half"]

    def test_it_needs_no_clock(self):
        assert Person(YES_NO).type("nein").press("enter").sent == [["nein"]]

    def test_in_plain_rows_enter_on_an_empty_line_takes_only_what_stands(self):
        assert ready(TABLE, plain=True).press("down", "enter", "space", "enter").is_open
        assert ready({**TARGETS, "id": "t"}, plain=True).press("space", "enter", "enter").chosen == [[]]
        call = askuser.Ask(questions=[{**TABLE, "default": "Keep"}])
        assert ready(call, plain=True).press("down", "enter").sent == [["Keep"]]
        assert ready([TABLE, NAME], plain=True).type("3\n").press("left").type("\nx\n\n").sent == [
            ["Rename"],
            ["x"],
        ]

    def test_in_plain_rows_a_typed_option_survives_a_note(self):
        assert ready(TABLE, plain=True).type("2").press("ctrl+o").type("ask Kim\n\n").sent == [["Keep"]]

    def test_a_tick_by_space_stays_when_a_number_follows(self):
        assert ready(TARGETS).type(" 3").chosen == [[0, 2]]

    def test_a_number_reaches_the_label_that_it_is(self):
        call = {**TABLE, "options": ["1", "10", "5"]}
        assert [ready(call).type(line, 2).sent for line in ("10\n", "15\n")] == [[["10"]], [["15"]]]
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
    @pytest.mark.parametrize("preset", ["crucible", "unipi"])
    def test_a_number_is_taken_after_300_ms(self, preset, plain):
        person = ready(TABLE, preset, plain=plain).do(Key("2"))
        assert person.wait(0.29).is_open
        assert (person.wait(0.02).sent, person.outcome.unsent) == ([["Keep"]], [])

    def test_enter_in_that_time_only_completes_it(self):
        assert ready(THREE, "unipi").burst("2", "enter").wait().chosen == [[1], [], []]

    @pytest.mark.parametrize("sentence", SENTENCES)
    @pytest.mark.parametrize("preset", PRESETS)
    def test_a_sentence_arrives_whole(self, preset, sentence):
        assert ready(TABLE, preset, shortcuts="pause").type(sentence + "\n").sent == [[sentence]]

    @pytest.mark.parametrize("line", ["Keep", "212"])
    def test_a_label_or_two_readings_wait_for_enter(self, line):
        assert ready(TABLE, "unipi").type(line).wait().is_open

    def test_a_number_that_can_grow_waits_longer(self):
        assert ready(MANY, "unipi").type("12", 0.5).wait().sent == [["Zone 12"]]
        assert ready(MANY, "unipi").type("1").wait(0.6).sent == [["Zone 1"]]

    def test_the_number_of_the_free_text_row_opens_it(self):
        assert ready(TABLE, "unipi").type("4").wait(0.3).type("2\n").sent == [["2"]]
        assert ready(TARGETS, "unipi").type("14", 0.4).wait().type("qa\n").sent == [["dev", "qa"]]

    def test_after_a_pause_a_bound_key_follows_ticks(self):
        assert ready(TARGETS, "unipi").type("1?", 0.6).wait().outcome.status == "not_ready"
        assert ready(TABLE, "unipi").type("keep it\n", 0.6).sent == [["keep it"]]

    def test_a_label_that_is_a_number_stays_ticked(self):
        assert ready({**TARGETS, "options": ["80", "443"]}, "unipi").type("80").wait().chosen == [[0]]

    def test_n_opens_a_note_where_the_preset_binds_it(self):
        person = ready(TABLE, "crucible").type("n").wait(0.3).type("ask Kim\n\n")
        assert (person.sent, person.outcome.answers[0].note) == ([["Drop"]], "ask Kim")

    @pytest.mark.parametrize("gap", [0.2, 0.5])
    def test_n_and_enters_never_send_yes(self, gap):
        outcome = ready(YES_NO, "crucible").type("n\n\n\n", gap).panel.cancel()
        assert [answer.selected for answer in outcome.answers] in ([], [["No, keep it"]])

    def test_without_digit_advance_a_number_only_chooses(self):
        person = ready(THREE, "unipi", digit_advance=False).type("2").wait()
        assert (person.state.question_index, person.chosen[0]) == (0, [1])

    @pytest.mark.parametrize("plain", [False, True])
    def test_an_enter_of_habit_does_not_answer_the_next_question(self, plain):
        call = askuser.Ask(questions=[TABLE, {**YES_NO, "default": "Not now"}])
        assert ready(call, "unipi", plain=plain).type("2\n", 0.5).is_open
        assert ready(call, "unipi", plain=plain).type("2\n", 1.5).sent == [["Keep"], ["Not now"]]


class TestWhatUsedToBeMisread:
    """Each is run in the panel and in plain rows, unless it needs a pointer."""

    @pytest.fixture(params=[False, True])
    def plain(self, request):
        return request.param

    @pytest.mark.parametrize(("first", "rest"), [("j", "ust the schema"), ("1", "0 minutes")])
    @pytest.mark.parametrize("before", [[], ["end"]])
    def test_a_pause_after_the_first_character(self, first, rest, before, plain):
        person = ready(TABLE, plain=plain).press(*before).type(first).wait().type(rest + "\n")
        assert person.sent == [[first + rest]]

    def test_comparing_previews_by_number(self):
        options = [{"label": label, "preview": f"view of {label}"} for label in TABLE["options"]]
        person = ready({**TABLE, "options": options})
        assert ["view of Keep" in person.type(digit).screen for digit in "212"] == [True, False, True]

    def test_two_readings_are_asked_about_once(self, plain):
        def asked():
            return ready(TABLE, plain=plain).type("212\n")

        assert "Press enter again for option 2, or ctrl+x to send it as text" in asked().screen
        outcome = asked().press("enter").outcome
        assert (outcome.answers[0].selected, outcome.unsent) == (["Keep"], ["212"])
        assert asked().press("ctrl+x").sent == [["212"]]
        assert asked().type(" days\n").sent == [["212 days"]]

    def test_two_readings_are_asked_about_before_another_question(self, plain):
        person = ready(THREE, plain=plain).type("12").press("tab")
        assert (person.state.question_index, person.press("tab").chosen[0]) == (0, [1])

    def test_a_secret_has_one_reading(self, plain):
        assert ready({**TABLE, "secret": True}, plain=plain).type("212\n").sent == [["212"]]

    def test_numbers_stand_on_going_to_another_question(self, plain):
        person = ready(THREE, plain=plain).press("2", "tab", "1", "tab")
        assert person.chosen == [[1], [0], []]
        assert person.press("left", "3", "right").chosen == [[1], [2], []]

    def test_a_number_stands_on_writing_a_note(self, plain):
        person = ready(THREE, plain=plain).type("1\n").press("left", "2", "ctrl+o").type("why").press("tab")
        assert person.chosen[0] == [1]

    def test_enter_after_erasing_an_answer_skips_nothing_but_an_erased_default(self, plain):
        person = ready(NAME, plain=plain).type("x").press("backspace", "enter")
        assert (person.is_open, person.press("up", "enter").sent) == (True, [[]])
        call = askuser.Ask(questions=[{**NAME, "default": "x"}])
        assert ready(call, plain=plain).press("backspace", "enter").sent == [[]]

    def test_a_full_width_question_mark_asks_to_talk(self, plain):
        assert ready(TABLE, plain=plain).type("？\n").outcome.status == "not_ready"

    def test_space_ticks_when_the_panel_says_that_it_does(self):
        person = ready(TARGETS).type("11\n")
        assert ("Press space to tick" in person.screen, person.press("space").chosen) == (True, [[0]])

    def test_a_pointer_that_was_only_moved_is_no_answer(self):
        assert ready(THREE).press("down", "tab", "2", "down", "tab").chosen == [[], [], []]

    @pytest.mark.parametrize("backspaces", [7, 9])
    def test_enter_after_erasing_the_line_does_nothing(self, backspaces, plain):
        call = askuser.Ask(questions=[{**YES_NO, "default": "Yes, drop it"}])
        person = ready(call, plain=plain).type("not yet").press(*["backspace"] * backspaces, "enter", "enter")
        assert (person.is_open, person.marked) == (True, [])

    @pytest.mark.parametrize("line", ["y", "1", "send"])
    def test_a_yes_at_the_review_sends(self, line, plain):
        assert ready(THREE, plain=plain).type(f"1\n2\n3\n{line}\n").sent == [["Drop"], ["Keep"], ["Rename"]]

    @pytest.mark.parametrize("preset", ["native", "marker"])
    def test_enter_does_not_skip_a_multiple_choice(self, preset):
        person = ready(TARGETS, preset).press("down", "enter", "enter")
        assert "Press space to tick, or tab to skip" in person.screen
        assert person.press("tab", "enter").outcome.answers[0].skipped

    def test_with_no_review_another_key_skips_it(self):
        person = ready(TARGETS, review="never").press("enter")
        assert ("or ctrl+x to skip" in person.screen, person.press("ctrl+x").sent) == (True, [[]])

    @pytest.mark.parametrize("start", [b"\x1b[", b"\x1bO"])
    def test_text_after_alt_and_a_bracket(self, start):
        decoder, person = Decoder(), ready(TABLE)
        assert (decoder.feed(start, 0), decoder.deadline <= 0.2, decoder.expire()) == ([], True, [])
        for event in decoder.feed(b"1500 euros\r", 0.3) + decoder.expire():
            person.do(event)
        assert person.sent == [["1500 euros"]]

    @pytest.mark.parametrize(
        "reads", [["\rfirst\rsecond"], ["1\rfirst\r"], ["1\rfirst", "\r"], ["1\r", "2\r", "more\r"]]
    )
    def test_a_paste_with_no_brackets(self, reads, plain):
        decoder, person = Decoder(), ready(TABLE, plain=plain)
        for index, read in enumerate(reads):
            for event in decoder.feed(read.encode(), index / 100):
                person.do(event)
        assert person.wait().press("enter").sent == [["".join(reads).replace("\r", "\n")]]


class TestALongList:
    def listed(self, person):
        return [region for region in REGIONS if f". {region} " in person.screen.replace("[ ] ", "")]

    def test_words_narrow_it_and_down_goes_to_the_first_match(self):
        person = ready(REGION).type("WEST eu")
        assert self.listed(person) == ["eu-west-1", "eu-west-2"]
        outcome = person.press("down", "down", "enter").outcome
        assert (outcome.answers[0].selected, outcome.unsent) == (["eu-west-2"], [])

    def test_words_are_still_an_answer(self):
        assert ready(REGION).type("eu\n").sent == [["eu"]]

    @pytest.mark.parametrize(("line", "secret"), [("2", False), ("mars", False), ("eu", True)])
    def test_numbers_secrets_and_words_that_match_nothing_do_not(self, line, secret):
        assert self.listed(ready({**REGION, "secret": secret}).type(line)) == REGIONS

    def test_space_ticks_a_match_and_the_search_is_not_sent(self):
        person = ready({**REGION, "multiSelect": True}).type("eu").press("down", "space", "ctrl+u")
        person.type("east-9").press("down", "space", "enter", "enter")
        assert (person.sent, person.outcome.unsent) == ([["eu-west-1", "us-east-9"]], [])

    def test_an_arrow_too_many_does_not_make_the_search_an_answer(self):
        person = ready({**REGION, "multiSelect": True}).type("eu")
        assert "↓ matches" in person.screen
        person.press("down", "space", "down", "space", "down", "enter", "enter")
        assert person.sent == [["eu-west-1", "eu-west-2"]]

    def test_where_no_text_is_taken_enter_keeps_the_search(self):
        assert ready({**REGION, "other": False}).type("east-3\n").press("down", "enter").sent == [
            ["us-east-3"]
        ]


class TestWhichShortcuts:
    @pytest.mark.parametrize("settings", [{}, {"settle_ms": 0}])
    @pytest.mark.parametrize("preset", PRESETS)
    def test_only_two_presets_act_after_a_pause(self, preset, settings):
        assert ready(TABLE, preset, **settings).type("2").wait().is_open == (
            preset not in ("crucible", "unipi")
        )

    def test_a_hosts_loop_with_no_times_has_a_persons_rules(self):
        panel = askuser.Tool().panel(YES_NO)
        for key in ("n", "enter"):
            panel.press(key)
        assert panel.outcome.answers[0].selected == ["No, keep it"]


class TestTheReviewsRows:
    def test_enter_on_one_goes_to_its_question_and_answering_comes_straight_back(self):
        person = ready(THREE).type("1\n1\n1\n").press("up", "up", "up", "enter")
        assert (person.state.question_index, person.state.confirming) == (0, None)
        assert person.type("3\n\n").sent == [["Rename"], ["Drop"], ["Drop"]]

    def test_a_text_question_comes_back_too(self):
        person = ready([NAME, TABLE]).type("a\n1\n").press("home", "enter").type("b\n\n")
        assert person.sent == [["ab"], ["Drop"]]
