"""Code in the named styles, from the lexers that Rich uses."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from pygments.lexers import get_all_lexers, get_lexer_by_name  # type: ignore[import-untyped]
from pygments.token import Token  # type: ignore[import-untyped]

from askuser._view.rows import Span, Spans

_STYLES = {
    Token.Comment: "code_comment",
    Token.Comment.Preproc: "code_keyword",
    Token.Keyword: "code_keyword",
    Token.Operator.Word: "code_keyword",
    Token.Name.Decorator: "code_keyword",
    Token.Name.Attribute: "code_name",
    Token.Name.Class: "code_name",
    Token.Name.Function: "code_name",
    Token.Name.Tag: "code_name",
    Token.Name.Variable: "code_name",
    Token.String: "code_string",
    Token.Number: "code_number",
    Token.Generic.Heading: "heading",
    Token.Generic.Subheading: "heading",
    Token.Generic.Prompt: "code_comment",
    Token.Generic.Inserted: "diff_added",
    Token.Generic.Deleted: "diff_removed",
}
# Some lexers read all that they are given before their first token, and some are slow on a long line.
_MOST_AT_ONCE = 4000
_LONGEST_LINE = 500


def highlighted(code: str, language: str) -> Iterator[Spans]:
    """Each line's spans."""
    lexer = _lexer(language) if language in _languages() else None
    line: list[Span] = []
    for piece in _pieces(code + "\n"):
        for text, style in _tokens(piece, lexer):
            *ended, rest = text.split("\n")
            for end in ended:
                yield (*line, (end, style))
                line = []
            if line and line[-1][1] == style:
                rest = line.pop()[0] + rest
            line.append((rest, style))


@cache
def _languages() -> frozenset[str]:
    # Asked for any other name, pygments searches every installed package for plugins.
    return frozenset(alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases)


@cache
def _lexer(language: str) -> Any:
    return get_lexer_by_name(language)


@cache
def _style(kind: Any) -> str:
    return _STYLES.get(kind) or (_style(kind.parent) if kind.parent else "preview")


def _pieces(code: str) -> Iterator[str]:
    """Whole lines, cut where a lexer is least likely to be inside a string or a comment."""
    start = 0
    while len(code) - start > _MOST_AT_ONCE:
        limit = start + _MOST_AT_ONCE
        cuts = (code.rfind(gap, start + _MOST_AT_ONCE // 2, limit) for gap in ("\n\n\n", "\n\n", "\n"))
        end = next((cut for cut in cuts if cut >= 0), None) or code.index("\n", limit)
        yield code[start : end + 1]
        start = end + 1
    yield code[start:]


def _tokens(piece: str, lexer: Any) -> Iterator[Span]:
    """All of `piece`. From where a lexer fails, or changes the text, the rest is plain."""
    at = 0
    if lexer and max(map(len, piece.split("\n"))) <= _LONGEST_LINE:
        with suppress(Exception):
            for _, kind, text in lexer.get_tokens_unprocessed(piece):
                if not piece.startswith(text, at):
                    break
                at += len(text)
                yield text, _style(kind)
    yield piece[at:], "preview"
