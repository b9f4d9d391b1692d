import json

import pytest

from tests.panel.released_scripts import PRESETS, run
from tests.person import FIXTURES

RECORDED = [json.loads(line) for line in (FIXTURES / "released-scripts.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("preset", PRESETS)
def test_scripts_of_keys_give_what_the_last_release_gave(preset):
    recorded = [(script, result) for script, result in RECORDED if script[0] == preset]
    assert len(recorded) == 50
    assert [(script, run(*script)) for script, _ in recorded] == recorded
