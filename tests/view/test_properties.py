from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from askuser._control.events import Key, Pick
from askuser._view.cells import harmless, width_of, wrap
from askuser._view.panel import PanelView
from tests.examples import examples
from tests.person import Person
from tests.strategies import PIECES, calls, events, is_window, presets, texts, windows


def check_frame(person, columns, rows):
    frame, state = person.frame, person.panel._gate.shown
    assert len(frame.rows) <= rows
    for row in frame.rows:
        assert cell_len(row.text) <= width_of(row.text) <= columns
        assert harmless(row.text) == row.text
    if person.design.look.frame in ("box", "captioned"):
        assert len({width_of(row.text) for row in frame.rows if row.text[:1] in tuple("╭│┃├╰")}) == 1
    pointer = person.design.look.pointer
    pointed = [row.target.row for row in frame.rows if isinstance(row.target, Pick) and pointer in row.text]
    if not state.has_mark:
        assert (frame.cursor, pointed) == (None, [])
        return
    if state.is_typing or state.mode == "filter":
        assert 0 <= frame.cursor[0] < len(frame.rows)
        assert 0 <= frame.cursor[1] < columns
    if state.is_typing:
        assert frame.rows[frame.cursor[0]].target.field == state.mode
    elif state.mark in state.rows:
        assert pointed == [state.mark]


def labels_chosen_by(before, event):
    """What this key, pressed here, can fairly be said to choose."""
    if not isinstance(event, Key) or before.confirming or before.is_typing:
        return set()
    if event.name.isdigit() and before.mode == "list":
        row = int(event.name) - 1
    elif before.action_of(event.name) in ("accept", "toggle", "mark"):
        row = before.mark
    else:
        return set()
    return {(before.question_index, option.label) for option in before.question.options[row : row + 1]}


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
            chosen |= labels_chosen_by(person.state, event)
            person.do(event)
    if person.is_open:
        person.press("ctrl+c")
    outcome = person.outcome
    assert {
        (index, label) for index, answer in enumerate(outcome.answers) for label in answer.selected
    } <= chosen
    kept = [*outcome.unsent, *(text for answer in outcome.answers for text in (answer.text, answer.note))]
    drafts = [
        draft for progress in person.state.question_states for draft in (progress.answer, progress.note)
    ]
    assert all(draft.text in kept for draft in drafts if not draft.is_blank)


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
    typed_a_digit = any(any(map(str.isdigit, getattr(event, "text", ""))) for event in pressed)
    assert typed_a_digit or not any(progress.chosen for progress in person.state.question_states)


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


@examples(20)
@given(calls(), presets, windows, events())
def test_any_call_window_and_keys_under_a_persons_rules(call, preset, window, pressed):
    person = Person(call, preset, size=window, shortcuts="enter")
    for event in pressed:
        if person.is_open and not is_window(event):
            check_frame(person, *window)
            person.do(event)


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
