"""Every piece of text in the UI, by name, so that a preset or a host can replace it."""

import re
from collections.abc import Mapping

from askuser._view.cells import harmless
from askuser._view.notices import NOTICES

Words = Mapping[str, str]

WORDS: Words = {
    "title": "",
    "notification": "Questions for you",
    "asked_by": "Asked by {asker}",
    "other": "Something else",
    "your_answer": "Your answer",
    "just_type": "(just type)",
    "leave": "Reply in the chat instead",
    "recommended": "(Recommended)",
    "as_written": "(label as written)",
    "note": "note:",
    "filter": "Filter:",
    "no_match": "No option matches",
    "no_preview": "",
    "rows_left": "{count} more · {keys}",
    "more": "more",
    "plan_above": "The full text is above",
    "countdown": "Closes unanswered in {seconds} s",
    "help_line": "{keys} Not ready to answer? Talk it over first",
    "shares_choices": "{keys} also tells the model your choices so far",
    "review": "Review",
    "review_intro": "",
    "review_question": "Send these answers?",
    "none_ticked": "nothing ticked",
    "send": "Send",
    "cancel": "Cancel",
    "launch_intro": "A new session will start with:",
    "launch_question": "How should it start?",
    "compact": "Compact & run",
    "direct": "Run directly",
    # The summary that stays in the scrollback after an ask.
    "skipped": "skipped",
    "not_sent": "not sent:",
    "offered": "offered:",
    "revised": "answers changed",
    "not_revised": "the earlier answers stand",
    "was": "was:",
    "changed": "changed {time}",
    "value": "value:",
    "question": "Question:",
    "sent": "Answer:",
    "found": "found:",
    "context": "Context",
    "cut_short": "The rest is left out",
    "cancelled": "left unanswered",
    "not_ready": "you want to talk first",
    "timed_out": "timed out, unanswered",
    "unavailable": "nobody was there to ask",
    "auto_selected": "nobody was there: the first options were taken automatically",
    "end_turn": "The turn ends here",
    "new_session": "New session:",
    **NOTICES,
    # The line-by-line mode, and a host's dialogs.
    "position": "Question {number} of {count}: {header}",
    "chosen": "(chosen)",
    "default": "(default: press enter)",
    "press_number": "Press a number",
    "enter_number": "Type a number and press enter",
    "enter_numbers": "Type numbers, such as 1 3, and press enter",
    "enter_text": "Type your answer and press enter",
    "enter_note": "Type your note and press enter",
    "enter_label": "Type an option and press enter",
    "enter_labels": "Type an option and press enter to tick it, then press enter to go on",
    "enter_to_send": "Press enter to send",
    "or_text": "or type your own answer",
    "enter_after_number": "A number needs no enter, so that one did nothing. Press it again to go on.",
    "number_kept": "That number was kept for the prompt. Give it again to answer here.",
    "numbers_only": "This question takes numbers only.",
    "one_number": "Give one number.",
    "no_such_number": "No row has that number.",
    "dialog_other": "Other (free text)",
    # Key hints. An empty one is not shown.
    "hint_move": "{keys} move",
    "hint_select": "{keys} {does}",
    "hint_toggle": "{keys} tick",
    "hint_toggle_all": "{keys} all",
    "hint_page": "{keys} scroll",
    "hint_continue": "{keys} {does}",
    "hint_change": "{keys} change an answer",
    "hint_talk": "{keys} talk first",
    "hint_talk_sharing": "{keys} share choices and talk",
    "hint_leave": "{keys} leave",
    "hint_send": "{keys} send",
    "hint_back": "{keys} back",
    "hint_between": "{keys} questions",
    "hint_note": "{keys} note",
    "hint_filter": "{keys} filter",
    "hint_clear": "{keys} clear",
    "hint_done": "{keys} {does}",
    "hint_stop": "{keys} stop typing",
    "hint_new_line": "{keys} new line",
    "hint_image": "",
    # What enter does now. One of these fills `{does}` in a hint.
    "does_send": "send",
    "does_next": "next",
    "does_type": "type",
    "does_close": "done",
    "does_change": "change",
    "does_leave": "leave",
}

_SLOT = re.compile(r"\{(\w+)\}")


def say(words: Words, name: str, **values: object) -> str:
    """The UI text called `name`, as one safe line, with `values` in its `{slots}`. Other braces are kept."""
    filled = words[name]
    if values:
        filled = _SLOT.sub(lambda found: str(values.get(found[1], found[0])), filled)
    return harmless(filled)
