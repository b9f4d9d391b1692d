"""Every private name of Rich's that askuser uses.

If a release of Rich drops one, there is one warning and the panel still works. What the host prints
while a panel is open may then be drawn out of place.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import rich
from rich.console import Console, RenderableType
from rich.file_proxy import FileProxy
from rich.live import Live
from rich.segment import Segment

# A place where a stream is stored: an object, and the name of its attribute.
Slot = tuple[object, str]

_has_warned = False


def global_console() -> Console | None:
    """Rich's global console, if there is one yet. `rich.get_console` would create it."""
    return rich._console if _has(rich, "_console") else None


def console_of(proxy: FileProxy) -> Console | None:
    return proxy._FileProxy__console if _has(proxy, "_FileProxy__console") else None


def lock_of(owner: Console | Live) -> AbstractContextManager[Any]:
    return owner._lock if _has(owner, "_lock") else nullcontext()


def lives_on(console: Console) -> list[Live]:
    hooks = console._render_hooks if _has(console, "_render_hooks") else []
    return [
        hook
        for hook in hooks
        if isinstance(hook, Live) and _has(hook, "_live_render") and _has(hook._live_render, "_shape")
    ]


def rows_drawn(live: Live) -> int:
    return (live._live_render._shape or (0, 0))[1]


def is_on_alternate_screen(live: Live) -> bool:
    return _has(live, "_alt_screen") and live._alt_screen


def filter_drawing(live: Live, change: Callable[[RenderableType], RenderableType]) -> None:
    """From its next refresh on, `live` draws `change(renderable)`. `live.renderable` stays as it is."""
    render: Any = live._live_render
    set_renderable = render.set_renderable
    render.set_renderable = lambda renderable: set_renderable(change(renderable))


def stream_slots(owner: Console | Live | FileProxy) -> Iterator[Slot]:
    if isinstance(owner, Live):
        # A `Live` saves `sys.stdout` and `sys.stderr` in these, and restores them when it stops.
        names = ["_restore_stdout", "_restore_stderr"]
    else:
        names = ["_file" if isinstance(owner, Console) else "_FileProxy__file"]
    return ((owner, name) for name in names if _has(owner, name))


def as_ansi(console: Console, segments: Iterable[Segment]) -> str:
    if _has(console, "_render_buffer"):
        return console._render_buffer(segments)
    return "".join([segment.text for segment in segments])


def record(console: Console, segments: Iterable[Segment]) -> None:
    """Add to what a recording console will export."""
    if console.record and _has(console, "_record_buffer") and _has(console, "_record_buffer_lock"):
        with console._record_buffer_lock:
            console._record_buffer.extend(segments)


def _has(owner: object, name: str) -> bool:
    global _has_warned
    if hasattr(owner, name):
        return True
    if not _has_warned:
        _has_warned = True
        warnings.warn(
            f"askuser: this version of Rich has no {name}, so what is printed while a question is open "
            "may be drawn out of place",
            RuntimeWarning,
            stacklevel=1,
        )
    return False
