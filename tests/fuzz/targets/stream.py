"""The stream filter, in both forms."""

from contextlib import suppress

from askuser._model.errors import Refusal
from askuser._model.settings import Settings
from askuser._wire.dialects import get_dialect
from askuser._wire.limits import MAX_CALL_BYTES
from askuser._wire.markup import MARKER, XML
from askuser._wire.stream import StreamFilter
from askuser._wire.trained_calls import CALL_CLOSINGS, CALL_OPENINGS, THINKING_CLOSINGS, THINKING_OPENINGS

NATIVE = get_dialect("native")
CALL = '{"question":"It\'s \\"A\\"?","options":["A","B"]}'
SEEDS = [
    reply.format(markup.opening + CALL + markup.closing).encode()
    for markup in (MARKER, XML)
    for reply in ("Hi {0} bye {0}", "```json\n{}\n```", "See `{0}`\n~~~\n{0}\n~~~\n{0}")
]
WORDS = [
    MARKER.opening,
    MARKER.closing,
    XML.opening,
    XML.closing,
    *CALL_OPENINGS,
    *CALL_CLOSINGS,
    *THINKING_OPENINGS,
    *THINKING_CLOSINGS,
    "ask_user",
    "<parameter=question>",
    "```",
    "~~~",
    "&quot;",
    '\\"',
]


def filtered(markup, reply, step):
    stream = StreamFilter("marker" if markup is MARKER else "chatcli")
    shown = [stream.feed(reply[at : at + step]) for at in range(0, len(reply), step)]
    return "".join(shown) + stream.close(), stream.call


def check(data):
    reply = data.decode(errors="replace")
    for markup in (MARKER, XML):
        prose, call = filtered(markup, reply, len(reply) + 1)
        assert filtered(markup, reply, len(reply) % 7 + 1) == (prose, call)
        rest = iter(reply)
        assert all(character in rest for character in prose), "the prose is not taken from the reply"
        if call is None:
            # A draft is hidden before a closing tag shows that it was in the thinking.
            assert prose == reply or any(tag in reply for tag in THINKING_CLOSINGS)
        else:
            with suppress(Refusal):
                NATIVE.read(call, Settings())


def run(value):
    _, call = filtered(*value)
    return call is None or not call.fault


def filled(start, unit, markup=MARKER, step=16):
    return lambda size: (markup, start + unit * (size // len(unit)), step)


SIZE = 10_000
SHAPES = {
    "prose": filled("", "Some words, a [link] and `code`.\n"),
    "prose, a character at a time": filled("", "Some words.\n", step=1),
    "a long string in a block": filled('[ASK_USER]{"question":"', "word ", step=1),
    "many blocks in one chunk": filled("", "[ASK_USER]{}[/ASK_USER]", step=10**9),
    "blocks with a brace too many": filled("", "[ASK_USER]{}}[/ASK_USER]"),
    "open brackets": filled("", "["),
    "open brackets in a block": filled("[ASK_USER]", "["),
    "near misses": filled("", "[ASK_USE"),
    "mentions and spaces": filled("", "a [ASK_USER]" + " " * 300),
    "backticks": filled("", "`"),
    "spans that never close": filled("", "`` ` ``` "),
    "fences": filled("", "```\n"),
    "near misses of the tag": filled("", '<tool_call name="@ask" arg ', XML),
    "tags and spaces": filled("", "<tool_call" + " " * 300, XML),
    "quotes in an escaped attribute": filled(XML.opening + "{&quot;", "' ", XML),
}
PAST_LIMITS = {
    "a block of 50 MiB": lambda: (MARKER, '[ASK_USER]{"a":"' + "x" * 50 * MAX_CALL_BYTES + '"}', 4096),
}
