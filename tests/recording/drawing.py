"""Draws a terminal's frames as a looping GIF, at twice the size at which it is shown."""

from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_FONT_SIZE, _WIDTH, _HEIGHT, _BASELINE = 28, 17, 36, 27
_MARGIN, _CORNER, _STROKE = 36, 20, 2

_GROUND = (30, 33, 39)
# By pyte's names.
_INKS = {
    "default": (220, 223, 228),
    "red": (224, 108, 117),
    "green": (152, 195, 121),
    "008700": (0, 135, 0),
    "brown": (229, 192, 123),
    "blue": (97, 175, 239),
    "magenta": (198, 120, 221),
    "cyan": (86, 182, 194),
}
_FAINT = 0.6
_SHADES = 16
_CLEAR = 1 + len(_INKS) * _SHADES

# A font's lines would not join across spaced rows. These go left, right, up or down from a cell's middle.
_ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "├": "rud", "┤": "lud"}
_ARMS["┃"] = "ud"
# Which way the rest of the box lies from each round corner.
_ROUND = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def save_gif(frames, path):
    first, *rest = map(_picture, frames)
    first.save(
        path,
        save_all=True,
        append_images=rest,
        duration=[round(frame.seconds * 100) * 10 for frame in frames],
        loop=0,
        transparency=_CLEAR,
        disposal=1,
        palette=_palette(),
    )


def _palette():
    """The ground, the shades from it to each ink, and one entry for what is clear."""
    shades = [
        round(ground + (ink - ground) * shade / _SHADES)
        for colour in _INKS.values()
        for shade in range(1, _SHADES + 1)
        for ground, ink in zip(_GROUND, colour, strict=True)
    ]
    return bytes([*_GROUND, *shades, 0, 0, 0])


def _picture(frame):
    size = (len(frame.cells[0]) * _WIDTH + 2 * _MARGIN, len(frame.cells) * _HEIGHT + 2 * _MARGIN)
    picture = Image.new("L", size, _CLEAR)
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), _CORNER, fill=0)
    for y, row in enumerate(frame.cells):
        for x, char in enumerate(row):
            shown = char._replace(reverse=True) if (x, y) == frame.cursor else char
            picture.paste(_cell(shown), (_MARGIN + x * _WIDTH, _MARGIN + y * _HEIGHT))
    picture.putpalette(_palette())
    return picture


@cache
def _cell(char):
    """One cell, as indexes into the palette."""
    assert char.bg == "default", "the palette has shades of one ground only"
    cover = _line(char.data) if char.data in _ARMS | _ROUND else _glyph(char)
    before = list(_INKS).index(char.fg.removeprefix("bright")) * _SHADES
    strength = _FAINT if char.blink else 1

    def index(covered):
        shade = round((255 - covered if char.reverse else covered) / 255 * strength * _SHADES)
        return before + shade if shade else 0

    return cover.point(index)


def _glyph(char):
    cover = Image.new("L", (_WIDTH, _HEIGHT))
    draw = ImageDraw.Draw(cover)
    draw.text((0, _BASELINE), char.data, 255, _font(char.bold, char.italics), anchor="ls")
    if char.underscore:
        draw.rectangle((0, _BASELINE + 4, _WIDTH, _BASELINE + 3 + _STROKE), 255)
    return cover


@cache
def _font(bold, italic):
    face = "Bold" * bold + "Oblique" * italic
    return ImageFont.truetype(_FONTS / f"DejaVuSansMono{'-' if face else ''}{face}.ttf", _FONT_SIZE)


def _line(glyph):
    # Pillow does not smooth a curve, so it is drawn large and then shrunk.
    scale = 4
    extra = _STROKE * scale if glyph == "┃" else 0
    width, height, stroke = _WIDTH * scale, _HEIGHT * scale, _STROKE * scale + 2 * extra
    left, top = _WIDTH // 2 * scale - extra, _HEIGHT // 2 * scale
    right, bottom = left + stroke - 1, top + stroke - 1
    cover = Image.new("L", (width, height))
    draw = ImageDraw.Draw(cover)
    if glyph in _ROUND:
        across, down = _ROUND[glyph]
        xs = (left, 3 * width) if across > 0 else (-2 * width, right)
        ys = (top, 3 * height) if down > 0 else (-2 * height, bottom)
        draw.rounded_rectangle((xs[0], ys[0], xs[1], ys[1]), width // 2, outline=255, width=stroke)
    arms = {
        "l": (0, top, right, bottom),
        "r": (left, top, width, bottom),
        "u": (left, 0, right, bottom),
        "d": (left, top, right, height),
    }
    for arm in _ARMS.get(glyph, ""):
        draw.rectangle(arms[arm], 255)
    return cover.reduce(scale)
