import pytest

from askuser import Checks
from askuser._model.checking import checked_text

BIG = 2**63 - 1


@pytest.mark.parametrize(
    ("checks", "text", "value"),
    [
        ({"format": "integer", "maximum": BIG}, str(BIG), BIG),
        ({"format": "number", "minimum": BIG}, f" {BIG} ", BIG),
        ({"format": "integer", "minimum": 0.5}, "+1", 1),
        ({"minimum": 0.1, "maximum": 0.1}, "0.1", 0.1),
        ({"maximum": 1e23}, str(10**23), 10**23),
        ({"maximum": 1000}, "1e3", 1000.0),
        ({"format": "email", "min_length": 5}, " a@b.c ", "a@b.c"),
        ({"min_length": 3}, " a ", " a "),
    ],
)
def test_what_passes_and_its_value(checks, text, value):
    found = checked_text(Checks(**checks), text)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("checks", "text", "message"),
    [
        ({"format": "integer", "maximum": BIG}, str(BIG + 1), f"Give a whole number, at most {BIG}."),
        ({"format": "integer", "minimum": -BIG}, str(-BIG - 1), f"Give a whole number, at least {-BIG}."),
        ({"maximum": BIG}, str(BIG + 1), f"Give a number, at most {BIG}."),
        # As a float, which is how a form would send it, this rounds up past the bound.
        ({"maximum": BIG}, f"{BIG}.0", f"Give a number, at most {BIG}."),
        ({"maximum": 1}, "1.00000000000000000001", "Give a number, at most 1."),
        ({"minimum": 0}, "-1e-400", "Give a number, at least 0."),
        *[({"format": "number"}, text, "Give a number.") for text in ("nan", "inf", "1e999", "1,5")],
        ({"format": "integer"}, "1.0", "Give a whole number."),
        ({"format": "email", "min_length": 6}, "  a@b  ", "Give at least 6 characters."),
        ({"format": "uri", "min_length": 12}, "http://a    ", "Give at least 12 characters."),
        ({"format": "email", "max_length": 4}, "  a@b  ", "Give at most 4 characters."),
    ],
)
def test_what_is_refused(checks, text, message):
    with pytest.raises(ValueError) as raised:
        checked_text(Checks(**checks), text)
    assert str(raised.value) == message
