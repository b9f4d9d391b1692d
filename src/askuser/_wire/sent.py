"""The two wrappers in which a call may reach a dialect, to say where it came from."""

from typing import NamedTuple

from askuser._model.ask import Ask


class Block(NamedTuple):
    """A call that was found in a reply: its arguments, or what is wrong with it."""

    arguments: object
    fault: str | None = None
    later_blocks: int = 0


class HostForm(NamedTuple):
    """A call that the host wrote itself, which may tick options, prefill text and set checks."""

    call: object


def as_form(call: object) -> object:
    return call if isinstance(call, Ask) else HostForm(call)
