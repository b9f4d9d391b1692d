import json
import subprocess
import sys
from collections import Counter

import pytest

from tests.inbox.race import WORDS
from tests.rig import ROOT, environment

ROUNDS = 200


@pytest.mark.pty
def test_two_inboxes_and_the_panel_race_while_either_side_is_killed(box, tmp_path):
    variables = {"ASKUSER_INBOX_FOLDER": str(box), "ASKUSER_SETTLE_MS": "0"}
    command = [sys.executable, "-m", "tests.inbox.race", str(ROUNDS), tmp_path]
    output = subprocess.check_output(command, cwd=ROOT, env=environment(tmp_path, **variables))
    rounds, winners = list(map(json.loads, output.splitlines())), Counter()
    assert len(rounds) == ROUNDS
    for each in rounds:
        killed, recorded, told = each["killed"], each["recorded"], each["told"]
        assert len(recorded) == 1 or (killed == "panel" and not recorded), each
        winner = next((name for name in WORDS if [WORDS[name]] == recorded), None)
        winners[winner] += 1
        assert [outcome["answers"][0]["text"] for outcome in told] == recorded or (
            killed == "panel" and not told
        ), each
        for outcome in told:
            assert (outcome.get("via"), outcome["unsent"]) == (
                (None, []) if winner == "panel" else ("inbox", [WORDS["panel"]])
            ), each
        for name, printed in each["printed"].items():
            says_sent = "Sent to" in printed or "●" in printed
            assert name == winner or not says_sent, each
            assert name != winner or "Not sent" not in printed, each
            if name != killed:
                assert says_sent or f"You gave: {WORDS[name]}" in printed, each
                assert says_sent == (name == winner) or killed == "panel", each
        assert not each["listed"] and not (recorded and each["pending"]), each
    assert not list(box.iterdir())
    # The race is only a test if each side wins some rounds, and a kill comes first in others.
    assert set(winners) == {*WORDS, None}, winners
