import pytest

from askuser._panel.events import Click, Paste, Pick
from tests.panel.timed import ready
from tests.person import DATABASE, NAME, TARGETS, Person

MANY = {"question": "Which city?", "options": [f"City {n}" for n in range(11)] + ["Oslo", "Osaka"]}


@pytest.mark.parametrize(("down", "up"), [("down", "up"), ("ctrl+n", "ctrl+p"), ("end", "home")])
def test_the_mark_stops_at_each_end(down, up):
    person = Person(DATABASE)
    assert person.press(*[down] * 9).state.mark == 2
    assert person.press(*[up] * 9).state.mark == 0


def test_nothing_is_chosen_beforehand_even_if_recommended():
    call = [{**DATABASE, "options": ["Postgres (Recommended)", "SQLite"]}, TARGETS]
    outcome = Person(call).press("right", "right", "enter").outcome
    assert outcome.status == "skipped"
    assert [(answer.selected, answer.skipped) for answer in outcome.answers] == [([], True), ([], True)]


@pytest.mark.parametrize("keys", [("down", "enter"), ("2", "enter"), ("down", "ctrl+j")])
def test_one_single_choice_is_sent_with_no_review(keys):
    assert Person(DATABASE).press(*keys).sent == [["SQLite"]]


def test_space_does_nothing_in_a_single_choice():
    person = Person(DATABASE)
    before = person.state
    assert person.press("space").state == before


def test_a_digit_with_no_row_starts_the_answer():
    assert Person(DATABASE).press("9", "0", "enter").sent == [["90"]]


def test_without_digit_advance_a_digit_chooses_and_stays():
    person = ready([DATABASE, NAME], shortcuts="pause", digit_advance=False).press("2").wait()
    assert (person.state.question_index, person.state.current.chosen) == (0, {1})
    assert "SQLite ✓" in person.screen


def test_enter_ticks_nothing_in_a_multiple_choice_and_tab_skips_it():
    person = Person(TARGETS).press("enter", "enter")
    assert "Press space to tick, or tab to skip" in person.screen
    assert person.press("tab", "enter").outcome.status == "skipped"


def test_ctrl_a_ticks_all_or_none():
    person = Person(TARGETS).press("2")
    assert [set(person.press("ctrl+a").state.current.chosen) for _ in range(2)] == [{0, 1, 2}, set()]
    assert Person(DATABASE).press("ctrl+a").state == Person(DATABASE).state


def test_a_multiple_choice_is_sent_in_the_order_offered_and_then_the_text():
    person = Person(TARGETS).type("3 1").press("down").reply("laptop")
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
        (TARGETS, ["1", "esc", "esc"], "cancelled"),
        (TARGETS, ["1", "enter", "2", "enter", "enter"], "cancelled"),
        (TARGETS, ["space", "?", "enter"], "not_ready"),
    ],
)
def test_leaving_sends_no_answer_and_the_turn_goes_on(call, keys, status):
    outcome = Person(call).press(*keys).outcome
    assert (outcome.status, outcome.answers, outcome.end_turn) == (status, [], False)


def test_the_leave_rows_digit_leaves_without_digit_advance_too():
    assert ready(DATABASE, "crucible", digit_advance=False).press("4").wait().outcome.status == "cancelled"


def test_a_skipped_question_keeps_its_note():
    person = Person([DATABASE, TARGETS]).press("ctrl+o").type("ask Kim").press("enter", "right", "1", "enter")
    assert "skipped" in person.screen
    first = person.press("enter").outcome.answers[0]
    assert (first.skipped, first.note) == (True, "ask Kim")


@pytest.mark.parametrize(
    ("review", "call", "is_open"), [("always", DATABASE, True), ("never", TARGETS, False)]
)
def test_the_review_setting(review, call, is_open):
    assert Person(call, review=review).reply("1").is_open is is_open


def test_a_review_that_is_always_there_is_not_passed_by_sending():
    assert (
        Person([DATABASE, TARGETS], review="always", escape="send").press("1", "esc").state.confirming
        == "review"
    )


def test_a_paste_in_the_list_presses_nothing():
    outcome = Person(DATABASE).do(Paste("1\r")).press("esc", "esc").outcome
    assert (outcome.answers, outcome.unsent) == ([], ["1\n"])


class TestEscapeSetting:
    def test_stop_ends_the_turn(self):
        assert Person(DATABASE, escape="stop").press("esc").outcome.end_turn

    def test_send_skips_the_rest(self):
        assert Person([DATABASE, TARGETS], escape="send").press("1", "esc").sent == [["Postgres"], []]

    def test_back_steps_back_and_then_cancels(self):
        person = Person([DATABASE, TARGETS], escape="back").reply("1", "1").press("esc", "esc")
        assert person.state.question_index == 0
        assert person.press("esc", "esc").outcome.status == "cancelled"


def listed(person):
    """The labels of the options that are on the screen."""
    options = person.state.question.options
    rows = [row.target.row for row in person.frame.rows if isinstance(row.target, Pick)]
    return [options[row].label for row in rows]


class TestLongLists:
    def test_words_narrow_only_a_list_of_more_than_nine(self):
        assert len(listed(Person({**MANY, "options": MANY["options"][-9:]}).type("os"))) == 9
        assert listed(Person({**MANY, "options": MANY["options"][-10:]}).type("os")) == ["Oslo", "Osaka"]

    def test_down_goes_to_the_first_match_and_the_search_is_no_answer(self):
        person = Person(MANY).type("os").press("down", "down", "enter")
        assert (person.sent, person.outcome.unsent) == ([["Osaka"]], [])

    def test_enter_on_the_line_sends_the_words_though_they_match(self):
        assert Person(MANY).reply("os").sent == [["os"]]

    def test_words_match_in_any_order(self):
        person = Person({**MANY, "options": [*MANY["options"], "fix/login-page", "fix/api"]})
        assert listed(person.type("page FIX")) == ["fix/login-page"]

    @pytest.mark.parametrize(("typed", "secret"), [("1", False), ("99", False), ("zz", False), ("os", True)])
    def test_numbers_secrets_and_words_with_no_match_show_the_whole_list(self, typed, secret):
        assert listed(Person({**MANY, "secret": secret}).type(typed)) == MANY["options"]

    def test_erasing_brings_the_list_back(self):
        assert listed(Person(MANY).type("osa").press("down", "ctrl+u")) == MANY["options"]

    @pytest.mark.parametrize("several", [False, True])
    def test_a_click_on_the_line_keeps_its_words(self, several):
        person = Person({**MANY, "multiSelect": several}).type("Bergen").press("up")
        assert person.do(Click(*person.frame.cursor)).state.mode == "answer"
        assert person.panel.cancel().unsent == ["Bergen"]

    def test_a_click_takes_the_match_that_is_under_it(self):
        person = Person(MANY).type("os")
        click = Click(next(row for row, line in enumerate(person.lines) if "Osaka" in line), 8)
        assert person.do(click).do(click).sent == [["Osaka"]]

    def test_a_window_that_gets_too_small_does_not_take_a_match_that_it_cannot_point_at(self):
        person = Person(MANY).type("os").press("down").resize(80, 9)
        assert person.lines[-1] == "> os"
        assert person.press("enter").sent == [["os"]]

    def test_with_no_match_and_no_typed_answer_enter_chooses_nothing(self):
        person = Person({**MANY, "other": False}).reply("zzz", "")
        assert (person.is_open, person.panel.cancel().unsent) == (True, ["zzz"])

    def test_space_ticks_a_match_in_a_multiple_choice(self):
        person = Person({**MANY, "multiSelect": True}).type("osl").press("down", "space", "ctrl+u")
        assert person.type("y 3").press("down", "space", "enter", "enter").sent == [["City 3", "Oslo"]]


class TestActions:
    STOP = {"label": "Stop", "action": "end_turn"}  # noqa: RUF012
    PLAN = {"label": "Plan", "action": "new_session", "prefill": "/plan the work"}  # noqa: RUF012

    def test_end_turn(self):
        outcome = Person({"question": "Next?", "options": [self.STOP, "Go"]}).reply("1").outcome
        assert (outcome.end_turn, outcome.action.type) == (True, "end_turn")

    @pytest.mark.parametrize(("key", "launch"), [("1", "compact"), ("2", "direct")])
    def test_a_new_session_shows_its_prefill_and_asks_how(self, key, launch):
        person = Person({"question": "Next?", "options": [self.PLAN, "Go"]}).reply("1")
        assert all(text in person.screen for text in ("/plan the work", "Compact & run", "Run directly"))
        action = person.reply(key).outcome.action
        assert (action.type, action.prefill, action.launch) == ("new_session", "/plan the work", launch)

    def test_esc_goes_back_from_there(self):
        outcome = (
            Person({"question": "Next?", "options": [self.PLAN, "Go"]})
            .reply("1")
            .press("esc")
            .reply("2")
            .outcome
        )
        assert (outcome.action, outcome.end_turn, outcome.answers[0].selected) == (None, False, ["Go"])

    def test_an_action_needs_sending_and_the_first_wins(self):
        call = [
            {"question": "A?", "options": [self.STOP, "Go"]},
            {"question": "B?", "options": [self.PLAN, "Go"]},
        ]
        assert Person(call).reply("1", "1").press("esc", "esc").outcome.action is None
        assert Person(call).reply("1", "1", "").outcome.action.type == "end_turn"
