"""Reading a call, in every dialect."""

import json

from askuser._model.ask import Ask
from askuser._model.errors import Refusal
from askuser._model.outcome import Answer, Outcome
from askuser._model.settings import Settings
from askuser._wire.dialects import DIALECT_NAMES, get_dialect
from askuser._wire.fields import OPTION_SPELLINGS, QUESTION_SPELLINGS
from askuser._wire.limits import MAX_CALL_BYTES
from tests.wire.support import fixture_json

DIALECTS = [get_dialect(name) for name in DIALECT_NAMES]
SEEDS = [case["call"].encode() for case in fixture_json("calls.json")]
SEEDS += [json.dumps(case["call"]).encode() for case in fixture_json("reference-calls.json")]
WORDS = [
    f'"{key}":"x",' for keys in (*QUESTION_SPELLINGS.values(), *OPTION_SPELLINGS.values()) for key in keys
]
WORDS += ["null", "None", "true", "NaN", "1e999", "3.10", "[]", "{}", "\\ud800", "\\u2028", "\\x00", "```"]
WORDS += ["Other", " (Recommended)", "yesno", "choice", "new_session", "[ASK_USER]", '"tool_use_id":1,']


def check(data):
    for dialect in DIALECTS:
        try:
            ask = dialect.read(data, Settings())
        except Refusal as refusal:
            lines = str(refusal).split("\n")
            assert len(lines) <= 13 and str(refusal).splitlines() == lines and str(refusal).encode()
            continue
        assert Ask.model_validate_json(ask.model_dump_json()) == ask
        answers = [Answer.to(each, [option.label for option in each.options[:1]]) for each in ask.questions]
        assert dialect.word(ask, Outcome.sent(ask, answers)).encode()


def run(call):
    try:
        # The dialect with the widest limits, which reads the most.
        return bool(get_dialect("marker").read(call, Settings()))
    except Refusal:
        return False


def filled(start, unit, end=""):
    return lambda size: start + unit * (size // len(unit.encode())) + end


def options(count):
    return {"question": "Q", "options": [{"label": f"Option {at}"} for at in range(count)]}


def shared_lists():
    value = ["x"]
    for _ in range(30):
        value = [value, value]
    return value


SIZE = 100_000
MOST_SECONDS = 1
SHAPES = {
    "one long question": filled('{"question":"', "é ", '"}'),
    "many options": lambda size: json.dumps(options(size // 1000)),
    "one question many times": lambda size: json.dumps([{"question": "Q"}] * (size // 1000)),
    # These three are made smaller, which keeps them within the limit on values.
    "many rows in a preview": lambda size: filled(
        '{"question":"Q","options":[{"label":"A","shows":[', '"r",', '"r"]}]}'
    )(size // 25),
    "a Python literal": lambda size: filled("{'question':'Q','x':[", "{'a':None,},", "]}")(size // 25),
    "one key many times": lambda size: filled('{"question":"Q"', ',"a":[1]', "}")(size // 25),
    "a long number": filled('{"question":', "9", "}"),
    "quotes that never close": filled("[" * 20 + "]" * 19 + "[]" * 20 + '"', '\\"'),
    "backslashes": filled("['", "\\"),
    "commas and spaces": filled("[1", "," + " " * 999),
    "spaces after a comma": filled("[1,", " ", "x"),
    "line breaks escaped twice": filled('{"question":"Q","context":"Go.', "\\\\n", 'A"}'),
    "letters escaped twice": filled('{"question":"', "\\\\u00e9", '"}'),
    "carriage returns": filled('{"question":"', "a\\r", '"}'),
    "backticks": filled("", "`"),
    "brackets after Other": filled('{"question":"Q","options":["Other ', "( ", '"]}'),
}
PAST_LIMITS = {
    "50 MiB of text": lambda: '{"question":"' + "x" * 50 * MAX_CALL_BYTES + '"}',
    "50 MiB in a dict": lambda: {"question": "x" * 50 * MAX_CALL_BYTES},
    "a billion shared lists": shared_lists,
    "nested 33 deep": lambda: '{"question":"Q","x":' + "[" * 32 + "]" * 32 + "}",
    "nested a million deep": lambda: "[" * 1_000_000,
    "300,000 values": lambda: '{"question":"Q","x":[' + "[]," * 300_000 + "]}",
    "1,001 options": lambda: options(1001),
    "30,000 options": lambda: json.dumps(options(30_000)),
    "50,000 questions": lambda: json.dumps([{"question": "Q"}] * 50_000),
}
