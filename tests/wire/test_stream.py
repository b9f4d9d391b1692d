import json
import tracemalloc
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser import Tool
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._wire.dialects import DIALECT_NAMES, get_dialect
from askuser._wire.limits import MAX_CALL_BYTES
from askuser._wire.markup import MARKUPS
from askuser._wire.stream import StreamFilter
from tests.examples import examples
from tests.wire.support import call, first, labels, question, read, refusal, sent

MARKER, XML = MARKUPS
ASKED = "It's [/ASK_USER] or ' /> or \"}\"?"
JSON = json.dumps(call(question(ASKED)))
BLOCK = f"[ASK_USER]{JSON}[/ASK_USER]"
TAG = f"<tool_call name=\"@ask\" args='{JSON}' />"
BRACKET = f"[tool: @ask {JSON}]"
PLAIN = json.dumps(call(question('Is "A" <b> & it\'s }?')))


def run(chunks, markup=MARKER):
    stream = StreamFilter(markup)
    return "".join(map(stream.feed, chunks)) + stream.close(), stream.call


def filtered(reply, markup=MARKER):
    whole = run([reply], markup)
    assert run(reply, markup) == whole
    return whole


@pytest.mark.parametrize(
    ("reply", "prose"),
    [
        (f"Before {BLOCK} after", "Before  after"),
        (f"[ASK_USER] {JSON} [/ASK_USER]\n", "\n"),
        (f"A\r\n[ASK_USER]\r\n{JSON}\r\n[/ASK_USER]", "A\r\n"),
        (f"[[ASK_{BLOCK}", "[[ASK_"),
        (f"[ASK_USER]{JSON}", ""),
        (f"[ASK_USER]{JSON}\nThanks", "\nThanks"),
        (f"[ASK_USER]{JSON} [/ASK_US", ""),
        (f"[ASK_USER]{JSON} thanks [/ASK_USER]", " thanks "),
        (f"[ASK_USER]{JSON}}}[/ASK_USER]!", "!"),
        (f"Hi [ASK_USER]\n```json\n{JSON}\n```\n[/ASK_USER]!", "Hi !"),
        (f"[ASK_USER]{json.loads(JSON)!r}[/ASK_USER]", ""),
        (f"```\n{BLOCK}\n```", ""),
        (f"\n~~~json\n{BLOCK}\n~~~\n", "\n\n"),
        (f"```text\n{BLOCK}", ""),
        (f"`code` {BLOCK}", "`code` "),
        (f"```a``` {BLOCK}", "```a``` "),
        (f"An open ` span\n{BLOCK}", "An open ` span\n"),
        (f"```py\nx\n```\n{BLOCK}", "```py\nx\n```\n"),
        (f"I use [ASK_USER] so: {BLOCK}", "I use [ASK_USER] so: "),
    ],
    ids=range(19),
)
def test_a_call_is_found_and_its_markup_is_hidden(reply, prose):
    shown, found = filtered(reply)
    assert (shown, first(found).question) == (prose, ASKED)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "a [link](x) and [ASK_USE",
        f"Write `{BLOCK}` to ask",
        f"``a ` {BLOCK}``",
        f"An open ` {BLOCK}",
        f"Like so:\n```\n{BLOCK}\n```\n",
        f"Like so:\n  ~~~~\n~~~\n```\n{BLOCK}",
        f"Like so:\n```\n``` x\n{BLOCK}",
        f"```python\nprint()\n{BLOCK}\n```",
        "The [ASK_USER] and [/ASK_USER] tags",
        "[ASK_USER] is how I ask.\nShall I?",
        TAG.replace("[/ASK_USER]", ""),
    ],
    ids=range(12),
)
def test_prose_is_left_as_it_is(reply):
    assert filtered(reply) == (reply, None)


@pytest.mark.parametrize(
    "tag",
    [
        f"<tool_call name=\"@ask\" args='{PLAIN}' />",
        f"<tool_call\n  name='ask_user'\n  args='{PLAIN}'/>",
        f"<tool_call name=\"@ask\" args='{PLAIN}'></tool_call>",
        f"<tool_call name=\"@ask\" args='{PLAIN}'",
        f'<tool_call name="@ask" args="{PLAIN}" />',
        f'<tool_call name="@ask" args={json.dumps(PLAIN)} />',
        '<tool_call name="@ask" args="{}" />'.format(PLAIN.replace("&", "&amp;").replace('"', "&quot;")),
        "<tool_call name=\"@ask\" args='{}' />".format(PLAIN.replace("'", "&apos;").replace('\\"', "&quot;")),
        f"<tool name=\"@ask\" args='{PLAIN}' />",
        f"<tool name=\"ask\" args='{PLAIN}'></tool>",
        f"<TOOL_Call Name=\"@Ask\" ARGS='{PLAIN}'></Tool_Call>",
        f"[tool: @ask {PLAIN}]",
        f"[Tool_Call : ASK_USER\n{PLAIN} ]",
        f"[tool:ask{json.loads(PLAIN)!r}]",
        f"[tool: @ask {PLAIN}",
        f"[tool: @ask {PLAIN}}}]",
    ],
    ids=range(16),
)
def test_chatclis_forms(tag):
    shown, found = filtered(f"1 < 2 {tag}.", XML)
    assert (shown, first(found).question) == ("1 < 2 .", 'Is "A" <b> & it\'s }?')


@pytest.mark.parametrize(
    "reply",
    [
        "<tool_call name=\"@coder\" args='{}' />",
        "<toolbox name=\"@ask\" args='{}' />",
        "<tool name=\"asking\" args='{}' />",
        "[tool: @coder {}]",
        "[tool: @asking {}]",
        "[tool: ask the user] and [tool: @ask] are mentions",
        f"Write `{BRACKET}` to ask",
        "a [link](x) and [tool docs]",
    ],
)
def test_another_tools_call_or_a_mention_is_prose(reply):
    assert filtered(reply, XML) == (reply, None)


DRAFT = '[ASK_USER]{"question": "Draft?"}[/ASK_USER]'


@pytest.mark.parametrize(
    "thinking",
    [
        f"<think>Perhaps {DRAFT} will do.</think>",
        f"\n<thinking>\n{DRAFT}\n</thinking>\n",
        f"[THINK]{DRAFT}[/THINK]",
        '<think>An open ` span, ```\n and [ASK_USER]{"question": "Dra</think>',
        '<think><tool_call>{"name": "ask_user", "arguments": {"question": "Draft?"}}</tool_call></think>',
    ],
    ids=range(5),
)
def test_thinking_passes_through_and_only_a_call_outside_it_is_asked(thinking):
    assert filtered(thinking) == (thinking, None)
    for reply in (thinking + BLOCK, f"{BLOCK}\n{thinking}"):
        shown, found = filtered(reply)
        assert (shown, first(found).question, found.later_blocks) == (reply.replace(BLOCK, ""), ASKED, 0)


@pytest.mark.parametrize("start", ["", "Hm. <think>"])
def test_thinking_may_have_been_opened_by_the_chat_template_or_in_a_line(start):
    assert filtered(f"{start}Perhaps {DRAFT}\n</think>No need.")[1] is None
    _, found = filtered(f"{start}Perhaps {DRAFT}\n</think>{BLOCK} </think>")
    assert (first(found).question, found.later_blocks) == (ASKED, 0)


def test_thinking_that_was_cut_off_asks_nothing_but_a_mention_of_its_tag_hides_no_call():
    assert filtered(f"<think>{DRAFT}") == (f"<think>{DRAFT}", None)
    assert first(filtered(f"I strip <think> tags. {BLOCK} And `</think>`.")[1]).question == ASKED


LIST = json.dumps([question(ASKED)])
TRAINED = [
    f"<tool_call><function=ask_user><parameter=questions>{LIST}</parameter></function></tool_call>",
    f'<tool_call>\n{{"name": "ask_user", "arguments": {JSON}}}\n</tool_call>',
    f"<tool_call>\n<function=ask_user>\n<parameter=question>\n{ASKED}\n</parameter>\n"
    '<parameter=options>\n["A", "B"]\n</parameter>\n</function>\n</tool_call>',
    f"<function=ask_user><parameter=questions>{LIST}</parameter></function>\n</tool_call>",
    f"<function=ask_user>{JSON}</function>",
    f'<tool_call>{{"arguments": {json.dumps(JSON)}, "name": "ask_user"}}</tool_call>',
    f"<tool_call>ask_user\n<arg_key>questions</arg_key>\n<arg_value>{LIST}</arg_value>\n</tool_call>",
    f'<invoke name="ask_user"><parameter name="questions">{LIST}</parameter></invoke>',
]
OTHER_TOOLS = [each.replace("ask_user", "ask_user_2") for each in TRAINED[:2] + TRAINED[3:]]
OTHER_TOOLS += ['<tool_call>{"name": "write", "arguments": {"name": "ask_user"}}</tool_call>']


@pytest.mark.parametrize("markup", MARKUPS)
@pytest.mark.parametrize("trained", TRAINED, ids=range(len(TRAINED)))
def test_a_call_in_the_models_own_syntax_is_hidden_and_asked(trained, markup):
    shown, found = filtered(f"Hi {trained}\n1 < 2", markup)
    assert (shown, first(found).question, labels(found)) == ("Hi \n1 < 2", ASKED, ["A", "B"])
    assert first(trained) == first(found)


@pytest.mark.parametrize("other", OTHER_TOOLS, ids=range(len(OTHER_TOOLS)))
def test_another_tools_call_in_that_syntax_passes_through(other):
    assert filtered(other) == (other, None)
    shown, found = filtered(other + TRAINED[0])
    assert (shown, first(found).question) == (other, ASKED)


def test_a_marker_in_another_tools_arguments_is_not_asked():
    reply = f"<tool_call><function=write><parameter=text>\n{DRAFT}\n</parameter></function></tool_call>"
    assert filtered(reply) == (reply, None)


@pytest.mark.parametrize("trained", TRAINED[1:3], ids=["json", "tags"])
def test_such_a_call_cut_anywhere_after_its_name_is_refused_or_whole(trained):
    for cut in range(trained.index("ask_user") + 9, trained.index("</tool_call>") + 1):
        shown, found = run([trained[:cut]])
        is_whole = "</function>" in trained[:cut] or trained[:cut].rstrip().endswith(JSON + "}")
        assert not shown.strip()
        assert labels(found) == ["A", "B"] if is_whole else "cut off" in refusal(found)


def test_such_a_calls_json_may_hold_its_closing_tag_and_keeps_a_numbers_spelling():
    arguments = '{"question": "Keep </tool_call>?", "options": [3.10]}'
    _, found = filtered(f'<tool_call>{{"name": "ask_user", "arguments": {arguments}}}</tool_call>')
    assert (first(found).question, labels(found)) == ("Keep </tool_call>?", ["3.10"])


def test_the_filter_goes_by_the_name_that_the_host_gave_its_tool():
    stream = Tool(name="ask_user_2").stream_filter()
    assert stream.feed(TRAINED[0] + OTHER_TOOLS[0]) + stream.close() == TRAINED[0]
    assert first(stream.call).question == ASKED


def test_the_marker_has_one_letter_case():
    assert filtered(BLOCK.lower()) == (BLOCK.lower(), None)


def test_a_bracket_whose_json_closes_too_soon_is_hidden_and_refused():
    shown, found = filtered(
        '[tool: @ask {"questions": [{"question": "A?"}]}, {"question": "B?"}]}]\nBye', XML
    )
    assert shown == "\nBye"
    assert "Extra data" in refusal(found)


def test_the_two_forms_mix_and_may_be_fenced():
    shown, found = filtered(f"```\n{BRACKET}\n{TAG}\n```\n[a] {BRACKET}]", XML)
    assert (shown, found.later_blocks, first(found).question) == ("\n[a] ]", 2, ASKED)


@pytest.mark.parametrize(
    ("markup", "block", "start"),
    [(MARKER, BLOCK, "[ASK_USER]"), (XML, TAG, '"@ask"'), (XML, BRACKET, "@ask")],
)
def test_a_block_cut_anywhere_is_hidden_and_is_refused_until_its_json_is_whole(markup, block, start):
    whole = block.index(JSON) + len(JSON)
    for cut in range(block.index(start) + len(start), len(block) + 1):
        shown, found = run([f"Hi {block[:cut]}"], markup)
        assert shown == "Hi "
        assert "cut off" in refusal(found) if cut < whole else first(found).question == ASKED


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ("", "is empty"),
        ("question: Which?", "is not JSON"),
        ('{"questions": [{"question": "A?"}', "cut off"),
        ('{"question": "A 5" disk?"}', "column 20"),
        ('{"questions": [{"question": "A?"}]}, {"question": "B?"}]}', "Extra data"),
    ],
)
def test_a_bad_block_is_hidden_and_refused(inside, cause):
    shown, found = filtered(f"Hi\n[ASK_USER]{inside}[/ASK_USER]")
    assert shown == "Hi\n"
    assert cause in refusal(found)


def test_a_fenced_marker_with_no_json_is_refused_rather_than_shown_without_its_fence():
    shown, found = filtered("```\n[ASK_USER] which?\n```")
    assert shown == ""
    assert "cut off" in refusal(found)


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_later_blocks_are_hidden_and_the_result_says_so(name):
    shown, found = filtered(f"{BLOCK} a [ASK_USER]{PLAIN}[/ASK_USER] b [ASK_USER]{{")
    ask = read(found, name)
    assert (shown, ask.questions[0].question) == (" a  b ", ASKED)
    for outcome in (sent(ask, {"selected": "A"}), Outcome(status="cancelled")):
        assert "2 later blocks were hidden" in get_dialect(name).word(ask, outcome)
    assert "1 later block was hidden" in refusal(run(["[ASK_USER]{}[/ASK_USER]", BLOCK])[1], name)


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_the_example_in_the_instructions_is_a_call(name):
    dialect = get_dialect(name)
    _, found = run([dialect.instructions(Settings())], dialect.markup)
    ask = read(found, name)
    assert [option.label for option in ask.questions[0].options] == ["Tabs", "Spaces"]
    assert "later_blocks" not in ask.wire


def test_a_hosts_description_takes_the_place_of_the_dialects_in_the_instructions():
    dialect = get_dialect("marker")
    own = dialect.description(Settings())
    assert dialect.instructions(Settings(), "Ask {sparingly}.") == dialect.instructions(Settings()).replace(
        own, "Ask {sparingly}."
    )


def test_a_block_can_be_read_without_a_filter():
    assert first(f"{BLOCK}\n", "marker").question == first(TAG.encode(), "chatcli").question == ASKED
    assert (
        first(BRACKET, "chatcli").question
        == first(TAG.replace("tool_call", "Tool"), "chatcli").question
        == ASKED
    )
    assert first(json.dumps([question(BRACKET)]), "chatcli").question == BRACKET


def test_only_what_may_start_a_marker_is_held_back():
    stream = StreamFilter()
    chunks = ["Hello, ", "`x` ", "[ASK", "ED] ", "[", "ASK_USER]{", "}[/ASK_USER]", " bye\n", "```", "\n[ASK"]
    shown = ["Hello, ", "`x` ", "", "[ASKED] ", "", "", "", " bye\n", "```", "\n[ASK"]
    assert [stream.feed(chunk) for chunk in chunks] == shown


def test_a_closed_filter_takes_no_more():
    stream = StreamFilter()
    assert (stream.feed("[AS"), stream.close(), stream.close()) == ("", "[AS", "")
    with pytest.raises(ValueError, match="closed"):
        stream.feed("x")


def test_a_block_past_the_limit_is_not_kept():
    stream, chunk = StreamFilter(), "x" * (MAX_CALL_BYTES // 16)
    tracemalloc.start()
    try:
        shown = "".join(map(stream.feed, ['[ASK_USER]{"question":"', *[chunk] * 640, '"}[/ASK_USER]after']))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * MAX_CALL_BYTES
    assert shown + stream.close() == "after"
    assert "1 MiB" in refusal(stream.call)


PIECES = [
    BLOCK,
    TAG,
    JSON,
    *(tag for each in MARKUPS.values() for tag in (each.opening, each.closing)),
    "[ASK_",
    "<tool_call ",
]
PIECES += [BRACKET, "[TOOL: ask", "<Tool name='ask'", "</tool>"]
PIECES += [*TRAINED[:2], OTHER_TOOLS[0], "<tool_call>", "</tool_call>", "<think>", "</think>", "<", "/"]
PIECES += ["```", "~~~", "&quot;", "json", "é", " " * 300, *"`\n \\\"'{}[],"]


@examples(300)
@given(st.sampled_from([MARKER, XML]), st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.data())
def test_every_split_gives_the_same_prose_and_call(markup, reply, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(reply)), max_size=8)))
    chunks = [reply[start:end] for start, end in pairwise([0, *cuts, len(reply)])]
    shown, found = filtered(reply, markup)
    assert run(chunks, markup) == (shown, found)
    assert found is not None or shown == reply or "</think>" in reply
