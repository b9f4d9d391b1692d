import random

import pytest

from tests.panel.proof import KEYS, KINDS, every_sequence, prove


@pytest.mark.parametrize("kind", KINDS)
def test_each_key_and_some_longer_sequences_keep_the_promises(kind):
    seeded = random.Random(kind)
    longer = [seeded.choices(KEYS, k=seeded.randint(2, 6)) for _ in range(12)]
    assert prove(kind, every_sequence(1) + longer) == 1 + len(KEYS) + len(longer)
