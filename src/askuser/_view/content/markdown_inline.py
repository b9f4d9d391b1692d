"""Where the emphasis and the links are, according to the Markdown parser.

Escapes, entities, HTML and underscores are not markup here: in what a model writes they are far more
often part of a path or a name.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

_STYLES = {"em": "emphasis", "strong": "strong", "s": "struck"}
# The parser's time grows much faster than the number of square brackets, so with more it finds no links.
_MOST_BRACKETS = 50
_LINK_END = re.compile(r'(?: "[^"\n]*")?\)')
# Besides spaces and other scripts, only these may come just before and just after markup in a sentence.
_BEFORE, _AFTER = "(\"'[", ")\"'],;:!?-"
_NEARBY = 12


class Slice(NamedTuple):
    """A part of the source text that is drawn in these named styles, after `prefix`."""

    start: int
    end: int
    styles: tuple[str, ...] = ()
    prefix: str = ""


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Any other target, such as that of `handlers[0](event)`, is drawn as it was written.
        return url.lower().startswith(("http://", "https://"))

    def normalizeLink(self, url: str) -> str:
        return url


_WITHOUT_LINKS = _Parser("zero").enable(["emphasis", "strikethrough"])
_WITH_LINKS = _Parser("zero", {"maxNesting": 4}).enable(["emphasis", "strikethrough", "link"])


def styled_slices(text: str) -> list[Slice]:
    """The slices of `text` to draw, in order. The list is empty if the parser changed any of the text."""
    parser = _WITH_LINKS if text.count("[") <= _MOST_BRACKETS else _WITHOUT_LINKS
    tokens: list[Token] = []
    parser.inline.parse(text, parser, {}, tokens)
    offsets = _offsets(text, tokens)
    return list(_slices(text, tokens, offsets)) if offsets else []


def _offsets(text: str, tokens: Sequence[Token]) -> list[int]:
    """Where each token begins in `text`, and where the last ends. Empty unless they spell `text` exactly."""
    offsets, address = [0], ""
    for token in tokens:
        start, source = offsets[-1], token.markup if token.nesting else token.content
        if token.type == "link_open":
            source, address = "[", str(token.attrs["href"])
        elif token.type == "link_close":
            end = _LINK_END.match(text, start + len(address) + 2)
            source = f"]({address}{end[0] if end else ')'}"
        if not text.startswith(source, start):
            return []
        offsets.append(start + len(source))
    return offsets if offsets[-1] == len(text) else []


def _slices(text: str, tokens: Sequence[Token], offsets: Sequence[int]) -> Iterator[Slice]:
    closers = _closers(tokens)
    styles: tuple[str, ...] = ()
    # For each pair that is still open, this holds the slice that is drawn for its closing token.
    closings: list[Slice] = []
    for index, token in enumerate(tokens):
        own = Slice(offsets[index], offsets[index + 1], styles)
        if token.nesting > 0:
            closer = Slice(offsets[closers[index]], offsets[closers[index] + 1], styles)
            own, style, closing = _drawn_pair(text, token.tag, own, closer)
            closings.append(closing)
            styles = (*styles, style) if style and style not in styles else styles
        elif token.nesting < 0:
            own = closings.pop()
            styles = own.styles
        yield own


def _closers(tokens: Sequence[Token]) -> dict[int, int]:
    """The index of each opening token's closing token."""
    closers, waiting = {}, []
    for index, token in enumerate(tokens):
        if token.nesting > 0:
            waiting.append(index)
        elif token.nesting < 0:
            closers[waiting.pop()] = index
    return closers


def _drawn_pair(text: str, tag: str, opener: Slice, closer: Slice) -> tuple[Slice, str | None, Slice]:
    """What is drawn for a pair's opening markup, the style inside it, and what is drawn for its closing.

    Only double stars and a link's square brackets are dropped. A single star may be a wildcard. Without
    its tildes, struck text would say the opposite on a terminal that cannot strike it through.
    """
    if tag == "s":
        return opener, _STYLES[tag], closer
    if text[opener.start] == "_" or not _stands_apart(text, opener.start, closer.end):
        return opener, None, closer
    nothing = Slice(opener.end, opener.end, opener.styles)
    if tag == "a":
        address = Slice(closer.start + 1, closer.end, closer.styles, prefix=" ")
        return (nothing, None, address) if text[address.start + 1] != ")" else (opener, None, closer)
    # These are wildcards, as in `*.py,*.js`, `a/** b/**` or `COUNT(*), COUNT(*)`.
    if text[opener.end] in "./,)]" or text[closer.start - 1] in "/([":
        return opener, None, closer
    # Double stars inside strong text stay too. Otherwise thousands of them could be parsed for one row.
    if tag == "em" or _STYLES[tag] in opener.styles:
        return opener, _STYLES[tag], closer
    return nothing, _STYLES[tag], Slice(closer.end, closer.end, closer.styles)


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` is whole words of a sentence, and not part of `2*3*4` or `src/**/*.py`."""
    # Markup may be nested, as in ***both***, so the stars and tildes next to it are looked past.
    before = text[max(0, start - _NEARBY) : start].rstrip("*~")[-1:]
    after = text[end : end + _NEARBY].lstrip("*~")
    is_full_stop = after.startswith(".") and not after[1:2].isalnum()
    return _is_boundary(before, _BEFORE) and (is_full_stop or _is_boundary(after[:1], _AFTER))


def _is_boundary(character: str, punctuation: str) -> bool:
    # Japanese and Chinese put no space around a word, so any character outside ASCII counts.
    return not character.strip() or not character.isascii() or character in punctuation
