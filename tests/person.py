"""Drives a panel, with no terminal."""

import json
from pathlib import Path

from askuser._frontends.driving import deliver
from askuser._model.ask import Ask
from askuser._model.settings import Settings
from askuser._panel.events import Input, Key
from askuser._presets import get_preset
from askuser._public_panel import open_panel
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
    """Presses keys with no times, and looks after each one."""

    def __init__(self, call, preset="native", *, size=(80, 24), design=None, **settings):
        chosen = get_preset(preset)
        self.design = design or chosen.design
        settings = Settings(**{**chosen.settings, **settings})
        call = call if isinstance(call, Ask) else get_dialect("native").read(call, settings)
        self.panel = open_panel(call, settings, self.design)
        self.effects = []
        self.now = None
        self.resize(*size)

    @property
    def state(self):
        return self.panel._controller.state

    @state.setter
    def state(self, state):
        self.panel._controller.state = state

    @property
    def view(self):
        return self.panel._controller.view

    def resize(self, columns, rows):
        self.size = columns, rows
        self.panel._laid_out_for = None
        return self.look()

    def look(self):
        self.frame = self.panel.frame(*self.size)
        self.panel.drawn()
        return self

    def do(self, event):
        """An input, or what an effect gave."""
        assert self.is_open, f"{event} came after the end"
        if isinstance(event, Input):
            self.deliver(event)
        else:
            self.panel._controller.apply(event)
        return self.look()

    def deliver(self, event):
        deliver(self.panel, event, self.now)
        if (effect := self.panel.effect) and effect.kind != "find_files":
            self.effects.append(effect)

    def press(self, *keys):
        for key in keys:
            self.do(Key(key))
        return self

    def type(self, text):
        return self.press(*(Key.of(character).name for character in text))

    def reply(self, *lines):
        """Type each line, and press enter after it."""
        for line in lines:
            self.type(line).press("enter")
        return self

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
        return self.panel.outcome

    @property
    def sent(self):
        """For each question: the labels, and then the typed text if there is any."""
        return [answer.selected + ([answer.text] if answer.text else []) for answer in self.outcome.answers]
