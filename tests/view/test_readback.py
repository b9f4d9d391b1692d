import pytest

from askuser import Answer, Ask, Option, Outcome, Question
from askuser._view.plain_rows import input_line, input_row
from askuser._view.scrollback_record import ReadBack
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
    assert shown.splitlines()[1:] == ["  └ Which?", "      A · The first"]


@pytest.mark.parametrize("given", [{"text": "a mix of 1 and 2"}, {"selected": ["B"], "note": "or 1"}])
def test_typed_words_bring_the_numbered_labels(given):
    assert "offered: 1. A · 2. B" in read_back(Question(question="Which?", options=OPTIONS), **given)


def test_of_a_long_list_the_first_labels_and_the_cited_ones_are_shown():
    question = Question(question="Which?", options=[f"o{number}" for number in range(1, 1001)])
    shown = read_back(question, text="like 700", width=40)
    assert all(text in shown for text in ("12. o12", "700. o700 …"))
    assert "o13" not in shown


@pytest.mark.parametrize("fields", [{"question": f"{PLAN}\nGo?"}, {"question": "Go?", "context": PLAN}])
def test_a_long_plan_stands_once_outside_the_tree(fields):
    plan, tree = read_back(Question(**fields), Question(**fields), text="yes").split("● Questions for you")
    assert plan.count("\n  • check c48") == 1
    assert (tree.count("Go?"), "c48" in tree) == (2, False)
    assert "c48" not in read_back(Question(**fields), text="yes", plans=False)


def test_an_outcome_alone_has_the_plan_in_its_question():
    assert "• check c48" in read_back(Question(question=f"{PLAN}\nGo?"), text="yes", call=None)


def test_a_plan_that_ends_on_no_question_is_named_by_its_first_line():
    assert "└ Move sessions to Redis …" in read_back(Question(question=PLAN), text="yes")


def test_an_endless_plan_is_cut_and_says_so_unless_all_is_asked_for():
    question = Question(question="Go?", context="line\n" * 2000)
    shown = read_back(question, text="yes")
    assert (shown.count("line"), "The rest is left out" in shown) == (500, True)
    assert read_back(question, text="yes", full=True).count("line") == 2000


def test_the_review_has_the_question_without_its_plan():
    person = Person([{**DATABASE, "question": f"{PLAN}\nGo?"}, NAME]).press("1", "enter")
    assert "✓ Go?" in person.screen
    assert "Redis" not in person.screen


def test_a_secret_questions_note_is_masked_wherever_it_is_drawn():
    person = Person([{**DATABASE, "secret": True}, NAME]).press("n").type("hunter2")
    drawn = [person.screen, input_line(person.state), input_row(person.state, 80).text]
    drawn.append(person.press("enter", "1", "enter").screen)
    drawn += [row.text for row in ReadBack(person.press("enter").outcome).rows(80)]
    assert "note: •••••••" in drawn[0]
    assert "note: ********" in drawn[3]
    assert "hunter2" not in "".join(drawn)
