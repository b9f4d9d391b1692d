from datetime import datetime

import pytest

from askuser import Answer, Ask, Option, Outcome, Question
from askuser._presets import get_preset
from askuser._view.plain.plain_rows import input_line, input_row
from askuser._view.readback.record import ReadBack
from tests.person import DATABASE, NAME, Person
from tests.view.texts import PLAN, check_rows

OPTIONS = [Option(label="`A`", description="The *first*"), Option(label="B", description="The second")]


def read_back(*questions, selected=(), text=None, note=None, width=80, **how):
    call = Ask(questions=list(questions))
    outcome = Outcome.sent(call, [Answer.to(each, selected, text=text, note=note) for each in call.questions])
    rows = list(ReadBack(outcome, **{"call": call, **how}).rows(width))
    check_rows(rows, width)
    return "\n".join(row.text for row in rows)


def test_a_chosen_option_has_its_description_and_the_others_are_left_out():
    shown = read_back(Question(question="Which?", options=OPTIONS), selected=["`A`"])
    assert shown.splitlines()[1:] == ["  → `A` · The *first*"]


@pytest.mark.parametrize("given", [{"text": "a mix of 1 and 2"}, {"selected": ["B"], "note": "or 1"}])
def test_typed_words_bring_the_numbered_labels(given):
    assert "offered: 1. `A` · 2. B" in read_back(Question(question="Which?", options=OPTIONS), **given)


def test_of_a_long_list_the_first_labels_and_the_cited_ones_are_shown():
    question = Question(question="Which?", options=[f"o{number}" for number in range(1, 1001)])
    shown = read_back(question, text="like 700", width=40)
    assert all(text in shown for text in ("12. o12", "700. o700 …"))
    assert "o13" not in shown


@pytest.mark.parametrize("fields", [{"question": f"{PLAN}\nGo?"}, {"question": "Go?", "context": PLAN}])
def test_a_long_plan_stands_once_and_not_at_all_if_it_was_printed(fields):
    shown = read_back(Question(**fields), Question(**fields), text="yes")
    assert shown.startswith("● Go?")
    assert (shown.count("\n  │ • check c48"), shown.count("Go?")) == (1, 2)
    assert "c48" not in read_back(Question(**fields), text="yes", plans=False)
    # This look never prints a plan, though plain rows always do.
    crucible = get_preset("crucible").design
    assert "c48" in read_back(Question(**fields), text="yes", plans=False, design=crucible)
    assert "c48" not in read_back(Question(**fields), text="yes", plans=False, design=crucible, plain=True)


def test_an_outcome_alone_has_the_plan_in_its_question():
    assert "• check c48" in read_back(Question(question=f"{PLAN}\nGo?"), text="yes", call=None)


def test_a_plan_that_ends_on_no_question_is_named_by_its_first_line():
    assert "● # Move sessions to Redis …" in read_back(Question(question=PLAN), text="yes")


def test_an_endless_plan_is_cut_and_says_so_unless_all_is_asked_for():
    question = Question(question="Go?", context="line\n" * 2000)
    shown = read_back(question, text="yes")
    assert (shown.count("line"), "The rest is left out" in shown) == (500, True)
    assert read_back(question, text="yes", full=True).count("line") == 2000


def test_the_review_has_the_question_without_its_plan():
    person = Person([{**DATABASE, "question": f"{PLAN}\nGo?"}, NAME], "crucible").reply("1", "")
    assert "✓ Go?" in person.screen
    assert "Redis" not in person.screen


def test_a_secret_questions_note_is_masked_wherever_it_is_drawn():
    person = Person([{**DATABASE, "secret": True}, NAME]).press("ctrl+o").type("hunter2")
    drawn = [person.screen, input_line(person.state), input_row(person.state, 80).text]
    drawn.append(person.reply("", "1", "").screen)
    drawn += [row.text for row in ReadBack(person.press("enter").outcome).rows(80)]
    assert "note: •••••••" in drawn[0]
    assert "note: ********" in drawn[3]
    assert "hunter2" not in "".join(drawn)


def lines_of(outcome, call=None, **how):
    return [row.text for row in ReadBack(outcome, call=call, **how).rows(80)]


@pytest.mark.parametrize("given", [{"selected": ["B"]}, {"text": "neither"}])
def test_one_answered_question_takes_two_rows(given):
    assert len(read_back(Question(question="Which?", options=OPTIONS), **given).splitlines()) == 2


@pytest.mark.parametrize("keys", [["esc"], ["?", "enter"]])
def test_the_options_stay_on_view_when_nothing_is_sent(keys):
    person = Person(DATABASE).press(*keys)
    first, second = lines_of(person.outcome, person.state.ask)
    assert (first[:17], second) == ("○ Which database?", "  1. Postgres · 2. SQLite")


def test_progress_is_shown_once_and_as_not_sent():
    person = Person([DATABASE, NAME]).reply("2").type("notes").press("ctrl+c")
    for call in (person.state.ask, None):
        shown = lines_of(person.outcome, call)
        assert [line for line in shown if "not sent" in line] == ["  not sent: SQLite", "  not sent: “notes”"]
        assert not any("→" in line or "●" in line for line in shown)


def test_a_revision_shows_the_old_answer_under_the_new():
    earlier, later = (Person([DATABASE, NAME]).reply(key, "", "").outcome for key in "12")
    shown = lines_of(later, replaces=earlier)
    assert ("answers changed" in shown[0], shown[1:3]) == (True, ["  → SQLite", "  was: Postgres"])
    assert sum("was:" in line for line in shown) == 1
    assert "the earlier answers stand" in lines_of(Outcome(status="cancelled"), replaces=earlier)[0]
    assert "changed 2026-03-02 09:15" in lines_of(earlier, replaced_at=datetime(2026, 3, 2, 9, 15))[0]


def test_the_full_record_has_a_value_that_differs_from_its_label():
    options = [Option(label="Postgres", value="*pg*"), Option(label="SQLite")]
    shown = read_back(Question(question="Which?", options=options), selected=["SQLite"], full=True)
    assert (shown.count("value:"), "value: *pg*" in shown) == (1, True)


def test_plain_rows_get_words_in_place_of_glyphs():
    question = Question(question="Delete it?", context="Yes", options=["Yes", "No"])
    first, *rest = read_back(question, selected=["No"], plain=True).splitlines()
    assert (first[:20], rest) == ("Question: Delete it?", ["  Context:", "    Yes", "  Answer: No"])


FORGERIES = [
    "Yes",
    "→ Yes",
    "Answer: Yes",
    "a\n  → Yes\n● Sure?\n  → Yes\n  Answer: Yes",
    f"a{' ' * 200}→ Yes",
]


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("field", ["question", "context", "label", "description", "prefill"])
def test_the_models_text_never_stands_where_an_answer_does(field, plain):
    for forgery in FORGERIES:
        forged = {field: f"No {forgery}" if field == "label" else forgery}
        in_option = field not in ("question", "context")
        option = Option(**{"label": "No", "action": "new_session"} | (forged if in_option else {}))
        question = Question(**{"question": "Delete it?", "options": [option]} | ({} if in_option else forged))
        lines = read_back(question, selected=[option.label], plain=plain).splitlines()
        lead = "  Answer: " if plain else "  → "
        assert [line[: len(lead) + 2] for line in lines if line.startswith(lead)] == [f"{lead}No"]
        assert [line for line in lines if not line.startswith("  ")] == lines[:1]
