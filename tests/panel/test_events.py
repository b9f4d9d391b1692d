from itertools import combinations

from askuser._panel.events import Key, Mark, Move, Paste, Pick, ReadClipboard, StepRow, Suspend, Typed


def test_events_with_the_same_fields_differ_by_class():
    events = [Key("1"), Typed("1"), Paste("1"), Pick(1), Mark(1), Move(1), StepRow(1)]
    events += [ReadClipboard(), Suspend()]
    assert all(one != other for one, other in combinations(events, 2))
    assert {Paste("1"), Paste("1")} == {Paste("1")}
    assert repr(Paste("1")) == "Paste(text='1')"
