import enum
import json
import tracemalloc
from types import MappingProxyType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser._model.ask import Ask, Option, Question
from askuser._model.errors import Refusal
from askuser._wire.dialects import DIALECT_NAMES
from askuser._wire.lenient_json import decode
from askuser._wire.limits import MAX_CALL_BYTES
from tests.examples import examples
from tests.wire.support import call, first, fixture_json, labels, question, read, refusal

CLEAN = call(question("Qué tal 🙂?", ['It\'s "A", ]', "B\\n"]))
TEXT = json.dumps(CLEAN, ensure_ascii=False)
seeded = examples(150)


@pytest.mark.parametrize(
    "case", fixture_json("calls.json") + fixture_json("reported-calls.json"), ids=lambda case: case["name"]
)
def test_calls_as_models_write_them(case):
    if "refusal_mentions" in case:
        text = refusal(case["call"])
        assert [each for each in case["refusal_mentions"] if each not in text] == []
        return
    for asked, expected in zip(read(case["call"]).questions, case["reads_as"], strict=True):
        found = {
            **asked.model_dump(by_alias=True),
            "labels": [option.label for option in asked.options],
            "values": [option.value for option in asked.options],
            "recommended": [option.recommended for option in asked.options],
        }
        assert {key: found[key] for key in expected} == expected


VARIANTS = {
    "text": TEXT,
    **{name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "bytearray": bytearray(TEXT.encode()),
    "byte-order mark": f"\ufeff{TEXT}",
    "windows lines": json.dumps(CLEAN, indent=2).replace("\n", "\r\n"),
    "fence": f"```json\n{TEXT}\n```\n",
    "fence on one line": f"```{TEXT}```",
    "tilde fence, unclosed": f"~~~\n{TEXT}",
    "twice": json.dumps(TEXT),
    "fenced, then encoded": json.dumps(f"```json\n{TEXT}\n```"),
    "trailing commas": TEXT[:-4] + ",],},],}",
    "no-break spaces": TEXT.replace('": ', '":\xa0'),
    "repeated": TEXT * 2,
    "repeated in another form": f"{TEXT}\n{CLEAN!r}",
    "after an empty object": "{}" + TEXT,
    "between empty objects": "{ } " + TEXT + "{}",
    "python": repr(CLEAN),
    "questions as JSON": {"questions": json.dumps(CLEAN["questions"])},
    "questions as python": {"questions": repr(CLEAN["questions"])},
    "each question as JSON": {"questions": [json.dumps(CLEAN["questions"][0])]},
    "options as a tuple's text": call({**CLEAN["questions"][0], "answers": repr(('It\'s "A", ]', "B\\n"))}),
    "a question in place of the list": {"questions": CLEAN["questions"][0]},
    "bare list": CLEAN["questions"],
    "bare question": CLEAN["questions"][0],
    "other mappings and sequences": MappingProxyType({"questions": tuple(CLEAN["questions"])}),
    "empty optionals": call({**CLEAN["questions"][0], "several": ""}),
    "the same key twice": TEXT.replace('"heading": "Pick"', '"heading": "Pick", "heading": "Pick"'),
}


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_every_dialect_mends_what_has_one_meaning(dialect):
    expected = read(CLEAN, dialect).questions
    assert [option.label for option in expected[0].options] == CLEAN["questions"][0]["answers"]
    assert {name: read(each, dialect).questions for name, each in VARIANTS.items()} == dict.fromkeys(
        VARIANTS, expected
    )


def test_a_call_cut_anywhere_is_refused_as_cut_off():
    text = json.dumps(call(question("Qué?", ["A\\", 1.5], several=True, id=None)))
    assert [cut for cut in range(1, len(text)) if "cut off" not in refusal(text[:cut])] == []


def test_numbers_keep_their_spelling():
    text = '{"question": "Which?", "options": [3.10, 3.1, 1e999, NaN, -0.0, true, %s]}' % ("9" * 5000)
    assert labels(text) == ["3.10", "3.1", "1e999", "NaN", "-0.0", "true", "9" * 5000]


def test_half_a_surrogate_pair_is_replaced_and_a_whole_one_is_joined():
    assert first('{"question": "a\\ud83d"}').question == "a\ufffd"
    assert first({"question": "\ud83d\ude42 \udc80"}).question == "🙂 \ufffd"


def test_models_and_enums_are_read_as_their_values():
    class Colour(str, enum.Enum):
        RED = "red"

    asked = Question(question="Which?", multiSelect=True, options=[Option(label="A", value="a")])
    assert read([asked]).questions == [asked]
    assert labels(question(options=[Colour.RED])) == ["red"]


class Broken(dict):
    def items(self):
        raise RuntimeError


def cyclic():
    loop = {}
    loop["questions"] = [loop]
    return loop


def shared_many_times():
    value = ["x" * 100]
    for _ in range(30):
        value = [value, value]
    return value


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "is empty"),
        (None, "the call is null"),
        ("3", "the call is 3"),
        ({}, "questions is missing"),
        ("Which database?", "is not JSON"),
        ('{"question": "A 5" disk?"}', "line 1, column 20"),
        ('{"question": "C:\\new\\dir"}', "is not JSON"),
        ('{"question": "A?"} {"question": "B?"}', "Extra data"),
        ('{}{"question": "A?"}{"question": "A', "cut off"),
        ('{"question": "A?", "options": [,]}', "is not JSON"),
        ('{"question": "A?", "question": "B?"}', '"question" twice'),
        (b'{"question": "caf\xe9"}', "not UTF-8 at byte 17"),
        (["Postgres", "SQLite"], "questions[0] is"),
        (question(options=[]) | {"answers": "A, B"}, "answers must be a list"),
        (question(options=[]) | {"answers": "[__import__('os')]"}, "answers must be a list"),
        (question(extra=object()), '"object", which is not JSON'),
        (question(extra=1 << 20000), "20001 bits"),
        (Broken(), "RuntimeError"),
        (cyclic(), "nested"),
        (shared_many_times(), "too many JSON values"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else type(value).__name__,
)
def test_what_cannot_be_read_is_refused_with_its_cause(arguments, cause):
    assert cause in refusal(arguments)


@pytest.mark.parametrize("form", [str, str.encode, json.loads])
def test_the_size_limit_counts_bytes(form):
    def of_size(size):
        return form('{"question":"' + "é" * 1000 + "x" * (size - 2015) + '"}')

    assert first(of_size(MAX_CALL_BYTES)).question.startswith("é")
    assert "1 MiB" in refusal(of_size(MAX_CALL_BYTES + 3))


@pytest.mark.parametrize("form", [str, json.loads])
def test_the_depth_limit_is_32_and_leaves_strings_out(form):
    def of_depth(depth):
        return form(
            '{"question": "'
            + "[" * 99
            + '", "options": [1], "x": '
            + "[" * (depth - 1)
            + "]" * (depth - 1)
            + "}"
        )

    assert first(of_depth(32)).question == "[" * 99
    assert "at most 32" in refusal(of_depth(33))


@pytest.mark.parametrize("form", [str, json.loads])
def test_the_limit_on_values_leaves_strings_out(form):
    def of_values(count):
        return form(json.dumps({"question": "[a, b]," * 30_000, "options": [1], "x": [0] * (count - 4)}))

    assert labels(of_values(20_000)) == ["1"]
    assert "too many JSON values; at most 20000" in refusal(of_values(20_001))


def test_mending_keeps_nothing_for_each_escape():
    text = "['" + "\\" * 1_000_000
    tracemalloc.start()
    try:
        assert "cut off" in refusal(text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(text)


scalars = st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text()


@seeded
@given(st.lists(scalars | st.dictionaries(st.text(), scalars | st.lists(scalars, max_size=2), max_size=2)))
def test_a_python_literal_reads_as_its_value(value):
    assert decode(repr(value)) == value


keys = st.sampled_from(
    ["questions", "question", "heading", "answers", "answer", "id", "shows", "several", "type"]
)
wild = scalars | st.floats() | st.integers() | st.binary() | st.text(st.characters(categories=["Cs", "Zs"]))
anything = st.recursive(
    wild, lambda each: st.lists(each, max_size=3) | st.dictionaries(keys, each), max_leaves=8
)


@seeded
@given(
    st.sampled_from(DIALECT_NAMES),
    anything | st.dictionaries(keys, anything, max_size=2).map(question().__or__),
)
def test_anything_is_refused_or_gives_an_ask_that_survives_json(dialect, arguments):
    try:
        ask = read(arguments, dialect)
    except Refusal as refused:
        assert str(refused).encode().startswith(b"Nothing was shown")
    else:
        assert Ask.model_validate_json(ask.model_dump_json()) == ask


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (r'{"a": "\uD83D\ude42\ude42\ud83d"}', "🙂\ufffd\ufffd"),
        (r'{"a": "\\ud83d \\\ud83d"}', "\\ud83d \\\ufffd"),
        (r"{'a': '\U0000d83d'}", "\ufffd"),
        (r'"{\"a\": \"\\ud83d\"}"', "\ufffd"),
        ('{"a": "\ud83d\ude42\udc80"}', "🙂\ufffd"),
    ],
    ids=ascii,
)
def test_no_spelling_of_a_lone_surrogate_gets_through(sent, meant):
    assert decode(sent) == {"a": meant}
