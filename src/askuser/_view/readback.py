"""The block that stays in the scrollback as the record of what was sent."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._view.design import Design
from askuser._view.rows import Row, Spans, hanging, segments
from askuser._view.words import Words, say

_Line = tuple[str, str]
_NATIVE = Design()


def quoted(text: str) -> str:
    """Quotes tell the person's own words from labels."""
    return f"“{text}”"


def answer_lines(answer: Answer, words: Words) -> list[_Line]:
    """An answer as text with styles. It must already be masked."""
    given = ", ".join([*answer.selected, *([quoted(answer.text)] if answer.text else [])])
    lines = [(given, "answer") if given else (say(words, "skipped"), "skipped")]
    return [*lines, (f"{say(words, 'note')} {answer.note}", "typed")] if answer.note else lines


def unsent_line(text: str, words: Words) -> _Line:
    return f"{say(words, 'not_sent')} {quoted(text)}", "notice"


class ReadBack:
    """A Rich renderable. With `call`, an ending that sent nothing still shows what was asked."""

    def __init__(
        self,
        outcome: Outcome,
        *,
        call: Ask | None = None,
        dated: bool = False,
        ascii: bool = False,
        markdown: bool = True,
        design: Design = _NATIVE,
    ) -> None:
        self._outcome = outcome.masked()
        self._call = call
        self._dated = dated
        self._ascii = ascii
        self._markdown = markdown
        self._design = design

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        return segments(self.rows(options.max_width), console, self._design.styles, ascii=self._ascii)

    def rows(self, width: int) -> Iterator[Row]:
        stamp = self._outcome.ended_at.strftime("%Y-%m-%d %H:%M" if self._dated else "%H:%M")
        asker = [self._call.asker] if self._call and self._call.asker else []
        title = " · ".join([say(self._design.words, "title"), *asker, stamp])
        yield from map(Row, hanging((("● ", "marked"),), title, "title", width))
        branches = list(self._branches())
        for number, ((text, style), leaves) in enumerate(branches, 1):
            fork, stem = ("└", " ") if number == len(branches) else ("├", "│")
            follow: Spans = ((f"  {stem} ", "border"),)
            yield from map(Row, hanging(((f"  {fork} ", "border"),), text, style, width, follow=follow))
            for text, style in leaves:
                lead: Spans = ((f"  {stem}   ", "border"),)
                yield from map(Row, hanging(lead, text, style, width, follow=lead))

    def _branches(self) -> Iterator[tuple[_Line, list[_Line]]]:
        outcome, words = self._outcome, self._design.words
        for answer in outcome.answers:
            written = f"{answer.text} {answer.note}"
            files = [each for each in outcome.attachments if each.path and each.token in written]
            paths = [(f"{each.token} {each.path}", "description") for each in files]
            yield (answer.question, "label"), [*answer_lines(answer, words), *paths]
        if self._call and not outcome.answers:
            yield from (((question.question, "skipped"), []) for question in self._call.questions)
        if outcome.status not in ("answered", "skipped"):
            yield (say(words, outcome.status), "label"), []
        action = outcome.action
        if action and action.type == "new_session":
            how = [say(words, action.launch)] if action.launch else []
            prefill = [(action.prefill, "typed")] if action.prefill else []
            yield (" ".join([say(words, "new_session"), *how]), "label"), prefill
        elif action:
            yield (say(words, "end_turn"), "label"), []
        yield from ((unsent_line(text, words), []) for text in outcome.unsent)
