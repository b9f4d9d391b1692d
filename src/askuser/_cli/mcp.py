"""`askuser mcp`: serve the tool over MCP on stdin and stdout."""

import os
import signal
from argparse import Namespace

from askuser._cli import INTERRUPTED
from askuser._cli.common import UsageError, tool_for
from askuser.integrations._extras import MissingExtra


def run(args: Namespace) -> int:
    try:
        from askuser.integrations._mcp_server import frontend, serve
    except MissingExtra as error:
        raise UsageError(str(error)) from error
    # Ctrl+c exits at once. After a KeyboardInterrupt, Python would wait for the SDK's thread that reads
    # stdin, which ends only when stdin is closed.
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    with tool_for(args, frontend=frontend) as tool:
        serve(tool)
    return 0
