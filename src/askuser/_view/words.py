"""Every word that the panel says, by name, so that a preset or a host can replace it."""

import re
from collections.abc import Mapping

from askuser._view.cells import harmless
from askuser._view.notices import NOTICES

Words = Mapping[str, str]

WORDS: Words = {
    "title": "Questions for you",
    "asked_by": "Asked by {asker}",
    "other": "Something else",
    "your_answer": "Your answer",
    "leave": "Say it in the prompt instead",
    "recommended": "(Recommended)",
    "note": "note:",
    "filter": "Filter:",
    "no_match": "No option matches",
    "no_preview": "Nothing to show",
    "rows_left": "{count} more · {keys}",
    "more": "more",
    "countdown": "Closes unanswered in {seconds} s",
    "help_line": "{keys} Not ready to answer? Talk it over first",
    "review": "Review",
    "review_intro": "These are the answers that go back:",
    "review_question": "Send them?",
    "send": "Send",
    "cancel": "Cancel",
    "launch_intro": "A new session will start with:",
    "launch_question": "How should it start?",
    "compact": "Compact & run",
    "direct": "Run directly",
    # The read-back.
    "skipped": "skipped",
    "not_sent": "not sent:",
    "offered": "offered:",
    "found": "found:",
    "context": "Context",
    "cut_short": "The rest is left out",
    "cancelled": "Left unanswered",
    "not_ready": "Not ready to answer: you want to talk first",
    "timed_out": "Timed out, unanswered",
    "unavailable": "Nobody was there to ask",
    "auto_selected": "Nobody was there: the first options were taken automatically",
    "end_turn": "The turn ends here",
    "new_session": "New session:",
    **NOTICES,
    # Plain rows and dialogs.
    "position": "Question {number} of {count}: {header}",
    "chosen": "(chosen)",
    "default": "(default: press enter)",
    "press_number": "Press a number",
    "enter_number": "Type a number and press enter",
    "enter_numbers": "Type numbers, such as 1 3, and press enter",
    "enter_text": "Type your answer and press enter",
    "enter_note": "Type your note and press enter",
    "or_text": "or type your own answer",
    "enter_after_number": "A number needs no enter, so that one did nothing. Press it again to go on.",
    "number_kept": "That number was kept for the prompt. Give it again to answer here.",
    "numbers_only": "This question takes numbers only.",
    "one_number": "Give one number.",
    "no_such_number": "No row has that number.",
    "dialog_other": "Other (free text)",
    # Hints. An empty one is not shown.
    "hint_move": "",
    "hint_select": "{keys} to choose",
    "hint_toggle": "{keys} to choose",
    "hint_toggle_all": "{keys} for all or none",
    "hint_page": "{keys} to scroll",
    "hint_continue": "{keys} to go on",
    "hint_leave": "{keys} to cancel",
    "hint_send": "{keys} to send",
    "hint_back": "{keys} to go back",
    "hint_between": "{keys} between questions",
    "hint_note": "{keys} for a note",
    "hint_filter": "{keys} to filter",
    "hint_clear": "{keys} to clear",
    "hint_done": "{keys} when done",
    "hint_stop": "{keys} to stop typing",
    "hint_new_line": "{keys} for a new line",
    "hint_image": "",
}

_SLOT = re.compile(r"\{(\w+)\}")


def say(words: Words, name: str, **values: object) -> str:
    """The word as one harmless line. Braces that name no value stay as they are."""
    filled = words[name]
    if values:
        filled = _SLOT.sub(lambda found: str(values.get(found[1], found[0])), filled)
    return harmless(filled)
