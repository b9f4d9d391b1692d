"""Checks the promises of `shortcuts=enter` on every short sequence of keys, at every kind of question.

1. Seen: each character typed is on the line until it is erased or used.
2. No clock: the outcome is the same at any pace, and with no times at all.
3. Nothing lost: a line that is more than a name for options ends up in the outcome.
4. One set of rules: `tool.panel`, `testing.keys` and plain rows give the same outcome.

Also, enter takes only what the screen showed, and an approval allows only on a Yes that was pointed at.
It judges by the screen and the outcome alone. `python -m tests.panel.proof 3` runs the full size.
"""

import itertools
import re
import sys
from contextlib import suppress

import askuser
import askuser.testing
from askuser._model.approval import Approval
from askuser._model.ask import Ask, approval_ask
from askuser._model.decision import allows

# Two rows' numbers, a number that is no row among three, a letter that names an option, one that matches
# some of a long list, the key for help, and then the keys that are not characters.
KEYS = [*"129yz?", "space", "backspace", "up", "down", "tab", "enter"]
# The first pace is as quick as a key can be pressed twice. At the second, a repeat might be a held key's.
PACES = (0.12,), (0.4, 3.0)
_YES_NO = {"question": "Drop it?", "options": ["Yes", "No", "Later"]}
_MANY = [f"{'Zone' if letter < 'D' else 'Area'} {letter}" for letter in "ABCDEFGHIJKL"]
# Each kind has its call, and the keys that lead to the screen on which the sequence is pressed.
KINDS = {
    "single": (Ask(questions=[_YES_NO]), []),
    "no typed answer": (Ask(questions=[{**_YES_NO, "other": False}]), []),
    "multiple": (Ask(questions=[{**_YES_NO, "multiSelect": True}]), []),
    "long list": (Ask(questions=[{"question": "Which?", "options": _MANY}]), []),
    "labels that are numbers": (Ask(questions=[{"question": "How many?", "options": ["9", "1", "19"]}]), []),
    "text": (Ask(questions=[{"question": "Name?"}]), []),
    "secret": (Ask(questions=[{**_YES_NO, "secret": True}]), []),
    "review": (Ask(questions=[_YES_NO, {**_YES_NO, "question": "Really?"}]), ["tab", "tab"]),
    "approval": (approval_ask(Approval(title="Run it?", command="make", always="make")), []),
}
_NAMES_OPTIONS = re.compile(r"[129 ]*|y *|\?")
_TOOLS = {plain: askuser.Tool(settings={"plain": plain}) for plain in (False, True)}


class Run:
    """A panel, and a person who looks at it after each key. With no `pace`, the keys have no times."""

    def __init__(self, call, *, plain=False, pace=()):
        self.panel, self._gaps = _TOOLS[plain].panel(call), itertools.cycle(pace)
        self._now = 0.0 if pace else None
        self._look()
        if pace:
            self.panel.tick(0)
            self._wait(1)

    def _look(self):
        frame = self.panel.frame(80, 24)
        self.panel.drawn(self._now)
        self.rows = [row.text for row in frame.rows]
        row, column = frame.cursor
        # The cursor is at the end of what was typed, and before any placeholder.
        self.line = self.rows[row][:column].partition("> ")[2]
        self.place = re.sub("✓ |─", "", self.rows[0])

    def _wait(self, seconds):
        self._now += seconds
        while (due := self.panel.due) is not None and due <= self._now:
            self.panel.tick(due)
            self._look()

    def press(self, key):
        if self._now is not None:
            self._wait(next(self._gaps))
        if self.panel.outcome is None:
            self.panel.press(key, self._now)
            self._look()

    def press_all(self, keys):
        for key in keys:
            self.press(key)
        if self._now is not None:
            self._wait(1)
        return self.panel.cancel()

    def shown_as_taken(self, question):
        """The labels that the screen shows as ticked, or in a single choice at the pointer."""
        lead = r"[│║] [› ] +\d+\. \[✓\] " if question.multi_select else r"[│║] › +(?:\d+\. )?"
        patterns = {each.label: rf"{lead}{re.escape(each.label)}(?: ✓)? *[│║]" for each in question.options}
        return [label for label, pattern in patterns.items() if re.search(pattern, "\n".join(self.rows))]


def watch(call, lead_up, keys, *, plain):
    """Press `keys` with no times, and check each screen against the one before."""
    run, question = Run(call, plain=plain), call.questions[0]
    for key in lead_up:
        run.press(key)
    first_place, typed, owed = run.place, "", []
    assert not call.approval or plain or not run.shown_as_taken(question), "an approval began with a pointer"
    for key in keys:
        shown, line, rows, typed_before = run.shown_as_taken(question), run.line, run.rows, typed
        run.press(key)
        ended, is_here = run.panel.outcome, run.panel.outcome is None and run.place == first_place
        if len(key) == 1 or (key == "space" and run.line != line):
            typed += " " if key == "space" else key
        elif key == "backspace":
            typed = typed[:-1]
        elif not (is_here and run.line):
            is_a_search = len(question.options) > 9 and bool(shown)
            owed += [] if _NAMES_OPTIONS.fullmatch(typed) or is_a_search else [typed]
            typed = ""
        if is_here:
            masked = ("*" if plain else "•") * len(typed)
            assert run.line == (masked if question.secret else typed), f"the line shows {run.line!r}"
            assert key != "space" or not line or run.line != line or question.multi_select, "a space was lost"
            continue
        assert key in ("enter", "tab"), f"{key} left the screen"
        assert key == "enter" or not ended, "tab ended the ask"
        if typed_before == "?" and ended and ended.status == "not_ready":
            assert not ended.answers, "asking to talk sent an answer"
        elif key == "enter" and not plain:
            _check_enter(call, run.panel.outcome or run.panel.so_far, shown, rows, is_review=bool(lead_up))
        break
    outcome = run.panel.cancel()
    kept = [*outcome.unsent, *(answer.text for answer in outcome.answers)]
    for text in [
        *owed,
        *([] if _NAMES_OPTIONS.fullmatch(typed) or run.shown_as_taken(question) else [typed]),
    ]:
        assert text in kept, f"{text!r} is not in {kept}"
    assert not (call.approval and allows(outcome)) or {"y", "1", "up", "down"} & set(keys), (
        "it allowed itself"
    )


def _check_enter(call, outcome, shown, rows, *, is_review):
    if is_review:
        was_on_send = any(re.match(r"│ › 1\. Send", row) for row in rows)
        assert bool(outcome.answers) == was_on_send, "enter sent with the pointer elsewhere, or the reverse"
        return
    taken = next((answer.selected for answer in outcome.answers or outcome.progress), [])
    assert taken == shown, f"enter took {taken}, and the screen showed {shown}"
    if call.approval:
        assert allows(outcome) == any(label.startswith("Yes") for label in shown), "it allowed with no Yes"


def _scripted(call, keys):
    """The outcome under `testing.keys`, which must be ended by a key."""
    with suppress(askuser.Interrupted):
        outcomes = []
        askuser.Tool(frontend=askuser.testing.keys(*keys, "ctrl+c"), on_outcome=outcomes.append).ask(call)
    return outcomes[0]


def _needs_a_pointer(keys):
    """Whether a key acts on a pointer that no typed line has set, which plain rows do not have."""
    typed = 0
    for key in keys:
        if key in ("up", "down") or (key in ("space", "enter") and not typed):
            return True
        typed = {"backspace": max(0, typed - 1), "tab": 0, "enter": 0}.get(key, typed + 1)
    return False


def check(call, lead_up, keys):
    def sent(outcome):
        return outcome.status, outcome.answers, outcome.progress, outcome.unsent, outcome.typed_ahead

    for plain in (False, True):
        watch(call, lead_up, keys, plain=plain)
    keys = [*lead_up, *keys]
    right = sent(Run(call).press_all(keys))
    for pace in PACES:
        assert sent(Run(call, pace=pace).press_all(keys)) == right, f"it differs at the pace {pace}"
    assert sent(_scripted(call, keys)) == right, "it differs under testing.keys"
    if not _needs_a_pointer(keys[len(lead_up) :]):
        assert sent(Run(call, plain=True).press_all(keys)) == right, "it differs in plain rows"


def every_sequence(longest):
    return [keys for count in range(longest + 1) for keys in itertools.product(KEYS, repeat=count)]


def prove(kind, sequences):
    """Check each sequence of keys, followed by enter. Returns how many there were."""
    call, lead_up = KINDS[kind]
    for keys in sequences:
        try:
            check(call, lead_up, [*keys, "enter"])
        except AssertionError as error:
            raise AssertionError(f"{kind}, {' '.join(keys)} enter: {error}") from None
    return len(sequences)


if __name__ == "__main__":
    for name in sys.argv[2:] or KINDS:
        print(f"{name}: {prove(name, every_sequence(int(sys.argv[1]))):,} sequences", flush=True)
