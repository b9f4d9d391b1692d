"""Drives a panel as the terminal loop does, with a person's defaults and a clock of its own."""

from askuser._panel.events import Key
from tests.person import Person


class TimedPerson(Person):
    """Each key comes `gap` seconds after the one before, and is followed by a paint.

    `before` is typed before the panel opens, and `prompt` is what the host's prompt holds.
    """

    def __init__(self, call, preset="native", *, before="", prompt="", password=False, **settings):
        super().__init__(call, preset, **settings)
        self.panel.continue_line(prompt, password=password)
        self.panel.focus(False)
        for character in before:
            self.deliver(key_of(character))
        self.panel.focus(True)
        self.now = 0.0
        self.look().panel.tick(self.now)

    def wait(self, seconds=5):
        self.now += seconds
        while (due := self.panel.due) is not None and due <= self.now:
            self.panel.tick(due)
            self.look()
        return self

    def do(self, event):
        self.deliver(event)
        return self.look()

    def press(self, *keys, gap=0.15):
        """Press the keys, and wait long enough after the last for it to act."""
        for key in keys:
            self.wait(gap).do(Key(key))
        return self.wait(0.18)

    def type(self, text, gap=0.15):
        return self.press(*(key_of(character).name for character in text), gap=gap)

    def burst(self, *keys):
        """Keys that all arrive before the next paint."""
        for key in keys:
            self.deliver(Key(key))
        return self.look()

    def hold(self, key, delay=0.5, every=0.03, repeats=30):
        for gap in (0.15, delay, *[every] * repeats):
            self.wait(gap).do(Key(key))
        return self

    @property
    def chosen(self):
        return [sorted(progress.chosen) for progress in self.state.question_states]

    @property
    def marked(self):
        """The rows on the screen that have the pointer."""
        return [line for line in self.lines if self.design.look.pointer in line[:6]]


def key_of(character):
    return Key("enter") if character == "\n" else Key.of(character)


def ready(call, preset="native", **settings):
    """A person who has read the question."""
    return TimedPerson(call, preset, **settings).wait()
