"""What the inbox prints once the person has been in a panel: what was sent, or why not and their words."""

from rich.console import Group
from rich.text import Text

from askuser._inbox import listing
from askuser._inbox.messages import Offered
from askuser._inbox.visits import Visit
from askuser._model.outcome import MASK, Outcome
from askuser._view.cells import harmless

_ENDINGS = {
    "answered": "it was answered elsewhere",
    "skipped": "it was skipped elsewhere",
    "timed_out": "it timed out",
    None: "the agent refused the answer",
}


def sent(offered: Offered) -> Text:
    return Text(f"Sent to {listing.who(offered)}.", "green")


def not_sent(visit: Visit, offered: Offered, outcome: Outcome, problem: str = "") -> Group:
    who = listing.who(offered)
    if visit.given and not visit.ended:
        why = "it ended before it confirmed" if visit.over.is_set() else "it has not replied yet"
        headline = f"Not confirmed by {who}: {why}."
    elif visit.over.is_set():
        why = _ENDINGS.get(visit.ended.status, "it was withdrawn") if visit.ended else "the agent has ended"
        headline = f"Not sent to {who}: {why}."
    else:
        headline = f"Not sent to {who}: {problem or 'it is still waiting'}."
    masked = outcome.masked()
    chosen = [label for answer in masked.answers or masked.progress for label in answer.selected]
    typed = [text for answer in masked.answers for text in (answer.text, answer.note) if text]
    return Group(Text(headline, "bold"), *map(_words, [*chosen, *typed, *masked.unsent]))


def stray(text: str, offered: Offered) -> Text:
    """Keys that no field took. They are masked if they may have been meant for a secret."""
    return _words(MASK if any(question.secret for question in offered.call.questions) else text)


def _words(text: str) -> Text:
    return Text("  You gave: " + "\n    ".join(map(harmless, text.split("\n"))))
