"""Checks the promises of `shortcuts=enter` on every short line, at every pace, at every kind of question.

It judges by the screen and the outcome alone. `python -m tests.panel.proof 4` runs the full size.
"""

import itertools
import re
import sys

from askuser._model.ask import Ask
from askuser._model.settings import Settings
from askuser._panel.panel import Panel
from askuser._view.preset_design import Design

# A row's number, a number that is no row among three, a move, the tick, a separator, a letter that names
# an option, the key that leaves, the filter's key, and a letter that can only be text.
ALPHABET = "19j ,n?/é"
SHORT, LONG = 0.05, 2.0
_YES_NO = {"question": "Drop it?", "options": ["Yes", "No", "Later"]}
_MANY = [f"Zone {letter}" for letter in "ABCDEFGHIJKL"]
# Each kind has its questions, and the keys that lead to the screen on which the line is typed.
KINDS = {
    "single": ([_YES_NO], []),
    "no typed answer": ([{**_YES_NO, "other": False}], []),
    "multiple": ([{**_YES_NO, "multiSelect": True}], []),
    "long list": ([{"question": "Which?", "options": _MANY}], []),
    "labels that are numbers": ([{"question": "How many?", "options": ["9", "1", "19"]}], []),
    "text": ([{"question": "Name?"}], []),
    "secret": ([{**_YES_NO, "secret": True}], []),
    "review": ([_YES_NO, {**_YES_NO, "question": "Really?"}], ["tab", "tab"]),
}
_LEAD = r"│ [› ] +(?:\d+\. )?"


class Run:
    """One line, typed into a new panel. `keys` are pairs of a gap and a character."""

    def __init__(self, call, lead_up, keys):
        self.panel, self.now = Panel(call, Settings(), Design(), typist="person"), 0.0
        self.panel.tick(0)
        for key in lead_up:
            self.press(LONG, key)
        self.look()
        for gap, character in keys:
            self.press(gap, character)
        self.look()

    def look(self):
        frame = self.panel.frame(80, 24)
        self.panel.drawn(self.now)
        self.screen, self.has_cursor = "\n".join(row.text for row in frame.rows), frame.cursor is not None

    def wait(self, seconds):
        self.now += seconds
        while (due := self.panel.due) is not None and due <= self.now:
            self.panel.tick(due)

    def press(self, gap, key):
        self.wait(gap)
        assert self.panel.outcome is None, "the ask ended before enter"
        self.panel.press(key if key != " " else "space", self.now)

    @property
    def shows_text(self):
        return (self.has_cursor and "Filter:" not in self.screen) or "kept for the prompt" in self.screen

    def shown_as_taken(self, question):
        """The labels that the screen shows as ticked, or in a single choice as marked."""
        lead = _LEAD + r"\[✓\] " if question.multi_select else r"│ › +(?:\d+\. )?"
        return [each.label for each in question.options if re.search(rf"{lead}{each.label}\b", self.screen)]


def check(call, lead_up, keys, line, last_gap):
    """Type `keys` and enter. `line` is those of the keys that make up the last line."""
    run = Run(call, lead_up, keys)
    question = call.questions[0]
    shown = [] if lead_up else run.shown_as_taken(question)
    is_send_marked = re.search(r"│ › +Send\b", run.screen) is not None
    run.press(last_gap, "enter")
    run.wait(LONG)
    ended, outcome = run.panel.outcome, run.panel.cancel()
    answers = outcome.answers or outcome.progress
    taken = answers[0].selected if answers else []

    assert taken == shown, f"enter took {taken}, and the screen showed {shown}"
    if ended and lead_up:
        assert bool(ended.answers) == is_send_marked, "enter sent without Send being marked, or the reverse"
    if "é" in line and "Filter:" not in run.screen:
        assert run.shows_text, "a line with a letter in it was not shown as text"
    if run.shows_text and line.strip("j "):
        # A multiple choice keeps the ticks of earlier lines, but this line must not add to them.
        earlier = Run(call, lead_up, keys[: -len(line)]).shown_as_taken(question) if taken else []
        assert taken == (earlier if question.multi_select else []), f"a line of text took {taken}"
        kept = [outcome.typed_ahead, *outcome.unsent, *(answer.text or "" for answer in outcome.answers)]
        assert any(line in each for each in kept), f"{line!r} is not in {kept}"
    return run.shows_text


def prove(kind, longest):
    """Returns how many runs were checked. Raises `AssertionError` at the first that breaks a promise."""
    questions, lead_up = KINDS[kind]
    call, runs = Ask(questions=questions), 0
    # For each sequence of keys: its last line, and whether the screen showed that as text.
    sequences = {(): ("", False)}
    for length in range(longest):
        gaps, shorter, sequences = (SHORT, LONG) if length else (LONG,), sequences, {}
        for (before, (line, was_text)), gap, character in itertools.product(shorter.items(), gaps, ALPHABET):
            is_done_with = not line.strip("j ") or (
                line.lstrip()[0].isdigit() and character.isdigit() and not was_text
            )
            keys = (*before, (gap, character))
            line = character if gap == LONG and is_done_with else line + character
            for last_gap in (SHORT, LONG):
                try:
                    sequences[keys] = line, check(call, lead_up, keys, line, last_gap)
                except AssertionError as error:
                    raise AssertionError(f"{kind}, {keys}, enter after {last_gap} s: {error}") from None
                runs += 1
    return runs


if __name__ == "__main__":
    for name in sys.argv[2:] or KINDS:
        print(f"{name}: {prove(name, int(sys.argv[1])):,} runs", flush=True)
