"""Recognises labels such as "Other", which a model adds although the panel has its own row for typing."""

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
    """Whether the label is one of `_PHRASES`, with at most a bracketed remark or an ellipsis after it."""
    phrase = label.strip().lower().rstrip(_TRAILING)
    if phrase.endswith((")", "）", "]")):
        phrase = re.sub(_REMARK, "", phrase)
    return phrase.rstrip(_TRAILING) in _PHRASES


def invites_typing(label: str) -> bool:
    """Whether the label asks for words, like "Other (please specify)". A bare "Other" may be a category."""
    phrase = label.strip().lower()
    return is_catch_all(label) and (phrase not in _PHRASES or phrase.startswith("type "))
