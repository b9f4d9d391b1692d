import sys

import pytest

from tests.integrations.hosts import DATABASE, choose
from tests.integrations.loopback import Call
from tests.rig import Terminal
from tests.samples import samples

SAMPLES = samples(calling_a_model=True)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_sample_sends_the_answer_to_the_model(model, name):
    model.says(Call("call_1", DATABASE), "SQLite it is.")
    with Terminal([sys.executable, "-c", SAMPLES[name]]) as term:
        choose(term, "SQLite")
        assert term.finish() == 0
        assert term.screen[-1] == "SQLite it is."
    assert '["SQLite"]' in model.requests[1].results["call_1"]
