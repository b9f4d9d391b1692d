"""The panel as a widget in a Textual app's conversation: `Tool(frontend=panel_in(container))`."""

from typing import Literal

from askuser._asking.frontend import Frontend
from askuser.integrations._extras import needs_extra

with needs_extra("textual"):
    from textual.widget import Widget

    from askuser.integrations._textual.frontend import TextualFrontend
    from askuser.integrations._textual.widget import Places

__all__ = ["panel_in"]


def panel_in(
    container: Widget,
    *,
    read_back_in: Widget | Literal["container"] | None = "container",
    in_place_of: Widget | None = None,
) -> Frontend:
    """A frontend that mounts each ask at the end of `container`.

    Ask from a worker: `handle_async` in an async one, or `handle` in a thread. Ctrl+c and quitting the
    app give a result whose `end_turn` is true, and raise nothing.

    Args:
        container: Where the panel stands. It must be mounted by the time of the first ask.
        read_back_in: Where the record of each ask is mounted, or `None` for no record. By default the
            record takes the panel's place.
        in_place_of: The app's `Input` or `TextArea`, or a widget that holds it. It is hidden and disabled
            while the panel is open. Its unfinished line is handed to the panel, even if the app has
            already hidden it.
    """
    places = Places(container, container if read_back_in == "container" else read_back_in, in_place_of)
    for name, widget in zip(Places._fields, places, strict=True):
        if not isinstance(widget, Widget) and (widget is not None or name == "container"):
            raise TypeError(f"panel_in's {name} must be a Textual widget, not {widget!r}")
    return TextualFrontend(places)
