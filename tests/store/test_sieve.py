import json
import random
import unicodedata
from pathlib import Path

from askuser._store.record_format import from_stored
from askuser._store.search import Query
from askuser._store.sieve import sieve
from askuser._view.readback.history_matches import folded
from askuser._wire.quoting import as_json

RECORD = json.loads(
    (Path(__file__).parents[2] / "fixtures" / "transcript-v1.jsonl").read_bytes().split(b"\n")[2]
)
PIECES = [*'aeEjJsSkKiIfF /\\"\b\n\t\0\x7f\x85\xa0\u2028', "\\u0041", "u0041", "\\n", "ss", "\udcff"]
PIECES += [*"éÉßẞſﬁﬃİıǰΣσςΐᾳᾼЖжЙй\u212a\u212bÅ㎒ǅ¨／＂＼Ａ①한😀𝐀𐐀𐐨"]
PIECES += [*"\u0301\u0307\u030c\u0323\u0345\u1112\u1161\u11ab\u0f73", "\u09c7", "\u09be", "\u09cb"]
# The ways in which askuser, and other programs that rewrite a transcript, spell a line.
WRITERS = [
    as_json,
    json.dumps,
    lambda record: as_json(record).replace("/", "\\/"),
    lambda record: json.dumps(record).replace("\\u00e9", "\\u00E9").replace("k", "\\u006b"),
]


def test_a_search_finds_the_same_records_with_the_sieve_as_without():
    draw, matched, passed_over = random.Random(1), 0, 0
    for _ in range(300):
        text = "".join(draw.choices(PIECES, k=8))
        stored = RECORD | {"outcome": RECORD["outcome"] | {"unsent": [text]}}
        line = draw.choice(WRITERS)(stored) + "\n"
        record = from_stored(json.loads(line))
        for _ in range(20):
            source = draw.choice([text, folded(text), "".join(draw.choices(PIECES, k=8))])
            typed = source[(start := draw.randrange(6)) : start + draw.randint(1, 5)]
            typed = unicodedata.normalize(draw.choice(["NFC", "NFD", "NFKD"]), typed)
            words = folded(draw.choice([typed, typed.upper()])).split()
            is_match, passes = Query(words).keeps(record), sieve(words)(line)
            assert passes or not is_match, (line, words)
            matched += is_match
            passed_over += not passes
    assert matched > 2000
    assert passed_over > 1000
