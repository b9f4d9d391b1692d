from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from askuser._panel.answers import words_on_the_line
from askuser._panel.events import Key, Pick
from askuser._view.cells import harmless, width_of, wrap
from askuser._view.panel.layout import PanelView
from tests.examples import examples
from tests.person import Person
from tests.strategies import PIECES, calls, events, is_window, presets, texts, windows


def check_frame(person, columns, rows):
    frame, state = person.frame, person.state
    assert len(frame.rows) <= rows
    for row in frame.rows:
        assert cell_len(row.text) <= width_of(row.text) <= columns
        assert harmless(row.text) == row.text
    if person.panel._design.look.frame in ("box", "captioned"):
        assert len({width_of(row.text) for row in frame.rows if row.text[:1] in tuple("╭│┃├╰")}) == 1
    assert pointed_at(person) == ([] if state.mark is None else [state.mark])
    assert 0 <= frame.cursor[0] < len(frame.rows)
    assert 0 <= frame.cursor[1] < columns
    assert frame.rows[frame.cursor[0]].target.field == ("note" if state.mode == "note" else "answer")


def pointed_at(person):
    """The rows of the list, the line among them, that are drawn with the pointer."""
    targets = [
        row.target
        for row in person.frame.rows
        if row.target and person.panel._design.look.pointer in row.text
    ]
    return [target.row if isinstance(target, Pick) else person.state.text_row for target in targets]


def labels_shown_as_chosen(person):
    """The options that have the pointer, or that the line or ctrl+a has ticked."""
    state = person.state
    if state.confirming:
        return set()
    rows = {*pointed_at(person), *(state.current.chosen if state.has_ticks else ())}
    return {
        (state.question_index, option.label)
        for row, option in enumerate(state.question.options)
        if row in rows
    }


@examples(300)
@given(calls(), presets, windows, events())
def test_any_call_window_and_keys(call, preset, window, pressed):
    person = Person(call, preset, size=window)
    chosen = set()
    # The last keys try to send whatever has been done.
    for event in [*pressed, *[Key("tab")] * 3, *[Key("enter")] * 5]:
        if not person.is_open:
            break
        check_frame(person, *window)
        if is_window(event):
            window = event
            person.resize(*window)
        else:
            chosen |= labels_shown_as_chosen(person)
            person.do(event)
    if person.is_open:
        person.press("ctrl+c")
    outcome = person.outcome
    assert {
        (index, label) for index, answer in enumerate(outcome.answers) for label in answer.selected
    } <= chosen
    kept = [*outcome.unsent, *(text for answer in outcome.answers for text in (answer.text, answer.note))]
    for progress in person.state.question_states:
        assert all(text in kept for text in (words_on_the_line(progress), progress.note.text) if text.strip())


@examples(100)
@given(calls(), presets, events())
def test_any_keys_in_plain_rows(call, preset, pressed):
    person = Person(call, preset, size=(80, 9))
    for event in pressed:
        if not person.is_open:
            break
        if is_window(event):
            person.resize(*event).resize(80, 9)
        else:
            person.do(event)
        assert len(person.lines) <= 9
        assert max(map(width_of, person.lines)) <= 80
    named_one = any(getattr(event, "name", "").isdigit() for event in pressed)
    assert named_one or not any(progress.chosen for progress in person.state.question_states)


@examples(100)
@given(calls(), presets, events())
def test_cached_rows_equal_rows_drawn_anew(call, preset, pressed):
    tall = (40, 2000)
    person = Person(call, preset, size=tall)
    for event in pressed:
        if person.is_open and not is_window(event) and event not in (Key("pgup"), Key("pgdn")):
            person.do(event)
            fresh = PanelView(person.design, Person(call, preset).state, *tall, ascii=False).frame(
                person.state
            )
            assert person.frame == fresh


@examples(30)
@given(
    st.integers(10, 24),
    st.lists(st.sampled_from(["down", "down", "up", "space", "pgdn", "pgup"]), max_size=40),
)
def test_moving_the_mark_in_the_last_frame_gives_the_frame_that_is_drawn_whole(rows, keys):
    options = [{"label": f"`o{row}`", "description": "word " * (row % 3 * 12)} for row in range(15)]
    call = {"question": "Which?", "multiSelect": True, "options": options}
    quick, whole = Person(call, size=(40, rows)), Person(call, size=(40, rows))
    for key in keys:
        whole.view._last = None
        assert quick.press(key).frame == whole.press(key).frame


@given(texts(PIECES, 30), st.integers(8, 40))
def test_wrapping_loses_nothing_but_spaces(text, width):
    rows = list(wrap(text, width))
    assert all(width_of(row) <= width for row in rows)
    assert "".join(rows).replace(" ", "") == harmless(text.replace("\n", "")).replace(" ", "")
