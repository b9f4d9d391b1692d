import re

import pytest

from askuser import Ask, Option, Question
from askuser._panel.events import Paste
from askuser._panel.navigation import start
from askuser._view.panel import option_list
from tests.person import DATABASE, NAME, Person

WINDOWS = [(30, 10), (40, 12), (80, 24)]


def numbered(prefix, count, joint=" "):
    return joint.join(f"{prefix}{number}" for number in range(count))


def seen_by_paging(person, key="pgdn"):
    screens = [person.screen]
    while len(screens) < 4 or len(set(screens[-4:])) > 1:
        screens.append(person.press(key).screen)
    return set(re.findall(r"[a-z]\d+", "\n".join(screens)))


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize(
    ("down", "up"), [("pgdn", "pgup"), ("ctrl+f", "ctrl+b"), ("shift+pgdn", "shift+pgup")]
)
def test_all_text_can_be_read_by_paging(size, down, up):
    option = {"label": "One", "description": numbered("d", 60), "preview": numbered("p", 25, "\n")}
    person = Person({"question": numbered("q", 300), "options": [option, "Two"]}, size=size)
    everything = set(f"{numbered('q', 300)} {numbered('d', 60)} {numbered('p', 25)}".split())
    assert "q0" in person.screen
    assert seen_by_paging(person, down) == everything
    assert seen_by_paging(person, up) == everything


@pytest.mark.parametrize("size", WINDOWS)
def test_a_long_review_can_be_read_by_paging(size):
    person = Person([NAME, DATABASE], size=size).do(Paste(numbered("t", 400))).reply("", "1")
    assert seen_by_paging(person) == set(numbered("t", 400).split())
    assert "› 1. Send" in person.screen


PREVIEWS = [{"label": "A", "preview": "one"}, {"label": "B", "preview": numbered("p", 14, "\n")}, "C"]


@pytest.mark.parametrize("size", [*WINDOWS, (120, 40)])
@pytest.mark.parametrize(("preset", "moves"), [("native", 1), ("crucible", 3)])
def test_the_height_holds_as_the_mark_moves_among_previews(size, preset, moves):
    person = Person({"question": "Which?", "options": PREVIEWS}, preset, size=size)
    assert len({len(person.lines), *(len(person.press("down").lines) for _ in range(moves))}) == 1


@pytest.mark.parametrize("size", [*WINDOWS, (120, 40)])
def test_an_option_with_no_preview_has_no_box(size):
    person = Person({"question": "Which?", "options": PREVIEWS}, size=size).press("down")
    assert "┌" in person.screen
    assert "┌" not in person.press("down").screen


@pytest.mark.parametrize("size", WINDOWS)
def test_the_question_stays_in_view_while_a_preview_is_paged(size):
    options = [{"label": "A", "preview": numbered("p", 60, "\n")}, "B"]
    person = Person({"question": "Which?", "options": options}, size=size)
    assert all("Which?" in person.press("pgdn").screen for _ in range(60))
    assert "p59" in person.screen


def test_a_ten_row_preview_keeps_its_spacing_and_says_how_much_is_left():
    preview = "a    b\n  c\n" + numbered("p", 11, "\n")
    person = Person({"question": "Which?", "options": [{"label": "A", "preview": preview}, "B"]}, "crucible")
    assert all(text in person.screen for text in ("│ a    b ", "│   c ", "↓ 3 more"))
    assert "p10" in person.press("pgdn").screen
    assert "Nothing to show" in person.press("down").screen


def test_a_preview_in_a_long_list_stays_by_its_option():
    options = [{"label": f"o{row}", "preview": f"p{row}"} for row in range(100)]
    assert "│ p60 " in Person({"question": "Which?", "options": options}).press(*["down"] * 60).screen


@pytest.mark.parametrize(
    ("question", "columns", "width"), [("Hm?", 120, 52), ("x" * 70, 120, 76), ("x" * 200, 120, 100)]
)
def test_a_plain_box_is_as_wide_as_the_ask_needs(question, columns, width):
    assert len(Person({"question": question}, "crucible", size=(columns, 24)).lines[0]) == width


def test_the_cursor_stands_at_the_insertion_point():
    person = Person(NAME).type("漢字ab").press("left")
    row, column = person.frame.cursor
    assert column == person.lines[row].index("漢") + 5


def test_recommended_is_drawn_once():
    person = Person(DATABASE)
    question = Question(question="?", options=[Option(label="A (Recommended)", recommended=True)])
    person.state = person.state._replace(ask=Ask(questions=[question]))
    assert person.resize(80, 24).screen.count("Recommended") == 1


def test_the_row_of_headers_follows_the_question_among_hundreds():
    call = Ask(questions=[Question(question=f"Q{number}") for number in range(1000)])
    person = Person(DATABASE)
    person.state = start(call, person.state.settings, person.design.keymap, person.design.behaviour)._replace(
        question_index=500
    )
    assert re.search(r"… Q49\d.* \[Q500\] .*…", person.resize(80, 24).screen)


def plan(count=70):
    return numbered("- q", count, "\n")


@pytest.mark.parametrize("preset", ["native", "crucible", "chatcli"])
@pytest.mark.parametrize("field", ["question", "context"])
def test_a_long_plan_opens_at_its_top_and_is_read_beside_its_options(preset, field):
    call = {"question": "Go ahead?", "options": ["Yes", "No"]}
    person = Person({**call, field: f"{plan()}\n\nGo ahead?"}, preset)
    assert "q0" in person.screen
    assert "pgdn" in person.screen
    assert "q0" in person.press("down").screen
    seen = ""
    for _ in range(8):
        assert all(text in person.screen for text in ("Yes", "No"))
        assert "Go ahead?" in person.screen or (field, person.state.settings.markdown) == ("question", False)
        seen += person.screen
        person.press("pgdn")
    assert set(re.findall(r"q\d+", seen)) == set(numbered("q", 70).split())


def test_the_hint_line_names_the_page_keys_only_beside_a_plan():
    assert "pgdn/ctrl+f scroll" in Person({**DATABASE, "context": plan()}).lines[-1]
    assert "pgdn" not in Person({**DATABASE, "context": plan(4)}).screen


def test_a_preview_that_was_moved_to_is_paged_before_the_plan():
    options = ["A", {"label": "B", "preview": numbered("p", 30, "\n")}]
    person = Person({"question": "Which?", "context": plan(), "options": options}).press("down", "pgdn")
    assert "q0" in person.screen
    assert "p0" not in person.screen
    assert seen_by_paging(person) >= {"p29", "q69"}
    assert seen_by_paging(person, "pgup") >= {"p0", "q0"}


@pytest.mark.parametrize(("rows", "shown"), [(24, 17), (50, 43), (10**6, 300)])
def test_a_preview_takes_the_rows_that_the_window_has(rows, shown):
    options = [{"label": "A", "preview": numbered("p", 300, "\n")}]
    person = Person({"question": "Which?", "options": options}, size=(80, rows))
    assert len(re.findall(r"p\d+", person.screen)) == shown
    assert "something else" in person.screen


def with_problem(person, problem="Too long"):
    return person.view.frame(person.state.with_current(problem=problem))


def test_a_problem_stands_under_the_line():
    for person, above in [(Person(NAME).type("abc"), "abc"), (Person(DATABASE), "something else")]:
        rows = with_problem(person).rows
        index = next(index for index, row in enumerate(rows) if ("Too long", "problem") in row.spans)
        assert above in rows[index - 1].text


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("keys", [(), ("up",) * 30, ("pgup",) * 9, ("pgdn",)])
def test_a_problem_and_the_cursor_stay_in_view(size, keys):
    person = Person(NAME, size=size).do(Paste(numbered("t", 60, "\n"))).press(*keys)
    frame = with_problem(person)
    assert len(frame.rows) <= size[1]
    assert sum("Too long" in row.text for row in frame.rows) == 1
    assert f"t{59 - keys.count('up')}" in frame.rows[frame.cursor[0]].text


def test_a_problem_stays_in_view_in_a_long_list():
    for keys in [(), ("end",), ("down",) * 20]:
        person = Person({"question": "Which?", "options": list(range(40))}, size=(80, 12)).press(*keys)
        screen = "\n".join(row.text for row in with_problem(person).rows)
        assert (screen.count("Too long"), screen.count("›")) == (1, 1)


@pytest.mark.parametrize("preset", ["native", "crucible"])
@pytest.mark.parametrize("size", [(30, 10), (30, 11), (30, 40), (44, 20), (80, 10), (80, 24)])
@pytest.mark.parametrize("mark", [0, 1])
def test_a_plan_and_a_preview_can_both_be_read_however_the_hints_wrap(preset, size, mark):
    options = [{"label": label, "preview": numbered("p", 25, "\n")} for label in "AB"]
    call = {"question": "Which?", "context": plan(45), "options": options}
    person = Person(call, preset, size=size, help_line=True).press(*["down"] * mark)
    everything = set(f"{numbered('q', 45)} {numbered('p', 25)}".split())
    assert seen_by_paging(person) == everything
    assert seen_by_paging(person, "pgup") == everything


def test_only_the_options_in_view_are_laid_out(monkeypatch):
    laid_out, draw_choice = [], option_list.draw_choice

    def counting(canvas, choice, *arguments, **keywords):
        laid_out.append(choice.label)
        return draw_choice(canvas, choice, *arguments, **keywords)

    monkeypatch.setattr(option_list, "draw_choice", counting)
    options = [{"label": f"o{row}", "description": "**Fast** " * 20} for row in range(1000)]
    person = Person({"question": "Which?", "options": options}).press("end", "up", "up")
    assert "o999" in person.screen
    assert len(laid_out) < 30


def test_a_default_far_down_a_list_opens_among_its_neighbours():
    call = Ask(questions=[Question(question="Which?", options=numbered("o", 99).split(), default="o60")])
    assert all(label in Person(call).screen for label in ("o59", "o60", "o61"))


def test_a_description_of_endless_rows_is_cut_and_says_so():
    options = [{"label": "A", "description": "a\n" * 2000}, "B"]
    person = Person({"question": "Which?", "options": options}, size=(80, 1000))
    assert (len(person.lines) < 520, "The rest is left out" in person.screen) == (True, True)


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("preset", ["native", "crucible", "chatcli"])
@pytest.mark.parametrize("options", [["Yes", "No"], []])
def test_the_key_that_no_terminal_keeps_for_itself_is_named_and_pages(size, preset, options):
    person = Person({"question": plan(), "options": options}, preset, size=size)
    assert ("pgdn/ctrl+f" if size[0] == 80 else "pgdn/^f") in person.screen
    assert "q69" in seen_by_paging(person, "ctrl+f")


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("preset", ["native", "crucible", "unipi", "chatcli", "pi"])
@pytest.mark.parametrize("keys", [(), ("pgdn",) * 3, ("down",) * 30, ("up",) * 30])
def test_the_line_and_its_cursor_stay_in_view_in_a_long_list(size, preset, keys):
    options = [{"label": f"o{row}", "description": "word " * 9} for row in range(60)]
    person = Person({"question": "Which?", "context": plan(9), "options": options}, preset, size=size)
    row, column = person.type("zebra").press("up", *keys).frame.cursor
    assert person.lines[row][:column].endswith("zebra")
    assert sum(line.count(person.design.look.pointer) for line in person.lines) == 1


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("count", [2, 40])
def test_the_empty_line_takes_one_row_so_that_typing_moves_nothing(size, count):
    person = Person({"question": "Which?", "options": numbered("o", count).split()}, size=size)
    row, _ = person.frame.cursor
    assert row == len(person.lines) - 2 == person.type("1").frame.cursor[0]


def test_the_options_take_the_rows_of_a_box_that_is_not_drawn():
    person = Person({"question": "Which?", "options": PREVIEWS}, size=(30, 10))
    assert "3. C" not in person.screen
    assert all(text in person.press("end").screen for text in ("1. A", "2. B", "3. C"))


def test_a_row_that_leaves_gives_way_in_the_smallest_window_but_shows_when_pointed_at():
    person = Person({"question": "Which?", "options": PREVIEWS}, "crucible", size=(30, 10))
    assert "Say it" not in person.screen
    assert "› 5. Say it" in person.press("5").screen


@pytest.mark.parametrize("preset", ["native", "crucible", "pi"])
def test_a_preview_gives_way_to_the_pointer_a_note_and_a_problem(preset):
    question = {
        "question": plan(9),
        "options": PREVIEWS[:2],
        "multi_select": True,
        "checks": {"min_ticked": 2},
    }
    person = Person(Ask(questions=[question]), preset, size=(30, 10)).press("space", "enter", "ctrl+o", "x")
    assert all(text in person.screen for text in ("› 1. [✓] A", "note: x", "Choose at least 2"))


def test_a_typed_answer_takes_the_rows_of_an_empty_box():
    person = Person({"question": "Which?", "options": PREVIEWS}, "pi", size=(30, 10)).type(numbered("t", 9))
    assert all(word in person.screen for word in numbered("t", 9).split())
