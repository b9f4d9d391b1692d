"""The ways in which dialects differ when they read a call."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from askuser._model.settings import Settings
from askuser._wire.catch_all import is_catch_all
from askuser._wire.fields import (
    OPTION_FALLBACKS,
    OPTION_SPELLINGS,
    QUESTION_SPELLINGS,
    Spellings,
)
from askuser._wire.limits import MAX_ITEMS


class Rules(NamedTuple):
    max_questions: int = MAX_ITEMS
    min_options: int = 1
    max_options: int = MAX_ITEMS
    # Whether a question may come with no options, and then takes typed text.
    text_questions: bool = True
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
    option_fallbacks: Spellings = OPTION_FALLBACKS
    # The most bytes that each field may have. For a preview, the limit applies to each row.
    max_bytes: Mapping[str, int] = {}
    refuses_missing_header: bool = False
    refuses_unknown_fields: bool = False
    refuses_repeated_question: bool = False
    refuses_repeated_option: bool = False
    refuses_later_recommended: bool = False

    def question_limit(self, settings: Settings) -> int:
        return min(self.max_questions, settings.max_questions or MAX_ITEMS)
