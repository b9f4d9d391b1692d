"""Turns whatever was sent as a call into plain JSON values. A fault is mended only if it has one reading."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice
from typing import Any

from pydantic import BaseModel

from askuser._wire.limits import (
    CUT_OFF,
    MAX_CALL_BYTES,
    MAX_DEPTH,
    MAX_VALUES,
    TOO_DEEP,
    TOO_LARGE,
    TOO_MANY_VALUES,
)
from askuser._wire.quoting import excerpt

_Text = str | bytes | bytearray | memoryview

_MAX_ENCODINGS = 4
_MAX_INTEGER_DIGITS = 18
_MAX_INTEGER_BITS = 2048

# The closing quote is optional so that a string which never ends is scanned once, not from each quote.
_STRING = "\"[^\"]*\"?|'[^']*'?"
_LOOSE_TOKEN = _STRING + r"|\b(?:True|False|None)\b|[\[{(]\s*,|,(?=\s*[\]})])"
# Python's escapes and JSON's spelling of each. An escaped backslash goes first, so that it starts no other.
_PYTHON_ESCAPES = (("\\\\", "\\u005c"), ("\\'", "'"), ('\\"', '"'), ('"', '\\"'), ("\\x", "\\u00"))
_LONG_ESCAPE = r"\\U(000[0-9a-fA-F]{5}|0010[0-9a-fA-F]{4})"
# Group 1 is what must stay: an escaped backslash, or a whole surrogate pair. Any other match is a lone half.
_HIGH, _LOW = r"\\u[dD][89abAB][0-9a-fA-F]{2}", r"\\u[dD][c-fC-F][0-9a-fA-F]{2}"
_SURROGATE_ESCAPE = rf"((?:\\\\|{_HIGH}{_LOW}){{1,32}})|{_HIGH}|{_LOW}"
_NOT_SPACE = re.compile(r"\S")
_DEPTH_STEPS = {"[": 1, "{": 1, "(": 1, "]": -1, "}": -1, ")": -1}
_JSON_SPELLING = {"True": "true", "False": "false", "None": "null", ",": " "}


class Unreadable(Exception):
    """Its message is a predicate, such as "is not JSON". The caller adds the subject, such as "the call"."""


class Numeral(float):
    """A number that keeps its spelling, since the option 3.10 is not the option 3.1."""

    __slots__ = ("spelling",)
    spelling: str


def decode(sent: object) -> Any:
    """`sent` as dicts, lists and scalars that are within the limits and can be written as UTF-8."""
    if not isinstance(sent, _Text):
        return _Copier().copy_whole(sent)
    text = _without_surrogates(as_text(sent))
    # Bytes in UTF-16 can be within the limit, and yet be over it as UTF-8.
    if utf8_size(text) > MAX_CALL_BYTES:
        raise Unreadable(TOO_LARGE)
    value: object = text
    for _ in range(_MAX_ENCODINGS):
        if isinstance(value, str):
            value = _parse(_unfenced(value))
    return value


def as_text(sent: _Text) -> str:
    """`sent` as text, with no byte-order mark or outer whitespace. Bytes may be UTF-8, -16 or -32."""
    if len(sent) > MAX_CALL_BYTES or (isinstance(sent, str) and utf8_size(sent) > MAX_CALL_BYTES):
        raise Unreadable(TOO_LARGE)
    if not isinstance(sent, str):
        raw = bytes(sent)
        try:
            sent = raw.decode(json.detect_encoding(raw))
        except UnicodeDecodeError as error:
            raise Unreadable(
                f"is not {error.encoding.upper()} at byte {error.start}; send JSON in UTF-8"
            ) from None
    return sent.lstrip("\ufeff").strip()


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def _without_surrogates(text: str) -> str:
    """Join the halves of each surrogate pair, and replace a half that stands alone."""
    return (
        text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    )


def _unfenced(text: str) -> str:
    text = text.lstrip("\ufeff").strip()
    if not text.startswith(("```", "~~~")):
        return text
    return re.sub(r"\A[A-Za-z][\w-]*", "", text.strip(text[0]).lstrip()).strip()


def _parse(text: str) -> object:
    if not text:
        raise Unreadable("is empty; send JSON")
    if sum(map(text.count, "[{(,")) > MAX_DEPTH:
        _check_shape(text)
    try:
        return _loads(text)
    except json.JSONDecodeError as error:
        first_error = error
    try:
        return _loads(_tightened(text))
    except json.JSONDecodeError as error:
        ran_out = error.pos >= len(error.doc) or error.msg.startswith("Unterminated")
        # If the text ends in the middle of a word or an escape, the error points at the start of that word.
        ends_in_a_word = re.fullmatch(r"[\w.+\\-]+", error.doc[error.pos :]) and _check_shape(text) > 0
    if ran_out or ends_in_a_word:
        raise Unreadable(CUT_OFF)
    raise Unreadable(
        f"is not JSON: {first_error.msg.removesuffix(' at')} at line {first_error.lineno}, "
        f"column {first_error.colno}, where it has {excerpt(text[first_error.pos :][:100])}"
    )


def _check_shape(text: str) -> int:
    """Refuse what would take the parser too long or too deep. Returns how many brackets are left open."""
    bare, strings = re.subn(_STRING, "", _masked(text), count=2 * MAX_VALUES + 1)
    brackets = [found[0] for found in islice(re.finditer(r"[][{}()]", bare), 2 * MAX_VALUES + 1)]
    depths = list(accumulate(map(_DEPTH_STEPS.__getitem__, brackets), initial=0))
    # Every value but the outermost follows a comma or an opening bracket, and may have a string as its key.
    if strings <= 2 * MAX_VALUES and max(depths) > MAX_DEPTH:
        raise Unreadable(TOO_DEEP)
    if max(strings, len(brackets)) > 2 * MAX_VALUES or sum(map(bare.count, "[{(,")) > MAX_VALUES:
        raise Unreadable(TOO_MANY_VALUES)
    return depths[-1]


def _masked(text: str) -> str:
    """`text` at the same length, without the escapes that would make a string's end hard to find."""
    return text.replace("\\\\", "__").replace('\\"', "__").replace("\\'", "__")


def _tightened(text: str) -> str:
    """Rewrite a Python literal, or JSON with trailing commas, as strict JSON.

    `ast.literal_eval` is not used: a long enough expression crashes the interpreter.
    """
    # Only what lies between strings is taken from this copy. Text from a web page has no-break spaces there.
    pieces, done, with_lists = [], 0, text.replace("(", "[").replace(")", "]").replace("\xa0", " ")
    for found in re.finditer(_LOOSE_TOKEN, _masked(text)):
        token = found[0]
        pieces.append(with_lists[done : found.start()])
        done = found.end()
        if token[0] not in "'\"":
            pieces.append(_JSON_SPELLING.get(token, token))
        elif token.endswith(token[0], 1):
            pieces.append(_json_string(text[found.start() + 1 : done - 1]))
        else:
            pieces.append('"')
    return "".join(pieces) + with_lists[done:]


def _json_string(inside: str) -> str:
    for python, spelling in _PYTHON_ESCAPES:
        inside = inside.replace(python, spelling)
    inside = re.sub(_LONG_ESCAPE, lambda found: json.dumps(chr(int(found[1], 16)))[1:-1], inside)
    return f'"{inside}"'


def _loads(text: str) -> object:
    # Half of a surrogate pair cannot be written as UTF-8, so its escape is replaced by one of equal length.
    if "\\ud" in text or "\\uD" in text:
        text = re.sub(_SURROGATE_ESCAPE, lambda found: found[1] or "\\ufffd", text)
    value, end = _DECODER.raw_decode(text)
    # A streaming layer may send the arguments twice, or `{}` beside them, and the model cannot help that.
    while following := _NOT_SPACE.search(text, end):
        start = following.start()
        if not isinstance(value, dict) or following[0] != "{":
            raise json.JSONDecodeError("Extra data", text, start)
        again, end = _DECODER.raw_decode(text, start)
        if value and again and again != value:
            raise json.JSONDecodeError("Extra data", text, start)
        value = value or again
    return value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for key, value in pairs:
            if members[key] != value:
                raise Unreadable(f"has the key {excerpt(key)} twice in one object; give it once")
    return members


def _numeral(spelling: str) -> object:
    number = Numeral(spelling)
    number.spelling = spelling
    return number if math.isfinite(number) else spelling


_DECODER = json.JSONDecoder(
    strict=False,
    object_pairs_hook=_object,
    parse_float=_numeral,
    parse_int=lambda digits: int(digits) if len(digits) <= _MAX_INTEGER_DIGITS else digits,
    parse_constant=str,
)


class _Copier:
    """Copies a value, and stops once its JSON would be over a limit. That also stops a cycle."""

    def __init__(self) -> None:
        self._size = 0
        self._values = 0

    def copy_whole(self, value: object) -> object:
        try:
            return self._copy(value, 0)
        except Unreadable:
            raise
        except Exception as error:  # A host's own mapping or model may raise anything.
            raise Unreadable(f"could not be read ({type(error).__name__}); send JSON") from error

    def _copy(self, value: object, depth: int) -> object:
        if isinstance(value, str):
            return self._text(value)
        self._count(1)
        if value is None or isinstance(value, bool | Numeral):
            return value
        if isinstance(value, int):
            return self._integer(value)
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else json.dumps(value)
        if depth >= MAX_DEPTH:
            raise Unreadable(TOO_DEEP)
        if isinstance(value, Sequence) and not isinstance(value, _Text):
            self._count(len(value), values=len(value))
            return [self._copy(each, depth + 1) for each in value]
        if isinstance(value, BaseModel):
            value = dict(value)
        if isinstance(value, Mapping):
            self._count(2 * len(value), values=len(value))
            return {self._text(str(key)): self._copy(each, depth + 1) for key, each in value.items()}
        raise Unreadable(f"holds a value of type {excerpt(type(value).__name__)}, which is not JSON")

    def _integer(self, value: int) -> int | str:
        if value.bit_length() > _MAX_INTEGER_BITS:
            raise Unreadable(f"holds a number of {value.bit_length()} bits; send it as a string")
        digits = str(int(value))
        self._count(len(digits) - 1)
        return int(value) if len(digits) <= _MAX_INTEGER_DIGITS else digits

    def _text(self, text: str) -> str:
        self._count(len(text) + 2)
        if text.isascii():
            return str.__str__(text)  # This turns a subclass, such as an enum, into a plain string.
        text = _without_surrogates(text)
        self._count(utf8_size(text) - len(text))
        return text

    def _count(self, size: int, values: int = 0) -> None:
        self._size += size
        self._values += values
        if self._size > MAX_CALL_BYTES:
            raise Unreadable(TOO_LARGE)
        if self._values > MAX_VALUES:
            raise Unreadable(TOO_MANY_VALUES)
