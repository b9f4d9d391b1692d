"""Turns whatever was sent as a call into plain JSON values. A fault is mended only if it has one reading."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeGuard

from pydantic import BaseModel

from askuser._wire.limits import CUT_OFF, MAX_CALL_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE
from askuser._wire.quoting import excerpt

_MAX_ENCODINGS = 4
_MAX_INTEGER_DIGITS = 18
_MAX_INTEGER_BITS = 2048

# The closing quote is optional so that a string which never ends is scanned once, not from each quote.
_STRING = "\"[^\"]*\"?|'[^']*'?"
_LOOSE_TOKEN = _STRING + r"|\b(?:True|False|None)\b|[\[{(]\s*,|,(?=\s*[\]})])"
_PYTHON_ESCAPE = r'(?s)"|\\(?:x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}|U0010[0-9a-fA-F]{4}|.)'
# Group 1 is what must stay: an escaped backslash, or a whole surrogate pair. Any other match is a lone half.
_HIGH, _LOW = r"\\u[dD][89abAB][0-9a-fA-F]{2}", r"\\u[dD][c-fC-F][0-9a-fA-F]{2}"
_SURROGATE_ESCAPE = rf"((?:\\\\|{_HIGH}{_LOW}){{1,32}})|{_HIGH}|{_LOW}"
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
    if not isinstance(sent, str | bytes | bytearray | memoryview):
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


def as_text(sent: str | bytes | bytearray | memoryview) -> str:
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
    # The parser recurses, so the depth is checked before it runs.
    if sum(map(text.count, "[{(")) > MAX_DEPTH and max(_depths(text)) > MAX_DEPTH:
        raise Unreadable(TOO_DEEP)
    try:
        return _loads(text)
    except json.JSONDecodeError as error:
        first_error = error
    try:
        return _loads(_tightened(text))
    except json.JSONDecodeError as error:
        ran_out = error.pos >= len(error.doc) or error.msg.startswith("Unterminated")
        # If the text ends in the middle of a word or an escape, the error points at the start of that word.
        ends_in_a_word = re.fullmatch(r"[\w.+\\-]+", error.doc[error.pos :]) and _depths(text)[-1] > 0
    if ran_out or ends_in_a_word:
        raise Unreadable(CUT_OFF)
    raise Unreadable(
        f"is not JSON: {first_error.msg.removesuffix(' at')} at line {first_error.lineno}, "
        f"column {first_error.colno}, where it has {excerpt(text[first_error.pos :][:100])}"
    )


def _depths(text: str) -> list[int]:
    brackets = filter(_DEPTH_STEPS.__contains__, re.sub(_STRING, "", _masked(text)))
    return list(accumulate(map(_DEPTH_STEPS.__getitem__, brackets), initial=0))


def _masked(text: str) -> str:
    """`text` at the same length, without the escapes that would make a string's end hard to find."""
    return text.replace("\\\\", "__").replace('\\"', "__").replace("\\'", "__")


def _tightened(text: str) -> str:
    """Rewrite a Python literal, or JSON with trailing commas, as strict JSON.

    `ast.literal_eval` is not used: a long enough expression crashes the interpreter.
    """
    pieces, done, with_lists = [], 0, text.replace("(", "[").replace(")", "]")
    for found in re.finditer(_LOOSE_TOKEN, _masked(text)):
        token = found[0]
        pieces.append(with_lists[done : found.start()])
        done = found.end()
        if token[0] not in "'\"":
            pieces.append(_JSON_SPELLING.get(token, token))
        elif token.endswith(token[0], 1):
            inside = text[found.start() + 1 : done - 1]
            if "\\" in inside or '"' in inside:
                inside = re.sub(_PYTHON_ESCAPE, _json_escape, inside)
            pieces.append(f'"{inside}"')
        else:
            pieces.append('"')
    return "".join(pieces) + with_lists[done:]


def _json_escape(escape: re.Match[str]) -> str:
    text = escape[0]
    if len(text) > 2:
        return json.dumps(chr(int(text[2:], 16)))[1:-1]
    return {'"': '\\"', "\\'": "'"}.get(text, text)


def _loads(text: str) -> object:
    # Half of a surrogate pair cannot be written as UTF-8, so its escape is replaced by one of equal length.
    if "\\ud" in text or "\\uD" in text:
        text = re.sub(_SURROGATE_ESCAPE, lambda found: found[1] or "\\ufffd", text)
    return json.loads(
        text,
        strict=False,
        object_pairs_hook=_object,
        parse_float=_numeral,
        parse_int=lambda digits: int(digits) if len(digits) <= _MAX_INTEGER_DIGITS else digits,
        parse_constant=str,
    )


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


def _is_sequence(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview)


class _Copier:
    """Copies a value, and stops once its JSON would be over the size limit. That also stops a cycle."""

    def __init__(self) -> None:
        self._size = 0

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
        if isinstance(value, int):
            return value if isinstance(value, bool) else self._integer(value)
        if isinstance(value, float):
            if isinstance(value, Numeral):
                return value
            return float(value) if math.isfinite(value) else json.dumps(value)
        return None if value is None else self._container(value, depth)

    def _integer(self, value: int) -> int | str:
        if value.bit_length() > _MAX_INTEGER_BITS:
            raise Unreadable(f"holds a number of {value.bit_length()} bits; send it as a string")
        digits = str(int(value))
        self._count(len(digits) - 1)
        return int(value) if len(digits) <= _MAX_INTEGER_DIGITS else digits

    def _container(self, value: object, depth: int) -> object:
        if depth >= MAX_DEPTH:
            raise Unreadable(TOO_DEEP)
        # The plain types are tested first, because a test against an abstract class is several times slower.
        if isinstance(value, list) or (not isinstance(value, dict) and _is_sequence(value)):
            self._count(len(value))
            return [self._copy(each, depth + 1) for each in value]
        if not isinstance(value, dict) and isinstance(value, BaseModel):
            value = dict(value)
        if isinstance(value, dict | Mapping):
            self._count(2 * len(value))
            return {self._text(str(key)): self._copy(each, depth + 1) for key, each in value.items()}
        raise Unreadable(f"holds a value of type {excerpt(type(value).__name__)}, which is not JSON")

    def _text(self, text: str) -> str:
        self._count(len(text) + 2)
        if text.isascii():
            return str.__str__(text)  # This turns a subclass, such as an enum, into a plain string.
        text = _without_surrogates(text)
        self._count(utf8_size(text) - len(text))
        return text

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > MAX_CALL_BYTES:
            raise Unreadable(TOO_LARGE)
