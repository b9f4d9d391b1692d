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
# What follows one of `_PHRASES` when the label asks for typed text: only an ellipsis or a colon, or
# punctuation and then a word such as "specify".
_ASKS_FOR_WORDS = (
    r"[ .…:。：]+\Z|\s*[-–—,，、:：(（\[].*"
    r"(?:\b(?:please|specif|describe|explain|say\b|tell\b|type\b|write\b|enter\b|free.?(?:text|form)"
    r"|custom\b|précis|especifi|bitte|angeben|укаж|уточн)|请|請|说明|注明|填写|输入|入力|記入|記述|입력)"
)


def is_catch_all(label: str) -> bool:
    """Whether the label is one of `_PHRASES`, with at most a bracketed remark or an ellipsis after it."""
    phrase = label.strip().lower().rstrip(_TRAILING)
    if phrase.endswith((")", "）", "]")):
        phrase = re.sub(_REMARK, "", phrase)
    return phrase.rstrip(_TRAILING) in _PHRASES


def invites_typing(label: str) -> bool:
    """Whether the label asks for typed text, like "Other (please specify)".

    "Other" and "Other (BSD, Solaris)" do not: each may be a category that the model wants chosen as it is.
    """
    text = label.strip().lower()
    if text.startswith("type "):
        return is_catch_all(label)
    return any(text.startswith(each) and re.match(_ASKS_FOR_WORDS, text[len(each) :]) for each in _PHRASES)
