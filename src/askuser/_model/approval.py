"""What a host asks leave to do."""

import re

from pydantic import ConfigDict, field_validator

from askuser._model.base import Frozen, not_blank, public

# The label of each option of an approval, by its value. The order is the options' order.
LABELS = {"yes": "Yes", "no": "No", "always": "Yes, and don't ask again for {always}"}


@public
class Approval(Frozen):
    """The subject of an `Ask` that `Tool.approve` made. The fields are that method's arguments."""

    model_config = ConfigDict(extra="forbid", strict=True)

    title: str
    command: str | None = None
    diff: str | None = None
    details: str | None = None
    always: str | None = None

    _check_not_blank = field_validator("title", "always")(not_blank)

    @field_validator("*")
    @classmethod
    def _escape_lone_surrogates(cls, text: str | None) -> str | None:
        # JSON cannot hold one, and Python makes one of each byte in an argument that is not UTF-8.
        return text and text.encode(errors="backslashreplace").decode()

    @property
    def values(self) -> list[str]:
        """The values of the options, in order."""
        return [value for value in LABELS if value != "always" or self.always]

    @property
    def context(self) -> str | None:
        """The command, the diff and the details as Markdown, for a frontend that knows only questions."""
        parts = [
            self.command and fenced(self.command, "sh"),
            self.diff and fenced(self.diff, "diff"),
            self.details,
        ]
        return "\n\n".join(filter(None, parts)) or None


def fenced(code: str, language: str) -> str:
    # The fence is longer than any run of backticks in the code, so the code cannot close it.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
