"""Debug events for the `askuser` logger. They have counts and statuses, and never question or answer text."""

import sys


def debug(event: str, **facts: object) -> None:
    # `logging` is slow to import, and nothing can be listening until the host has imported it.
    if "logging" in sys.modules:
        import logging

        line = " ".join([event, *(f"{key}={value}" for key, value in facts.items())])
        logging.getLogger("askuser").debug(line, extra={"event": event, **facts})
