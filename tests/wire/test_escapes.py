import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser._wire.dialects import DIALECT_NAMES
from askuser._wire.escapes import TextMender
from tests.examples import examples
from tests.wire.support import first, labels, question

seeded = examples(200)


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (r"Two writers.\nWhich database?", "Two writers.\nWhich database?"),
        (r"It's done.\n\n- the users' data\nI can go on", "It's done.\n\n- the users' data\nI can go on"),
        (r"Line one\nLine two", "Line one\nLine two"),
        (r"Plan A:\r\n\r\n1. \"Copy\"\n\tthen go", 'Plan A:\n\n1. "Copy"\n\tthen go'),
        (r"Run:\n```sh\nmake\n```\nGo?", "Run:\n```sh\nmake\n```\nGo?"),
        (r"Plan:\n\n- split on `\n` or \n, not '\t'", "Plan:\n\n- split on `\\n` or \\n, not '\\t'"),
        (r"Plan:\n\n- copy C:\new\user to src\temp", "Plan:\n\n- copy C:\\new\\user to src\\temp"),
        (r"Plan:\n\n- copy C:\\new", "Plan:\n\n- copy C:\\new"),
        (r"計画です。\n進めますか？", "計画です。\n進めますか？"),
        (r"Caf\u00e9 \u2014 or tea?", "Café — or tea?"),
        (r"Don\u2019t?", "Don’t?"),
        (r"Ship \ud83d\ude80?", "Ship 🚀?"),
        (r"API\u3092\u4f7f\u3046?\n\u306f\u3044", "APIを使う?\nはい"),
        ("Which\r cache\r\r layer\r?\r", "Which cache layer?"),
        ("One.\r\nTwo.\r\r\nThree?", "One.\nTwo.\nThree?"),
        ("Plan:\r\r- one\r  more", "Plan:\n\n- one\n  more"),
    ],
)
def test_what_has_one_meaning_is_mended(sent, meant):
    assert first(question(sent)).question == meant
    assert first(question(meant)).question == meant


@pytest.mark.parametrize(
    "text",
    [
        r"C:\new\user",
        r"C:\new",
        r"D:\nVidia\temp",
        r"C:\u00e9",
        r"src\new\test.py",
        r"..\new",
        r"\\nas\new",
        r"home\u1001",
        r"HKLM:\new",
        r"\n",
        r"\r\n",
        r"Split on \n\n or \n?",
        r"End lines with \r\n. Agreed?",
        r'print("Done.\nBye")',
        r"printf 'a\n\nb'",
        r"printf 'a\n\nb\n- c'",
        r"Run sed 's/a b/c.\nDone/' on it?",
        r"Run echo -e a\nB > f?",
        r"Run echo -e Hi.\nBye > f?",
        r"printf a\n\nb",
        r"Write a\nB to it?",
        r"Use `a.\n\nB`?",
        r"^\d+\.\nX$",
        r"$\nabla \times \nu$",
        r"Use \u2014 here?",
        r"Write the escape \u00e9?",
        r"Write é as \u00e9?",
        r'Is "caf\u00e9" right?',
        r"Half \ud83d?",
        "Real\nbreak, and.\\nThis",
    ],
)
def test_what_may_be_meant_as_written_stays(text):
    asked = first(question(text, [{"answer": text, "says": text, "shows": text}]))
    option = asked.options[0]
    assert {asked.question, option.label, option.description, option.preview} == {text}


def test_a_character_and_its_escape_stay_two_options():
    assert labels(question(options=["é", r"\u00e9"])) == ["é", r"\u00e9"]


def test_a_mended_label_is_read_as_any_other_but_ids_and_values_stay():
    asked = first(question(options=[{"label": r"\u8d64", "value": r"\u8d64"}, r"\u5176\u4ed6"], id=r"\u8272"))
    assert (asked.id, [(each.label, each.value) for each in asked.options]) == (
        r"\u8272",
        [("赤", r"\u8d64")],
    )


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_every_dialect_mends_every_text_that_is_shown(name):
    def asked(spell):
        option = {"answer": spell("赤"), "says": spell("暖色です。\n目立つ"), "shows": spell("色:\n  赤")}
        return first(question(spell("どちら?"), [option, "B"], heading=spell("色")), name)

    assert asked(lambda text: json.dumps(text)[1:-1]) == asked(str)


PIECES = [*"\\nrtuC:.`\"' \r\né", r"\n", r"\u00e9", r"\ud83d", r"\ude80", r"\u0000", r"\u0020", "- ", "word"]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_mended_text_is_whole_utf8_with_no_carriage_return(text):
    read = first(question(f"A{text}?")).question
    assert "\r" not in read and read.encode()
    assert read.count("word") == text.count("word")


@pytest.mark.parametrize("count", [2, 3, 33, 34, 35, 100_000])
def test_a_long_run_of_escaped_line_breaks_is_mended_whole(count):
    text = "One" + "\\n" * count + "two"
    assert TextMender(text)(text) == "One" + "\n" * count + "two"


def test_a_very_large_call_keeps_its_escapes_but_not_its_carriage_returns():
    def of_length(length):
        return first({"question": "Plan:\\n\\n- go\r on", "context": "x" * length}).question

    assert (of_length(90_000), of_length(100_000)) == ("Plan:\n\n- go on", "Plan:\\n\\n- go on")
