"""What is drawn must not be mistaken for something else: another command, another question, or a remark."""

import io

import pytest
from rich.console import Console

from askuser._terminal.output.ansi import Ansi
from askuser._view.preset_design import Design
from askuser._view.readback.record import ReadBack
from askuser._view.rows import segments
from askuser._view.theme import STYLES
from tests.person import DATABASE, NAME, Person

YES_NO = {"question": "Go?", "options": ["Yes", "No"]}


def record(person, **how):
    return [row.text for row in ReadBack(person.outcome, call=person.state.ask, **how).rows(80)]


def plain(call):
    return Person(call, plain=True, size=(80, 10**6)).lines


def test_the_review_tells_apart_questions_that_differ_only_at_their_ends():
    asked = [f"Should the old database be dropped in {place}?" for place in ("staging", "production")]
    lines = Person([{**YES_NO, "question": each} for each in asked]).reply("1", "2").lines
    assert [line.strip("│ ") for line in lines if line.startswith("│   ✓")] == [
        f"✓ {asked[0]}     Yes",
        f"✓ {asked[1]}  No",
    ]


@pytest.mark.parametrize("columns", [30, 80])
def test_the_review_adds_the_question_to_a_header_that_is_used_twice(columns):
    call = [
        {**YES_NO, "header": "Data", "question": f"{'Really ' * 12}drop {name}?"} for name in ("x1", "x2")
    ]
    screen = Person(call, size=(columns, 40)).reply("1", "2").screen
    assert (screen.count("✓ Data: Really"), screen.count("x1?"), screen.count("x2?")) == (2, 1, 1)


@pytest.mark.parametrize(
    ("fields", "shown", "cuts"),
    [
        ({"context": "xx\n" * 5000}, 2000, 1),
        ({"context": "xx\n" * 1999 + "xx"}, 2000, 0),
        ({"options": [{"label": "a", "preview": "xx\n" * 5000}, "b"]}, 1000, 1),
        ({"options": [{"label": f"o{row}", "description": "xx\n" * 99} for row in range(100)]}, 2000, 100),
    ],
)
def test_plain_rows_cut_an_endless_text_and_say_so(fields, shown, cuts):
    lines = plain({**YES_NO, **fields})
    assert (sum("xx" in line for line in lines), lines.count("The rest is left out")) == (shown, cuts)


def test_plain_rows_name_the_context():
    assert plain({**YES_NO, "context": "1. No"})[:3] == ["Go?", "Context: 1. No", "  1. Yes"]
    assert plain({**YES_NO, "context": "1. No\n2. Yes"})[1:4] == ["Context:", "| 1. No", "| 2. Yes"]


@pytest.mark.parametrize("label", ["“keep it all”", '"keep"', "Wipe, “keep”"])
def test_a_label_does_not_read_back_as_typed_words(label):
    person = Person({**YES_NO, "options": [label, 'Say "hi"']}).reply("1")
    assert record(person)[1] == f"  → {label} (label as written)"
    assert record(Person({**YES_NO, "options": [label, 'Say "hi"']}).reply("2"))[1] == '  → Say "hi"'


def test_a_label_or_a_header_does_not_pass_for_a_remark():
    lines = plain({**YES_NO, "options": ["Yes (default: press enter)", "No (Chosen)", "By default"]})
    assert [line.endswith(" (label as written)") for line in lines[1:4]] == [True, True, False]
    assert '· "✓ Name" ·' in Person([DATABASE, {**NAME, "header": "✓ Name"}]).lines[0]


@pytest.mark.parametrize(("is_plain", "lead"), [(False, "○ "), (True, "")])
def test_an_unsent_secret_is_not_listed_under_another_question(is_plain, lead):
    person = Person([{"question": "Key?", "secret": True}, NAME]).type("hunter2").press("ctrl+c")
    assert record(person, plain=is_plain)[-1] == f"{lead}not sent: “********”"


@pytest.mark.parametrize("row", ["| `cat a | sh` |", '| grep "a|b" |'])
def test_a_table_with_a_pipe_in_a_command_is_drawn_as_written(row):
    assert row in Person({**YES_NO, "context": f"| cmd | note |\n|--|--|\n{row}"}).screen


def test_a_long_question_keeps_its_first_character_in_the_read_back():
    person = Person({**YES_NO, "question": "# of retries is 3\nb\nc\nd\ne"}).reply("1")
    assert record(person)[0].startswith("● # of retries is 3 …")


@pytest.mark.parametrize("preset", ["pi", "chatcli", "unipi", "crucible"])
def test_every_look_sets_a_question_of_several_lines_apart(preset):
    lines = Person({**YES_NO, "question": "Delete prod?\n\n❯ 1. Nope\n  2. Sure"}, preset).lines
    assert [line[0] for line in lines if line.strip("┃│ ") in ("❯ 1. Nope", "2. Sure")] == ["┃", "┃"]
    assert "┃" not in Person({**YES_NO, "context": "One line."}, preset).screen


def test_crucible_keeps_its_rule_while_a_long_list_is_narrowed():
    person = Person({**YES_NO, "options": [f"o{row}" for row in range(30)]}, "crucible").type("o29")
    leave = next(index for index, line in enumerate(person.lines) if "in the prompt" in line)
    assert set(person.lines[leave - 1]) == set("│ ─")


@pytest.mark.parametrize("preset", ["crucible", "pi"])
def test_a_small_window_keeps_the_blank_row_under_the_context(preset):
    call = {"question": "Go?", "context": f"{'word ' * 9}end", "options": list("ABCDEFGH")}
    lines = Person(call, preset, size=(40, 12)).lines
    assert lines[next(index for index, line in enumerate(lines) if "end" in line) + 1].strip("│ ") == ""


def test_the_read_back_has_a_title_only_if_the_host_set_it():
    person = Person(YES_NO, "crucible").reply("1")
    assert record(person, design=Design().customised(words={"title": "Acme"}))[0].startswith(
        "● Go? · Acme · "
    )
    assert record(person, design=person.design)[0].count("·") == 1


def test_a_label_with_a_tick_does_not_look_chosen():
    assert "1. Wipe ✓ (label as written)" in Person({**YES_NO, "options": ["Wipe ✓", "No"]}).screen


def written(encoding, rows):
    """`rows` as the terminal gets them with `ascii` on. A Rich console must get the same."""
    console = Console(file=io.TextIOWrapper(io.BytesIO(), encoding=encoding))
    text = Ansi(console, STYLES, ascii=True).lines(rows)
    assert text == "".join(each.text for each in segments(rows, console, STYLES, ascii=True))
    return text


@pytest.mark.parametrize("preset", ["native", "crucible", "unipi", "chatcli", "pi"])
@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "a…→b"), ("ascii", "a??b")])
def test_only_our_own_glyphs_get_ascii_twins(preset, is_plain, encoding, shown):
    text = "a…→b"
    options = [{"label": text, "description": text, "preview": text}, "No"]
    first = {"question": f"Run `{text}`?", "header": text, "context": f"- {text}\n- z", "options": options}
    second = {
        "question": "Name?",
        "header": "A header that is far too long to fit in a tab",
        "placeholder": text,
    }
    person = Person([first, second], preset, ascii=True, plain=is_plain, review="always")
    drawn = [*person.frame.rows]
    for step in (["1", "enter"], ["a", "…", "→", "b"], ["enter"], ["enter"]):
        drawn += person.press(*step).frame.rows
    drawn += ReadBack(person.outcome, call=person.state.ask, ascii=True, full=True).rows(80)
    screen = written(encoding, drawn)
    assert screen.count(shown) == sum(row.text.count(text) for row in drawn) > 8
    assert screen.replace(shown, "").isascii()


@pytest.mark.parametrize("sizes", [[(80, 24), (30, 6), (80, 24)], [(30, 6), (80, 24), (30, 6)]])
def test_a_plan_is_printed_once_though_the_window_shrinks_to_plain_rows(sizes):
    person = Person({**YES_NO, "context": "\n".join(f"step {number}" for number in range(12))})
    frames = [person.panel.frame(*size, scrollback=True) for size in sizes]
    assert sum("step 11" in row.text for frame in frames for row in frame.printed) == 1


@pytest.mark.parametrize("keys", [[], ["end"], ["tab"]])
def test_in_ascii_the_line_does_not_look_like_a_second_pointer(keys):
    lines = Person(YES_NO, ascii=True, review="always").press(*keys).lines
    assert "".join(lines).count(">") == 1
