"""`askuser ask`: put a call to the person, and print the result."""

import io
import sys
from argparse import Namespace

from askuser._cli.calls import (
    MOST_BYTES,
    controlling_terminal,
    handled,
    print_json,
    print_text,
    read_call,
    report_typed_ahead,
    taken_as,
)
from askuser._cli.common import tool_for
from askuser._cli.rpc_dialogs import RpcDialogs
from askuser._frontends.dialogs import Dialogs


def run(args: Namespace) -> int:
    if args.rpc:
        return _over_rpc(args)
    with controlling_terminal() as console, tool_for(args, console=console) as tool:
        result, status = handled(tool, taken_as(args, tool, read_call(args.file)))
    if args.json and result.outcome:
        print_json(result.outcome.model_dump(mode="json"))
    else:
        print_text(result.text)
        report_typed_ahead(result)
    return status


def _over_rpc(args: Namespace) -> int:
    # Stdin is opened a second time. After a timeout a thread is still blocked reading it, and if that thread
    # had the lock of `sys.stdin`, Python would abort at exit.
    replies = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    call = replies.readline(MOST_BYTES) if args.file in (None, "-") else read_call(args.file)
    client = RpcDialogs(io.TextIOWrapper(replies, "utf-8", "surrogateescape", newline="\n"), sys.stdout)
    with tool_for(
        args, frontend=Dialogs(select=client.select, input=client.input, confirm=client.confirm)
    ) as tool:
        result, status = handled(tool, taken_as(args, tool, call), on_terminal=False)
    print_json((result.outcome if args.json and result.outcome else result).model_dump(mode="json"))
    return status
