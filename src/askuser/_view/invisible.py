"""Characters that have no glyph, and so could hide a message in text that looks innocent.

Each is replaced by U+FFFD, unless it is part of an emoji or a flag, or a script needs it. The regular
expressions are compiled on first use, because most calls have no such character.
"""

import re

SIGN = "\ufffd"

# Unicode's default-ignorable code points, and the interlinear annotation characters.
_INVISIBLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# `str.isprintable` is true of these invisible characters, since they are letters or combining marks.
_PRINTABLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u3164\uffa0").union(
    map(chr, range(0xFE00, 0xFE10)), map(chr, range(0xE0100, 0xE01F0))
)

_EMOJI = "[©®‼⁉™ℹ\u2190-\u23ff\u2460-\u2bff〰〽㊗㊙\U0001f000-\U0001faff]"
_RIGHT_TO_LEFT = "\u0591-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# The scripts whose letters change shape around a joiner: those above, Indic, Myanmar, Khmer and Mongolian.
_JOINING = f"[{_RIGHT_TO_LEFT}\u0900-\u0dff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18af]"
# Only England, Scotland and Wales have such a flag. Other tags after a black flag would be hidden text.
_FLAG_TAGS = "|".join("".join(chr(0xE0000 + ord(c)) for c in code) for code in ("gbeng", "gbsct", "gbwls"))
_NEEDED = "|".join(
    [
        f"(?<={_EMOJI})(?:\ufe0f?\u200d|[\ufe0e\ufe0f])",
        "(?<=[0-9#*])\ufe0f(?=\u20e3)",  # A keycap emoji.
        f"(?<=\U0001f3f4)(?:{_FLAG_TAGS})\U000e007f",
        f"(?<={_JOINING})[\u200c\u200d]|[\u200c\u200d](?={_JOINING})",
        # Thai, Lao, Myanmar and Khmer separate words with a zero-width space.
        "(?<=[\u0e01-\u0eff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff])\u200b",
        # A variation selector picks the form of a Mongolian letter or of a Han character.
        "(?<=[\u1820-\u18af])[\u180b-\u180f]",
        "(?<=[\u3400-\u9fff\U00020000-\U0003ffff])[\ufe00-\ufe02\U000e0100-\U000e011f]",
    ]
)

# The three direction marks and the four isolate characters. Overrides and embeddings are not among them.
_DIRECTIONS = "\u061c\u200e\u200f\u2066\u2067\u2068\u2069"
# Real text has only a few direction marks in a row. A longer run could encode a message, so it is shown.
_FEW_DIRECTIONS = f"(?<![{_DIRECTIONS}])[{_DIRECTIONS}]{{1,4}}(?![{_DIRECTIONS}])"


def is_all_visible(text: str) -> bool:
    """Whether `text` has no control character and no invisible one, so it can be drawn as it is."""
    return text.isprintable() and (text.isascii() or _PRINTABLE.isdisjoint(text))


def revealed(text: str) -> str:
    """`text` at the same length, with U+FFFD for each invisible character that no emoji or script needs."""
    if text.isascii() or is_all_visible(text.replace("\n", "")):
        return text
    return re.sub(f"(?={_INVISIBLE})(?:({_NEEDED})|.)", lambda found: found[1] or SIGN, text)


def without_direction_marks(text: str) -> str:
    """Drop direction marks and isolates, if the text has a right-to-left letter that explains them.

    They are not passed on, because a terminal that obeyed them could reorder the rest of the row.
    """
    if text.isascii() or not any(each in text for each in _DIRECTIONS):
        return text
    return re.sub(_FEW_DIRECTIONS, "", text) if re.search(f"[{_RIGHT_TO_LEFT}]", text) else text
