"""Styled text as the escape sequences that one console takes."""

from collections.abc import Iterable, Mapping

from rich.console import COLOR_SYSTEMS, Console
from rich.style import StyleType

from askuser._view.rows import Row, Span, SpanStyle, resolved
from askuser._view.theme import drawable


class Ansi:
    def __init__(self, console: Console, styles: Mapping[str, StyleType], *, ascii: bool) -> None:
        self.styles = styles
        self.ascii = ascii
        self._console = console
        self._encoding = console.encoding
        self._around: dict[SpanStyle, list[str]] = {}

    def span(self, text: str, style: SpanStyle) -> str:
        if style not in self._around:
            self._around[style] = self._sequences(style)
        text = drawable(text, self._encoding, ascii=self.ascii, style=style)
        return text.join(self._around[style]) if text else ""

    def spans(self, spans: Iterable[Span]) -> str:
        return "".join([self.span(text, style) for text, style in spans])

    def lines(self, rows: Iterable[Row]) -> str:
        return "".join([self.spans(row.spans) + "\n" for row in rows])

    def _sequences(self, name: SpanStyle) -> list[str]:
        console = self._console
        style = resolved(name, console, self.styles)
        system = None if console.legacy_windows else COLOR_SYSTEMS.get(console.color_system or "")
        return (
            (style.without_color if console.no_color else style).render("\0", color_system=system).split("\0")
        )
