"""The panel's styles in the colours of an app's theme."""

from collections.abc import Mapping

from rich.style import StyleType
from textual.color import Color

from askuser._view.theme import GREEN, STYLES

_VARIABLES = {
    "magenta": "text-primary",
    GREEN: "text-success",
    "red": "text-error",
    "bright_red": "text-error",
    "bright_blue": "text-accent",
}


def themed(styles: Mapping[str, StyleType], variables: Mapping[str, str]) -> dict[str, StyleType]:
    """`styles` with each default colour replaced by the theme's. A customised style is kept."""
    colours = {
        colour: Color.parse(variables[name]).rich_color.name
        for colour, name in _VARIABLES.items()
        # An ANSI theme gives names in place of hex values. It uses the terminal's colours, as the panel does.
        if variables.get(name, "").startswith("#")
    }
    return {
        name: " ".join(colours.get(word, word) for word in style.split())
        if isinstance(style, str) and style == STYLES.get(name)
        else style
        for name, style in styles.items()
    }
