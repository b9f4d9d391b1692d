"""Formats a question and its answer in a few lines, for the review screen and the final summary."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from askuser._model.outcome import MASK, Answer
from askuser._view.cells import lines_of, shortened
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.plans import split_plan
from askuser._view.rows import Layered, Spans, text_of
from askuser._view.theme import GLYPH
from askuser._view.words import Words, say

# A label is cut only past this many columns, which bounds the time to draw a huge one.
_LONGEST_LABEL = 4000
# Matches a quotation mark where a typed answer's own would be: at the start, or after a comma.
_BEGINS_AS_TYPED = r'(?:^|,)\W{0,8}["“”„‟＂]'


def quoted(text: str, style: str) -> Spans:
    """`text` in quotation marks, which tell what the person typed from the model's labels."""
    quote_style = Layered((GLYPH, style))
    return ("“", quote_style), (lines_of(text), style), ("”", quote_style)


def has_tick(text: str) -> bool:
    """Whether a label or a header contains a check mark, which could pass for the one that means "chosen"."""
    return "✓" in text or "✔" in text


def joined(parts: Iterable[Spans], joint: str) -> Spans:
    return tuple(span for part in parts for span in ((joint, "label"), *part))[1:]


class Wording(NamedTuple):
    words: Words
    markdown: bool
    ascii: bool

    def question(self, text: str, style: str) -> Spans:
        """The question as spans. A long one is reduced to its closing paragraph or its first line."""
        return inline_spans(split_plan(text, ascii=self.ascii)[1], style, markdown=self.markdown)

    def label(self, text: str, style: str) -> Spans:
        is_usual = len(text) <= _LONGEST_LABEL and "\n" not in text
        return label_spans(
            text if is_usual else shortened(text, _LONGEST_LABEL, ascii=self.ascii),
            style,
            markdown=self.markdown,
        )

    def description(self, text: str) -> Spans:
        return inline_spans(text, "description", markdown=self.markdown)

    def given(self, answer: Answer, style: str = "answer") -> Spans:
        """The chosen labels and then the typed text. It is empty if the question was skipped."""
        parts = [self._chosen(label, style) for label in answer.selected]
        if answer.text:
            parts.append(quoted(MASK if answer.secret else answer.text, style))
        return joined(parts, ", ")

    def note(self, answer: Answer) -> Spans:
        if not answer.note:
            return ()
        return ((f"{say(self.words, 'note')} {MASK if answer.secret else lines_of(answer.note)}", "typed"),)

    def unsent(self, text: str) -> Spans:
        return ((f"{say(self.words, 'not_sent')} ", "notice"), *quoted(text, "notice"))

    def _chosen(self, label: str, style: str) -> Spans:
        """A chosen label. If it is in quotes like a typed answer, "(label as written)" is added after it."""
        spans = self.label(label, style)
        if re.search(_BEGINS_AS_TYPED, text_of(spans)):
            return (*spans, (f" {say(self.words, 'as_written')}", "hint"))
        return spans
