"""What askuser's own look promises, under the rules that a person has."""

import pytest

from askuser import Ask, Question
from askuser._control.events import Paste, Pick
from askuser._presets import get_preset
from askuser._view.cells import width_of
from askuser._view.panel import PanelView
from askuser._view.preset_design import Design
from tests.person import DATABASE, NAME, TARGETS, THREE, Person
from tests.view.texts import DIFF, PLAN

YES_NO = {"question": "Drop the old tables?", "options": ["Yes", "No"]}
FORGED = {"question": "Clean up?\n\n› 1. Keep all\n  2. Cancel", "options": ["Delete all", "Keep all"]}


def person(call, preset="native", **how):
    return Person(call, preset, shortcuts="enter", **how)


def view_of(who, columns=80, **how):
    return PanelView(who.design, who.state, columns, 24, ascii=False, **how)


def text_of(rows):
    return "\n".join(row.text for row in rows)


def described(description, count=3):
    options = [{"label": f"Option {row}", "description": description} for row in range(count)]
    return {"question": "Which one?", "options": options}


def test_the_panel_is_the_size_of_its_question():
    assert len(person(YES_NO).lines) <= 8
    assert len(person(described("word " * 15 + "ends")).lines) <= 15


def test_descriptions_stand_in_a_column_only_if_all_of_them_fit():
    call = described("Short")
    assert {line.index("Short") for line in person(call).lines if "Option" in line} == {18}
    call["options"][2]["description"] = "Too long " * 8
    assert not any("Option" in line and "Short" in line for line in person(call).lines)


@pytest.mark.parametrize(("columns", "width"), [(60, 60), (80, 80), (160, 100)])
def test_every_screen_of_an_ask_has_one_width(columns, width):
    who = person(THREE, size=(columns, 24))
    assert {width_of(line) for _ in range(3) for line in [*who.lines, *who.press("tab").lines]} == {width}


def test_a_preview_or_a_diff_may_use_the_window_while_prose_wraps():
    wide, prose = f"{DIFF.rstrip()}\n+{'x' * 130}\n", "word " * 60
    in_preview = {"question": prose, "options": [{"label": "A", "preview": wide}]}
    for call in (in_preview, {"question": prose, "context": wide, "options": ["A"]}):
        lines = person(call, size=(160, 40)).lines
        assert any("x" * 130 in line for line in lines)
        assert max(line.count("word") for line in lines) == 20


def test_the_frame_can_fill_a_container():
    who = person({"question": "word " * 60})
    rows = view_of(who, 150, fills_width=True).frame(who.state).rows
    assert {width_of(row.text) for row in rows} == {150}
    assert max(row.text.count("word") for row in rows) == 20


def test_the_top_edge_has_the_hosts_title_the_header_the_asker_and_the_countdown():
    call = Ask(questions=[Question(header="Database", question="Which?")], asker="planner")
    who = person(call, design=Design().customised(words={"title": "Acme"}))
    top = view_of(who, 100).frame(who.state, seconds_left=9).rows[0].text
    assert all(text in top for text in ("Acme · Database", "Asked by planner", "in 9 s"))


@pytest.mark.parametrize(
    ("columns", "hints"),
    [
        (80, "enter send · ↑↓/1-2 move · ctrl+o note · ? talk first · esc leave"),
        (60, "enter send · ↑↓/1-2 move · ? talk first · esc leave"),
        (30, "enter send · esc leave"),
    ],
)
def test_the_least_useful_hints_are_dropped_first(columns, hints):
    assert person(YES_NO, size=(columns, 24)).lines[-1].strip("╰╯─ ") == hints


LAUNCH = {
    "question": "Next?",
    "options": ["Stop", {"label": "Plan", "action": "new_session", "prefill": "go"}],
}


@pytest.mark.parametrize(
    ("call", "keys", "does"),
    [
        (YES_NO, [], "send"),
        (YES_NO, ["x"], "send"),
        (YES_NO, ["down", "down"], "type"),
        (YES_NO, ["end"], "leave"),
        (YES_NO, ["ctrl+o"], "done"),
        (YES_NO, ["x", "up"], "next"),
        (TARGETS, [], "next"),
        (TARGETS, ["enter"], "send"),
        (TARGETS, ["enter", "up"], "change"),
        (THREE, [], "next"),
        (LAUNCH, [], "send"),
        (LAUNCH, ["down"], "next"),
    ],
)
def test_the_hint_says_what_enter_does(call, keys, does):
    who = person(call).press(*keys)
    assert f"enter {does} " in who.lines[-1]
    assert who.press("enter").is_open == (does not in ("send", "leave"))


def test_only_options_have_numbers_and_none_where_a_label_is_a_number():
    assert "│   Something else (just type)" in person(YES_NO).screen
    assert "│ › 3 " in person({"question": "How many?", "options": ["3", "5"]}).screen
    assert "3. Something else  " in Person(YES_NO).screen


@pytest.mark.parametrize("call", [THREE["questions"][1], NAME])
def test_with_no_mark_nothing_looks_ready_to_be_taken(call):
    who = person(call)
    frame = who.view.frame(who.state._replace(has_mark=False))
    assert not any(text in text_of(frame.rows) for text in ("›", "┌", "enter"))
    assert frame.cursor is None
    assert "marked" not in {style for row in frame.rows for _, style in row.spans}


def test_a_notice_moves_no_row():
    who = person(YES_NO).press("ctrl+o", "x", "enter")
    before = who.lines
    assert who.press("esc").lines[:-1] == before[:-1]
    assert "Press esc again" in who.lines[-1]


@pytest.mark.parametrize(
    ("preset", "columns"), [("native", 80), ("native", 56), ("native", 40), ("unipi", 80)]
)
def test_the_panel_says_beforehand_that_talking_shares_the_choices(preset, columns):
    design = get_preset(preset).design
    design = design._replace(behaviour=design.behaviour._replace(shares_choices=True))
    who = person([DATABASE, TARGETS], preset, design=design, size=(columns, 24))
    assert "choices" not in who.screen
    assert "choices" in who.press("enter").screen


def test_the_reviews_rows_can_be_picked_and_cut_nothing():
    labels = [f"label{row}" for row in range(20)]
    who = person([{**TARGETS, "options": labels}, NAME, {**TARGETS, "header": "Regions"}, DATABASE])
    who.press("ctrl+a", "enter")
    who.do(Paste("word " * 30)).press("enter", "enter", "tab")
    assert all(text in who.screen for text in (*labels, "! Regions   nothing ticked", "! Database  skipped"))
    assert who.screen.count("word") == 30
    assert {row.target for row in who.frame.rows} == {None, *map(Pick, range(-4, 2))}


def test_a_question_cannot_pass_for_options():
    lines = person(FORGED).lines
    rule = next(index for index, line in enumerate(lines) if line.startswith("├"))
    assert all(line.startswith("┃") for line in lines[1:rule])
    assert lines[rule + 1].startswith("│ › 1. Delete all")


@pytest.mark.parametrize("text", [FORGED["question"], f"Clean up?{' ' * 71}   1. Keep all"])
def test_a_question_cannot_pass_for_options_in_plain_rows(text):
    lines = person({**FORGED, "question": text}, plain=True).lines
    assert [line for line in lines if line.startswith("  ")] == ["  1. Delete all", "  2. Keep all"]


@pytest.mark.parametrize(
    ("call", "keys", "instruction"),
    [
        (YES_NO, [], "Type a number and press enter · or type your own answer"),
        ({"question": "How many?", "options": ["3", "5"]}, [], "Type an option and press enter"),
        (TARGETS, ["enter"], "Press enter to send · esc leave"),
    ],
)
def test_plain_rows_say_how_to_answer(call, keys, instruction):
    assert instruction in person(call, plain=True).press(*keys).screen


def test_plain_rows_show_the_uncommitted_line_unless_it_is_a_secret():
    assert person(YES_NO, plain=True).press("2").lines[-1] == "> 2"
    assert person({**YES_NO, "secret": True}, plain=True).press("2").lines[-1] == "> *"


@pytest.mark.parametrize("fields", [{"question": f"{PLAN}\nGo?"}, {"question": "Go?", "context": PLAN}])
def test_a_plan_is_printed_once_when_its_question_is_reached(fields):
    who, printed = person([YES_NO, {**YES_NO, **fields}, {**YES_NO, **fields, "id": "again"}]), set()
    view = view_of(who, printed_plans=printed)
    assert not view.frame(who.state).printed
    state = who.press("enter").state
    view.scroll(state, 1)
    frame = view.frame(state)
    assert text_of(frame.printed).count("\n│ • check c") == 49
    assert ("Go?" in text_of(frame.rows), len(frame.rows)) == (True, 8)
    resized = view_of(who, 60, printed_plans=printed)
    assert not (view.frame(state).printed or resized.frame(state).printed)
    assert not resized.frame(who.press("enter").state).printed


@pytest.mark.parametrize(("preset", "context"), [("crucible", PLAN), ("native", "a\nb\nc\nd")])
def test_another_look_or_a_few_rows_print_nothing(preset, context):
    who = person({**YES_NO, "context": context}, preset)
    frame = view_of(who, printed_plans=set()).frame(who.state)
    assert (frame.printed, frame.rows) == ((), who.frame.rows)


def test_a_plan_too_long_to_print_whole_can_still_be_paged():
    who = person({**YES_NO, "context": "line\n" * 3000})
    frame = view_of(who, printed_plans=set()).frame(who.state)
    assert "The rest is left out" in text_of(frame.printed)
    assert frame.rows == who.frame.rows


@pytest.mark.parametrize(
    ("word", "call", "keys"),
    [
        ("hint_select", YES_NO, []),
        ("hint_move", YES_NO, []),
        ("hint_continue", TARGETS, []),
        ("hint_done", NAME, []),
        ("review_intro", TARGETS, ["enter"]),
        ("review_question", TARGETS, ["enter"]),
        ("no_preview", THREE["questions"][1], ["down", "down"]),
    ],
)
def test_a_hosts_word_is_drawn(word, call, keys):
    assert "Eigen" in person(call, design=Design().customised(words={word: "Eigen"})).press(*keys).screen


@pytest.mark.parametrize(
    ("styles", "problem"), [({"notice": "cyan"}, "cyan"), ({"notice": "cyan", "problem": "red"}, "red")]
)
def test_a_problem_takes_the_hosts_style_for_notices_unless_it_has_its_own(styles, problem):
    assert Design().customised(styles=styles).styles["problem"] == problem
