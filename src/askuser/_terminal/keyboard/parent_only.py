"""File descriptors that a forked child must not keep.

Other processes learn that this one was killed when its lock or its pipe closes. A copy of the
descriptor in a child would keep it open.
"""

import os

_descriptors: set[int] = set()


def add(descriptor: int) -> int:
    _descriptors.add(descriptor)
    return descriptor


def is_open(descriptor: int) -> bool:
    return descriptor in _descriptors


def close(descriptor: int) -> None:
    if is_open(descriptor):
        _descriptors.discard(descriptor)
        os.close(descriptor)


def _close_all() -> None:
    for descriptor in list(_descriptors):
        close(descriptor)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_all)
