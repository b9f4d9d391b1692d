"""Frontends that stand in for the person, so that a host's tests need no terminal.

tool = askuser.Tool(frontend=askuser.testing.keys("down", "enter"))
tool = askuser.Tool(frontend=askuser.testing.answers("SQLite", ["staging", "prod"]))
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from askuser._asking.frontend import Frontend
from askuser._asking.open_ask import OpenAsk
from askuser._frontends.driving import deliver
from askuser._keys.names import events_of_key
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Answer, Outcome

__all__ = ["answers", "keys"]

# The seconds that pass after each scripted item, on a clock of its own. No key is then taken for held.
_WAIT = 60
_Given = str | Sequence[str] | Mapping[str, Any] | None


def keys(*pressed: str) -> Frontend:
    """A frontend that presses keys in the real panel, with the tool's own preset and settings.

    Each is a key's name ("down", "ctrl+w"), a `readchar.key` value, text to type, or a paste between
    paste brackets. The rules are a person's, who waits after each. Keys left over go to the next ask. If
    they run out first, it raises `AssertionError` with the panel as it stands.
    """
    return _Keys(pressed)


def answers(*given: str | Sequence[str] | Mapping[str, Any] | Outcome | None) -> Callable[[Ask], Outcome]:
    """A frontend that answers each question with the next of `given`, over as many asks as it takes.

    Each is an option's label or value, a list of those, `None` to skip, or a dict of `selected`, `text` and
    `note`. For a question with no options, a string is the typed text. An option that is not on offer raises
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
    if isinstance(given, str) and not question.options:
        return Answer.to(question, text=given)
    fields = dict(given) if isinstance(given, Mapping) else {"selected": given}
    named = fields.pop("selected", None) or ()
    # A label wins over another option's value.
    labels = {each.value: each.label for each in question.options} | {
        each.label: each.label for each in question.options
    }
    return Answer.to(
        question,
        [labels.get(each, each) for each in ([named] if isinstance(named, str) else named)],
        **fields,
    )


class _Keys(Frontend):
    def __init__(self, pressed: Iterable[str]) -> None:
        self._queue = []
        self._left = deque(pressed)

    def _show(self, ask: OpenAsk) -> None:
        if not ask.wait_for_turn():
            return
        panel, now = ask.panel(), 0.0
        panel.tick(now)
        while panel.outcome is None:
            shown = panel.frame(80, 24)
            panel.drawn(now)
            if (due := panel.due) is not None:
                panel.tick(now := due)
            elif self._left:
                now += _WAIT
                for event in events_of_key(self._left.popleft()):
                    deliver(panel, event, now)
                ask.report_progress()
            else:
                rows = "\n".join(row.text for row in shown.rows)
                raise AssertionError(f"the scripted keys ran out with the panel still open:\n{rows}")
        if panel.interrupted:
            ask.interrupt()
        ask.settle(panel.outcome)
