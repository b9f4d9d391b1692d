"""Agents and inboxes for the tests, in this process or in their own."""

from contextlib import contextmanager

import askuser
from askuser._inbox.visits import Visits

STORE = {"question": "Which store?", "options": ["Redis", "Postgres"]}
AGENT = """
import json, signal, sys, askuser
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
outcome = askuser.Tool().handle(sys.argv[1], asker=sys.argv[2]).outcome
given = [each.text or each.selected for each in outcome.answers]
print("RESULT", outcome.status, outcome.via, given, outcome.unsent)
"""


def unattended(**settings):
    return askuser.Tool(settings={"unattended": "inbox", "headless": True, **settings})


@contextmanager
def waiting(call=STORE, **settings):
    """An ask of this process that waits for the inbox."""
    asking = unattended(**settings).open(call)
    try:
        yield asking
    finally:
        asking.cancel()
        asking.wait()


def looked():
    visits = Visits()
    visits.look()
    visits.wait_for_replies()
    visits.update()
    return visits


def only_visit():
    ((visit, offered),) = looked().waiting.values()
    return visit, offered


def choosing(call, label="Postgres", **more):
    return askuser.Outcome.sent(call, [askuser.Answer.to(call.questions[0], label)]).model_copy(update=more)
