"""`askuser inbox`: list the asks that are waiting in other processes, and answer them."""

import signal
import sys
from argparse import Namespace
from functools import partial

from askuser._cli.calls import print_json
from askuser._cli.common import UsageError, note, tool_for
from askuser._inbox import listing
from askuser._inbox.answering import Inbox
from askuser._inbox.visits import Visits
from askuser._terminal.controlling_console import controlling_console


def run(args: Namespace) -> int:
    if args.list or args.json:
        return _print_list(as_json=args.json)
    # Exiting by an exception lets the list give the terminal its mode back.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with controlling_console() as console:
        try:
            Inbox(console, partial(tool_for, args)).run()
        except EOFError:
            raise UsageError("the inbox needs a terminal: use ssh -t, or askuser inbox --list") from None


def _print_list(*, as_json: bool) -> int:
    visits = Visits()
    visits.look()
    visits.wait_for_replies()
    visits.update()
    for _, offered in visits.waiting.values():
        if as_json:
            print_json(
                offered.model_dump(mode="json", include={"call", "directory", "asked_at", "answerable"})
            )
        else:
            print("  ".join(listing.columns(offered)))
    if visits.unread:
        note(listing.unread(visits.unread))
    return 0
