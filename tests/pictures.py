"""Draws the manual's pictures from the real views: `python -m tests.pictures`."""

import io
import re
from datetime import datetime, timedelta
from pathlib import Path

from freezegun import freeze_time
from rich.console import Console
from rich.terminal_theme import TerminalTheme

from askuser import Ask, Question
from askuser._cli.demo import CALL
from askuser._inbox import listing
from askuser._inbox.messages import Offered
from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from askuser._view.readback.record import ReadBack
from askuser._view.rows import Frame
from tests.person import Person
from tests.view.texts import DIFF

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_COLOURS = [(40, 44, 52), (224, 108, 117), (152, 195, 121), (229, 192, 123)]
_COLOURS += [(97, 175, 239), (198, 120, 221), (86, 182, 194), (220, 223, 228)]
_THEME = TerminalTheme((30, 33, 39), (220, 223, 228), _COLOURS, _COLOURS)
_PLAN = """## Move sessions to Redis

They live in `app/sessions.py`, in memory, so a restart logs **everyone** out.

1. Write the store:
   ```python
   def get(key: str) -> bytes:
       return client.get(f"session:{key}")
   ```
2. Switch over behind a flag, one region at a time

| Store | Latency |
|---|--:|
| Memory | 0.01 ms |
| Redis | 0.4 ms |
"""


def _panel():
    person = Person(CALL, size=(78, 30)).press("ctrl+o").type("version 16, please")
    person.press("enter", "enter", "space", "down").type("my laptop").press("enter", "down")
    asking = person.frame
    review = person.press("enter").frame
    with freeze_time("2026-03-01 14:32"):
        return 78, [asking, "", review, "", ReadBack(person.press("enter").outcome, call=person.state.ask)]


def _approval():
    command = "git push --force"
    call = approval_ask(Approval(title="Run this command?", command=command, always=command))
    person = Person(call.model_copy(update={"asker": "release"}), size=(78, 30))
    asking = person.frame
    with freeze_time("2026-03-01 14:32"):
        refused = person.type("push to a new branch instead").press("enter").outcome
        return 78, [asking, "", ReadBack(refused, call=person.state.ask)]


def _inbox():
    def row(number, asker, directory, minutes, question):
        call = Ask(questions=[Question(question=question, options=["Redis", "Postgres"])], asker=asker)
        asked_at = datetime.now().astimezone() - timedelta(minutes=minutes)
        offered = Offered.model_construct(call=call, directory=directory, asked_at=asked_at)
        return number == 2, (f"{number}.", *listing.columns(offered))

    rows = [
        row(1, "nightly", "~/src/search", 190, "Rebuild the index from scratch?"),
        row(2, "planner", "~/src/api", 12, "Which store should the cache use?"),
        row(3, "reviewer", "~/src/web", 1, "Keep the old login page?"),
    ]
    return 78, ["$ askuser inbox", listing.drawn(listing.Screen(len(rows), 0, rows, "", False))]


def _preset(name):
    return 74, [Person(CALL, name, size=(74, 30)).press("1", "1", "down").frame]


def _content():
    lock = {"label": "Lock it", "description": "Uses `threading.Lock`", "preview": DIFF}
    diff = {"header": "Fix", "question": "`refresh` can race. Apply this fix?", "options": [lock, "Leave it"]}
    plan = {"header": "Plan", "question": "Go ahead with this plan?", "options": ["Go ahead", "Change it"]}
    person = Person({**plan, "context": _PLAN})
    inline = person.panel.frame(80, 24, scrollback=True)
    return {
        "diff": (80, [Person(diff).frame]),
        "plan": (80, [Frame([*inline.printed, *inline.rows])]),
    }


def drawn():
    """Each picture's SVG, by its file's name."""
    scenes = {"panel": _panel(), **{name: _preset(name) for name in ("crucible", "unipi", "chatcli", "pi")}}
    pictures = {}
    for name, (width, renderables) in (
        scenes | {"approval": _approval(), "inbox": _inbox()} | _content()
    ).items():
        console = Console(file=io.StringIO(), record=True, width=width, legacy_windows=False)
        for renderable in renderables:
            console.print(renderable)
        svg = console.export_svg(title="", theme=_THEME, unique_id=name)
        svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
        svg = svg.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, Consolas, monospace")
        # At this size those fonts fill Rich's cells, even where `textLength` is ignored.
        svg = svg.replace("font-size: 20px", "font-size: 20.27px")
        # The reader's own monospace font, and no request to a font server.
        pictures[f"{name}.svg"] = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.S)
    return pictures


if __name__ == "__main__":
    for name, svg in drawn().items():
        (FOLDER / name).write_text(svg, encoding="utf-8")
