"""Drives a panel as the terminal loop does, on a clock of its own."""

from askuser._control.events import Key
from tests.person import Person


class TimedPerson(Person):
    """Each key comes `gap` seconds after the one before, and is followed by a paint."""

    def __init__(self, call, preset="native", *, before="", **settings):
        super().__init__(call, preset, **settings)
        self.now = 0.0
        for character in before:
            self.panel._keep(key_of(character), is_early=True)
        self.panel.tick(self.now)

    def wait(self, seconds=5):
        self.now += seconds
        while (due := self.panel.due) is not None and due <= self.now:
            self.panel.tick(due)
            self.look()
        return self

    def do(self, event):
        self.panel._receive(event, self.now)
        return self.look()

    def press(self, *keys, gap=0.15):
        for key in keys:
            self.wait(gap).do(Key(key))
        return self

    def type(self, text, gap=0.15):
        return self.press(*(key_of(character).name for character in text), gap=gap)

    def burst(self, *keys):
        for key in keys:
            self.panel._receive(Key(key), self.now)
        return self.look()

    def hold(self, key, delay=0.5, every=0.03, repeats=30):
        return self.press(key).press(key, gap=delay).press(*[key] * repeats, gap=every)

    @property
    def chosen(self):
        return [sorted(progress.chosen) for progress in self.state.question_states]


def key_of(character):
    return Key("enter") if character == "\n" else Key.of(character)


def ready(call, preset="native", **settings):
    """A person who has read the question."""
    return TimedPerson(call, preset, **settings).wait()
