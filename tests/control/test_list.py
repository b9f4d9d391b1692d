import pytest

from askuser._control.events import Paste, Pick
from tests.person import DATABASE, NAME, TARGETS, Person

MANY = {"question": "Which city?", "options": [f"City {n}" for n in range(11)] + ["Oslo", "Osaka"]}


@pytest.mark.parametrize(("down", "up"), [("down", "up"), ("j", "k"), ("ctrl+n", "ctrl+p"), ("end", "home")])
def test_the_mark_stops_at_each_end(down, up):
    person = Person(DATABASE)
    assert person.press(*[down] * 9).state.mark == 3
    assert person.press(*[up] * 9).state.mark == 0


def test_nothing_is_chosen_beforehand_even_if_recommended():
    call = [{**DATABASE, "options": ["Postgres (Recommended)", "SQLite"]}, TARGETS]
    outcome = Person(call).press("right", "right", "enter").outcome
    assert outcome.status == "skipped"
    assert [(answer.selected, answer.skipped) for answer in outcome.answers] == [([], True), ([], True)]


@pytest.mark.parametrize("keys", [("down", "enter"), ("2",), ("down", "ctrl+j")])
def test_one_single_choice_is_sent_with_no_review(keys):
    assert Person(DATABASE).press(*keys).sent == [["SQLite"]]


def test_space_does_nothing_in_a_single_choice():
    person = Person(DATABASE)
    before = person.state
    assert person.press("space").state == before


def test_a_digit_with_no_row_starts_the_answer():
    assert Person(DATABASE).press("9", "0", "enter").sent == [["90"]]


def test_without_digit_advance_a_digit_chooses_and_stays():
    person = Person([DATABASE, NAME], digit_advance=False).press("2")
    assert (person.state.question_index, person.state.current.chosen) == (0, {1})
    assert "SQLite ✓" in person.screen


def test_enter_chooses_nothing_in_a_multiple_choice():
    assert Person(TARGETS).press("enter", "enter").outcome.status == "skipped"


def test_ctrl_a_ticks_all_or_none():
    person = Person(TARGETS).press("2")
    assert [set(person.press("ctrl+a").state.current.chosen) for _ in range(2)] == [{0, 1, 2}, set()]
    assert Person(DATABASE).press("ctrl+a").state == Person(DATABASE).state


def test_a_multiple_choice_is_sent_in_the_order_offered_and_then_the_text():
    person = Person(TARGETS).press("4").type("laptop").press("esc", "3", "2", "1", "2", "enter")
    assert "dev, prod, “laptop”" in person.screen
    assert person.press("enter").sent == [["dev", "prod", "laptop"]]


@pytest.mark.parametrize(("onward", "back"), [("right", "left"), ("tab", "shift+tab")])
def test_another_question_is_found_as_it_was_left(onward, back):
    person = Person([DATABASE, TARGETS]).press("down", back, onward, "space", "down")
    left = person.state.question_states
    assert person.press(onward, onward, onward).state.mode == "review"
    assert person.press(back, back, back, back).state.question_index == 0
    assert person.state.question_states == left
    assert (left[0].mark, left[0].chosen) == (1, set())


def test_stepping_past_a_lone_question_sends_nothing():
    assert Person(DATABASE).press("right", "tab").is_open


@pytest.mark.parametrize(
    ("call", "keys", "status"),
    [
        (DATABASE, ["esc"], "cancelled"),
        (DATABASE, ["4"], "cancelled"),
        (DATABASE, ["end", "enter"], "cancelled"),
        (TARGETS, ["1", "5"], "cancelled"),
        (TARGETS, ["1", "enter", "2"], "cancelled"),
        (TARGETS, ["1", "?"], "not_ready"),
    ],
)
def test_leaving_sends_no_answer_and_the_turn_goes_on(call, keys, status):
    outcome = Person(call).press(*keys).outcome
    assert (outcome.status, outcome.answers, outcome.end_turn) == (status, [], False)


def test_the_leave_rows_digit_leaves_without_digit_advance_too():
    assert Person(DATABASE, digit_advance=False).press("4").outcome.status == "cancelled"


def test_a_skipped_question_keeps_its_note():
    person = Person([DATABASE, TARGETS]).press("n").type("ask Kim").press("enter", "right", "1", "enter")
    assert "skipped" in person.screen
    first = person.press("enter").outcome.answers[0]
    assert (first.skipped, first.note) == (True, "ask Kim")


@pytest.mark.parametrize(
    ("review", "call", "is_open"), [("always", DATABASE, True), ("never", TARGETS, False)]
)
def test_the_review_setting(review, call, is_open):
    assert Person(call, review=review).press("enter").is_open is is_open


def test_a_review_that_is_always_there_is_not_passed_by_sending():
    assert (
        Person([DATABASE, TARGETS], review="always", escape="send").press("1", "esc").state.confirming
        == "review"
    )


def test_a_paste_in_the_list_presses_nothing():
    outcome = Person(DATABASE).do(Paste("1\r")).press("esc").outcome
    assert (outcome.answers, outcome.typed_ahead) == ([], "1\n")


class TestEscapeSetting:
    def test_stop_ends_the_turn(self):
        assert Person(DATABASE, escape="stop").press("esc").outcome.end_turn

    def test_send_skips_the_rest(self):
        assert Person([DATABASE, TARGETS], escape="send").press("1", "esc").sent == [["Postgres"], []]

    def test_back_steps_back_and_then_cancels(self):
        person = Person([DATABASE, TARGETS], escape="back").press("1", "enter", "esc", "esc")
        assert person.state.question_index == 0
        assert person.press("esc").outcome.status == "cancelled"


class TestFilter:
    def test_it_needs_more_than_nine_options(self):
        assert Person(DATABASE).press("/").state.draft.text == "/"

    def test_printable_keys_are_text_and_enter_takes_the_match(self):
        person = Person(MANY).press("/").type("os")
        assert "Oslo" in person.screen
        assert "City" not in person.screen
        assert person.press("down", "enter").sent == [["Osaka"]]

    @pytest.mark.parametrize(("typed", "unsent"), [("none of these", ["none of these"]), ("os", [])])
    def test_words_that_match_nothing_are_not_lost(self, typed, unsent):
        assert Person(MANY).press("/").type(typed).press("ctrl+c").outcome.unsent == unsent

    def test_words_match_in_any_order(self):
        person = Person({**MANY, "options": [*MANY["options"], "fix/login-page", "fix/api"]})
        assert person.press("/").type("page FIX").state.rows == (13, 15)

    def test_digits_and_letters_do_not_act(self):
        person = Person(MANY).press("/").type("y 1")
        assert person.state.rows == (1, 10, 13)
        assert person.type("?n").press("backspace", "backspace").state.current.filter == "y 1"

    def test_esc_clears_it_and_keeps_the_mark(self):
        person = Person(MANY).press("/").type("osa").press("esc")
        assert (person.state.mode, person.state.mark) == ("list", 12)

    @pytest.mark.parametrize(
        ("typed", "is_kept"), [("no 77", True), ("どれでもない", True), ("city 1", False)]
    )
    @pytest.mark.parametrize(("keys", "status"), [(["home", "enter"], "answered"), (["esc"], "cancelled")])
    def test_esc_keeps_words_that_matched_nothing_and_stops_nobody(self, typed, is_kept, keys, status):
        outcome = Person(MANY).press("/").type(typed).press("esc", *keys).outcome
        assert (outcome.status, outcome.unsent) == (status, [typed] if is_kept else [])

    @pytest.mark.parametrize("several", [False, True])
    def test_a_click_on_the_free_text_row_keeps_them(self, several):
        person = Person({**MANY, "multiSelect": several}).press("/").type("Bergen")
        assert person.do(Pick(person.state.text_row)).panel.cancel().unsent == ["Bergen"]

    def test_a_window_that_gets_too_small_keeps_them(self):
        person = Person(MANY).press("/").type("Bergen").resize(80, 9).resize(80, 24)
        assert person.panel.cancel().unsent == ["Bergen"]

    def test_they_join_an_answer_that_was_begun_and_send_nothing_yet(self):
        person = Person(MANY).type("Bergen").press("esc", "up", "/").type("or Tromsø").press("enter")
        assert person.press("enter").sent == [["Bergen or Tromsø"]]

    def test_with_no_match_enter_chooses_nothing(self):
        person = Person({**MANY, "other": False}).press("/").type("zzz").press("down", "enter")
        assert person.is_open
        assert "No option matches" in person.screen

    def test_what_matched_nothing_starts_the_typed_answer(self):
        person = Person(MANY).press("/").type("x Bergen").press("ctrl+w", "ctrl+w").type("Bergen")
        assert person.press("enter", "enter").sent == [["Bergen"]]

    def test_enter_ticks_a_match_in_a_multiple_choice(self):
        person = Person({**MANY, "multiSelect": True}).press("/").type("oslo").press("enter", "ctrl+u")
        assert person.type("y 3").press("enter", "esc", "enter", "enter").sent == [["City 3", "Oslo"]]


class TestActions:
    STOP = {"label": "Stop", "action": "end_turn"}  # noqa: RUF012
    PLAN = {"label": "Plan", "action": "new_session", "prefill": "/plan the work"}  # noqa: RUF012

    def test_end_turn(self):
        outcome = Person({"question": "Next?", "options": [self.STOP, "Go"]}).press("1").outcome
        assert (outcome.end_turn, outcome.action.type) == (True, "end_turn")

    @pytest.mark.parametrize(("key", "launch"), [("1", "compact"), ("2", "direct")])
    def test_a_new_session_shows_its_prefill_and_asks_how(self, key, launch):
        person = Person({"question": "Next?", "options": [self.PLAN, "Go"]}).press("1")
        assert all(text in person.screen for text in ("/plan the work", "Compact & run", "Run directly"))
        action = person.press(key).outcome.action
        assert (action.type, action.prefill, action.launch) == ("new_session", "/plan the work", launch)

    def test_esc_goes_back_from_there(self):
        outcome = Person({"question": "Next?", "options": [self.PLAN, "Go"]}).press("1", "esc", "2").outcome
        assert (outcome.action, outcome.end_turn, outcome.answers[0].selected) == (None, False, ["Go"])

    def test_an_action_needs_sending_and_the_first_wins(self):
        call = [
            {"question": "A?", "options": [self.STOP, "Go"]},
            {"question": "B?", "options": [self.PLAN, "Go"]},
        ]
        assert Person(call).press("1", "1", "esc").outcome.action is None
        assert Person(call).press("1", "1", "enter").outcome.action.type == "end_turn"
