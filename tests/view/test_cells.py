"""Measuring text in terminal cells."""

from askuser._view import cells
from askuser._view.cells import _KNOWN_ONE_CELL, _is_always_one_cell


def test_the_glyphs_that_are_not_measured_would_measure_one_cell():
    assert [each for each in _KNOWN_ONE_CELL if not (each.isascii() or _is_always_one_cell(each))] == []


def test_a_wide_character_among_them_is_still_measured():
    text = "│ 日本 │"
    assert (cells.width_of(text), cells.fitting(text, 0, 5), cells.is_one_cell_each(text)) == (8, 3, False)
