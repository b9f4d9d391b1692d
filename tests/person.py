"""Works the controller and the view together, with no terminal."""

import json
from pathlib import Path

from askuser._control.events import FindFiles, Key, Scroll, StepRow, Typed
from askuser._control.outcome import outcome_of
from askuser._control.state import start
from askuser._control.update import update
from askuser._model.settings import Settings
from askuser._presets import get_preset
from askuser._view.panel import PanelView
from askuser._wire.dialects import get_dialect

FIXTURES = Path(__file__).parent.parent / "fixtures"
THREE = json.loads((FIXTURES / "three-questions.json").read_text(encoding="utf-8"))
DATABASE = {
    "id": "db",
    "header": "Database",
    "question": "Which database?",
    "options": ["Postgres", "SQLite"],
}
TARGETS = {
    "header": "Targets",
    "question": "Where?",
    "multiSelect": True,
    "options": ["dev", "staging", "prod"],
}
NAME = {"header": "Name", "question": "What is it called?"}


class Person:
    def __init__(self, call, preset="native", *, size=(80, 24), update=update, design=None, **settings):
        chosen = get_preset(preset)
        self.design = design or chosen.design
        settings = Settings(**{**chosen.settings, **settings})
        self.state = start(
            get_dialect("native").read(call, settings), settings, self.design.keymap, self.design.behaviour
        )
        self.effects = []
        self._update = update
        self.resize(*size)

    def resize(self, columns, rows):
        self.view = PanelView(self.design, self.state, columns, rows, ascii=self.state.settings.ascii)
        self.frame = self.view.frame(self.state)
        return self

    def do(self, event):
        assert self.state.ending is None, f"{event} came after the end"
        self.state, effect = self._update(self.state, event)
        if isinstance(effect, Scroll):
            self.view.scroll(self.state, effect.pages)
        elif isinstance(effect, StepRow):
            self.do(self.view.step_row(self.state, effect.step))
        elif isinstance(effect, FindFiles):
            self.do(Typed(effect.text))
        elif effect:
            self.effects.append(effect)
        self.frame = self.view.frame(self.state)
        return self

    def press(self, *keys):
        for key in keys:
            self.do(Key(key))
        return self

    def type(self, text):
        return self.press(*(Key.of(character).name for character in text))

    @property
    def lines(self):
        return [row.text.rstrip() for row in self.frame.rows]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def is_open(self):
        return self.state.ending is None

    @property
    def outcome(self):
        assert not self.is_open, f"the panel is still open:\n{self.screen}"
        return outcome_of(self.state)

    @property
    def sent(self):
        """For each question: the labels, and then the typed text if there is any."""
        return [answer.selected + ([answer.text] if answer.text else []) for answer in self.outcome.answers]
