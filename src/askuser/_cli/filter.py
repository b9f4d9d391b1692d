"""`askuser filter`: copy a model's reply without its question markup, and ask the questions in it."""

import codecs
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain

from askuser._cli.calls import controlling_terminal, for_stdout, handled, print_text, report_typed_ahead
from askuser._cli.common import tool_for
from askuser._wire.stream import StreamFilter


def run(args: Namespace) -> int:
    with controlling_terminal() as console, tool_for(args, console=console) as tool:
        reply, mid_line = tool.stream_filter(), False
        for prose in filter(None, _prose(reply)):
            print(for_stdout(prose.replace("\r", "") if sys.stdout.isatty() else prose), end="", flush=True)
            mid_line = not prose.endswith("\n")
        if reply.call is None:
            return 0
        if mid_line:
            print(flush=True)
        result, status = handled(tool, reply.call)
    print_text(result.text)
    report_typed_ahead(result)
    return status


def _prose(reply: StreamFilter) -> Iterator[str]:
    with open(sys.stdin.fileno(), "rb", closefd=False) as piped:
        start = piped.read(4)
        chunks = chain([start], iter(piped.read1, b""))
        yield from map(reply.feed, codecs.iterdecode(chunks, json.detect_encoding(start), "replace"))
    yield reply.close()
