"""Each state of each look is a file in `fixtures/screens`. `UPDATE_SNAPSHOTS=1` writes them anew."""

import os

import pytest
from freezegun import freeze_time

from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from askuser._view.preset_design import Design
from askuser._view.readback.record import ReadBack
from askuser._view.theme import drawable
from tests.person import DATABASE, FIXTURES, NAME, TARGETS, THREE, Person
from tests.view import texts

LANGUAGE = [
    {
        "header": "Language",
        "question": "Which language should the examples be written in?",
        "options": [{"label": "Rust", "description": "The one that the project is written in"}, "Python"],
    },
    {"header": "Support", "question": "What comes next?", "multiSelect": True, "options": ["Images", "PDFs"]},
    {
        "header": "Status line",
        "question": "What should the status line show?",
        "options": [
            {"label": "Compact", "preview": "main*"},
            {"label": "With the workspace", "preview": "› what next?\n\nnotes · main* · 12.4k"},
            "Nothing at all",
        ],
    },
]
BOOKS = [
    {"header": "Planet", "question": "Which planet?", "options": ["Mars", "Venus"]},
    {"header": "Foods", "question": "Which foods?", "multiSelect": True, "options": ["Rice", "Soup", "Figs"]},
    {"header": "Last book", "question": "What did you read last?", "options": ["I forget", "Nothing"]},
]
STORES = [
    {
        "header": "Database",
        "question": "Which database should I use?",
        "options": [
            {"label": "Postgres", "description": "A server"},
            {"label": "SQLite", "description": "A file"},
        ],
    },
    {"header": "Targets", "question": "Where?", "multiSelect": True, "options": ["staging", "prod"]},
]
LONG_PREVIEW = {
    "question": "Which?",
    "options": [{"label": "Long", "preview": "\n".join(map(str, range(30)))}, "None"],
}
MANY = {"question": "Which port?", "options": list(range(8000, 8040))}
REGIONS = {
    "question": "Where?",
    "options": [f"{side}-{n}" for side in ("eu-west", "us-east") for n in range(1, 6)],
}
PUSH = Approval(title="Run this command?", command="git push --force", always="git push --force")
PLAN = {
    "question": "Next?",
    "options": [{"label": "Plan", "action": "new_session", "prefill": "/plan it"}, "Stop"],
}
LONG_PLAN = {"question": "Go ahead?", "context": texts.PLAN, "options": ["Yes", "No"]}
PLAN_FIRST = {"question": f"{texts.PLAN.partition('1. Switch')[0]}\nGo ahead?", "options": ["Yes", "No"]}
FIX = {"question": "Fix `refresh`?", "options": [{"label": "Lock it", "preview": texts.DIFF}, "No"]}
SESSIONS = {
    "header": "Sessions",
    "question": "Where should sessions be kept, now that there are two servers?",
    "options": [
        {
            "label": "Redis",
            "recommended": True,
            "description": "Fast and shared, but one more service to run",
        },
        {"label": "Postgres", "description": "Already deployed. Each request costs one more query"},
    ],
}

SCREENS = {
    "native-single": lambda: Person(SESSIONS),
    "native-columns": lambda: Person(STORES[0]),
    "native-multiple": lambda: Person(THREE).press("space", "down", "down").type("my laptop"),
    "native-preview-beside": lambda: Person(THREE).press("right", "down"),
    "native-preview-under": lambda: Person(THREE, size=(44, 24)).press("right", "down"),
    "native-preview-long": lambda: Person(LONG_PREVIEW),
    "native-diff": lambda: Person(FIX),
    "native-plan": lambda: Person(LONG_PLAN),
    "native-plan-paged": lambda: Person(LONG_PLAN).press("pgdn", "down"),
    "native-plan-first": lambda: Person({**PLAN_FIRST, "question": f"{texts.PLAN}\nGo ahead?"}),
    "native-free-text": lambda: Person({**NAME, "context": "It goes in the URL.", "placeholder": "notes"}),
    "native-review": lambda: Person(THREE).press("tab", "x", "up", "enter", "ctrl+o", "y", "tab", "up"),
    "native-warning": lambda: Person(DATABASE).press("ctrl+o", "x", "enter", "esc"),
    "native-small": lambda: Person(THREE, size=(40, 12)).press("right", "down"),
    "native-smallest": lambda: Person(THREE, size=(30, 10)).press("end"),
    "native-scrolled": lambda: Person(MANY, size=(80, 12)).press(*["down"] * 20),
    "native-narrowed": lambda: Person(REGIONS).type("eu-w").press("down"),
    "native-launch": lambda: Person(PLAN).press("enter"),
    "native-ascii": lambda: Person(THREE, ascii=True).press("space", "right"),
    "native-number": lambda: Person(SESSIONS).press("2"),
    "native-note": lambda: Person(SESSIONS).press("ctrl+o").type("only if it is managed"),
    "native-keys": lambda: Person(THREE).press("?"),
    "native-keys-small": lambda: Person(THREE, size=(40, 12)).press("?"),
    "native-approval": lambda: Person(approval_ask(PUSH)),
    "native-plain": lambda: Person(SESSIONS, plain=True).press("2"),
    "marker-single": lambda: Person(STORES[0], "marker"),
    "crucible-single": lambda: Person(LANGUAGE, "crucible").reply("1").press("left"),
    "crucible-specimen": lambda: Person(LANGUAGE, "crucible").press("right", "right", "down"),
    "crucible-specimen-long": lambda: Person(LONG_PREVIEW, "crucible"),
    "crucible-review": lambda: Person(LANGUAGE, "crucible").reply("1", "1 2").press("right"),
    "unipi-single": lambda: Person(BOOKS, "unipi"),
    "unipi-other": lambda: Person(BOOKS, "unipi").reply("1", "1 2").type("Dune"),
    "chatcli-single": lambda: Person(STORES, "chatcli").press("space"),
    "chatcli-multiple": lambda: Person(STORES, "chatcli").press("enter", "space", "end", "space", "x"),
    "pi-notes": lambda: Person(STORES, "pi").press("tab").type("version 16"),
    "pi-multiple": lambda: Person(STORES, "pi").press("enter", "space"),
}
READ_BACKS = {
    "answered": lambda: Person(THREE).press("space").reply("x").press("ctrl+o").reply("y", "2", "", ""),
    "plan": lambda: Person(PLAN_FIRST).reply("1"),
    "left": lambda: Person(THREE).type("a draft").press("ctrl+c"),
    "not-ready": lambda: Person(DATABASE).reply("?"),
    "new-session": lambda: Person(PLAN).reply("1", "1"),
    "secret": lambda: Person({**NAME, "secret": True}).type("hunter2").press("enter"),
}


def check(name, text):
    path = FIXTURES / "screens" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text + "\n", encoding="utf-8")
    assert text + "\n" == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SCREENS)
def test_screen(name):
    person = SCREENS[name]()
    check(name, drawable(person.screen, "utf-8", ascii=person.state.settings.ascii, style="border"))


@pytest.mark.parametrize("name", READ_BACKS)
def test_read_back(name):
    person = READ_BACKS[name]()
    with freeze_time("2026-03-01 14:32:07"):
        outcome = person.outcome
    rows = ReadBack(outcome, call=person.state.ask, dated=True).rows(60)
    check(f"read-back-{name}", "\n".join(row.text for row in rows))


def test_ticking_all_is_hinted_in_a_multiple_choice_while_a_key_does_it():
    unbound = Design().customised(keymap={"list": {"ctrl+a": None}})
    assert "ctrl+a all" in Person(TARGETS, size=(100, 24)).screen
    assert " all" not in Person(TARGETS, design=unbound, size=(100, 24)).screen + Person(DATABASE).screen
