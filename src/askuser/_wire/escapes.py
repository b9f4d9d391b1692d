r"""Mending text that was escaped twice, or that has stray carriage returns.

`\n` may be a line break that was escaped once too often, or part of `C:\new`. So an escape is
undone only where the text shows that it is one, and stays as it was written in any doubt.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

# The patterns are compiled on first use, since most calls have no backslash. All the judging of one escape
# is done in `_TOKEN` and not in Python, because a call may hold tens of thousands.
_TOKEN = r"""(?xi)
  (?=[\\`"']|[a-z]:|echo|printf) (?:
    (?P<literal>
        (?<!`)`[^`]+`(?!`) | "[^"]*" | (?<!\w)'[^'\s]*'     # code, or a quotation
      | (?<!\w)'[^']*'(?!\w)                                # one with spaces, which no apostrophe ends
      | \b(?:echo(?:[ ]-[en]{1,2})+|printf)[ ][^\s"'`]+     # the argument of a command that reads escapes
      | (?<![\w\\])[a-z]:\\[a-z]\w\S*                       # a path on a drive
      | (?<!\S)\\\\\S+                                      # a path on a share
      | (?<=[ ])(?:\\[nrt]){1,4}(?=[\s,.?!)]|\Z)            # an escape that the sentence is about
    )
  | (?P<folder>(?<=[\w.: %~$])(?<!\\[nrt])(?<!\w\.)(?-i:\\[nrt](?=[a-z])))  # as in src\new
  | (?P<unicode>(?-i:\\u)(?:d[89ab][0-9a-f]{2}(?-i:\\u)d[c-f][0-9a-f]{2}|(?!d[89a-f])[0-9a-f]{4}))
  | (?P<line_break>(?-i:                                    # a \n that can only be a line break:
        (?:(?<=\S)|(?<=\S\s)) \\n (?=\s{0,11}\S)            # it has text on both sides, and
        (?: (?<=\w[.?!:]\\n) | (?<=.[。？！：]\\n)          # it follows the end of a sentence, or
          | (?=(?:\\r)?\\n[^\\] | [-*+>][ ] | \d{1,10}[.)][ ]   # a blank line or a list item follows it,
              | \# | ``` | [ ][ ] | [A-Z][a-z] | [AI][ ][a-z])  # or a heading, fence, indent or sentence
        )
    ))
  | (?P<simple>(?-i:(?:\\n(?=\\n\\)){1,32}|\\[nrt"\\/]))     # any other escape, or many \n at once
  | (?P<foreign>\\)                                         # a backslash that JSON would not have written
  )
"""
# A carriage return is dropped if it separates no words: next to white space, or before punctuation.
_STRAY_RETURNS = r"(?<!\r)(?:(?<!\S)\r+|\r+(?=\n| ?\Z| \S|[,.?!:;)]))"
_FENCE = "```"
_ABOUT_ESCAPES = r"(?i)escap|unicode|code ?point|encod|regex"
# An escape above this code point, straight after an ASCII word, is more likely a folder's name: `home\u1001`.
_LAST_LATIN_LETTER = "\u024f"


class TextMender:
    """Mends the texts of one question. A model escapes them all alike, so they are judged together."""

    def __init__(self, question: object) -> None:
        texts = list(_texts(question))
        spelt = {each for text in texts if "\\u" in text for each in _escaped_letters(text)}
        whole = "\n".join(texts)
        # If a question has a letter both escaped and plain, or mentions escaping, its escapes are deliberate.
        self._undoes_unicode = (
            bool(spelt) and spelt.isdisjoint(whole) and not re.search(_ABOUT_ESCAPES, whole)
        )

    def __call__(self, text: str) -> str:
        if "\\" in text and self._is_escaped_twice(text):
            parts = enumerate(text.split(_FENCE))
            text = _FENCE.join([self._unescaped(part, is_fenced=index % 2 == 1) for index, part in parts])
        return without_returns(text)

    def _is_escaped_twice(self, text: str) -> bool:
        if "\n" in text and not self._undoes_unicode:
            return False
        kinds = {token.lastgroup for token in re.finditer(_TOKEN, text)}
        if "foreign" in kinds:
            return False
        return (self._undoes_unicode and "unicode" in kinds) or ("line_break" in kinds and "\n" not in text)

    def _unescaped(self, text: str, *, is_fenced: bool) -> str:
        # A line of code often starts in lower case, so in a code fence `\nreturn` is not a Windows path.
        undone = {"line_break": True, "simple": True, "unicode": self._undoes_unicode, "folder": is_fenced}
        return re.sub(
            _TOKEN, lambda each: _decoded(each[0]) if undone.get(each.lastgroup or "") else each[0], text
        )


def without_returns(text: str) -> str:
    return re.sub(_STRAY_RETURNS, "", text).replace("\r", "\n") if "\r" in text else text


def _texts(value: object) -> Iterator[str]:
    """Every string in a JSON value but its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


@lru_cache(maxsize=256)
def _decoded(escapes: str) -> str:
    return str(json.loads(f'"{escapes}"'))


def _escaped_letters(text: str) -> set[str]:
    """The `\\u` escapes that are parts of words, or emoji. A lone symbol may be the subject of the text.

    There are none if the text has a backslash that JSON would not have written.
    """
    found, previous_end = set(), 0
    for token in re.finditer(_TOKEN, text):
        kind, start = token.lastgroup, token.start()
        if kind == "foreign":
            return set()
        if kind == "unicode":
            before = text[start - 1] if start > previous_end else ""
            found.add((token[0], before.isascii() and before.isalnum()))
        if kind not in ("literal", "folder"):
            previous_end = token.end()
    decoded = ((_decoded(escape), follows_word) for escape, follows_word in found)
    return {character for character, follows_word in decoded if _is_letter(character, follows_word)}


def _is_letter(character: str, follows_word: bool) -> bool:
    if character.isascii():
        return False
    if follows_word:
        return character <= _LAST_LATIN_LETTER or character == "’"
    return character.isalpha() or character > "\uffff"
