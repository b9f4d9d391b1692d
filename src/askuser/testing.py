"""Frontends that stand in for the person, so that a host's tests need no terminal.

tool = askuser.Tool(frontend=askuser.testing.keys("down", "enter"))
tool = askuser.Tool(frontend=askuser.testing.answers("SQLite", ["staging", "prod"]))
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from askuser._control.events import Input, Key, Typed
from askuser._frontends.contract import Frontend
from askuser._frontends.driving import deliver
from askuser._frontends.open_ask import CtrlC, OpenAsk
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Answer, Outcome
from askuser._panel.key_names import events_of_key
from askuser._panel.script_keys import starts_with_a_word

__all__ = ["answers", "keys"]

_Given = str | Sequence[str] | Mapping[str, Any] | None


def keys(*pressed: str) -> Callable[[Ask], Outcome]:
    """A frontend that presses keys in the real panel, with the tool's own preset and settings.

    Each is a key's name ("down", "ctrl+w"), a `readchar.key` value, text to type, or a paste between
    paste brackets. Keys left over go to the next ask. If they run out first, it raises
    `AssertionError` with the panel as it stands.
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


class _Keys(Frontend):
    def __init__(self, pressed: Iterable[str]) -> None:
        self._one_at_a_time = threading.Lock()
        self._left: deque[Input] = deque()
        for event in (event for each in pressed for event in events_of_key(each)):
            # An ask may end in the middle of a string, and the rest of it is then for the next ask.
            if isinstance(event, Typed) and not starts_with_a_word(event.text):
                self._left += map(Key.of, event.text)
            else:
                self._left.append(event)

    def put(self, ask: OpenAsk) -> Outcome:
        panel = ask.panel("script")
        with self._one_at_a_time:
            while panel.outcome is None:
                if not self._left:
                    shown = "\n".join(row.text for row in panel.frame(80, 24).rows)
                    raise AssertionError(f"the scripted keys ran out with the panel still open:\n{shown}")
                deliver(panel, self._left.popleft(), None)
        if panel.interrupted:
            raise CtrlC(panel.outcome)
        return panel.outcome
