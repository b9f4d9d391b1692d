"""Frontends that stand in for the person, so that a host's tests need no terminal.

tool = askuser.Tool(frontend=askuser.testing.keys("down", "enter"))
tool = askuser.Tool(frontend=askuser.testing.answers("SQLite", ["staging", "prod"]))
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from askuser._control.events import Event, Key, StepRow, Typed
from askuser._control.keymap import is_key_name
from askuser._control.outcome import outcome_of
from askuser._control.state import start
from askuser._control.update import update
from askuser._frontends.base import CtrlC
from askuser._frontends.callback import Designed
from askuser._keys.readchar_values import events_of
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Answer, Outcome
from askuser._model.settings import Settings
from askuser._view.design import Design
from askuser._view.panel import PanelView

__all__ = ["answers", "keys"]

_Given = str | Sequence[str] | Mapping[str, Any] | None


def keys(*pressed: str) -> Callable[[Ask], Outcome]:
    """A frontend that presses keys in the real controller, with the tool's own preset and settings.

    Each is a key's name ("down", "ctrl+w"), a `readchar.key` value, or text to type. Keys left over
    go to the next ask. If they run out first, it raises `AssertionError` with the panel as it stands.
    """
    return _Keys(pressed)


def answers(*given: str | Sequence[str] | Mapping[str, Any] | Outcome | None) -> Callable[[Ask], Outcome]:
    """A frontend that answers each question with the next of `given`, over as many asks as it takes.

    Each is a label, a list of labels, `None` to skip, or a dict of `selected`, `text` and `note`. For
    a question with no options, a string is the typed text. A label that is not on offer raises
    `ValueError`, and running out raises `AssertionError`. An `Outcome` ends a whole ask as it says.
    """
    left = deque(given)

    def answer(call: Ask) -> Outcome:
        if left and isinstance(ending := left[0], Outcome):
            left.popleft()
            return ending
        return Outcome.sent(call, [next_answer(question) for question in call.questions])

    def next_answer(question: Question) -> Answer:
        if not left or isinstance(taken := left.popleft(), Outcome):
            raise AssertionError(f"no scripted answer is left for {question.question!r}")
        return _answer(question, taken)

    return answer


def _answer(question: Question, given: _Given) -> Answer:
    if isinstance(given, Mapping):
        return Answer.to(question, **given)
    if isinstance(given, str) and not question.options:
        return Answer.to(question, text=given)
    return Answer.to(question, given or ())


class _Keys(Designed):
    def __init__(self, pressed: Iterable[str]) -> None:
        super().__init__()
        self._left = deque(key for each in pressed for key in _keys_of(each))

    def _walk(self, call: Ask, settings: Settings, design: Design) -> Outcome:
        state = start(call, settings, design.keymap, design.behaviour)
        view = PanelView(design, state, 80, 24, ascii=False)
        while state.ending is None:
            if not self._left:
                panel = "\n".join(row.text for row in view.frame(state).rows)
                raise AssertionError(f"the scripted keys ran out with the panel still open:\n{panel}")
            state, effect = update(state, self._left.popleft())
            if isinstance(effect, StepRow):
                self._left.appendleft(view.step_row(state, effect.step))
        if state.ending.interrupted:
            raise CtrlC(outcome_of(state))
        return outcome_of(state)


def _keys_of(pressed: str) -> list[Event]:
    if pressed.isprintable() and is_key_name(pressed):
        return [Key(pressed)]
    keys: list[Event] = []
    for event in events_of(pressed):
        if isinstance(event, Key | Typed):
            keys += [event] if isinstance(event, Key) else map(Key.of, event.text)
    return keys
