"""The widget for a finished ask's summary, and the base class that it shares with the open panel."""

from functools import lru_cache

from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from askuser._asking.open_ask import OpenAsk
from askuser._view.rows import Row, segments
from askuser.integrations._textual.colours import themed


class AskUserPanel(Widget):
    """Draws askuser's rows in the app's colours. Hosts select both subclasses by this name in their CSS."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    AskUserPanel {
        width: 1fr;
        height: auto;
        &.-unfocused { text-opacity: 60%; }
    }
    """

    def __init__(self, ask: OpenAsk, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._ask = ask
        self._themed = ask.design.styles

    def render_lines(self, crop: Region) -> list[Strip]:
        self._themed = themed(self._ask.design.styles, self.app.theme_variables)
        return super().render_lines(crop)

    def _strip(self, rows: list[Row]) -> Strip:
        """`rows` has one row, or none for a line past the end."""
        line = list(segments(rows, self.app.console, self._themed, ascii=self._ask.settings.ascii))[:-1]
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)


class AskUserReadBack(AskUserPanel):
    def __init__(self, ask: OpenAsk) -> None:
        super().__init__(ask, classes="-ended")
        read_back = ask.read_back()
        self._rows_for = lru_cache(maxsize=2)(lambda width: list(read_back.rows(width)))

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._scroll_into_view)

    def _scroll_into_view(self, screen: Screen[object]) -> None:
        if self.virtual_region:
            screen.screen_layout_refresh_signal.unsubscribe(self)
            self.scroll_visible(animate=False, immediate=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows_for(width)) if width else 0

    def render_line(self, y: int) -> Strip:
        return self._strip(self._rows_for(self.size.width)[y : y + 1])
