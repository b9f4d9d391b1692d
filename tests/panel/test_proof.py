import pytest

from tests.panel.proof import ALPHABET, KINDS, prove


@pytest.mark.parametrize("kind", KINDS)
def test_every_line_of_up_to_two_keys_keeps_the_promises(kind):
    assert prove(kind, 2) == 2 * len(ALPHABET) * (1 + 2 * len(ALPHABET))
