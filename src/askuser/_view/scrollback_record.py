"""The block that stays in the scrollback as the record of what was sent."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._model.ask import Ask, Option, Question
from askuser._model.outcome import Answer, Outcome
from askuser._view.answers import Wording, cut_short
from askuser._view.cells import shortened
from askuser._view.content.code import preview_rows
from askuser._view.content.prose import is_short, prose_rows
from askuser._view.option_row import needs_badge, number_of
from askuser._view.preset_design import Design
from askuser._view.rows import Row, Spans, hanging, hanging_spans, segments, spans_width
from askuser._view.words import say

_NATIVE = Design()
# A longer plan would push the conversation out of the terminal's scrollback.
_MOST_PLAN_ROWS = 500
# Of a longer list, only the options whose numbers the person wrote are added to these first ones.
_MOST_OFFERED = 12
_TREE = len("  │   ")


class _Branch(NamedTuple):
    title: Spans
    # Rows, wrapped already.
    leaves: Iterable[Spans] = ()


class ReadBack:
    """A Rich renderable. With `call` it has what was offered, and what was asked if nothing was sent.

    `full` shows every option and cuts nothing. `plans=False` is for where they stand just above.
    """

    def __init__(
        self,
        outcome: Outcome,
        *,
        call: Ask | None = None,
        dated: bool = False,
        ascii: bool = False,
        markdown: bool = True,
        design: Design = _NATIVE,
        full: bool = False,
        plans: bool = True,
    ) -> None:
        self._outcome = outcome.masked()
        self._call = call
        self._dated = dated
        self._ascii = ascii
        self._markdown = markdown
        self._design = design
        self._full = full
        self._plans = plans
        self._wording = Wording(design.words, markdown)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows(options.max_width), console, self._design.styles, ascii=self._ascii)

    def rows(self, width: int) -> Iterator[Row]:
        asked = list(self._asked())
        if self._plans:
            yield from map(Row, self._plan_rows([question for question, _ in asked], width))
        yield from map(Row, self._title("title", width))
        branches = [*(self._question(*pair, width - _TREE) for pair in asked), *self._ending(width - _TREE)]
        for number, (title, leaves) in enumerate(branches, 1):
            fork, stem = ("└", " ") if number == len(branches) else ("├", "│")
            follow: Spans = ((f"  {stem} ", "border"),)
            yield from map(Row, hanging_spans(((f"  {fork} ", "border"),), title, width, follow=follow))
            yield from (Row(((f"  {stem}   ", "border"), *leaf)) for leaf in leaves)

    def _asked(self) -> Iterator[tuple[Question, Answer | None]]:
        questions, answers = self._call.questions if self._call else [], self._outcome.answers
        if not answers:
            yield from ((question, None) for question in questions)
        by_id = {question.id: question for question in questions}
        for answer in answers:
            bare = Question.model_construct(header=answer.header, question=answer.question)
            yield by_id.get(answer.id, bare), answer

    def _title(self, word: str, width: int) -> Iterator[Spans]:
        stamp = self._outcome.ended_at.strftime("%Y-%m-%d %H:%M" if self._dated else "%H:%M")
        asker = [self._call.asker] if self._call and self._call.asker else []
        return hanging((("● ", "marked"),), " · ".join([self._say(word), *asker, stamp]), "title", width)

    def _plan_rows(self, questions: list[Question], width: int) -> Iterator[Spans]:
        """Each long text once, however many questions share it."""
        texts = (text for question in questions for text in _long_texts(question, self._wording))
        for number, plan in enumerate(dict.fromkeys(texts)):
            if not number:
                yield from self._title("context", width)
            rows = prose_rows(plan, "prose", width - 2, markdown=self._markdown)
            for row in islice(rows, None if self._full else _MOST_PLAN_ROWS):
                yield (("  ", ""), *row)
            if next(rows, None) is not None:
                yield from hanging((("  ", ""),), self._say("cut_short"), "description", width)
            yield ()

    def _question(self, question: Question, answer: Answer | None, width: int) -> _Branch:
        title = self._wording.question(question.question, "label" if answer else "skipped")
        return _Branch(title, self._leaves(question, answer, width))

    def _leaves(self, question: Question, answer: Answer | None, width: int) -> Iterator[Spans]:
        if question.context and is_short(question.context) and (answer or self._full):
            yield from prose_rows(question.context, "context", width, markdown=self._markdown)
        if self._full:
            for row in range(len(question.options)):
                yield from self._option(question, row, answer, width)
        if answer is None:
            return
        chosen = [option for option in question.options if option.label in answer.selected]
        is_described = not self._full and any(option.description for option in chosen)
        for option in chosen if is_described else ():
            label = self._wording.label(option.label, "answer")
            yield from hanging_spans((), (*label, *self._description(option)), width)
        is_listed = is_described or (self._full and bool(chosen))
        lines = self._wording.answer(answer, with_labels=not is_listed)
        written = f"{answer.text or ''} {answer.note or ''}"
        files = [each for each in self._outcome.attachments if each.path and each.token in written]
        lines += [((f"{each.token} {each.path}", "description"),) for each in files]
        for line in lines:
            yield from hanging_spans((), line, width)
        if written.strip() and question.options and not self._full:
            yield from self._offered(question.options, written, width)

    def _description(self, option: Option) -> Spans:
        if not option.description:
            return ()
        return ((" · ", "description"), *self._wording.description(cut_short(option.description)))

    def _offered(self, options: list[Option], written: str, width: int) -> Iterator[Spans]:
        """The numbered labels, as many on a row as fit whole."""
        cited = set(re.findall(r"[0-9]+", written))
        shown = [at for at in range(len(options)) if at < _MOST_OFFERED or str(at + 1) in cited]
        row: Spans = ((self._say("offered"), "description"),)
        indent: Spans = ((" " * min(spans_width(row), width // 3), ""),)
        for at in shown:
            label = self._wording.label(shortened(options[at].label, 2 * width), "description")
            item: Spans = ((f"{at + 1}. ", "description"), *label)
            item += ((" …", "description"),) if at == shown[-1] and len(shown) < len(options) else ()
            gap = " · " if at else " "
            if at and spans_width((*row, *item)) + len(gap) > width:
                yield from hanging_spans((), row, width, follow=(*indent, (" ", "")))
                row, gap = indent, " "
            row = (*row, (gap, "description"), *item)
        yield from hanging_spans((), row, width, follow=(*indent, (" ", "")))

    def _option(self, question: Question, row: int, answer: Answer | None, width: int) -> Iterator[Spans]:
        option = question.options[row]
        is_chosen = answer is not None and option.label in answer.selected
        style = "answer" if is_chosen else "label"
        lead: Spans = (
            ("✓ " if is_chosen else "  ", "chosen"),
            (number_of(row, len(question.options)), style),
        )
        badge = self._say("recommended") if needs_badge(option) else None
        label = self._wording.label(option.label, style) + (((f" {badge}", "recommended"),) if badge else ())
        yield from hanging_spans(lead, label, width)
        indent: Spans = ((" " * spans_width(lead), ""),)
        if option.description:
            yield from hanging_spans(indent, self._wording.description(option.description), width)
        if option.preview:
            rows = preview_rows(option.preview, width - spans_width(lead) - 2, markdown=self._markdown)
            yield from ((*indent, ("│ ", "border"), *spans) for spans in rows)

    def _ending(self, width: int) -> Iterator[_Branch]:
        outcome, action = self._outcome, self._outcome.action
        if outcome.status not in ("answered", "skipped"):
            yield _Branch(((self._say(outcome.status), "label"),))
        if action and action.type == "new_session":
            title = " ".join(map(self._say, filter(None, ("new_session", action.launch))))
            yield _Branch(
                ((title, "label"),), hanging((), action.prefill, "typed", width) if action.prefill else ()
            )
        elif action:
            yield _Branch(((self._say("end_turn"), "label"),))
        yield from (_Branch(self._wording.unsent(text)) for text in outcome.unsent)

    def _say(self, name: str) -> str:
        return say(self._design.words, name)


def _long_texts(question: Question, wording: Wording) -> Iterator[str]:
    """What the tree has no place for."""
    if rest := wording.split(question.question)[0]:
        yield rest
    if question.context and not is_short(question.context):
        yield question.context
