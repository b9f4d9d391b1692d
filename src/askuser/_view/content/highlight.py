"""Syntax highlighting: the tokens of a Pygments lexer, in the theme's named styles."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from pygments.lexers import get_lexer_by_name  # type: ignore[import-untyped]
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
# A lexer's time can grow with the square or the cube of what it is given. So it gets a small piece at a
# time, and never a piece with a long line or a long run of whitespace.
_LONGEST_PIECE = 2000
_SHORTER_PIECES = {"java": 1000}
_TOO_SLOW_TO_LEX = re.compile(r"^.{401}|(?<!\s)\s{81}", re.M)
# A lexer tries every rule on a character that it cannot read, so it is stopped after this many in a piece.
_MOST_ERRORS = 40
# At the top level, the C and C++ lexers look for function definitions, which takes exponential time on
# some comments. Starting them inside a function's body avoids that, and loses only the colour of its name.
_START_STATES = {"c": "function", "cpp": "function"}


def highlighted(code: str, lexer_name: str, most: int) -> Iterator[Spans]:
    """The spans of each line. Colouring stops after the piece that reaches `most` characters."""
    line: list[Span] = []
    for piece in _pieces(code + "\n", _SHORTER_PIECES.get(lexer_name, _LONGEST_PIECE)):
        for text, style in _tokens(piece, lexer_name) if most > 0 else [(piece, "preview")]:
            *ended, rest = text.split("\n")
            for end in ended:
                yield (*line, (end, style))
                line = []
            if line and line[-1][1] == style:
                rest = line.pop()[0] + rest
            line.append((rest, style))
        most -= len(piece)


@cache
def _lexer(name: str) -> Any:
    # Without `startinline`, PHP is coloured only after a `<?php` tag. Other lexers ignore the option.
    return get_lexer_by_name(name, startinline=True)


@cache
def _style(kind: Any) -> str:
    return _STYLES.get(kind) or (_style(kind.parent) if kind.parent else "preview")


def _pieces(code: str, longest: int) -> Iterator[str]:
    """Runs of whole lines. A cut is made at a blank line if possible, which is seldom inside a string."""
    start = 0
    while len(code) - start > longest:
        limit = start + longest
        cuts = (code.rfind(gap, start + longest // 2, limit) for gap in ("\n\n\n", "\n\n", "\n"))
        end = next((cut for cut in cuts if cut >= 0), None) or code.index("\n", limit)
        yield code[start : end + 1]
        start = end + 1
    yield code[start:]


def _tokens(piece: str, lexer_name: str) -> Iterator[Span]:
    """All of `piece` as spans. If the lexer fails, gets lost or changes the text, the rest is plain."""
    done = errors = 0
    if not _TOO_SLOW_TO_LEX.search(piece):
        options = {"stack": (_START_STATES[lexer_name],)} if lexer_name in _START_STATES else {}
        with suppress(Exception):
            for _, kind, text in _lexer(lexer_name).get_tokens_unprocessed(piece, **options):
                errors += kind is Token.Error
                if errors > _MOST_ERRORS or not piece.startswith(text, done):
                    break
                done += len(text)
                yield text, _style(kind)
    yield piece[done:], "preview"
