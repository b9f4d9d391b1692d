"""`Result.arguments` is what a host keeps in the model's history in place of the raw call."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import from_json

from askuser import Interrupted, Outcome, Result, Tool
from askuser._wire.dialects import DIALECT_NAMES
from askuser.testing import keys
from tests.examples import examples
from tests.wire.support import call, question

CALL = call()
TEXT = json.dumps(CALL, indent=1)


def tool(**options):
    return Tool(frontend=lambda ask: Outcome(status="cancelled"), **options)


@pytest.mark.parametrize("text", [TEXT, '{"question": "Which?", "options": [3.10]}', '{"questions": 5}'])
def test_a_valid_object_is_kept_as_it_was_written(text):
    assert tool().handle(text).arguments == text


@pytest.mark.parametrize("options", [{}, {"denied": True}])
@pytest.mark.parametrize(
    "sent",
    [
        CALL,
        CALL["questions"],
        repr(CALL),
        TEXT * 2,
        json.dumps(TEXT),
        f"```json\n{TEXT}\n```",
        f"\ufeff{TEXT}",
        f"{TEXT[:-1]},}}",
        f"[ASK_USER]{TEXT}[/ASK_USER]",
        TEXT.encode("utf-16"),
    ],
    ids=range(10),
)
def test_a_mended_call_is_the_json_that_was_meant(sent, options):
    assert json.loads(tool(**options).handle(sent).arguments) == CALL


@pytest.mark.parametrize(
    "sent", [TEXT[:-9], "", "null", "5", None, "[" * 9999, "x" * 2**21, object()], ids=range(8)
)
def test_a_call_that_cannot_be_read_is_an_empty_object(sent):
    result = tool().handle(sent)
    assert (result.is_error, result.arguments) == (True, "{}")


PIECES = [
    '"a"',
    '"\\ud83d"',
    '"\ud83d"',
    '"a\nb"',
    "NaN",
    "-Infinity",
    "1e999",
    "None",
    "'a'",
    "[1,]",
    '"',
    "{",
]


@examples(100)
@given(st.lists(st.sampled_from(PIECES), max_size=3))
def test_a_strict_parser_reads_it_whatever_was_sent(pieces):
    arguments = tool().handle(f'{{"question": "Which?", "options": [{", ".join(pieces)}]}}').arguments
    json.dumps(dict(from_json(arguments.encode())), allow_nan=False)
    assert arguments.startswith("{")


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_with_only_the_ask_at_hand_it_is_that_call_in_the_dialects_fields(name):
    asking = tool(dialect=name)
    read = asking.read(call(question(options=[{"answer": "A", "says": "Fast"}, "B"])))
    arguments = asking.result(read, Outcome(status="cancelled")).arguments
    assert asking.read(arguments).questions == read.questions


def test_ctrl_c_gives_the_call_too():
    with pytest.raises(Interrupted) as pressed:
        Tool(frontend=keys("ctrl+c")).handle(repr(CALL))
    assert json.loads(pressed.value.result.arguments)["questions"][0]["question"] == "Which?"


def test_a_hosts_own_result_has_an_empty_object_that_is_not_stored():
    result = Result(text="Done.")
    assert (result.arguments, "arguments" in result.model_dump()) == ("{}", False)
