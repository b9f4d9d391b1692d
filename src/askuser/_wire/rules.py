"""The ways in which dialects differ when they read a call."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from askuser._model.settings import Settings
from askuser._wire.catch_all import is_catch_all
from askuser._wire.fields import OPTION_SPELLINGS, QUESTION_SPELLINGS, Spellings
from askuser._wire.limits import MAX_ITEMS


class Rules(NamedTuple):
    max_questions: int = MAX_ITEMS
    # How many questions are accepted beyond those that the schema allows.
    extra_questions: int = 0
    min_options: int = 1
    max_options: int = MAX_ITEMS
    # Whether a question may come with no options, and then takes typed text.
    text_questions: bool = True
    # The values of `type` for which it may even so.
    text_types: tuple[str, ...] = ()
    # Whether a "yesno" question offers a typed answer too, unless the model turns that off.
    yes_no_has_other: bool = False
    # Whether the model may turn off the row for a typed answer.
    model_sets_other: bool = True
    # Whether a label, such as "Other", duplicates the row for a typed answer. Such an option is then dropped.
    stands_for_other: Callable[[str], bool] = is_catch_all
    # Whether a label keeps its "(Recommended)", and so goes back to the model as it was written.
    labels_as_written: bool = True
    derived_header_length: int | None = None
    question_spellings: Spellings = QUESTION_SPELLINGS
    option_spellings: Spellings = OPTION_SPELLINGS
    # The most bytes that each field may have. For a preview, the limit applies to each row.
    max_bytes: Mapping[str, int] = {}
    refuses_repeated_question: bool = False
    # A strict dialect takes only its own names for fields. It also refuses a missing header, a repeated
    # option, and a recommended option that is not the first.
    is_strict: bool = False

    def question_limit(self, settings: Settings, extra: int = 0) -> int:
        return min(self.max_questions + extra, settings.max_questions or MAX_ITEMS)
