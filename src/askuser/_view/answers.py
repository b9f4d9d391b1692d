"""Words a question and its answer in a few lines, for the review and the read-back."""

from collections.abc import Iterable
from typing import NamedTuple

from askuser._model.outcome import MASK, Answer
from askuser._view.cells import lines_of, shortened
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.plans import split_plan
from askuser._view.rows import Spans
from askuser._view.words import Words, say

# A label is cut only past this many columns, which bounds the time to draw a freak one.
_LONGEST_LABEL = 4000


def quoted(text: str) -> str:
    """Quotation marks tell the person's own words from the model's labels."""
    return f"“{text}”"


def joined(parts: Iterable[Spans], joint: str) -> Spans:
    return tuple(span for part in parts for span in ((joint, "label"), *part))[1:]


class Wording(NamedTuple):
    words: Words
    markdown: bool

    def question(self, text: str, style: str) -> Spans:
        """The question without any plan that it holds."""
        return inline_spans(split_plan(text)[1], style, markdown=self.markdown)

    def label(self, text: str, style: str) -> Spans:
        is_usual = len(text) <= _LONGEST_LABEL and "\n" not in text
        return label_spans(
            text if is_usual else shortened(text, _LONGEST_LABEL), style, markdown=self.markdown
        )

    def description(self, text: str) -> Spans:
        return inline_spans(text, "description", markdown=self.markdown)

    def given(self, answer: Answer, style: str = "answer") -> Spans:
        """The chosen labels and then the typed text. It is empty if the question was skipped."""
        parts = [self.label(label, style) for label in answer.selected]
        if answer.text:
            parts.append(((quoted(MASK if answer.secret else lines_of(answer.text)), style),))
        return joined(parts, ", ")

    def note(self, answer: Answer) -> Spans:
        if not answer.note:
            return ()
        return ((f"{say(self.words, 'note')} {MASK if answer.secret else lines_of(answer.note)}", "typed"),)

    def unsent(self, text: str) -> Spans:
        return ((f"{say(self.words, 'not_sent')} {quoted(lines_of(text))}", "notice"),)
