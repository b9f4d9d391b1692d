"""The panel as a widget in a Textual app's conversation: `Tool(frontend=panel_in(container))`."""

from askuser._frontends.contract import Frontend
from askuser.integrations._extras import needs_extra

with needs_extra("textual"):
    from textual.widget import Widget

    from askuser.integrations._textual.frontend import TextualFrontend

__all__ = ["panel_in"]


def panel_in(container: Widget) -> Frontend:
    """A frontend that mounts each ask at the end of `container`, and leaves its read-back there.

    Ask from a worker: `handle_async` in an async one, or `handle` in a thread. Ctrl+c and quitting the
    app give a result whose `end_turn` is true, and raise nothing.

    Args:
        container: The conversation. It must be mounted by the time of the first ask.
    """
    return TextualFrontend(container)
