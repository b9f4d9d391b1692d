"""What an inbox and an asking process say to each other. Each message is JSON, and never a pickle.

The inbox sends `look`, and gets `Offered`. It may then send `hold`, `release` and one `answer`. The last
message is always `Ended`, whether or not this inbox answered.
"""

import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, RootModel

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, Status

# A `Connection` of `multiprocessing`, or on Windows a `PipeConnection`. They have no public base class.
Link: TypeAlias = Any
MOST_MB = 32
_Message = TypeVar("_Message", bound=BaseModel)


class Request(BaseModel):
    kind: Literal["look", "hold", "release", "answer"]
    outcome: Outcome | None = None


class Offered(BaseModel):
    call: Ask
    directory: str
    asked_at: AwareDatetime
    # Whether the asking process takes an answer from an inbox.
    answerable: bool
    # The asking process's settings that the inbox's panel must keep to.
    markdown: bool
    review: Literal["auto", "always", "never"]
    max_image_bytes: int = Field(ge=0)


class Ended(BaseModel):
    # How the ask ended. It is `None` if the ask is still open, and this inbox's request was refused.
    status: Status | None
    is_yours: bool = False


class Reply(RootModel[Offered | Ended]):
    """Anything that the asking process sends."""


def encoded(message: BaseModel) -> bytes:
    data = message.model_dump_json().encode()
    if len(data) > MOST_MB * 2**20:
        raise ValueError(f"it is over {MOST_MB} MB")
    return data


def received(link: Link, kind: type[_Message]) -> _Message:
    """Raises `EOFError` or `OSError` if the peer has gone or sends too much, and otherwise `ValueError`."""
    return kind.model_validate_json(link.recv_bytes(MOST_MB * 2**20))


def in_background(job: Callable[[], object]) -> threading.Thread:
    """Run `job` on a thread that nothing need wait for, because a peer can keep it blocked for ever."""

    def run() -> None:
        if sys.platform != "win32":
            # If the host has restored SIGPIPE's default action, a write to a dead peer would kill it.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        job()

    thread = threading.Thread(target=run, name="askuser-inbox", daemon=True)
    thread.start()
    return thread
