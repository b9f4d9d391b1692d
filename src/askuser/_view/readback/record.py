"""The read-back: the rows that stay in the scrollback as the record of an ask.

Only askuser writes in a row's first four columns. The model's text that runs on to further rows stands behind
a bar or an indent there, so it can never pass for an answer or for another record.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from datetime import datetime

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._model.approval import Approval
from askuser._model.ask import Ask, Option, Question
from askuser._model.decision import VIA_ALWAYS, allows
from askuser._model.outcome import Answer, Outcome, without_words
from askuser._model.revision import as_revision, changes
from askuser._view import plans
from askuser._view.answers import answer_spans, note_spans, question_spans, unsent_spans
from askuser._view.approval import approval_rows, one_line
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import lines_of
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.content.prose import is_short, prose_rows
from askuser._view.option_row import needs_badge, number_of
from askuser._view.preset_design import Design
from askuser._view.rows import (
    DOT,
    Layered,
    Row,
    Span,
    Spans,
    hanging_spans,
    joined,
    segments,
    spans_width,
    text_of,
)
from askuser._view.theme import GLYPH
from askuser._view.words import WORDS

_NATIVE = Design()
# A longer list shows this many of its first options, and any others whose numbers the person wrote.
_MOST_OFFERED = 12
_LONGEST_DESCRIPTION = 400
_MARGIN: Spans = (("  ", ""),)
_INDENT: Spans = (("    ", ""),)
_SENT, _NOT_SENT = ("● ", Layered((GLYPH, "marked"))), ("○ ", Layered((GLYPH, "label")))
_ALLOWED, _REFUSED = ("✓ ", "chosen"), ("✗ ", Layered((GLYPH, "problem")))
# The hint style for the model's or the person's text. Being `Layered`, it is not converted to ASCII.
_QUOTED_HINT = Layered(("hint",))


def _dotted(facts: Iterable[Span]) -> Spans:
    return joined((fact,) for fact in facts)


# It has no `repr` of its fields, since the earlier outcome may hold a secret.
@dataclass(repr=False, eq=False)
class ReadBack:
    """The summary of an ask that stays in the scrollback, as a Rich renderable.

    With `call`, it also shows the options, and the questions if nothing was sent. `full` shows every option
    and cuts nothing. `plain` uses words in place of glyphs, for the line-by-line mode. `plans=False` leaves
    out any long question or context that was already printed above the panel. `replaces` is the earlier
    outcome whose answers this one changes, and `replaced_at` is when this one's answers were themselves
    changed. `from_elsewhere` says that the panel lost to another answer.
    """

    outcome: Outcome
    _: KW_ONLY
    call: Ask | None = None
    dated: bool = False
    ascii: bool = False
    markdown: bool = True
    design: Design = _NATIVE
    full: bool = False
    plans: bool = True
    plain: bool = False
    replaces: Outcome | None = None
    replaced_at: datetime | None = None
    from_elsewhere: bool = False

    def __post_init__(self) -> None:
        call, replaces = self.call, self.replaces
        outcome = as_revision(call, replaces, self.outcome) if call and replaces else self.outcome
        self.outcome = outcome.masked()
        changed = changes(replaces, outcome) if replaces and outcome.answers else []
        self._earlier = {change.new.id: change.old for change in changed}
        # An approval's label may hold a command, whose backticks must not be read as Markdown.
        markdown = self.markdown and not (call and call.approval)
        self._canvas = Canvas(self.design, WIDEST, ascii=self.ascii, markdown=markdown)
        self._say = self._canvas.say
        self._bar = _INDENT if self.plain else (*_MARGIN, *plans.BAR)
        self._most_rows = None if self.full else plans.MOST_PRINTED_ROWS

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows(options.max_width), console, self.design.styles, ascii=self.ascii)

    def rows(self, width: int) -> Iterator[Row]:
        call, columns = self.call, max(width, 8)
        if call and call.approval:
            return map(Row, self._approval(call.approval, call.questions[0], columns))
        return map(Row, self._spans(columns))

    def _approval(self, approval: Approval, question: Question, columns: int) -> Iterator[Spans]:
        """The decision and what it was about. No question's row can begin as the first of these does."""
        outcome, width = self.outcome, min(columns, WIDEST)
        sign, word = (_ALLOWED, "allowed") if allows(outcome) else (_REFUSED, "refused")
        facts = [(self._say(word), "answer"), (one_line(approval.title), "label"), *self._facts()]
        lead: Spans = () if self.plain else (sign,)
        yield from hanging_spans(lead, _dotted(facts), width, follow=_INDENT)
        subject = approval_rows(approval, columns, self._bar)
        yield from self._canvas.capped(subject, self._most_rows, width, _MARGIN)
        for answer in outcome.answers:
            if answer.values == ["always"] or answer.text or answer.note:
                yield from self._sent(question.model_copy(update={"options": []}), answer, width)
        for text in outcome.unsent:
            yield from self._line(unsent_spans(self._canvas, text), width)

    def _spans(self, columns: int) -> Iterator[Spans]:
        width, asked = min(columns, WIDEST), self._asked()
        plan_rows = self._plan_rows([question for question, _ in asked], columns)
        progress = {answer.id: answer for answer in self.outcome.progress}
        if not asked:
            sign: Spans = () if self.plain else (_NOT_SENT,)
            yield from hanging_spans(sign, _dotted(self._facts()), width)
        for index, (question, answer) in enumerate(asked):
            yield from self._heading(question, answer, width, is_first=not index)
            yield from next(plan_rows)
            yield from self._context(question, width)
            yield from self._all_options(question, answer, columns) if self.full else ()
            lines = self._sent(question, answer, width) if answer else self._left(question, progress, width)
            yield from lines
        yield from self._ending(width)
        yield from self._unsent(width, is_apart=len(asked) > 1)

    def _asked(self) -> list[tuple[Question, Answer | None]]:
        """Each question, with its answer if the answers were sent."""
        outcome, questions = self.outcome, self.call.questions if self.call else []
        if questions and not outcome.answers:
            return [(question, None) for question in questions]
        by_id = {question.id: question for question in questions}
        return [
            (
                by_id.get(each.id) or Question.model_construct(id=each.id, question=each.question),
                each if outcome.answers else None,
            )
            for each in outcome.answers or outcome.progress
        ]

    def _facts(self) -> list[Span]:
        """What follows the first question: how the ask ended, the host's title, who asked, and when."""
        outcome = self.outcome
        # If the person gave up changing their answers, the earlier ones stand, so "left unanswered" is wrong.
        unsaid = ("answered", "skipped", "cancelled") if self.replaces else ("answered", "skipped")
        facts: list[Span] = [] if outcome.status in unsaid else [(self._say(outcome.status), "notice")]
        if self.replaces:
            facts.append((self._say("revised" if self._earlier else "not_revised"), "notice"))
        if outcome.via == VIA_ALWAYS:
            facts.append((self._say("not_asked_again"), "notice"))
        elif self.from_elsewhere:
            facts.append((self._say("elsewhere"), "notice"))
        if outcome.via:
            facts.append((self._say("via", via=self._canvas.shortened(outcome.via, WIDEST)), "notice"))
        # The generic title that some presets give every panel is left out, as it says nothing about this ask.
        if (title := self._say("title")) not in ("", WORDS["notification"]):
            facts.append((title, "title"))
        if self.call and self.call.asker:
            facts.append((self._canvas.shortened(self.call.asker, WIDEST), _QUOTED_HINT))
        facts.append((outcome.ended_at.strftime("%Y-%m-%d %H:%M" if self.dated else "%H:%M"), "hint"))
        if self.replaced_at:
            facts.append((self._say("changed", time=self.replaced_at.strftime("%Y-%m-%d %H:%M")), "notice"))
        return facts

    def _heading(
        self, question: Question, answer: Answer | None, width: int, *, is_first: bool
    ) -> list[Spans]:
        """The question, after ● if an answer to it was sent, and after ○ if not."""
        sign = _SENT if answer and not answer.skipped else _NOT_SENT
        text = question_spans(self._canvas, question.question)
        lead: Spans = (sign,)
        if self.plain:
            lead, text = (), ((f"{self._say('question')} ", "label"), *text)
        *rows, last = hanging_spans(lead, text, width, follow=_INDENT)
        facts: list[Span] = [(self._say("skipped"), "skipped")] if answer and answer.skipped else []
        facts += self._facts() if is_first else []
        if spans_width(line := joined([last, _dotted(facts)])) <= width:
            return [*rows, line]
        return [*rows, last, *self._line(_dotted(facts), width)]

    def _plan_rows(self, questions: list[Question], columns: int) -> Iterator[list[Spans]]:
        """The rows of each question's long texts. A text is shown once, and they all share one limit."""
        seen: set[str] = set()
        left = self._most_rows
        for question in questions:
            rows: list[Spans] = []
            for text in plans.plans_of(question):
                if text not in seen and not self._was_printed(question):
                    shown = plans.plan_rows(self._canvas, text, self._bar, columns, left)
                    rows, left = rows + shown, left and max(0, left - len(shown))
                seen.add(text)
            yield rows

    def _was_printed(self, question: Question) -> bool:
        prints = self.plain or (self.design.look.prints_plans and plans.is_printed(question))
        return prints and not self.plans

    def _context(self, question: Question, width: int) -> Iterator[Spans]:
        if question.context and is_short(question.context):
            if self.plain:
                yield from self._line(((f"{self._say('context')}:", "hint"),), width)
            rows = prose_rows(question.context, "context", width - len("  │ "), markdown=self.markdown)
            yield from ((*self._bar, *spans) for spans in rows)

    def _sent(self, question: Question, answer: Answer, width: int) -> Iterator[Spans]:
        """The rows for a sent answer: the answer, its note, its files, and any answer that it replaces."""
        written = f"{answer.text or ''} {answer.note or ''}"
        offered = self._offered(question, written) if written.strip() and not self.full else []
        if given := answer_spans(self._canvas, answer):
            lead: Spans = ((f"{self._say('sent')} ", "label"),) if self.plain else (("→ ", "chosen"),)
            line = joined([lead + given, self._description(question, answer)])
            # What the person typed may refer to the options, so they are shown, on the same row if they fit.
            with_offered = joined([line, *offered])
            if answer.text and spans_width(_MARGIN + with_offered) <= width and "\n" not in text_of(line):
                line, offered = with_offered, []
            yield from self._line(line, width)
        yield from self._line(note_spans(self._canvas, answer), width)
        for each in self.outcome.attachments:
            if each.path and each.token in written:
                yield from hanging_spans(
                    _INDENT, ((lines_of(f"{each.token} {each.path}"), _QUOTED_HINT),), width
                )
        if old := self._earlier.get(answer.id):
            was = answer_spans(self._canvas, old, "context") or ((self._say("skipped"), "context"),)
            was = joined([was, note_spans(self._canvas, old)])
            yield from self._line(((f"{self._say('was')} ", "context"), *was), width)
        yield from self._packed(offered, width)

    def _left(self, question: Question, progress: dict[str, Answer], width: int) -> Iterator[Spans]:
        """For an ask that sent nothing: the options, and whatever the person had chosen or typed."""
        yield from () if self.full else self._packed(self._offered(question, None), width)
        if not (answer := progress.get(question.id)):
            return
        if answer.selected and self.outcome.status == "not_ready":
            # Some dialects tell the model these choices, so they cannot be called unsent.
            chosen = answer_spans(self._canvas, without_words(answer), "label")
            yield from self._line(((f"{self._say('so_far')} ", "notice"), *chosen), width)
            answer = answer.model_copy(update={"selected": []})
        parts = answer_spans(self._canvas, answer, "label"), note_spans(self._canvas, answer)
        for part in filter(None, parts):
            yield from self._line(((f"{self._say('not_sent')} ", "notice"), *part), width)

    def _description(self, question: Question, answer: Answer) -> Spans:
        """The description of the chosen option, if that one option is the whole answer."""
        if self.full or answer.text or len(answer.selected) != 1:
            return ()
        text = next((each.description for each in question.options if each.label == answer.selected[0]), None)
        text = self._canvas.shortened(text or "", _LONGEST_DESCRIPTION)
        return inline_spans(text, "description", markdown=self.markdown)

    def _offered(self, question: Question, written: str | None) -> list[Spans]:
        """The options' labels with their numbers.

        "offered:" comes first if the person typed text (`written`).
        """
        options, cited = question.options, set(re.findall(r"[0-9]+", written or ""))
        shown = [row for row in range(len(options)) if row < _MOST_OFFERED or str(row + 1) in cited]
        items: list[Spans] = []
        for row in shown:
            label = self._canvas.shortened(options[row].label, WIDEST)
            items.append(((f"{row + 1}. ", "hint"), *label_spans(label, "context", markdown=self.markdown)))
        if len(shown) < len(options):
            items[-1] += ((" …", "hint"),)
        if items and (written is not None or self.plain):
            items[0] = ((f"{self._say('offered')} ", "hint"), *items[0])
        return items

    def _packed(self, items: Iterable[Spans], width: int) -> Iterator[Spans]:
        """`items`, with as many on each row as fit whole."""
        row: Spans = ()
        for item in items:
            if row and spans_width((*_MARGIN, *row, DOT, *item)) > width:
                yield from self._line(row, width)
                row = ()
            row = joined([row, item])
        yield from self._line(row, width)

    def _all_options(self, question: Question, answer: Answer | None, columns: int) -> Iterator[Spans]:
        for row, option in enumerate(question.options):
            is_chosen = answer is not None and option.label in answer.selected
            style = "answer" if is_chosen else "label"
            tick = ("  ✓ " if is_chosen else "    ", "chosen")
            number = (number_of(row, len(question.options)), style)
            yield from self._option(option, (tick, number), style, columns)

    def _option(self, option: Option, lead: Spans, style: str, columns: int) -> Iterator[Spans]:
        width, indent = min(columns, WIDEST), spans_width(lead)
        under: Spans = ((" " * indent, ""),)
        label = label_spans(option.label, style, markdown=self.markdown)
        badge: Spans = ((f" {self._say('recommended')}", "recommended"),) if needs_badge(option) else ()
        yield from hanging_spans(lead, label + badge, width)
        if option.description:
            description = inline_spans(option.description, "description", markdown=self.markdown)
            yield from hanging_spans(under, description, width)
        if option.value != option.label:
            yield from hanging_spans(
                under, ((f"{self._say('value')} {lines_of(option.value)}", _QUOTED_HINT),), width
            )
        if option.preview:
            from askuser._view.content.code import preview_rows

            rows = preview_rows(option.preview, columns - indent - len("│ "), markdown=self.markdown)
            yield from ((*under, *plans.BAR, *spans) for spans in rows)

    def _ending(self, width: int) -> Iterator[Spans]:
        """The rows that report a chosen option's action: ending the turn, or starting a new session."""
        action = self.outcome.action
        if action and action.type == "new_session":
            said = " ".join(map(self._say, filter(None, ("new_session", action.launch))))
            yield from self._line(((said, "label"),), width)
            if action.prefill:
                prefill: Spans = ((lines_of(action.prefill), "typed"),)
                rows = hanging_spans(self._bar, prefill, width, follow=self._bar)
                yield from self._canvas.capped(rows, self._most_rows, width, _MARGIN)
        elif action:
            yield from self._line(((self._say("end_turn"), "label"),), width)

    def _unsent(self, width: int, *, is_apart: bool) -> Iterator[Spans]:
        """The rows for typed text that is in no answer.

        An outcome does not say at which question it was typed. With `is_apart` it is an entry of its own, so
        that it does not seem to be the last question's.
        """
        outcome = self.outcome
        lead = _MARGIN if not is_apart else () if self.plain else (_NOT_SENT,)
        shown = {text for answer in outcome.progress for text in (answer.text, answer.note)}
        for text in outcome.unsent:
            if text not in shown:
                yield from hanging_spans(lead, unsent_spans(self._canvas, text), width, follow=_INDENT)

    def _line(self, spans: Spans, width: int) -> Iterable[Spans]:
        """`spans` as an indented line under a question. If it wraps, the further rows are indented more."""
        return hanging_spans(_MARGIN, spans, width, follow=_INDENT) if spans else ()
