"""The transcript reader."""

import io
import json

from askuser._store.lines import LONGEST_LINE, BadLine
from askuser._store.record_format import to_stored
from askuser._store.search import all_texts
from askuser._store.transcript import read_records
from tests.wire.support import FIXTURES

LINES = (FIXTURES / "transcript-v1.jsonl").read_bytes().splitlines(keepends=True)
SEEDS = [*LINES, LINES[0].decode().encode("utf-16")]
WORDS = [
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "NaN",
    "1e999",
    "\\ud800",
    "\n",
    "\ufeff",
    "0001-01-01T00:00:00+23:59",
]


def records(data):
    return list(read_records(io.BufferedReader(io.BytesIO(data))))


def check(data):
    for record in records(data):
        if isinstance(record, BadLine):
            assert record.reason.encode()
        else:
            [again] = records(json.dumps(to_stored(record)).encode())
            assert not isinstance(again, BadLine), again
            assert list(all_texts(again)) == list(all_texts(record))


def run(data):
    return not any(isinstance(record, BadLine) for record in records(data))


def filled(unit):
    return lambda size: unit * (size // len(unit))


def record_with(**fields):
    return json.dumps(json.loads(LINES[0]) | fields).encode()


SIZE = 100_000
SHAPES = {
    "records": filled(LINES[0]),
    "one long record": lambda size: record_with(sent="é" * size),
    "one question many times": lambda size: record_with(
        call={"questions": [{"question": "Q"}] * (size // 100)}
    ),
    "many faults in a record": lambda size: record_with(call={"questions": [{"x": 1}] * (size // 100)}),
    "torn lines": filled(LINES[0][:50] + b"\n"),
    "blank lines": filled(b"\n"),
    "zeros": filled(b"\0"),
    "open brackets": filled(b"["),
    "a long number": filled(b"9"),
}
PAST_LIMITS = {"a foreign line of three times the limit": lambda: b"x" * 3 * LONGEST_LINE}
