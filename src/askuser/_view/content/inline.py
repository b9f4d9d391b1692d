"""A label, a description or a paragraph as spans.

Code spans are found here, with no parser. They are the only Markdown in many calls, and importing the
parser takes many times as long as a first paint.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from askuser._view.cells import lines_of
from askuser._view.rows import Layered, Span, Spans

# The patterns are compiled on first use, because a plain call needs neither.
_CODE_SPAN = r"(`(?<!``)`*)(?!`)(.+?)(?<!`)\1(?!`)"
_NEEDS_PARSER = r"\*[^\s*./][^*]*(?<!\s)\*|~~[^\s~][^~]*~~|\]\([hH]"
# Markup in a longer line, or anywhere in a longer text, is drawn as written. This bounds the time to draw.
_LONGEST_LINE, _LONGEST_TEXT = 4000, 16_000
# A line with more stars is drawn as written too, because the parser makes a token of each.
_MOST_STARS = 40
# A `markdown_inline.Slice`: its start, its end, its styles and its prefix.
_Slice = tuple[int, int, tuple[str, ...], str]


def inline_spans(text: str, style: str, *, markdown: bool) -> Spans:
    """`text` with its code spans, emphasis and links styled."""
    text = lines_of(text)
    spans = _styled(text, style, code_only=False) if markdown else ((text, style),)
    if markdown and "://" in text:
        from askuser._view.content.links import linked

        return linked(spans)
    return spans


def label_spans(text: str, style: str, *, markdown: bool) -> Spans:
    """`text` with only its code spans styled."""
    text = lines_of(text)
    return _styled(text, style, code_only=True) if markdown and "`" in text else ((text, style),)


def _styled(text: str, style: str, *, code_only: bool) -> Spans:
    if len(text) > _LONGEST_TEXT or not ("`" in text or _may_need_parser(text)):
        return ((text, style),)
    if len(text) > _LONGEST_LINE or text.count("*") > _MOST_STARS:
        if "\n" not in text:
            return ((text, style),)
        lines = [(("\n", style), *_styled(line, style, code_only=code_only)) for line in text.split("\n")]
        return tuple(span for line in lines for span in line)[1:]
    code = [found for found in re.finditer(_CODE_SPAN, text) if found[2].strip()] if "`" in text else []
    slices: Sequence[_Slice] = [(0, len(text), (), "")]
    if not code_only and _may_need_parser(masked := _masked(text, code)) and re.search(_NEEDS_PARSER, masked):
        from askuser._view.content.markdown_inline import styled_slices

        slices = styled_slices(masked) or slices
    return tuple(span for span in _spans(text, slices, code, style) if span[0])


def _may_need_parser(text: str) -> bool:
    return "*" in text or "~~" in text or "](" in text


def _masked(text: str, code: Iterable[re.Match[str]]) -> str:
    """`text` at the same length, with each code span filled with backticks so that it holds no markup."""
    pieces, done = [], 0
    for found in code:
        pieces += [text[done : found.start()], "`" * len(found[0])]
        done = found.end()
    return "".join(pieces) + text[done:]


def _spans(text: str, slices: Iterable[_Slice], code: list[re.Match[str]], base: str) -> Iterator[Span]:
    """The text of each slice in its styles, split further at the code spans inside it."""
    waiting = code[::-1]
    for start, end, styles, prefix in slices:
        style = Layered((base, *styles)) if styles else base
        code_style, mark_style = (Layered((base, *styles, name)) for name in ("code", "code_mark"))
        yield prefix, style
        while waiting and waiting[-1].start() < end:
            found = waiting.pop()
            yield text[start : found.start()], style
            # The backticks stay, since no rule can tell a code span from the shell's rm `cat list`.
            yield from ((found[1], mark_style), (found[2], code_style), (found[1], mark_style))
            start = found.end()
        yield text[start:end], style
