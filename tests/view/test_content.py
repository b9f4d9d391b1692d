import re
import subprocess
import sys
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from askuser._view.content.code import preview_rows
from askuser._view.content.prose import prose_rows
from askuser._view.rows import Layered, Row, segments, text_of
from askuser._view.scrollback_record import ReadBack
from askuser._view.theme import STYLES
from tests.person import Person
from tests.strategies import texts
from tests.view.texts import DIFF, MARKUP, PLAN, check_rows, hidden, written

CALL = {"question": "Use `uv`?", "options": [{"label": "`uv` *now*", "description": "*Fast*"}, "No"]}


def prose(text, width=60):
    return [Row(spans) for spans in prose_rows(text, "prose", width, markdown=True)]


def preview(text, width=60):
    return [Row(spans) for spans in preview_rows(text, width, markdown=True)]


def lines(rows):
    return [row.text.rstrip() for row in rows]


def styled(rows, name):
    """The text that has this style."""
    spans = (span for row in rows for span in row.spans)
    return [text for text, style in spans if name in (style.names if isinstance(style, Layered) else [style])]


def links(rows):
    console = Console()
    drawn = segments(rows, console, STYLES, ascii=False)
    return [(each.text, each.style.link) for each in drawn if each.style and each.style.link]


@settings(max_examples=600)
@given(texts(MARKUP, 40), st.integers(16, 100))
def test_any_text_at_any_width_fits_and_hides_nothing(text, width):
    for rows in (prose(text, width), preview(text, width)):
        check_rows(rows, width)
        assert not hidden(text, "".join(lines(rows)))
    uncoloured = preview_rows(text, width, markdown=True, coloured=False)
    assert list(map(text_of, uncoloured)) == [row.text for row in preview(text, width)]


@settings(max_examples=100)
@given(st.lists(texts(MARKUP, 40), min_size=5, max_size=5), st.integers(30, 110), st.integers(10, 30))
def test_every_letter_of_a_call_can_be_reached_in_the_panel(drawn, columns, rows):
    # Each of these letters is in the call once, so only its own row can show it.
    own = map(chr, count(0x4E00))
    fields = [re.sub("^|word|Ab|x", lambda _: next(own), text) for text in drawn]
    option = dict(zip(("label", "description", "preview"), fields[2:], strict=True))
    person = Person(
        {"question": fields[0], "context": fields[1], "options": [option, "B"]}, size=(columns, rows)
    )
    seen, before = [], []
    while (now := person.frame.rows) != before:
        check_rows(now, columns)
        seen += person.lines
        before = now
        person.press("pgdn")
    question = person.state.question
    for text in (
        question.question,
        question.context,
        *question.options[0].model_dump(include=set(option)).values(),
    ):
        assert set(hidden(text or "", "")) <= set("".join(seen))
    check_rows(
        list(ReadBack(person.press("1").outcome, call=person.state.ask, full=True).rows(columns)), columns
    )


@pytest.mark.parametrize(
    "text",
    [
        *["__init__.py", "_private_", "*.py and *.js", "*.py,*.js", "2*3*4", "a**b**c", "*args, **kwargs"],
        *["src/**/*.py and lib/**/x", "<div>", "<!-- a comment -->", r"C:\new\_dir", r"\*a\*", "&amp; &#65;"],
        *["handlers[0](event)", "[a](javascript:go)", "[a]()", "[r]: https://e.org", "![a](https://e.org)"],
        *[
            "[red]x[/]",
            "3. c\n3. d\n1. e",
            "> 100 ms",
            ">=3.10",
            "- old\n+ new",
            "one\n  two\nthree",
            "~~no~~",
        ],
        *[
            "Title\n===",
            "    # indented `code`\n    - x",
            "| a |\n|---|\n| b | extra |",
            "~~~~~~\nwaves",
            "` `",
        ],
    ],
)
def test_what_only_looks_like_markup_is_shown_as_written(text):
    assert lines(prose(text)) == text.split("\n")
    # Also where real Markdown brings the parser in.
    assert lines(prose(f"# H\n\n{text}\n\n`c`"))[2:-2] == text.split("\n")


def test_markdown_is_drawn():
    rows = prose(PLAN)
    assert styled(rows, "main_heading") == ["Move sessions to Redis"]
    assert styled(rows, "code") == ["app/__init__.py"]
    assert (styled(rows, "strong"), styled(rows, "emphasis")) == (["everyone"], ["flag"])
    assert styled(rows, "code_keyword") == ["def", "return"]
    assert {"   • behind a flag", "1. Switch over", "Redis  │  0.4 ms", "─" * 60} <= set(lines(rows))


def test_a_line_break_inside_a_code_span_is_kept():
    assert lines(prose("a `b\nc` and `d`"))[0] == "a `b"


def test_a_wide_table_wraps_its_cells():
    rows = lines(prose("| A | B |\n|-|-|\n| one two three four | five six seven eight |", 24))
    assert rows[2:] == ["one two    │ five six", "three four │ seven", "           │ eight"]


def test_a_long_list_and_a_long_fence_in_it_are_drawn_alike_to_their_ends():
    text = "1. a\n   ```py\n" + "   pass\n" * 900 + "   ```\n" + "    - **b**\n" * 300
    rows = prose(text)
    assert styled(rows, "code_keyword") == ["pass"] * 900
    assert lines(rows)[901:] == ["    • b"] * 300


def test_what_follows_a_fences_language_is_shown():
    assert lines(preview("```py title=a.py\npass\n```")) == ["py title=a.py", "pass"]


def test_japanese_fills_its_rows_and_none_begins_with_a_full_stop():
    assert lines(prose("Redis を使います。次です", 16)) == ["Redis を使いま", "す。次です"]


class TestLinks:
    def test_a_link_shows_its_address_and_only_that_opens(self):
        rows = prose("See [the docs](https://e.org/a).")
        assert lines(rows) == ["See the docs (https://e.org/a)."]
        assert links(rows) == [("https://e.org/a", "https://e.org/a")]

    def test_each_row_of_a_wrapped_address_opens_all_of_it(self):
        address = "https://e.org/" + "p" * 30
        rows = prose(address, 20)
        assert [target for _, target in links(rows)] == [address] * 3
        assert written(rows).count(f";{address}\x1b\\") == 3

    @pytest.mark.parametrize(
        ("text", "target"),
        [
            ("(https://e.org/a_(b)), then", "https://e.org/a_(b)"),
            ("`http://e.org/a`", "http://e.org/a"),
            ("**https://e.org**", "https://e.org"),
            ("はhttps://e.org/aを見る", "https://e.org/a"),
            ("https://e.org/日本", "https://e.org/%E6%97%A5%E6%9C%AC"),
            ("https://e.org/a\x1b\\\x07b", "https://e.org/a"),
        ],
    )
    def test_where_an_address_ends(self, text, target):
        assert [each for _, each in links(prose(text))] == [target]

    @pytest.mark.parametrize(
        "text", ["file:///etc/hosts", "[a](ftp://e.org)", "git+https://e.org", "http://."]
    )
    def test_no_other_scheme_is_a_link(self, text):
        assert links(prose(text)) == []


class TestPreviews:
    @pytest.mark.parametrize(
        "text", [DIFF, f"```diff\n{DIFF}\n```", f"```\n{DIFF}\n```", DIFF.split("@@\n")[1]]
    )
    def test_a_diff_is_coloured_with_or_without_a_fence(self, text):
        assert styled(preview(text), "diff_removed") == ["-    self.token = fetch()"]
        assert styled(preview(text), "diff_added")[0] == "+    with self.lock:"

    def test_a_diff_is_coloured_as_a_context_too(self):
        assert styled(prose(DIFF), "diff_removed") == ["-    self.token = fetch()"]

    def test_a_drawing_keeps_its_spacing_and_has_no_colour(self):
        drawing = "+----+\n| *a* |   `b`\n+----+\n\n  # c\n- d"
        rows = preview(drawing)
        assert lines(rows) == drawing.split("\n")
        assert {style for row in rows for _, style in row.spans} == {"preview"}

    def test_a_wrapped_line_is_marked(self):
        assert lines(preview("```py\nprint(1234567890)\n```", 10)) == ["print(1234", "↳ 567890)"]

    def test_tabs_become_spaces(self):
        assert lines(preview("```make\nall:\n\tcc a.c\n```")) == ["all:", "    cc a.c"]

    def test_an_unknown_language_is_plain(self):
        assert styled(preview("```nonesuch\ndef f\n```"), "preview") == ["def f"]


class TestInThePanel:
    def test_a_label_has_code_spans_alone_and_goes_back_as_written(self):
        person = Person(CALL)
        assert all(text in person.screen for text in ("Use uv?", "1. uv *now*", "  Fast"))
        assert person.press("1").sent == [["`uv` *now*"]]

    @pytest.mark.parametrize(("preset", "changed"), [("crucible", {}), ("native", {"markdown": False})])
    def test_with_the_setting_off_all_is_as_written(self, preset, changed):
        screen = Person(CALL, preset, **changed).screen
        assert all(text in screen for text in ("Use `uv`?", "`uv` *now*", "*Fast*"))

    @pytest.mark.parametrize(
        ("question", "bold"),
        [
            ("One.\nTwo?", ["One.", "Two?"]),
            ("One.\n\nTwo?", ["Two?"]),
            ("Which?\n\n- a\n- b", []),
            ("This?\n\n```\na\n\nb\n```", []),
        ],
    )
    def test_only_the_last_paragraph_or_a_short_question_is_bold(self, question, bold):
        assert styled(Person({"question": question}).frame.rows, "question") == bold

    def test_only_what_is_in_view_is_highlighted(self, monkeypatch):
        from askuser._view.content import highlight

        lexed, tokens = [], highlight._tokens
        monkeypatch.setattr(
            highlight, "_tokens", lambda piece, lexer: lexed.append(piece) or tokens(piece, lexer)
        )
        code = "```py\n" + "print(1234567890)\n" * 5000 + "```"
        person = Person({"question": "Which?", "context": code, "options": [{"label": "A", "preview": code}]})
        assert "print" in person.press("pgdn", "down").screen
        assert len(lexed) == 2


@pytest.mark.parametrize(
    ("text", "imported"),
    [
        ("Is 2*3 in *.py or __init__.py? See https://e.org", []),
        (DIFF, []),
        ("Use `uv`?", ["markdown_it"]),
        ("```py\npass\n```", ["pygments"]),
    ],
)
def test_a_parser_or_lexer_is_imported_only_for_a_text_that_needs_it(text, imported):
    program = (
        "import sys, askuser, askuser.testing, rich\n"
        "from tests.person import Person\n"
        "option = {'label': 'A', 'description': 'B', 'preview': sys.argv[1]}\n"
        "rich.print(Person({'question': sys.argv[1], 'options': [option]}).press('1').outcome)\n"
        "print([name for name in ('markdown_it', 'pygments') if name in sys.modules])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, text], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.splitlines()[-1] == str(imported)
