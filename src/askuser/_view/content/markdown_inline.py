"""Code spans, emphasis and links, from Rich's Markdown parser.

Escapes, entities, HTML and underscores are not markup here: in what a model writes they are far more
often part of a path or a name.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from askuser._view.rows import Layered, Span, Spans, text_of

_STYLES = {"em": "emphasis", "strong": "strong", "s": "struck"}
_NOT_A_LETTER = re.compile(r"[\W_]+")
# What stands around real emphasis, and not around the stars of `2*3*4` or `src/**/*.py`.
_BEFORE = re.compile(r"""[\s("'\[~]|[^\x00-\x7f]|$""")
_AFTER = re.compile(r"""[\s)"'\],;:!?~-]|\.(?!\w)|[^\x00-\x7f]|$""")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Anything else, such as `handlers[0](event)`, stays as it was written.
        return url.lower().startswith(("http://", "https://"))

    def normalizeLink(self, url: str) -> str:
        return url


_CODE = _Parser("zero").enable("backticks")
_ALL = _Parser("zero").enable(["backticks", "emphasis", "strikethrough", "link"])


def letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text)


def parse(text: str, style: str, *, code_only: bool) -> Spans | None:
    """`None` if the parser lost a letter, a digit or a line break."""
    tokens: list[Token] = []
    parser = _CODE if code_only else _ALL
    parser.inline.parse(text, parser, {}, tokens)
    spans = tuple(_spans([each for each in tokens if each.content or each.type != "text"], style))
    shown = text_of(spans)
    is_whole = letters(shown) == letters(text) and shown.count("\n") == text.count("\n")
    return spans if is_whole and shown.strip() else None


def _spans(tokens: Sequence[Token], base: str) -> Iterator[Span]:
    closers = _closers(tokens)
    # For each pair that is open: the styles inside it, and what to draw at its end.
    opened: list[tuple[tuple[str, ...], str]] = [((base,), "")]
    for at, token in enumerate(tokens):
        names, text = opened[-1][0], token.content
        if token.nesting > 0:
            name, text, closing = _drawn_pair(tokens, at, closers[at])
            opened.append(((*names, name) if name else names, closing))
        elif token.nesting < 0:
            text = opened.pop()[1]
            names = opened[-1][0]
        elif token.type == "code_inline":
            # The marked row keeps one colour.
            names = ("code", *names) if base == "marked" else (*names, "code")
        if text:
            yield text, Layered(names) if len(names) > 1 else base


def _closers(tokens: Sequence[Token]) -> dict[int, int]:
    closers, waiting = {}, []
    for at, token in enumerate(tokens):
        if token.nesting > 0:
            waiting.append(at)
        elif token.nesting < 0:
            closers[waiting.pop()] = at
    return closers


def _drawn_pair(tokens: Sequence[Token], first: int, last: int) -> tuple[str | None, str, str]:
    """The style between an opening and a closing token, and what is drawn for each of the two."""
    token = tokens[first]
    before, after = _nearest_text(tokens, first, -1)[-1:], _nearest_text(tokens, last, 1)
    stands_apart = _BEFORE.match(before)
    if token.tag == "a":
        title = token.attrs.get("title")
        address = f'{token.attrs["href"]} "{title}"' if title else token.attrs["href"]
        return (None, "", f" ({address})") if stands_apart and address else (None, "[", f"]({address})")
    if token.tag == "s":
        # Not every terminal strikes text through, and without the tildes it would say the opposite.
        return _STYLES["s"], token.markup, token.markup
    is_glob = _nearest_text(tokens, first, 1)[:1] in "./," or _nearest_text(tokens, last, -1)[-1:] == "/"
    if token.markup[0] == "*" and stands_apart and _AFTER.match(after) and not is_glob:
        return _STYLES[token.tag], "", ""
    return None, token.markup, token.markup


def _nearest_text(tokens: Sequence[Token], at: int, step: int) -> str:
    """The first text in that direction. A code span counts as a space."""
    while 0 <= (at := at + step) < len(tokens):
        if not tokens[at].nesting:
            return " " if tokens[at].type == "code_inline" else tokens[at].content
    return ""
