"""The labels with which a model offers typed text, which the panel's own row does already."""

import re

_PHRASES = {
    "other",
    "something else",
    "type something",
    "type something else",
    "type your own",
    "type your own answer",
    "type my own",
    "type my own answer",
    "其他",
    "其它",
    "その他",
    "기타",
    "altro",
    "autre",
    "otro",
    "outro",
    "sonstiges",
    "другое",
}
_REMARK = r"(?:[(（][^()（）]*[)）]|\[[^\[\]]*\])\Z"
_TRAILING = ".…:。： "


def is_catch_all(label: str) -> bool:
    """Whether this is such a phrase, with at most a bracketed remark or an ellipsis after it."""
    phrase = label.strip().lower().rstrip(_TRAILING)
    if phrase.endswith((")", "）", "]")):
        phrase = re.sub(_REMARK, "", phrase)
    return phrase.rstrip(_TRAILING) in _PHRASES
