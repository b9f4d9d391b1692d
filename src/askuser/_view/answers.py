"""Formats a question and its answer in a few lines, for the review screen and the read-back."""

import re

from askuser._model.outcome import MASK, Answer
from askuser._view.canvas import Canvas
from askuser._view.cells import lines_of
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.plans import split_plan
from askuser._view.rows import Layered, Spans, joined, text_of
from askuser._view.theme import GLYPH

# A label is cut only past this many columns, which bounds the time to draw a huge one.
_LONGEST_LABEL = 4000
# Matches a quotation mark where a typed answer's own would be: at the start, or after a comma.
_BEGINS_AS_TYPED = r'(?:^|,)\W{0,8}["“”„‟＂]'


def _quoted(text: str, style: str) -> Spans:
    """`text` in quotation marks, which tell what the person typed from the model's labels."""
    quote_style = Layered((GLYPH, style))
    return ("“", quote_style), (lines_of(text), style), ("”", quote_style)


def question_spans(canvas: Canvas, text: str) -> Spans:
    """A long question is reduced to its closing paragraph or its first line."""
    return inline_spans(split_plan(text, ascii=canvas.ascii)[1], "label", markdown=canvas.markdown)


def answer_spans(canvas: Canvas, answer: Answer, style: str = "answer") -> Spans:
    """The chosen labels and then the typed text. It is empty if the question was skipped."""
    parts = [_chosen(canvas, label, style) for label in answer.selected]
    if answer.text:
        parts.append(_quoted(MASK if answer.secret else answer.text, style))
    return joined(parts, (", ", "label"))


def note_spans(canvas: Canvas, answer: Answer) -> Spans:
    if not answer.note:
        return ()
    return ((f"{canvas.say('note')} {MASK if answer.secret else lines_of(answer.note)}", "typed"),)


def unsent_spans(canvas: Canvas, text: str) -> Spans:
    return ((f"{canvas.say('not_sent')} ", "notice"), *_quoted(text, "notice"))


def _chosen(canvas: Canvas, label: str, style: str) -> Spans:
    """A chosen label. If it is in quotes like a typed answer, "(label as written)" is added after it."""
    if len(label) > _LONGEST_LABEL or "\n" in label:
        label = canvas.shortened(label, _LONGEST_LABEL)
    spans = label_spans(label, style, markdown=canvas.markdown)
    if re.search(_BEGINS_AS_TYPED, text_of(spans)):
        return (*spans, (f" {canvas.say('as_written')}", "hint"))
    return spans
