"""What askuser's own look promises."""

import re
from itertools import takewhile

import pytest
from rich.console import Console
from rich.style import Style

from askuser import Ask, Question
from askuser._panel.events import Paste, Pick, Place
from askuser._presets import PRESETS, get_preset
from askuser._view.cells import width_of
from askuser._view.panel.chrome import Status
from askuser._view.panel.layout import PanelView
from askuser._view.preset_design import Design
from askuser._view.rows import segments
from tests.person import DATABASE, NAME, TARGETS, THREE, Person
from tests.view.texts import DIFF, PLAN

YES_NO = {"question": "Drop the old tables?", "options": ["Yes", "No"]}
FORGED = {"question": "Clean up?\n\n› 1. Keep all\n  2. Cancel", "options": ["Delete all", "Keep all"]}


def view_of(who, columns=80, **how):
    return PanelView(who.design, who.state, columns, 24, ascii=False, **how)


def text_of(rows):
    return "\n".join(row.text for row in rows)


def described(description, count=3):
    options = [{"label": f"Option {row}", "description": description} for row in range(count)]
    return {"question": "Which one?", "options": options}


def test_the_panel_is_the_size_of_its_question():
    assert len(Person(YES_NO).lines) <= 7
    assert len(Person(described("word " * 15 + "ends")).lines) <= 14


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("description", ["Short", "Long `code` " + "word " * 30])
def test_only_the_description_at_the_pointer_is_at_full_strength_and_none_is_italic(preset, description):
    who = Person(described(description), preset).press("down")
    for option in range(3):
        rows = [row for row in who.frame.rows if row.target == Pick(option)]
        drawn = segments(rows, Console(), who.design.styles, ascii=False)
        styles = [each.style or Style() for each in drawn if re.search("Short|Long|word", each.text)]
        assert {(bool(style.dim), bool(style.italic)) for style in styles} == {(option != 1, False)}


def test_a_note_is_drawn_under_the_option_that_it_goes_with():
    who = Person(described("word " * 20)).press("2", "ctrl+o").type("but later")
    row, column = who.frame.cursor
    assert who.lines[row][:column].endswith("note: but later")
    assert [who.frame.rows[row + step].target for step in (-1, 1)] == [Pick(1), Pick(2)]
    assert "but later" in who.press("enter").lines[row]


def test_descriptions_stand_in_a_column_only_if_all_of_them_fit():
    call = described("Short")
    assert {line.index("Short") for line in Person(call).lines if "Option" in line} == {18}
    call["options"][2]["description"] = "Too long " * 8
    assert not any("Option" in line and "Short" in line for line in Person(call).lines)


@pytest.mark.parametrize(("columns", "width"), [(60, 60), (80, 80), (160, 100)])
def test_every_screen_of_an_ask_has_one_width(columns, width):
    who = Person(THREE, size=(columns, 24))
    assert {width_of(line) for _ in range(3) for line in [*who.lines, *who.press("tab").lines]} == {width}


def test_a_preview_or_a_diff_may_use_the_window_while_prose_wraps():
    wide, prose = f"{DIFF.rstrip()}\n+{'x' * 130}\n", "word " * 60
    in_preview = {"question": prose, "options": [{"label": "A", "preview": wide}]}
    for call in (in_preview, {"question": prose, "context": wide, "options": ["A"]}):
        lines = Person(call, size=(160, 40)).lines
        assert any("x" * 130 in line for line in lines)
        assert max(line.count("word") for line in lines) == 20


def test_the_frame_can_fill_a_container():
    who = Person({"question": "word " * 60})
    rows = view_of(who, 150, fills_width=True).frame(who.state).rows
    assert {width_of(row.text) for row in rows} == {150}
    assert max(row.text.count("word") for row in rows) == 20


def test_the_top_edge_has_the_hosts_title_the_header_the_asker_and_the_countdown():
    call = Ask(questions=[Question(header="Database", question="Which?")], asker="planner")
    who = Person(call, design=Design().customised(words={"title": "Acme"}))
    top = view_of(who, 100).frame(who.state, Status(seconds_left=9)).rows[0].text
    assert all(text in top for text in ("Acme · Database", "Asked by planner", "in 9 s"))


@pytest.mark.parametrize(
    ("columns", "hints"),
    [
        (80, "enter send · ↑↓ move · ctrl+o note · esc leave · ? keys"),
        (45, "enter send · esc leave · ? keys"),
        (30, "enter send · esc leave"),
    ],
)
def test_the_least_useful_hints_are_dropped_first(columns, hints):
    assert Person(YES_NO, size=(columns, 24)).lines[-1].strip("╰╯─ ") == hints


LAUNCH = {
    "question": "Next?",
    "options": ["Stop", {"label": "Plan", "action": "new_session", "prefill": "go"}],
}


@pytest.mark.parametrize(
    ("call", "keys", "does"),
    [
        (YES_NO, [], "send"),
        (YES_NO, ["x"], "send"),
        (YES_NO, ["2"], "send"),
        (YES_NO, ["ctrl+o"], "done"),
        (YES_NO, ["x", "up"], "next"),
        (TARGETS, ["space"], "next"),
        (TARGETS, ["tab"], "send"),
        (TARGETS, ["tab", "down"], "leave"),
        (TARGETS, ["tab", "up"], "change"),
        (THREE, [], "next"),
        (LAUNCH, [], "send"),
        (LAUNCH, ["down"], "next"),
    ],
)
def test_the_hint_says_what_enter_does(call, keys, does):
    who = Person(call).press(*keys)
    assert f"enter {does} " in who.lines[-1]
    assert who.press("enter").is_open == (does not in ("send", "leave"))


def test_only_options_have_numbers_and_none_where_a_label_is_a_number():
    assert "│   > a number, or something else" in Person(YES_NO).screen
    numbers = Person({"question": "How many?", "options": ["3", "5"]}).screen
    assert all(text in numbers for text in ("│ › 3 ", "│   > something else"))


def test_the_line_has_a_number_where_a_number_acts_by_itself():
    assert "│   3. something else" in Person(YES_NO, shortcuts="pause").screen


@pytest.mark.parametrize("keys", [[], ["tab"], ["space", "enter"]])
def test_at_80_columns_the_hints_keep_the_other_questions_and_the_note(keys):
    hints = Person(THREE).press(*keys).lines[-1]
    assert all(hint in hints for hint in ("enter next", "←→ questions", "ctrl+o note", "esc leave", "? keys"))


def listed_keys(who):
    """The keys that are named in the panel, above its rule."""
    lines = takewhile(lambda line: "─" not in line, who.lines[1:])
    hints = [hint.split() for line in lines for hint in line.strip("│ ").split(" · ")]
    return {key for words in hints if words for key in words[0].split("/")}


def test_a_question_mark_alone_lists_a_key_for_every_action():
    who = Person([TARGETS, YES_NO]).press("?")
    assert "Press enter to talk it over first" in who.screen
    keys = {{"↑": "up", "↓": "down", "←": "left", "→": "right"}.get(key, key) for key in listed_keys(who)}
    for layer in ("list", "edit"):
        bound = who.design.keymap[layer]
        assert {bound.get(key) for key in keys} >= set(bound.values()) - {"pick", "not_ready"}
    assert "undo" not in who.press("?").screen


def test_the_list_of_keys_follows_a_hosts_keymap():
    design = Design().customised(keymap={"list": {"f2": "note", "ctrl+o": None}})
    assert "f2 note" in Person(YES_NO, design=design).press("?").screen


@pytest.mark.parametrize("size", [(30, 10), (40, 12), (80, 12)])
@pytest.mark.parametrize("preset", ["native", "pi"])
def test_a_list_of_keys_that_does_not_fit_can_be_paged(size, preset):
    whole = listed_keys(Person(YES_NO, preset, size=(200, 50)).press("?"))
    who = Person(YES_NO, preset, size=size).press("?")
    assert " more · pgdn" in who.screen
    seen = who.screen + "".join(who.press("pgdn").screen for _ in range(40))
    assert "ctrl+_" in whole
    assert all(key in seen for key in whole)
    assert "Press enter to talk" in who.screen


def test_where_a_question_mark_acts_by_itself_the_hint_promises_no_list():
    assert "? talk first" in Person(YES_NO, shortcuts="pause").screen


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("size", [(30, 10), (80, 24)])
def test_it_says_how_many_more_are_waiting(preset, size):
    who = Person(YES_NO, preset, size=size)
    for count in (2, 1, 0):
        who.panel.more_waiting = count
        assert re.findall(r"(\d+) more waiting", who.look().screen) == [str(count)][:count]


def test_with_no_pointer_nothing_looks_ready_to_be_taken_but_the_line_has_the_cursor():
    who = Person(THREE["questions"][1]).press("1", "backspace")
    assert not any(text in who.screen for text in ("›", "┌", "enter"))
    assert "marked" not in {style for row in who.frame.rows for _, style in row.spans}
    assert who.lines[who.frame.cursor[0]].startswith("│   > ")


@pytest.mark.parametrize("call", [YES_NO, NAME])
def test_without_the_focus_there_is_no_pointer_and_no_cursor(call):
    who = Person(call)
    who.panel.focus(False)
    assert ("›" in who.look().screen, who.frame.cursor) == (False, None)


def test_a_notice_moves_no_row():
    who = Person(YES_NO).press("ctrl+o", "x", "enter")
    before = who.lines
    assert who.press("esc").lines[:-1] == before[:-1]
    assert "Press esc again" in who.lines[-1]


@pytest.mark.parametrize(("preset", "keys"), [("native", ["?"]), ("unipi", [])])
@pytest.mark.parametrize("columns", [40, 80])
def test_the_panel_says_beforehand_that_talking_shares_the_choices(preset, keys, columns):
    design = get_preset(preset).design
    design = design._replace(behaviour=design.behaviour._replace(shares_choices=True))
    for chosen in ([], ["enter"]):
        who = Person([DATABASE, TARGETS], preset, design=design, size=(columns, 24)).press(*chosen, *keys)
        assert ("choices" in who.screen) == bool(chosen)


def test_the_reviews_rows_can_be_picked_and_cut_nothing():
    labels = [f"label{row}" for row in range(20)]
    who = Person([{**TARGETS, "options": labels}, NAME, {**TARGETS, "header": "Regions"}, DATABASE])
    who.press("ctrl+a", "enter")
    who.do(Paste("word " * 30)).press("enter", "tab", "tab")
    assert all(text in who.screen for text in (*labels, "! Regions   nothing ticked", "! Database  skipped"))
    assert who.screen.count("word") == 30
    assert {row.target for row in who.frame.rows} == {None, Place("answer", 0), *map(Pick, range(-4, 2))}


def test_a_question_cannot_pass_for_options():
    lines = Person(FORGED).lines
    rule = next(index for index, line in enumerate(lines) if line.startswith("├"))
    assert all(line.startswith("┃") for line in lines[1:rule])
    assert lines[rule + 1].startswith("│ › 1. Delete all")


@pytest.mark.parametrize("text", [FORGED["question"], f"Clean up?{' ' * 71}   1. Keep all"])
def test_a_question_cannot_pass_for_options_in_plain_rows(text):
    lines = Person({**FORGED, "question": text}, plain=True).lines
    assert [line for line in lines if line.startswith("  ")] == ["  1. Delete all", "  2. Keep all"]


@pytest.mark.parametrize(
    ("call", "keys", "instruction"),
    [
        (YES_NO, [], "Type a number and press enter · or type your own answer"),
        ({"question": "How many?", "options": ["3", "5"]}, [], "Type an option and press enter"),
        (TARGETS, ["tab"], "Press enter to send · esc leave"),
    ],
)
def test_plain_rows_say_how_to_answer(call, keys, instruction):
    assert instruction in Person(call, plain=True).press(*keys).screen


@pytest.mark.parametrize("fields", [{"question": f"{PLAN}\nGo?"}, {"question": "Go?", "context": PLAN}])
def test_a_plan_is_printed_once_when_its_question_is_reached(fields):
    who, printed = Person([YES_NO, {**YES_NO, **fields}, {**YES_NO, **fields, "id": "again"}]), set()
    view = view_of(who, printed_plans=printed)
    assert not view.frame(who.state).printed
    state = who.press("enter").state
    view.scroll(state, 1)
    frame = view.frame(state)
    assert text_of(frame.printed).count("\n│ • check c") == 49
    assert ("Go?" in text_of(frame.rows), len(frame.rows)) == (True, 7)
    resized = view_of(who, 60, printed_plans=printed)
    assert not (view.frame(state).printed or resized.frame(state).printed)
    assert not resized.frame(who.press("enter").state).printed


@pytest.mark.parametrize(("preset", "context"), [("crucible", PLAN), ("native", "a\nb\nc\nd")])
def test_another_look_or_a_few_rows_print_nothing(preset, context):
    who = Person({**YES_NO, "context": context}, preset)
    frame = view_of(who, printed_plans=set()).frame(who.state)
    assert (frame.printed, frame.rows) == ((), who.frame.rows)


def test_a_plan_too_long_to_print_whole_can_still_be_paged():
    who = Person({**YES_NO, "context": "line\n" * 3000})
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
        ("review_intro", TARGETS, ["tab"]),
        ("review_question", TARGETS, ["tab"]),
        ("no_preview", THREE["questions"][1], ["down", "down"]),
    ],
)
def test_a_hosts_word_is_drawn(word, call, keys):
    assert "Eigen" in Person(call, design=Design().customised(words={word: "Eigen"})).press(*keys).screen


@pytest.mark.parametrize(
    ("styles", "problem"), [({"notice": "cyan"}, "cyan"), ({"notice": "cyan", "problem": "red"}, "red")]
)
def test_a_problem_takes_the_hosts_style_for_notices_unless_it_has_its_own(styles, problem):
    assert Design().customised(styles=styles).styles["problem"] == problem


def test_going_back_from_a_row_of_the_review_to_a_shorter_list_draws_it():
    assert "› 1. Yes" in Person([NAME, TARGETS, YES_NO]).press("tab", "tab", "tab", "home", "left").screen
