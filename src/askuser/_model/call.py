"""A call as it was read, in plain records.

Importing pydantic takes longer than all else on the way to the first paint. So the dialects, the
controller and the views work on these, and `ask.py` has the same fields as the models that hosts see.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

ActionType = Literal["end_turn", "new_session"]
RECOMMENDED_SUFFIX = "(recommended)"


class CallOption(NamedTuple):
    label: str
    value: str
    description: str | None = None
    recommended: bool = False
    preview: str | None = None
    action: ActionType | None = None
    prefill: str | None = None


class CallQuestion(NamedTuple):
    id: str
    header: str
    question: str
    context: str | None
    multi_select: bool
    other: bool
    secret: bool
    placeholder: str | None
    options: Sequence[CallOption]

    @property
    def takes_text(self) -> bool:
        return self.other or not self.options


class Call(NamedTuple):
    questions: Sequence[CallQuestion]
    id: str | None = None
    asker: str | None = None
    wire: Mapping[str, Any] = {}


def made_unique(keys: Iterable[str]) -> list[str]:
    """Give each repeat of a key the next free suffix: `-2`, `-3`."""
    wanted = list(keys)
    taken = set(wanted)
    repeats: dict[str, int] = {}
    unique = []
    for key in wanted:
        if key not in repeats:
            repeats[key] = 1
            unique.append(key)
            continue
        while (suffixed := f"{key}-{repeats[key] + 1}") in taken:
            repeats[key] += 1
        taken.add(suffixed)
        unique.append(suffixed)
    return unique


def derived_header(question_id: str | None, question: str) -> str:
    """The header of a question that came without one. Only the view shortens it."""
    return " ".join((question_id or question).split())
