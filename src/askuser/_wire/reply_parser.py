"""Splits a streamed reply into the prose to show and the call that is written in it."""

import re
from io import StringIO

from askuser._wire.limits import CUT_OFF, MAX_CALL_BYTES, MAX_VALUES, TOO_LARGE
from askuser._wire.markup import MARKUPS, Form, attribute_value
from askuser._wire.sent import Block
from askuser._wire.stream_cursor import Cursor, Sink, Waits
from askuser._wire.trained_calls import (
    CALL_CLOSINGS,
    CALL_OPENINGS,
    JSON_OPENING,
    THINKING_CLOSINGS,
    THINKING_OPENINGS,
    call_of,
)

_BLANKS = re.compile(r"[ \t\r\ufeff]*")
_SPACE = re.compile(r"[\s\ufeff]*")
_REST_OF_LINE = re.compile(r"[^\n]*")
# Every tag has a letter or a slash after its bracket, so no other bracket needs a closer look.
_TAG_START = r"[\[<](?:[A-Za-z/]|\Z)"
_PLAIN_PROSE = re.compile(rf".*?(?=[\n`]|{_TAG_START}|\Z)")
_BEFORE_END_TAG = re.compile(r".*?(?=[\[<](?:/|\Z)|\Z)", re.S)
_BEFORE_END_TAG_OR_STRING = re.compile(r'[^<"]*')
_IN_SPAN = re.compile(r"[^\n`]*")
_RUNS = {"`": re.compile("`*"), "~": re.compile("~*")}
_BETWEEN_STRINGS = re.compile(r"""[^][{}"'\\&]*""")
_IN_STRING = {quote: re.compile(rf"[^{quote}\\]*(?:\\.[^{quote}\\]*){{0,999}}") for quote in "\"'"}
_BEFORE_CLOSING = re.compile(r""".*?(?=["'\\]|\[(?:/|\Z)|\Z)""", re.S)
_SURPLUS = re.compile(r"[]},\s]*")
_CLOSING_BRACKETS = re.compile(r"[]}]*")
_FENCE_LENGTH = 3


class _BlockText(StringIO):
    """Collects a block's text, and stops collecting once it passes the limit on a call's size."""

    overflowed = False

    def keep(self, text: str) -> None:
        self.overflowed = self.overflowed or self.tell() + len(text) > MAX_CALL_BYTES
        if not self.overflowed:
            self.write(text)


class ReplyParser:
    """Each method is a step that waits for more text, as `Cursor` explains. `reply` is the whole parse."""

    def __init__(self, markup: str, name: str, show: Sink) -> None:
        self._markup = MARKUPS[markup]
        self._name = name
        # The syntax that the most recent opening tag used.
        self._form = self._markup.forms[0]
        self.cursor = Cursor()
        self._show = show
        self.block: Block | None = None
        # What `block` was when the model last began or ended its thinking.
        self._before_thinking: Block | None = None
        self._may_be_thinking = True

    def reply(self) -> Waits[None]:
        yield from self.cursor.pass_run(_SPACE, self._show)
        yield from self._fenced_blocks()
        while (yield from self.cursor.peek()):
            yield from self._line()

    def _fenced_blocks(self) -> Waits[None]:
        """Read the calls in a code fence that starts the reply. In any later fence, a marker is prose."""
        cursor = self.cursor
        start = yield from self._past_fence_opening(0)
        if not start or not (yield from self._past_opening(start)):
            return
        while end := (yield from self._past_opening(start)):
            yield from self._block(cursor.take(end), starts_line=True, may_be_prose=False)
            start = yield from cursor.past(str.isspace)
        cursor.take((yield from self._past_fence(start)))

    def _line(self) -> Waits[None]:
        cursor, show = self.cursor, self._show
        yield from cursor.pass_run(_BLANKS, show)
        first = yield from cursor.peek()
        if first in _RUNS:
            length = yield from cursor.pass_run(_RUNS[first], show)
            is_closed_span = first == "`" and (yield from self._code_span(length))
            if length >= _FENCE_LENGTH and not is_closed_span:
                yield from self._code_fence(first, length)
        else:
            yield from self._block_or_character(starts_line=True)
            if first == "\n":
                return
        while True:
            yield from cursor.pass_run(_PLAIN_PROSE, show)
            character = yield from cursor.peek()
            if character == "`":
                yield from self._code_span((yield from cursor.pass_run(_RUNS["`"], show)))
            elif character in ("\n", ""):
                show(cursor.take(1))
                return
            else:
                yield from self._block_or_character(starts_line=False)

    def _code_span(self, length: int) -> Waits[bool]:
        """Show a code span whose opening backticks have been read. Returns false if its line ends first."""
        while True:
            yield from self.cursor.pass_run(_IN_SPAN, self._show)
            run = yield from self.cursor.pass_run(_RUNS["`"], self._show)
            if run in (0, length):
                return run == length

    def _code_fence(self, character: str, length: int) -> Waits[None]:
        cursor, show = self.cursor, self._show
        while True:
            yield from cursor.pass_run(_REST_OF_LINE, show)
            if not (yield from cursor.peek()):
                return
            show(cursor.take(1))
            yield from cursor.pass_run(_BLANKS, show)
            run = yield from cursor.pass_run(_RUNS[character], show)
            yield from cursor.pass_run(_BLANKS, show)
            if run >= length and (yield from cursor.peek()) == "\n":
                return

    def _block_or_character(self, *, starts_line: bool) -> Waits[None]:
        cursor = self.cursor
        first = yield from cursor.peek()
        form = next((each for each in self._markup.forms if each.start[0] == first), None)
        if first in ("<", "[") and (
            (yield from self._thinking(starts_line)) or (yield from self._trained_call())
        ):
            return
        if form is None:
            self._show(cursor.take(1))
        elif length := (yield from self._past_opening(0)):
            yield from self._block(
                cursor.take(length), starts_line=starts_line, may_be_prose=not form.is_attribute
            )
        elif self.block and (length := (yield from self._match(form, form.closings))):
            cursor.take(length)  # Hide a stray closing tag after a block that has ended.
        elif (yield from self._starts(form, form.partial_openings)) and (yield from self._ends_in_opening()):
            self._found(Block("", CUT_OFF))
        else:
            self._show(cursor.take(1))

    def _thinking(self, starts_line: bool) -> Waits[bool]:
        """Show a tag of the model's thinking, if one starts here. A call inside thinking is only a draft."""
        cursor = self.cursor
        if length := (yield from cursor.match(THINKING_CLOSINGS)):
            # Many chat templates write the opening tag themselves, so a reply may start inside its thinking.
            self.block = self._before_thinking if self._may_be_thinking else self.block
            self._may_be_thinking = False
        elif length := (yield from cursor.match(THINKING_OPENINGS)):
            # In the middle of a line the tag may be a mere mention, so it counts only if it is closed.
            self._before_thinking, self._may_be_thinking = self.block, not starts_line
            if starts_line:
                length = yield from self._pass_until(THINKING_CLOSINGS, self._show)
        self._show(cursor.take(length))
        return bool(length) or not (yield from cursor.peek())

    def _trained_call(self) -> Waits[bool]:
        """Read a call in the model's own syntax, if one starts here.

        The tool's name may come last, so another tool's call is held until it ends, and then shown as it is.
        """
        cursor, held = self.cursor, StringIO()
        if not (yield from cursor.match((*CALL_OPENINGS, f"<tool_call> {self._name} <arg_key>"))):
            return False
        has_strings = bool((yield from cursor.match((JSON_OPENING,))))
        closing = cursor.take(
            (yield from self._pass_until(CALL_CLOSINGS, held.write, has_strings=has_strings))
        )
        if block := call_of(self._name, held.getvalue(), is_closed=bool(closing)):
            self._found(block)
        else:
            self._show(held.getvalue() + closing)
        return True

    def _pass_until(self, closings: tuple[str, ...], sink: Sink, *, has_strings: bool = False) -> Waits[int]:
        """Pass on the text before a closing tag. Returns the tag's length, or 0 if the reply ends first."""
        cursor = self.cursor
        while True:
            yield from cursor.pass_run(_BEFORE_END_TAG_OR_STRING if has_strings else _BEFORE_END_TAG, sink)
            if (length := (yield from cursor.match(closings))) or not (yield from cursor.peek()):
                return length
            sink(character := cursor.take(1))
            if character == '"':
                yield from self._string(sink, character)

    def _match(self, form: Form, spellings: tuple[str, ...], ahead: int = 0) -> Waits[int]:
        return (yield from self.cursor.match(spellings, ahead, ignores_case=form.ignores_case))

    def _starts(self, form: Form, openings: tuple[str, ...], ahead: int = 0) -> Waits[int]:
        """Like `_match`, but checks the openings' common prefix first, since most brackets start no call."""
        return (yield from self._match(form, (form.start,), ahead)) and (
            yield from self._match(form, openings, ahead)
        )

    def _past_opening(self, start: int) -> Waits[int]:
        """The offset at which an opening tag that starts at offset `start` ends, or 0 if there is none."""
        for form in self._markup.forms:
            end = yield from self._starts(form, form.openings, start)
            # A syntax with no closing tag is a call only if JSON follows. Otherwise it is just prose.
            if end and (form.closings or (yield from self.cursor.peek(end)) in ("{", "")):
                self._form = form
                return end
        return 0

    def _ends_in_opening(self) -> Waits[bool]:
        """Whether the reply ends inside the opening tag that starts here. If so, the rest is consumed."""
        end = yield from self.cursor.past(lambda character: character not in "{>\n")
        if (yield from self.cursor.peek(end)):
            return False
        self.cursor.take(end)
        return True

    def _block(self, opening: str, *, starts_line: bool, may_be_prose: bool) -> Waits[None]:
        """Read the call after an opening tag. If no JSON follows, the tag may be just a mention in prose."""
        cursor, markup, body = self.cursor, self._markup, _BlockText()
        start = yield from cursor.past(str.isspace)
        inside_fence = yield from self._past_fence_opening(start)
        first = yield from cursor.peek(inside_fence or start)
        if first in ("{", "[", ""):
            cursor.take(inside_fence or start)
            is_whole = yield from self._json(body, opening[-1], is_fenced=bool(inside_fence))
        elif starts_line or not may_be_prose:
            is_whole = yield from self._up_to_closing(body, opening[-1])
            if may_be_prose and not is_whole and not body.overflowed:
                self._show(opening + body.getvalue())
                return
        else:
            self._show(opening)
            return

        text = body.getvalue().rstrip()
        if body.overflowed:
            self._found(Block("", TOO_LARGE))
        elif is_whole or text.endswith(markup.closing):
            # A stray quote makes the closing tag look like part of a string. The block was not cut off,
            # so its text is passed on, and the refusal can point at the quote.
            text = text if is_whole else text.removesuffix(markup.closing)
            self._found(Block(attribute_value(text) if self._form.is_attribute else text))
        else:
            self._found(Block("", CUT_OFF))

    def _found(self, block: Block) -> None:
        self.block = self.block._replace(later_blocks=self.block.later_blocks + 1) if self.block else block

    def _json(self, body: _BlockText, quote: str, *, is_fenced: bool) -> Waits[bool]:
        """Collect a block's JSON and consume its closing tag. Returns false if the reply ends first."""
        cursor, depth = self.cursor, 0
        # A value takes at most three turns: its key and its two brackets. A call with more will be refused.
        for _ in range(3 * MAX_VALUES):
            yield from cursor.pass_run(_BETWEEN_STRINGS, body.keep)
            if (yield from self._take_closing(quote)):
                return True
            if not (character := (yield from cursor.peek())):
                return False
            if character in "\\&" and self._form.is_attribute:
                # The attribute's quotes are escaped, so strings cannot be tracked. There is no need to,
                # since an escaped string cannot contain the closing quote.
                return (yield from self._up_to_closing(body, quote)) or body.getvalue().endswith("}")
            body.keep(cursor.take(1))
            if character in _IN_STRING:
                yield from self._string(body.keep, character)
            depth += (character in "[{") - (character in "]}")
            if depth == 0:
                yield from self._after_json(body, quote, is_fenced=is_fenced)
                return True
        return (yield from self._up_to_closing(body, quote))

    def _string(self, sink: Sink, quote: str) -> Waits[None]:
        cursor = self.cursor
        while True:
            yield from cursor.pass_run(_IN_STRING[quote], sink)
            sink(character := cursor.take(1))
            if character != "\\":
                return
            yield from cursor.peek()
            sink(cursor.take(1))

    def _after_json(self, body: _BlockText, quote: str, *, is_fenced: bool) -> Waits[None]:
        cursor = self.cursor
        end = yield from cursor.past(str.isspace)
        following = yield from cursor.peek(end)
        if following == "]" and not self._form.closings:
            cursor.take(end + 1)
            return
        if following in (",", "]", "}"):
            # An extra bracket may have closed the JSON early. The rest is kept too, so that the call is
            # refused rather than asked with questions missing.
            whole = body.tell()
            if self._form.closings:
                yield from self._up_to_closing(body, quote)
            else:
                yield from self._rest_of_bracket(body)
            if _SURPLUS.fullmatch(body.getvalue(), whole):
                body.truncate(whole)
            return
        if not self._form.closings:
            return
        if is_fenced:
            cursor.take((yield from self._past_fence(end)))
            end = yield from cursor.past(str.isspace)
        length = yield from self._match(self._form, self._form.closings, end)
        length = length or (yield from self._cut_closing_ahead(end))
        if not length and self._form.is_attribute and (yield from cursor.peek(end)) == quote:
            length = end + 1
        cursor.take(length)

    def _rest_of_bracket(self, body: _BlockText) -> Waits[None]:
        """Keep surplus brackets or, if more JSON follows them, the rest of the line."""
        cursor = self.cursor
        body.keep(cursor.take((yield from cursor.past(str.isspace))))
        yield from cursor.pass_run(_CLOSING_BRACKETS, body.keep)
        if (yield from cursor.peek()) == ",":
            yield from cursor.pass_run(_REST_OF_LINE, body.keep)

    def _cut_closing_ahead(self, start: int) -> Waits[int]:
        """The offset of the reply's end, if it ends in the middle of the closing tag. Otherwise 0."""
        end = start
        for wanted in self._markup.closing:
            if wanted != (yield from self.cursor.peek(end)):
                break
            end += 1
        return end if end > start and not (yield from self.cursor.peek(end)) else 0

    def _up_to_closing(self, body: _BlockText, quote: str) -> Waits[bool]:
        cursor = self.cursor
        while True:
            yield from cursor.pass_run(_BEFORE_CLOSING, body.keep)
            if (yield from self._take_closing(quote)):
                return True
            if not (character := (yield from cursor.peek())):
                return False
            body.keep(cursor.take(1))
            if character == "\\":
                yield from cursor.peek()
                body.keep(cursor.take(1))

    def _take_closing(self, quote: str) -> Waits[bool]:
        """Consume a closing tag if one starts here. An attribute ends with the `quote` that began it."""
        first = quote if self._form.is_attribute else self._markup.closing[0]
        if (yield from self.cursor.peek()) != first:
            return False
        return bool(self.cursor.take((yield from self._match(self._form, self._form.closings))))

    def _past_fence(self, start: int) -> Waits[int]:
        """The offset at which a code fence that starts at offset `start` ends, or 0 if there is none."""
        character = yield from self.cursor.peek(start)
        if character not in _RUNS:
            return 0
        end = yield from self.cursor.past(character.__eq__, start)
        return end if end - start >= _FENCE_LENGTH else 0

    def _past_fence_opening(self, start: int) -> Waits[int]:
        """Like `_past_fence`, but includes the language's name and the white space after it."""
        end = yield from self._past_fence(start)
        if end:
            end = yield from self.cursor.past(str.isalnum, end)
            end = yield from self.cursor.past(str.isspace, end)
        return end
