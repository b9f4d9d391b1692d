import io
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

import askuser
from askuser._inbox import listing
from askuser._inbox.chooser import Chooser
from askuser._inbox.messages import Offered
from askuser._panel.events import Key
from tests.inbox.agents import STORE

KEYS = st.lists(st.sampled_from(["1", "2", "3", "up", "down", "enter", "backspace", "y"]), max_size=5)


def offered(**fields):
    usual = {
        "call": askuser.Tool().read(STORE),
        "directory": "/src/api",
        "asked_at": datetime.now().astimezone(),
    }
    return Offered.model_construct(**{**usual, "answerable": True, **fields})


def asks(*numbers, **fields):
    return {number: (SimpleNamespace(given=None), offered(**fields)) for number in numbers}


def opened_by(keys, chooser, waiting, now=1):
    for key in keys:
        if number := chooser.update(waiting, now) or chooser.receive(Key(key), now):
            return number
    return None


@given(KEYS, st.sets(st.sampled_from([1, 2, 3])), st.booleans())
def test_asks_that_come_and_go_never_make_keys_open_another_that_was_listed(keys, staying, one_arrives):
    calm, busy = Chooser(), Chooser()
    assert calm.update(asks(1, 2, 3), 0) is busy.update(asks(1, 2, 3), 0) is None
    meant = opened_by(keys, calm, asks(1, 2, 3, *[4] * one_arrives))
    opened = opened_by(keys, busy, asks(*sorted(staying), *[4] * one_arrives))
    if meant is None or meant in staying:
        assert opened == meant
    else:
        # Nothing opens at the enter that was meant for the ask that has gone.
        assert opened in (None, 4) or keys.count("enter") > 1


def test_the_last_one_left_and_a_quick_successor_do_not_open_by_themselves():
    chooser = Chooser()
    steps = [(asks(1, 2), 0), (asks(2), 1), (asks(2), 60), ({}, 61), (asks(3), 62)]
    assert [chooser.update(*step) for step in steps] == [None] * 5
    assert chooser.receive(Key("enter"), 62) is None
    assert [chooser.update(*step) for step in [({}, 70), ({}, 80), (asks(4), 81)]] == [None, None, 4]


@given(KEYS)
def test_after_a_panel_vanishes_no_key_opens_anything_until_esc(keys):
    chooser = Chooser(1)
    chooser.ignore_keys(0, is_typing=True)
    assert opened_by(keys, chooser, asks(2), now=600) is None
    assert opened_by(["esc", "2", "enter"], chooser, asks(2), now=600) == 2


def test_an_inbox_that_nobody_is_using_goes_on_by_itself():
    chooser = Chooser(1)
    chooser.ignore_keys(0, is_typing=False)
    assert [chooser.update(*step) for step in [({}, 0), ({}, 5), (asks(2), 6)]] == [None, None, 2]


def test_an_approval_for_its_own_terminal_does_not_open():
    assert opened_by(["enter", "1", "enter"], Chooser(), asks(1, answerable=False)) is None


def test_a_long_list_keeps_the_pointer_in_view():
    chooser = Chooser()
    opened_by("57", chooser, asks(*range(1, 101)))
    rows = chooser.screen(1, 24).rows
    assert len(rows) <= 10 and [cells[0] for has_pointer, cells in rows if has_pointer] == ["57."]


@pytest.mark.parametrize(("seconds", "age"), [(-5, "<1m"), (90, "1m"), (7300, "2h"), (200_000, "2d")])
def test_an_age(seconds, age):
    assert (
        listing.columns(offered(asked_at=datetime.now().astimezone() - timedelta(seconds=seconds)))[2] == age
    )


def test_a_question_can_be_read_in_a_narrow_window():
    chooser, console = Chooser(), Console(width=30, record=True, file=io.StringIO())
    chooser.update(asks(1, 2), 0)
    console.print(listing.drawn(chooser.screen(0, 24)))
    assert console.export_text().splitlines()[1:3] == ["> 1. agent  /src/api  <1m", "     Which store?"]


def test_a_long_directory_keeps_its_end():
    assert listing.columns(offered(directory="/srv" * 20 + "/shop/api"))[1] == "…/shop/api"
