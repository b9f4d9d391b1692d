from hypothesis import given
from hypothesis import strategies as st

from askuser._panel.events import Click, Key, Typed
from tests.examples import examples
from tests.panel.timed import TimedPerson
from tests.strategies import calls, events, is_window, presets

GAPS = st.lists(st.sampled_from([0, 0.03, 0.15, 0.25, 0.45, 0.8, 3]), min_size=45, max_size=45)
MORE = st.sampled_from([*map(Key, "jk012２ns"), Typed("12 no"), Click(6, 8), Click(7, 8), (80, 6)])


@examples(250)
@given(calls(), presets, events(), st.lists(MORE, min_size=45, max_size=45), GAPS)
def test_nothing_is_left_waiting_and_no_unbound_letter_is_lost(call, preset, pressed, more, gaps):
    person = TimedPerson(call, preset)
    for event, other, gap in zip(pressed, more, gaps, strict=False):
        for each in (event, other):
            if person.wait(gap).is_open:
                person.resize(*each) if is_window(each) else person.do(each)
    assert person.wait(9).panel.due is None
    if person.is_open:
        outcome = person.type("ZQ").panel.cancel()
        assert "ZQ" in "".join([outcome.typed_ahead, *outcome.unsent])
