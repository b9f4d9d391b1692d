import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser import Approval
from askuser._view.approval import approval_rows
from askuser._view.invisible import is_all_visible
from askuser._view.rows import spans_width, text_of


def rows(width=40, **parts):
    return [text_of(row) for row in approval_rows(Approval(title="Run?", **parts), width)]


@pytest.mark.parametrize(
    ("command", "drawn"),
    [
        ("echo `id` **a** [b](c) <!-- d -->", ["  echo `id` **a** [b](c) <!-- d -->"]),
        ("```\nrm x\n```", ["  ```", "  rm x", "  ```"]),
        ("rm -rf ~ #\rls", ["  rm -rf ~ #␍ls"]),
        ("a\r\nb\tc\x1b[2K", ["  a␍", "  b␉c␛[2K"]),
        ("echo \u202egpj.exe", ["  echo <U+202E>gpj.exe"]),
        ("echo א\u200f a\xa0b\u2800", ["  echo א<U+200F> a<U+00A0>b<U+2800>"]),
        ("echo \\ \nrm x", ["  echo \\␠", "  rm x"]),
        ("ls" + " " * 40 + "; rm x", ["  ls" + " " * 36, "↳     ; rm x"]),
    ],
)
def test_a_command_is_drawn_character_for_character(command, drawn):
    assert rows(command=command) == drawn


def test_the_details_follow_the_command_and_the_diff_and_are_not_markdown():
    drawn = rows(command="patch", diff="-a\n \n+b\n", details="In **/srv**")
    assert drawn == ["  patch", "  -a", "   ", "  +b", "In **/srv**"]


def test_code_is_highlighted_but_never_dimmed():
    approval = Approval(title="Run?", command='echo "a"#; rm x', diff="-a\n+b")
    styles = {text: style for row in approval_rows(approval, 40) for text, style in row}
    assert (styles['"a"'], styles["#; rm x"], styles["+b"]) == ("code_string", "preview", "diff_added")


@given(
    st.text(st.sampled_from("a `$\"'#\\\n\r\t\x1b\u202e\u200d\ufe0f漢é\u0301"), min_size=1),
    st.integers(8, 30),
)
def test_the_command_can_be_read_back_from_its_rows(command, width):
    drawn = list(approval_rows(Approval(title="Run?", command=command), width))
    assert all(spans_width(row) <= width and is_all_visible(text_of(row)) for row in drawn)
    text = "".join("\n" * text_of(row).startswith(" ") + text_of(row)[2:] for row in drawn)[1:]
    text = re.sub("[␀-␠]", lambda sign: chr(ord(sign[0]) - 0x2400), text)
    assert re.sub(r"<U\+(\w+)>", lambda sign: chr(int(sign[1], 16)), text) == command
