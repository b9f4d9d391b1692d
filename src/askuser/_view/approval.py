"""An approval's command, diff and details as rows. What runs must be what is shown, so nothing is dropped."""

import re
from collections.abc import Iterator

from askuser._model.approval import Approval
from askuser._view.invisible import is_all_visible
from askuser._view.rows import Span, Spans, hanging, hanging_spans, text_of

# The sign of a wrapped line is in the margin, where the code cannot imitate it.
_MARGIN: Spans = (("  ", ""),)
_WRAPPED: Spans = (("↳ ", "border"),)
_NOT_PLAIN = re.compile("([^ -~])")
_LONGEST_ALWAYS = 120
_BLANK_BRAILLE = "\u2800"
# Tabs are common and mostly harmless, so their sign does not stand out as the others do.
_TAB: Span = ("␉", "description")
_LAST_SPACE: Span = ("␠", "description")


def approval_rows(approval: Approval, width: int, lead: Spans = ()) -> Iterator[Spans]:
    """The rows under the title, made on demand. Each begins with `lead`, and is at most `width` cells wide.

    The details come last, so that they cannot push what will run out of view.
    """
    from askuser._view.content.code import code_lines
    from askuser._view.content.fences import HIGHLIGHTED, Part

    code = [(approval.command, "bash"), (approval.diff and approval.diff.removesuffix("\n"), "diff")]
    for text, language in code:
        for line in code_lines(Part(text, language, highlighted=HIGHLIGHTED)) if text else ():
            yield from hanging_spans(
                (*lead, *_MARGIN), _spelt_out(line), width, follow=(*lead, *_WRAPPED), by_word=False
            )
    if approval.details:
        yield from hanging(lead, approval.details, "context", width, follow=lead)


def fewest_rows(approval: Approval, width: int) -> int:
    """A quick count that `approval_rows` is sure to reach, to say how much of a long text is out of view."""
    texts = filter(None, (approval.command, approval.diff))
    return sum(max(1, len(line) // width) for text in texts for line in text.removesuffix("\n").split("\n"))


def one_line(text: str) -> str:
    """`text` with a sign for each line break and each invisible character."""
    return text_of(_spelt_out(((text, ""),)))


def always_label(always: str) -> str:
    """The `always` string for its option. A long one is cut, or it would crowd the command out of view."""
    return one_line(always[:_LONGEST_ALWAYS]) + "…" * (len(always) > _LONGEST_ALWAYS)


def _spelt_out(line: Spans) -> Spans:
    """`line` with a sign in place of each character that would not be seen."""
    spans: list[Span] = []
    for text, given in line:
        # A lexer can take code for a comment, as in `echo ""#; rm x`, so a comment is not dimmed.
        style = "preview" if given == "code_comment" else given
        spans += (_sign(piece) or (piece, style) for piece in _NOT_PLAIN.split(text) if piece)
    # A space after a backslash ends a command that looks continued. A lone space is a diff's blank line.
    if spans and spans[-1][0].endswith(" ") and text_of(spans) != " ":
        text, style = spans.pop()
        spans += [(text[:-1], style), _LAST_SPACE]
    return tuple(spans)


def _sign(piece: str) -> Span | None:
    """The stand-in for `piece`, which is printable ASCII or one other character, if it needs one."""
    if is_all_visible(piece) and piece != _BLANK_BRAILLE:
        return None
    if piece == "\t":
        return _TAB
    return chr(0x2400 + ord(piece)) if piece < " " else f"<U+{ord(piece):04X}>", "problem"
