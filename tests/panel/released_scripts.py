"""Seeded scripts of keys, for comparing two releases. It uses only public names, so any release can run it.

`python tests/panel/released_scripts.py 300` prints `fixtures/released-scripts.jsonl`, if it is run with the
release on the path.
"""

import json
import random
import sys

import askuser
from askuser.testing import keys

PRESETS = ["native", "crucible", "unipi", "marker", "chatcli", "pi"]
_TABLE = {"question": "Table?", "options": ["Drop", "Keep", "Rename"]}
_REGIONS = [f"Region {number}" for number in range(1, 15)]
_QUESTIONS = [
    _TABLE,
    {**_TABLE, "question": "Closed?", "other": False},
    {"question": "Where?", "multiSelect": True, "options": ["dev", "staging", "prod"]},
    {"question": "Name?"},
    {"question": "Which?", "options": _REGIONS},
    {"question": "Many?", "multiSelect": True, "options": _REGIONS},
    {"question": "Sure?", "options": ["Yes", "No"], "default": "No"},
    {"question": "Retries?", "options": ["3", "5", "10"]},
    {"question": "Key?", "secret": True},
    {"question": "Token?", "secret": True, "options": ["Saved", "None"]},
    {"question": "Port?", "default": "8080", "checks": {"format": "integer"}},
    {"question": "Extras?", "multiSelect": True, "options": ["a", "b"], "default": ["b"]},
    {"question": "Next?", "options": [{"label": "Go", "action": "new_session", "prefill": "do it"}, "Stay"]},
]
_KEYS = [
    *["enter"] * 9,
    *["down"] * 3,
    *"12312345jkn?/y２",
    *("up", "space", "space", "tab", "shift+tab", "left", "right", "esc", "home", "end", "backspace"),
    *("ctrl+a", "ctrl+w", "ctrl+u", "pgdn", "ctrl+j", "\x1b[200~pasted words\x1b[201~"),
    *("v16", "use 2 nodes", "keep it", "just 80", "8080", "region 1", "Keep", "a\\"),
]
_SETTINGS = [
    *[{}] * 12,
    *[{"plain": True}] * 4,
    *({"digit_advance": False}, {"review": "always"}, {"review": "never"}),
    *({"escape": "send"}, {"escape": "back"}),
]


def script(seed):
    """The arguments of `run`."""
    chance = random.Random(seed)
    questions = chance.sample(range(len(_QUESTIONS)), chance.choice([1, 1, 2, 3]))
    pressed = chance.choices(_KEYS, k=chance.randint(1, 14)) + ["enter"] * chance.choice([0, 2, 4])
    return [PRESETS[seed % len(PRESETS)], chance.choice(_SETTINGS), questions, pressed]


def run(preset, settings, questions, pressed):
    call = askuser.Ask(questions=[_QUESTIONS[index] for index in questions])
    try:
        outcome = askuser.ask(call, preset=preset, settings=settings, frontend=keys(*pressed, "ctrl+c"))
    except askuser.Interrupted as interrupted:
        outcome = interrupted.outcome
    answers = [[answer.selected, answer.text, answer.note] for answer in outcome.answers]
    launch = outcome.action and outcome.action.launch
    rest = outcome.unsent, outcome.unsent_secrets, outcome.typed_ahead
    return [outcome.status, outcome.end_turn, launch, answers, *rest]


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print(json.dumps([script(seed), run(*script(seed))]))
