"""A question and its answer in a few lines, as the review and the read-back give them."""

from typing import NamedTuple

from askuser._model.outcome import MASK, Answer
from askuser._view.cells import lines_of, shortened
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.content.prose import is_short, split_question
from askuser._view.rows import Spans
from askuser._view.words import Words, say

_LONGEST_SUMMARY = 400
_LONGEST_FIRST_LINE = 120


def quoted(text: str) -> str:
    """Quotes tell the person's own words from labels."""
    return f"“{text}”"


def cut_short(text: str) -> str:
    return shortened(text, _LONGEST_SUMMARY)


class Wording(NamedTuple):
    words: Words
    markdown: bool

    def split(self, question: str) -> tuple[str, str]:
        """What of a long question stands apart as a plan, and the few words that stand for it."""
        if is_short(question):
            return "", question
        lead, last = split_question(question)
        if last and is_short(last):
            return lead, last
        # Where it does not end on what is asked, it most often begins with that.
        first = question[: 10 * _LONGEST_FIRST_LINE].strip().partition("\n")[0]
        title = shortened(first.lstrip("# ") or first, _LONGEST_FIRST_LINE)
        return question, title if title.endswith("…") else f"{title} …"

    def question(self, text: str, style: str) -> Spans:
        return inline_spans(self.split(text)[1], style, markdown=self.markdown)

    def label(self, text: str, style: str) -> Spans:
        return label_spans(text, style, markdown=self.markdown)

    def description(self, text: str) -> Spans:
        return inline_spans(text, "description", markdown=self.markdown)

    def answer(self, answer: Answer, *, with_labels: bool = True) -> list[Spans]:
        text, note = (
            MASK if answer.secret and each else lines_of(each or "") for each in (answer.text, answer.note)
        )
        given = [self.label(label, "answer") for label in answer.selected if with_labels]
        given += [((quoted(text), "answer"),)] if text else []
        lines = [tuple(span for each in given for span in ((", ", "answer"), *each))[1:]] if given else []
        if not (answer.selected or text):
            lines.append(((say(self.words, "skipped"), "skipped"),))
        return [*lines, ((f"{say(self.words, 'note')} {note}", "typed"),)] if note else lines

    def unsent(self, text: str) -> Spans:
        return ((f"{say(self.words, 'not_sent')} {quoted(lines_of(text))}", "notice"),)
