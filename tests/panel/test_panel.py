"""The public `Panel`, as a host's own loop drives it."""

import io

import pytest
import readchar
from rich.cells import cell_len
from rich.console import Console

import askuser
from askuser._keys.names import own_name
from tests.person import DATABASE, NAME, THREE


def drawn(renderable, width=80, height=24):
    console = Console(file=io.StringIO(), width=width, height=height)
    console.print(renderable, crop=False)
    return console.file.getvalue().splitlines()


def test_it_takes_names_and_readchars_values_and_has_the_tools_design():
    panel = askuser.Tool(keymap={"list": {"f2": "down"}}, words={"title": "Fragen"}).panel(DATABASE)
    assert "Fragen" in drawn(panel)[0]
    for key in (readchar.key.DOWN, "up", readchar.key.F2):
        panel.press(key)
        assert panel.outcome is None
    panel.press(readchar.key.ENTER)
    assert panel.outcome.answers[0].selected == ["SQLite"]


def test_a_bad_call_is_refused():
    with pytest.raises(askuser.Refusal, match="questions"):
        askuser.Tool().panel("{}")


@pytest.mark.parametrize("width", [1, 5, 29, 30, 47, 200])
def test_it_fits_any_width(width):
    panel = askuser.Tool().panel(THREE)
    panel.paste("漢字 " * 40)
    assert max(map(cell_len, drawn(panel, width))) <= width


@pytest.mark.parametrize("height", [3, 8, 10, 11, 14])
def test_it_leaves_live_a_row_and_every_option_can_be_reached(height):
    panel = askuser.Tool().panel({"question": "Which?", "options": [f"o{row}." for row in range(14)]})
    seen = ""
    for _ in range(30):
        lines = drawn(panel, 40, height)
        assert len(lines) < height
        seen += "".join(lines)
        panel.press("pgdn")
    assert height == 3 or all(text in seen for text in ["Which?", *(f"o{row}." for row in range(14))])


def test_a_narrow_space_gets_plain_rows_and_the_words_carry_over():
    panel = askuser.Tool().panel(NAME)
    panel.paste("notes")
    assert drawn(panel, 25)[-1].rstrip() == "> notes"
    assert drawn(panel)[0].startswith("╭")
    panel.press("enter")
    assert panel.outcome.answers[0].text == "notes"


def test_the_cursor_is_given_and_drawn():
    panel = askuser.Tool().panel(NAME)
    panel.paste("ab")
    panel.press("left")
    lines = Console(file=io.StringIO()).render_lines(panel)
    row, column = panel.cursor
    assert drawn(panel)[row][column] == "b"
    assert [each.text for line in lines for each in line if each.style and each.style.reverse] == ["b"]


def test_cancel_hands_back_the_words():
    panel = askuser.Tool().panel(NAME)
    panel.paste("half")
    assert (panel.cancel().status, panel.outcome.unsent) == ("cancelled", ["half"])


def test_with_times_it_guards_against_typing_ahead():
    panel = askuser.Tool().panel(DATABASE)
    drawn(panel)
    panel.tick(100)
    panel.press("enter", at=100.1)
    assert (panel.outcome, panel.due) == (None, 100.5)
    panel.tick(100.5)
    panel.press("enter", at=102)
    assert (panel.outcome.status, panel.outcome.typed_ahead) == ("answered", "\n")


def test_a_missed_tick_does_not_leave_it_deaf():
    panel = askuser.Tool().panel(DATABASE)
    drawn(panel)
    panel.tick(0)
    panel.press("enter", at=10)
    assert panel.outcome.status == "answered"


def test_it_counts_down_and_times_out():
    panel = askuser.Tool(settings={"timeout": 2.5, "settle_ms": 0}).panel(DATABASE)
    panel.tick(10)
    seen = []
    while panel.outcome is None:
        seen += [(line.split(" s ")[0][-1], panel.due) for line in drawn(panel) if "Closes" in line]
        panel.tick(panel.due)
    assert (seen, panel.outcome.status) == ([("3", 10.5), ("2", 11.5), ("1", 12.5)], "timed_out")


def test_a_read_back_is_drawn_again_from_json():
    tool = askuser.Tool(words={"cancelled": "offen"})
    call = tool.read(DATABASE, asker="planner")
    outcome = askuser.Outcome.model_validate_json(tool.panel(call).cancel().model_dump_json())
    lines = drawn(tool.read_back(call, outcome))
    assert "Which database? · offen · planner" in lines[0]
    assert "Postgres" in lines[1]


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["\x1b[4", "~"], "ab cd!"),
        (["\x1b[1;", "5", "D"], "ab !cd"),
        (["\x1b[4", "\x1b[D"], "ab c!d"),
        (["\x1b[[", "A"], "ab cd!"),
        (["\x1b[7", "$"], "ab cd!"),
    ],
)
def test_a_key_that_readchar_gives_in_pieces_is_one_key(pieces, text):
    panel = askuser.Tool().panel({"question": "Name?"})
    for key in [*"ab cd", *pieces, "!", "enter"]:
        panel.press(key)
    assert panel.outcome.answers[0].text == text


@pytest.mark.parametrize(
    ("name", "own"),
    [
        *[(name, "esc") for name in ("escape", "Escape", "Esc")],
        *[(name, "enter") for name in ("return", "Return", "Enter")],
        *[(name, "pgdn") for name in ("PageDown", "pagedown", "page down", "page_down")],
        *[(name, "ctrl+w") for name in ("ctrl w", "c-w", "Control-w", "Ctrl+W")],
        *[(name, "shift+tab") for name in ("shift tab", "s-tab", "backtab")],
        *[
            (name, name)
            for name in (
                "A",
                "-",
                " ",
                "ctrl+_",
                "ctrl++",
                "returns",
                "c-3po",
                "Option A",
                "Shift B",
                "S-3",
                "up to you",
                "\x1bA",
            )
        ],
        ("ArrowUp", "up"),
        ("meta b", "alt+b"),
    ],
)
def test_other_names_of_keys(name, own):
    assert own_name(name) == own


def test_press_knows_those_names_and_says_whether_it_used_the_key():
    panel = askuser.Tool().panel(DATABASE)
    assert [panel.press(key) for key in ("f5", "Down", "return", "x")] == [False, True, True, False]
    assert (panel.outcome.answers[0].selected, panel.interrupted) == (["SQLite"], False)


@pytest.mark.parametrize("key", ["f13", "F24", "shift+f13", "ctrl+f13", "cmd+k", "super+up", "alt+capslock"])
def test_press_ignores_a_key_that_no_keymap_can_hold(key):
    panel = askuser.Tool().panel(NAME)
    assert (panel.press(key), panel.press("f25"), panel.cancel().unsent) == (False, True, ["f25"])


@pytest.mark.parametrize(("pressed_at", "is_taken"), [(4.9, False), (5.1, True)])
def test_a_frame_that_rich_rendered_can_be_given_its_time_afterwards(pressed_at, is_taken):
    panel = askuser.Tool(settings={"settle_ms": 300}).panel(DATABASE)
    panel.tick(0)
    panel.tick(1)
    drawn(panel)
    assert panel.drawn(5) is False
    panel.press("enter", pressed_at)
    assert (panel.outcome is not None) == is_taken


def test_type_takes_a_keys_name_as_text():
    panel = askuser.Tool().panel(NAME)
    panel.type("enter")
    panel.press("ctrl+c")
    assert (panel.outcome.unsent, panel.interrupted) == (["enter"], True)


def test_a_driver_runs_the_effects_or_ignores_them():
    panel = askuser.Tool().panel(NAME)
    panel.paste("see ")
    panel.paste("/tmp/a.txt")
    assert panel.effect == askuser.Effect("find_files", "/tmp/a.txt")
    panel.finish_effect(attachments=[askuser.Attachment(token="", kind="file", path="/tmp/a.txt")])
    panel.press("ctrl+g")
    assert panel.effect == askuser.Effect("edit", "see [File #1]")
    panel.finish_effect("read [File #1]")
    panel.press("ctrl+v")
    with pytest.raises(ValueError, match="no_image"):
        panel.finish_effect(notice="no_imag")
    panel.finish_effect(notice="no_image")
    assert (panel.effect, "no image" in "".join(drawn(panel))) == (None, True)
    panel.press("enter")
    assert (panel.outcome.answers[0].text, len(panel.outcome.attachments)) == ("read [File #1]", 1)


@pytest.mark.parametrize(
    ("burst", "is_a_path"), [("'/home/a b/c.png' ", True), ("C:\\a.png", True), ("/14", False)]
)
def test_a_path_that_arrives_in_one_burst_is_taken_for_a_dropped_file(burst, is_a_path):
    panel = askuser.Tool().panel(DATABASE)
    panel.type(burst)
    assert (panel.effect, panel.so_far.unsent) == (("find_files", burst) if is_a_path else None, [burst])
