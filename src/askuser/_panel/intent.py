"""Which keys were meant for the panel, and which for the host's prompt."""

from askuser._control.draft import left
from askuser._control.editing import with_line_feeds
from askuser._control.events import Click, Input, Key, Move, Notice, Paste, Typed
from askuser._control.state import INTERRUPTED
from askuser._control.update import takes_runs, takes_text
from askuser._panel.controller import Controller

_ARROWS = frozenset({"up", "down", "left", "right"})
_ALWAYS_ACT = frozenset({"esc", "ctrl+c", "ctrl+z"})
_AS_TEXT = {"enter": "\n", "ctrl+j": "\n", "tab": "\t"}


class Intent:
    """Holds keys back until the keyboard has been quiet for `settle` seconds after the first paint."""

    def __init__(self, controller: Controller, settle: float, *, can_wait: bool) -> None:
        self.for_prompt = ""
        # What was held back in front of a secret question. It may be the secret, so no prompt gets it.
        self.secret = ""
        self.due: float | None = None
        self._controller = controller
        self._settle = settle
        self._clicks_count_at = 0.0

    def open(self, at: float) -> None:
        self.due = at + self._settle if self._settle else None
        self._clicks_count_at = self.due or 0.0

    def see(self) -> None:
        """The state as it stands is on the screen."""

    def hold_line(self) -> None:
        """The person is in the middle of a line at the host's prompt."""

    def tick(self, at: float) -> None:
        """Only a look that finds no key proves quiet: on a busy host, keys are read long after they come."""
        if self.due is not None and at >= self.due:
            self.due = None

    def receive(self, event: Input, at: float | None) -> None:
        controller, name = self._controller, event.name if isinstance(event, Key) else None
        if name in _ARROWS or isinstance(event, Move):
            self.due = None
        if controller.state.ending:
            self.keep(event)
        elif isinstance(event, Click):
            self._click(event, at)
        elif at is not None and self.due is not None and name not in _ALWAYS_ACT:
            self.due = at + self._settle
            self.keep(event, "typed_ahead")
        elif isinstance(event, Typed):
            self._type(event.text)
        elif isinstance(event, Paste) and not takes_text(controller.state):
            self.keep(event, "paste_kept")
        else:
            controller.apply(event)

    def keep(self, event: Input, notice: str | None = None, *, is_early: bool = False) -> None:
        state = self._controller.state
        if event == Key("ctrl+c"):
            # What was sent stands, and the host is still interrupted.
            ending = state.ending._replace(end_turn=True, interrupted=True) if state.ending else INTERRUPTED
            self._controller.state = state._replace(ending=ending)
        if secret := state.question.secret and not state.confirming and not is_early:
            self.secret = _after(self.secret, event)
        else:
            self.for_prompt = _after(self.for_prompt, event)
        if notice:
            self._controller.apply(Notice("not_taken" if secret else notice))

    def _click(self, click: Click, at: float | None) -> None:
        """The second half of a double click must not answer a question that has only just appeared."""
        controller, before = self._controller, self._controller.state
        if (at is None or at >= self._clicks_count_at) and (meant := controller.view.under(click, before)):
            controller.apply(meant)
            if at and (before.at, before.confirming) != (controller.state.at, controller.state.confirming):
                self._clicks_count_at = at + self._settle

    def _type(self, text: str) -> None:
        """Press each character as a key until the rest can only be text."""
        for at, character in enumerate(text):
            if self._controller.state.ending:
                return self.keep(Typed(text[at:]))
            if takes_runs(self._controller.state):
                return self._controller.apply(Typed(text[at:]))
            self._controller.apply(Key.of(character))
        return None


def _after(text: str, event: Input) -> str:
    if isinstance(event, Typed | Paste):
        return text + with_line_feeds(event.text)
    if not isinstance(event, Key):
        return text
    if event.name == "backspace":
        return text[: left(text, len(text))]
    return text + (event.text or _AS_TEXT.get(event.name, ""))
