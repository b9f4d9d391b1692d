r"""Mending text that was escaped twice, or that has stray carriage returns.

`\n` may be a line break that was escaped once too often, or part of `C:\new`. So an escape is
undone only where the text shows that it is one, and stays as it was written in any doubt.
"""

import json
import re
from collections.abc import Iterator

# The patterns are compiled on first use, which most calls never come to.
_TOKEN = r"""(?xi)
    (?P<literal>
        (?<!`)`[^`]+`(?!`) | "[^"]*" | (?<!\w)'[^'\s]*'     # code, or a quotation
      | (?<![\w\\])[a-z]:\\[a-z]\w\S*                       # a path on a drive
      | (?<!\S)\\\\\S+                                      # a path on a share
      | (?<=[ ])(?:\\[nrt]){1,4}(?=[\s,.?!)]|\Z)            # an escape that is spoken of
    )
  | (?P<folder>(?<=[\w.: %~$])(?<!\\[nrt])(?<!\w\.)(?-i:\\[nrt](?=[a-z])))  # as in src\new
  | (?P<unicode>(?-i:\\u)(?:d[89ab][0-9a-f]{2}(?-i:\\u)d[c-f][0-9a-f]{2}|(?!d[89a-f])[0-9a-f]{4}))
  | (?P<simple>(?-i:\\[nrt"\\/]))
  | (?P<foreign>\\)
"""
# What follows a line break and no other `\n`: a blank line, Markdown's marks, an indent or a capital.
_LINE_START = r"(?:\\r)?\\n[^\\]|[-*+>] |\d+[.)] |\#|```|  |[A-Z][a-z ]"
_SENTENCE_END = r"\w[.?!:]|.[。？！：]"
_FENCE = "```"
_ABOUT_ESCAPES = r"(?i)escap|unicode|code ?point|encod|regex"
# Past this, a letter straight after an ASCII word is likelier a name in a path: `home\u1001`.
_LAST_LATIN_LETTER = "\u024f"


class TextMender:
    """Mends the texts of one question, which are judged together as they were escaped together."""

    def __init__(self, question: object) -> None:
        texts = list(_texts(question))
        spelt = {each for text in texts if "\\u" in text for each in _escaped_letters(text)}
        whole = "\n".join(texts) if spelt else ""
        # A question that has a letter both ways, or speaks of escapes, is about how to write it.
        self._undoes_unicode = (
            bool(spelt) and spelt.isdisjoint(whole) and not re.search(_ABOUT_ESCAPES, whole)
        )

    def __call__(self, text: str) -> str:
        if "\\" in text and self._is_escaped_twice(text):
            parts = enumerate(text.split(_FENCE))
            text = _FENCE.join(self._unescaped(part, is_fenced=at % 2 == 1) for at, part in parts)
        return re.sub(r"\r+", _for_carriage_returns, text) if "\r" in text else text

    def _is_escaped_twice(self, text: str) -> bool:
        if "\n" in text and not self._undoes_unicode:
            return False
        escapes = _escapes(text)
        if self._undoes_unicode and any(each["unicode"] for each in escapes):
            return True
        return "\n" not in text and any(map(_is_line_break, escapes))

    def _unescaped(self, text: str, *, is_fenced: bool) -> str:
        # Lines of code often start in lower case, so in a fence those are no folders.
        undone = {"simple": True, "unicode": self._undoes_unicode, "folder": is_fenced}
        return re.sub(
            _TOKEN, lambda each: _character(each) if undone.get(each.lastgroup or "") else each[0], text
        )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _escapes(text: str) -> list[re.Match[str]]:
    """The escapes in `text`. None if it has a backslash that JSON would not have written."""
    tokens = [each for each in re.finditer(_TOKEN, text) if each.lastgroup not in ("literal", "folder")]
    return [] if any(each["foreign"] for each in tokens) else tokens


def _character(escape: re.Match[str]) -> str:
    return str(json.loads(f'"{escape[0]}"'))


def _escaped_letters(text: str) -> Iterator[str]:
    """The escaped characters that are parts of words, or emoji. A lone sign may be spoken of."""
    previous_end = 0
    for escape in _escapes(text):
        start = escape.start()
        follows_word = start > previous_end and text[start - 1].isascii() and text[start - 1].isalnum()
        previous_end = escape.end()
        if not escape["unicode"] or (character := _character(escape)).isascii():
            continue
        if follows_word:
            if character <= _LAST_LATIN_LETTER or character == "’":
                yield character
        elif character.isalpha() or character > "\uffff":
            yield character


def _is_line_break(escape: re.Match[str]) -> bool:
    text, start, end = escape.string, escape.start(), escape.end()
    before, after = text[max(start - 2, 0) : start], text[end : end + 12]
    if escape[0] != "\\n" or not before.strip() or not after.strip():
        return False
    return bool(re.match(_LINE_START, after) or re.fullmatch(_SENTENCE_END, before))


def _for_carriage_returns(run: re.Match[str]) -> str:
    """Nothing for returns that stand where words part anyway. Otherwise they end lines."""
    text, start, end = run.string, run.start(), run.end()
    is_stray = not text[max(start - 1, 0) : start].strip() or re.match(
        r"\n| ?\Z| \S|[,.?!:;)]", text[end : end + 2]
    )
    return "" if is_stray else "\n" * len(run[0])
