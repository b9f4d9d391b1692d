import re
import subprocess
import sys
from itertools import count
from unittest import mock

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console

from askuser._view.content import highlight, markdown_inline
from askuser._view.content.code import preview_rows
from askuser._view.content.inline import inline_spans, label_spans
from askuser._view.content.languages import LEXERS
from askuser._view.content.prose import prose_rows
from askuser._view.readback.record import ReadBack
from askuser._view.rows import Layered, Row, segments, text_of
from askuser._view.theme import STYLES
from tests.examples import examples
from tests.person import Person
from tests.strategies import texts
from tests.view.texts import DIFF, MARKUP, PLAN, check_rows, has_table, hidden, undrawn, written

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


@examples(600)
@given(texts(MARKUP, 40), st.integers(16, 100))
def test_any_text_at_any_width_fits_and_shows_every_character_in_order(text, width):
    for rows in (prose(text, width), preview(text, width)):
        check_rows(rows, width)
        assert not hidden(text, "".join(lines(rows)))
        assert not undrawn(text, prose(text, 4000) if has_table(rows) else rows)
    uncoloured = preview_rows(text, width, markdown=True, coloured=False)
    assert list(map(text_of, uncoloured)) == [row.text for row in preview(text, width)]


@examples(100)
@given(st.lists(texts(MARKUP, 40), min_size=5, max_size=5), st.integers(30, 110), st.integers(10, 30))
def test_every_letter_of_a_call_can_be_reached_in_the_panel(drawn, columns, rows):
    # Each of these letters is in the call once, so only its own row can show it.
    own = map(chr, count(0x4E00))
    fields = [re.sub("^|word|Ab|x", lambda _: next(own), text) for text in drawn]
    option = dict(zip(("label", "description", "preview"), fields[2:], strict=True))
    person = Person(
        {"question": fields[0], "context": fields[1], "options": [option, "B"]}, size=(columns, rows)
    )
    # Pages of blank rows look alike, so only a longer run of equal frames means that paging has ended.
    patience = 2 + max(sum(map(str.isspace, text)) for text in fields)
    seen, before, repeats = [], [], 0
    while repeats < patience:
        repeats = repeats + 1 if person.frame.rows == before else 0
        if not repeats:
            check_rows(before := person.frame.rows, columns)
            seen += person.lines
        person.press("pgdn")
    question = person.state.question
    for text in (
        question.question,
        question.context,
        *question.options[0].model_dump(include=set(option)).values(),
    ):
        assert set(hidden(text or "", "")) <= set("".join(seen))
    check_rows(
        list(ReadBack(person.reply("1").outcome, call=person.state.ask, full=True).rows(columns)), columns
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
        *["COUNT(*), COUNT(*)", "rm -rf *cache*", "* * * * * /bin/job", "* * * * *", "* 5 * * * job", "***"],
        *["# of retries: 3", "## Two ##", "- - x", "a***b***c", "f(**), g(**)", "a=`date`", "`pwd`/x"],
        *["| run | on |\n|---|---|\n| rm -rf | /tmp/x | /* |", "| a | b |\n|-|-|\n| del | yes | ❌ |"],
        *[
            "| a | b |\n|-|-|\n| x || y |",
            "> | a | b |\n> |-|-|",
            "[a](<https://e.org>)",
            "[a](http://e.org/\\_)",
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
    assert {
        "# Move sessions to Redis",
        "   • behind a *flag*",
        "1. Switch over",
        "Redis  │  0.4 ms",
        "─" * 60,
    } <= set(lines(rows))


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


def test_a_fences_word_is_dropped_only_if_it_is_a_language():
    assert lines(prose("```DROP_PROD_DB\nx\n```")) == ["DROP_PROD_DB", "  x"]
    assert lines(prose("```SQL\nx\n```")) == ["  x"]


def test_a_long_run_of_dense_emphasis_is_drawn_as_written():
    line = "- " + "**a** " * 4 + "b"
    assert lines(prose(line)) == ["• a a a a b"]
    assert lines(prose("\n".join([line] * 20))) == [line] * 20


def test_a_table_keeps_the_backslash_before_a_pipe():
    assert lines(prose("| a | b |\n|-|-|\n| grep x\\|y | z |"))[2] == "grep x\\|y │ z"


def test_a_star_before_a_word_is_a_bullet():
    assert lines(prose("* one\n* **two**\n* `three`")) == ["• one", "• two", "• `three`"]


@given(
    texts(["`", "`", "``", " ", " ", "\n", "word", "=", "*.py", "`a*b*`", "`[a](http://b)`", "é", "."], 14)
)
def test_code_spans_are_drawn_the_same_with_and_without_the_parser(text):
    def characters(spans):
        return [(character, style) for part, style in spans for character in part]

    alone = characters(label_spans(text, "prose", markdown=True))
    with mock.patch.object(markdown_inline, "styled_slices", wraps=markdown_inline.styled_slices) as parser:
        parsed = characters(inline_spans(f"**b** \n{text}", "prose", markdown=True))
    assert parser.called
    # Markup that falls outside every code span is for the parser alone to draw.
    assume(not any({"emphasis", "link"} & set(getattr(style, "names", ())) for _, style in parsed))
    assert parsed[3:] == alone


@pytest.mark.parametrize(
    "text", ["a `b` c", "`` a`b ``", "` a`, `b `", "``a` `b``", "```a `b`", "(`a`).", "`a"]
)
def test_code_spans_are_those_of_commonmark(text):
    tokens = MarkdownIt("zero").enable("backticks").parseInline(text)[0].children
    spans = [each.content.strip() for each in tokens if each.type == "code_inline"]
    assert [each.strip() for each in styled(prose(text), "code")] == spans


@pytest.mark.parametrize(
    "text", ["rm -rf `cat dirs.txt`", "**Run** rm -rf `cat dirs.txt`", "- rm `cat dirs.txt`"]
)
def test_a_code_span_keeps_its_backticks_dimmed(text):
    assert lines(prose(text))[0].endswith(" `cat dirs.txt`")
    assert (styled(prose(text), "code"), styled(prose(text), "code_mark")) == (["cat dirs.txt"], ["`", "`"])


def test_code_may_be_given_more_width_than_prose():
    rows = prose_rows("one two three\n```\none two three\n```", "prose", 8, markdown=True, code_width=20)
    assert list(map(text_of, rows)) == ["one two", "three", "  one two three"]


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

    @pytest.mark.parametrize("language", sorted(set(LEXERS.values())))
    def test_each_listed_language_is_coloured(self, language):
        rows = preview(f'```{language}\nFROM a\nif x = "b" # c\n<a b="c">[d]\n```')
        assert {style for row in rows for text, style in row.spans if text} - {"preview"}


class TestWhatWouldBeSlowIsDrawnAsWritten:
    @pytest.mark.parametrize(
        ("language", "code"),
        [
            ("mcfunction", "1" * 499 + "x"),
            ("c", ("a" + " " * 400 + "\n") * 9 + "!"),
            ("c", "a" + " \n" * 1500 + "!"),
            ("py", "'" + "a" * 400 + "'"),
        ],
        ids=["an untested language", "long blank lines", "many blank lines", "a long line"],
    )
    def test_code_that_no_lexer_is_given(self, language, code, monkeypatch):
        monkeypatch.setattr(highlight, "_lexer", lexer := mock.Mock())
        assert "".join(styled(preview(f"```{language}\n{code}\n```"), "preview")) == code.replace("\n", "")
        assert not lexer.called

    @pytest.mark.parametrize("language", ["c", "cpp"])
    def test_continued_comments_do_not_hang_the_c_lexers(self, language):
        rows = preview(f"```{language}\nint a " + "//\\\n" * 60 + "!\n```")
        assert (len(rows), styled(rows, "code_keyword")) == (61, ["int"])

    def test_code_far_into_a_text(self):
        rows = preview("```py\n" + "pass\n" * 4000 + "```\n```py\npass\n```")
        assert lines(rows) == ["pass"] * 4001
        assert 16_000 <= len("pass\n") * len(styled(rows, "code_keyword")) <= 18_000

    @pytest.mark.parametrize(("columns", "is_table"), [(20, True), (21, False), (1500, False)])
    def test_a_table_of_many_columns(self, columns, is_table):
        text = "|a" * columns + "|\n" + "|-" * columns + "|" + "\nx" * 98
        rows = prose(text, 4000)
        assert has_table(rows) == is_table
        assert is_table or lines(rows) == text.split("\n")

    def test_a_seventh_language(self):
        languages = ["py", "js", "go", "rs", "java", "c", "rb", "python"]
        rows = preview("".join(f"```{each}\nx = {number};\n```\n" for number, each in enumerate(languages)))
        assert styled(rows, "code_number") == list("0123457")

    def test_double_stars_inside_strong_text(self):
        assert lines(prose("*" * 8 + "a" + "*" * 8)) == ["*" * 6 + "a" + "*" * 6]

    def test_a_line_of_very_many_stars(self):
        assert lines(prose("**a** " * 10 + "\n" + "**b** " * 11, 200)) == [
            " ".join("a" * 10),
            ("**b** " * 11)[:-1],
        ]

    def test_a_very_long_description(self):
        text = "**a** `b` https://e.org\n" * 700
        assert inline_spans(text, "description", markdown=True) == ((text, "description"),)


class TestInThePanel:
    def test_a_label_has_code_spans_alone_and_goes_back_as_written(self):
        person = Person(CALL)
        assert all(text in person.screen for text in ("Use `uv`?", "1. `uv` *now*", "*Fast*"))
        assert person.reply("1").sent == [["`uv` *now*"]]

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

    def test_only_the_descriptions_near_the_view_are_parsed(self):
        options = [{"label": f"A{number}", "description": f"**b{number}** `c`"} for number in range(1000)]
        with mock.patch.object(
            markdown_inline, "styled_slices", wraps=markdown_inline.styled_slices
        ) as parser:
            assert "b1 `c`" in Person({"question": "Which?", "options": options}).screen
        assert 0 < parser.call_count < 100

    def test_only_what_is_in_view_is_highlighted(self, monkeypatch):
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
        ("Use `uv` on `*.py` or `a*b*c`?", []),
        ("Use **uv**?", ["markdown_it"]),
        ("```py\npass\n```", ["pygments"]),
    ],
)
def test_a_parser_or_lexer_is_imported_only_for_a_text_that_needs_it(text, imported):
    program = (
        "import sys, askuser, askuser.testing, rich\n"
        "from tests.person import Person\n"
        "option = {'label': 'A', 'description': 'B', 'preview': sys.argv[1]}\n"
        "rich.print(Person({'question': sys.argv[1], 'options': [option]}).reply('1').outcome)\n"
        "print([name for name in ('markdown_it', 'pygments') if name in sys.modules])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, text], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.splitlines()[-1] == str(imported)
