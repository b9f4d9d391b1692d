"""The read-back: the rows that stay in the scrollback as the record of an ask.

Only askuser writes in a row's first four columns. The model's text that runs on to further rows stands behind
a bar or an indent there, so it can never pass for an answer or for another record.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._model.ask import Ask, Option, Question
from askuser._model.outcome import Answer, Outcome
from askuser._model.revision import as_revision, changes
from askuser._view import plans
from askuser._view.answers import Wording
from askuser._view.canvas import WIDEST
from askuser._view.cells import lines_of, shortened
from askuser._view.content.code import preview_rows
from askuser._view.content.inline import label_spans
from askuser._view.content.prose import is_short, prose_rows
from askuser._view.option_row import needs_badge, number_of
from askuser._view.preset_design import Design
from askuser._view.rows import Layered, Row, Span, Spans, hanging_spans, segments, spans_width, text_of
from askuser._view.theme import GLYPH
from askuser._view.words import WORDS, say

_NATIVE = Design()
# The most rows for all of an ask's long texts. More would push the conversation out of the scrollback.
_MOST_PLAN_ROWS = 500
# A longer list shows this many of its first options, and any others whose numbers the person wrote.
_MOST_OFFERED = 12
_LONGEST_DESCRIPTION = 400
_MARGIN: Spans = (("  ", ""),)
_INDENT: Spans = (("    ", ""),)
_DOT = " · "
_SENT, _NOT_SENT = ("● ", Layered((GLYPH, "marked"))), ("○ ", Layered((GLYPH, "label")))
# The hint style for the model's or the person's text. Being `Layered`, it is not converted to ASCII.
_QUOTED_HINT = Layered(("hint",))


def _dotted(facts: Iterable[Span]) -> Spans:
    return tuple(span for fact in facts for span in ((_DOT, "hint"), fact))


class ReadBack:
    """The summary of an ask that stays in the scrollback, as a Rich renderable.

    With `call`, it also shows the options, and the questions if nothing was sent. `full` shows every option
    and cuts nothing. `plain` uses words in place of glyphs, for the line-by-line mode. `plans=False` leaves
    out any long question or context that was already printed above the panel. `replaces` is the earlier
    outcome whose answers this one changes, and `replaced_at` is when this one's answers were themselves
    changed.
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
        plain: bool = False,
        replaces: Outcome | None = None,
        replaced_at: datetime | None = None,
    ) -> None:
        outcome = as_revision(call, replaces, outcome) if call and replaces else outcome
        self._outcome = outcome.masked()
        self._call = call
        self._dated = dated
        self._ascii = ascii
        self._markdown = markdown
        self._design = design
        self._full = full
        self._plans = plans
        self._plain = plain
        self._is_revision = replaces is not None
        changed = changes(replaces, outcome) if replaces and outcome.answers else []
        self._earlier = {change.new.id: change.old for change in changed}
        self._replaced_at = replaced_at
        self._wording = Wording(design.words, markdown, ascii)
        self._bar = _INDENT if plain else (*_MARGIN, ("│ ", "border"))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows(options.max_width), console, self._design.styles, ascii=self._ascii)

    def rows(self, width: int) -> Iterator[Row]:
        return map(Row, self._spans(max(width, 8)))

    def _spans(self, columns: int) -> Iterator[Spans]:
        width, asked = min(columns, WIDEST), self._asked()
        plan_rows = self._plan_rows([question for question, _ in asked], columns)
        progress = {answer.id: answer for answer in self._outcome.progress}
        if not asked:
            sign: Spans = () if self._plain else (_NOT_SENT,)
            yield from hanging_spans(sign, _dotted(self._facts())[1:], width)
        for index, (question, answer) in enumerate(asked):
            yield from self._heading(question, answer, width, is_first=not index)
            yield from plan_rows[index]
            yield from self._context(question, width)
            yield from self._all_options(question, answer, columns) if self._full else ()
            lines = self._sent(question, answer, width) if answer else self._left(question, progress, width)
            yield from lines
        yield from self._ending(width)
        yield from self._unsent(width, is_apart=len(asked) > 1)

    def _asked(self) -> list[tuple[Question, Answer | None]]:
        """Each question, with its answer if the answers were sent."""
        outcome, questions = self._outcome, self._call.questions if self._call else []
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
        outcome = self._outcome
        # If the person gave up changing their answers, the earlier ones stand, so "left unanswered" is wrong.
        unsaid = ("answered", "skipped", "cancelled") if self._is_revision else ("answered", "skipped")
        facts: list[Span] = [] if outcome.status in unsaid else [(self._say(outcome.status), "notice")]
        if self._is_revision:
            facts.append((self._say("revised" if self._earlier else "not_revised"), "notice"))
        # The generic title that some presets give every panel is left out, as it says nothing about this ask.
        if (title := self._say("title")) not in ("", WORDS["notification"]):
            facts.append((title, "title"))
        if self._call and self._call.asker:
            facts.append((self._shortened(self._call.asker, WIDEST), _QUOTED_HINT))
        facts.append((outcome.ended_at.strftime("%Y-%m-%d %H:%M" if self._dated else "%H:%M"), "hint"))
        if self._replaced_at:
            facts.append((self._say("changed", time=self._replaced_at.strftime("%Y-%m-%d %H:%M")), "notice"))
        return facts

    def _heading(
        self, question: Question, answer: Answer | None, width: int, *, is_first: bool
    ) -> list[Spans]:
        """The question, after ● if an answer to it was sent, and after ○ if not."""
        sign = _SENT if answer and not answer.skipped else _NOT_SENT
        text = self._wording.question(question.question, "label")
        if self._plain:
            rows = list(
                hanging_spans((), ((f"{self._say('question')} ", "label"), *text), width, follow=_INDENT)
            )
        else:
            rows = list(hanging_spans((sign,), text, width, follow=self._bar))
        facts: list[Span] = [(self._say("skipped"), "skipped")] if answer and answer.skipped else []
        facts += self._facts() if is_first else []
        tail = _dotted(facts)
        if spans_width(rows[-1] + tail) <= width:
            return [*rows[:-1], rows[-1] + tail]
        return [*rows, *self._line(tail[1:], width)] if tail else rows

    def _plan_rows(self, questions: list[Question], columns: int) -> list[list[Spans]]:
        """The rows of each question's long text or context.

        A text that several questions share is shown once.
        """
        seen: set[str] = set()
        left, by_question = _MOST_PLAN_ROWS, []
        for question in questions:
            rows: list[Spans] = []
            texts = [text for text in plans.plans_of(question) if text not in seen]
            seen.update(texts)
            for text in [] if self._was_printed(question) else texts:
                coming = plans.plan_rows(text, columns - spans_width(self._bar), markdown=self._markdown)
                shown = [(*self._bar, *spans) for spans in islice(coming, None if self._full else left)]
                rows, left = rows + shown, max(0, left - len(shown))
                if next(coming, None) is not None:
                    rows += self._line(((self._say("cut_short"), "hint"),), columns)
            by_question.append(rows)
        return by_question

    def _was_printed(self, question: Question) -> bool:
        prints = self._plain or (self._design.look.prints_plans and plans.is_printed(question))
        return prints and not self._plans

    def _context(self, question: Question, width: int) -> Iterator[Spans]:
        if question.context and is_short(question.context):
            if self._plain:
                yield from self._line(((f"{self._say('context')}:", "hint"),), width)
            rows = prose_rows(question.context, "context", width - len("  │ "), markdown=self._markdown)
            yield from ((*self._bar, *spans) for spans in rows)

    def _sent(self, question: Question, answer: Answer, width: int) -> Iterator[Spans]:
        """The rows for a sent answer: the answer, its note, its files, and any answer that it replaces."""
        written = f"{answer.text or ''} {answer.note or ''}"
        offered = self._offered(question, written) if written.strip() and not self._full else []
        if given := self._wording.given(answer):
            lead: Spans = ((f"{self._say('sent')} ", "label"),) if self._plain else (("→ ", "chosen"),)
            line = (*lead, *given, *self._description(question, answer))
            # What the person typed may refer to the options, so they are shown, on the same row if they fit.
            with_offered = (*line, *(span for item in offered for span in ((_DOT, "hint"), *item)))
            if answer.text and spans_width(_MARGIN + with_offered) <= width and "\n" not in text_of(line):
                line, offered = with_offered, []
            yield from self._line(line, width)
        yield from self._line(self._wording.note(answer), width)
        for each in self._outcome.attachments:
            if each.path and each.token in written:
                yield from hanging_spans(
                    _INDENT, ((lines_of(f"{each.token} {each.path}"), _QUOTED_HINT),), width
                )
        if old := self._earlier.get(answer.id):
            was = self._wording.given(old, "context") or ((self._say("skipped"), "context"),)
            note = ((_DOT, "hint"), *self._wording.note(old)) if old.note else ()
            yield from self._line(((f"{self._say('was')} ", "context"), *was, *note), width)
        yield from self._packed(offered, width)

    def _left(self, question: Question, progress: dict[str, Answer], width: int) -> Iterator[Spans]:
        """For an ask that sent nothing: the options, and whatever the person had chosen or typed."""
        answer = progress.get(question.id)
        yield from () if self._full else self._packed(self._offered(question, None), width)
        for part in filter(
            None, (self._wording.given(answer, "label"), self._wording.note(answer)) if answer else ()
        ):
            yield from self._line(((f"{self._say('not_sent')} ", "notice"), *part), width)

    def _description(self, question: Question, answer: Answer) -> Spans:
        """The description of the chosen option, if that one option is the whole answer."""
        if self._full or answer.text or len(answer.selected) != 1:
            return ()
        text = next((each.description for each in question.options if each.label == answer.selected[0]), None)
        return (
            ((_DOT, "hint"), *self._wording.description(self._shortened(text, _LONGEST_DESCRIPTION)))
            if text
            else ()
        )

    def _offered(self, question: Question, written: str | None) -> list[Spans]:
        """The options' labels with their numbers.

        "offered:" comes first if the person typed text (`written`).
        """
        options, cited = question.options, set(re.findall(r"[0-9]+", written or ""))
        shown = [row for row in range(len(options)) if row < _MOST_OFFERED or str(row + 1) in cited]
        items: list[Spans] = [
            (
                (f"{row + 1}. ", "hint"),
                *self._wording.label(self._shortened(options[row].label, WIDEST), "context"),
            )
            for row in shown
        ]
        if len(shown) < len(options):
            items[-1] += ((" …", "hint"),)
        if items and (written is not None or self._plain):
            items[0] = ((f"{self._say('offered')} ", "hint"), *items[0])
        return items

    def _packed(self, items: Iterable[Spans], width: int) -> Iterator[Spans]:
        """`items`, with as many on each row as fit whole."""
        row: Spans = ()
        for item in items:
            if row and spans_width(_MARGIN + row + item) + len(_DOT) > width:
                yield from self._line(row, width)
                row = ()
            row = (*row, (_DOT, "hint"), *item) if row else item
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
        label = label_spans(option.label, style, markdown=self._markdown)
        badge: Spans = ((f" {self._say('recommended')}", "recommended"),) if needs_badge(option) else ()
        yield from hanging_spans(lead, label + badge, width)
        if option.description:
            yield from hanging_spans(under, self._wording.description(option.description), width)
        if option.value != option.label:
            yield from hanging_spans(
                under, ((f"{self._say('value')} {lines_of(option.value)}", _QUOTED_HINT),), width
            )
        if option.preview:
            rows = preview_rows(option.preview, columns - indent - len("│ "), markdown=self._markdown)
            yield from ((*under, *plans.BAR, *spans) for spans in rows)

    def _ending(self, width: int) -> Iterator[Spans]:
        """The rows that report a chosen option's action: ending the turn, or starting a new session."""
        action = self._outcome.action
        if action and action.type == "new_session":
            said = " ".join(map(self._say, filter(None, ("new_session", action.launch))))
            yield from self._line(((said, "label"),), width)
            if action.prefill:
                prefill: Spans = ((lines_of(action.prefill), "typed"),)
                rows = hanging_spans(self._bar, prefill, width, follow=self._bar)
                yield from islice(rows, None if self._full else _MOST_PLAN_ROWS)
        elif action:
            yield from self._line(((self._say("end_turn"), "label"),), width)

    def _unsent(self, width: int, *, is_apart: bool) -> Iterator[Spans]:
        """The rows for typed text that is in no answer.

        An outcome does not say at which question it was typed. With `is_apart` it is an entry of its own, so
        that it does not seem to be the last question's.
        """
        outcome = self._outcome
        lead = _MARGIN if not is_apart else () if self._plain else (_NOT_SENT,)
        shown = {text for answer in outcome.progress for text in (answer.text, answer.note)}
        for text in outcome.unsent:
            if text not in shown:
                yield from hanging_spans(lead, self._wording.unsent(text), width, follow=_INDENT)

    def _shortened(self, text: str, width: int) -> str:
        return shortened(text, width, ascii=self._ascii)

    def _line(self, spans: Spans, width: int) -> Iterable[Spans]:
        """`spans` as an indented line under a question. If it wraps, the further rows are indented more."""
        return hanging_spans(_MARGIN, spans, width, follow=_INDENT) if spans else ()

    def _say(self, name: str, **values: object) -> str:
        return say(self._design.words, name, **values)
