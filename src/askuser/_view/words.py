"""Every piece of text in the UI, by name, so that a preset or a host can replace it."""

import re
from collections.abc import Mapping

from askuser._model.approval import LABELS
from askuser._panel.keymap import NATIVE
from askuser._view.cells import harmless
from askuser._view.notices import NOTICES

Words = Mapping[str, str]

WORDS: Words = {
    "title": "",
    # A notification has this title, if `title` is empty.
    "notification": "Questions for you",
    "asked_by": "Asked by {asker}",
    "approve": "Approve",
    "more_waiting": "{count} more waiting",
    # What the empty line says that it takes.
    "other": "something else",
    "number_or": "a number, or {other}",
    "your_answer": "your answer",
    "a_number": "a number",
    "a_label": "an option",
    "filter": "words to narrow the list, or a number",
    "short_filter": "type to narrow",
    "yes_or_no": "y or n",
    "reason": "y, n, or what to do instead",
    "short_reason": "y, n, or a reason",
    "leave": "Reply in the chat instead",
    "recommended": "(Recommended)",
    "as_written": "(label as written)",
    "note": "note:",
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
    # An approval's options, by their values.
    **LABELS,
    # The read-back, which stays in the scrollback after an ask.
    "allowed": "Allowed",
    "refused": "Refused",
    "not_asked_again": "not asked again",
    "skipped": "skipped",
    "not_sent": "not sent:",
    "so_far": "so far:",
    "offered": "offered:",
    "revised": "answers changed",
    "not_revised": "the earlier answers stand",
    "was": "was:",
    "via": "via {via}",
    "elsewhere": "answered elsewhere",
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
    "auto_selected": "nobody was there: the default options were taken automatically",
    "end_turn": "The turn ends here",
    "new_session": "New session:",
    **NOTICES,
    # Plain rows, and a host's dialogs.
    "position": "Question {number} of {count}: {header}",
    "rows_above": "That is {count} rows. Read them all before you answer.",
    "chosen": "(chosen)",
    "default": "(default: press enter)",
    "enter_number": "Type a number and press enter",
    "enter_numbers": "Type numbers to tick or untick, such as 1 3, and press enter",
    "enter_text": "Type your answer and press enter",
    "enter_note": "Type your note and press enter",
    "enter_label": "Type an option and press enter",
    "enter_labels": "Type an option to tick it, and press enter",
    "enter_to_send": "Press enter to send",
    "or_text": "or type your own answer",
    "number_kept": "That number was kept for the prompt. Give it again to answer here.",
    "dialog_unmasked": "This is a secret, but this dialog may show what you type.",
    "dialog_other": "Other (free text)",
    "dialog_approval": "Approve: {title}",
    "dialog_lines": "Read all {count} lines:",
    "dialog_reason": "No, and say what to do instead",
    # Key hints. An empty one is not shown.
    "hint_move": "{keys} move",
    "hint_select": "{keys} {does}",
    "hint_toggle": "{keys} tick",
    "hint_toggle_all": "{keys} all",
    "hint_page": "{keys} scroll",
    "hint_continue": "{keys} {does}",
    "hint_change": "{keys} change an answer",
    "hint_talk": "{keys} keys",
    "hint_talk_now": "{keys} talk first",
    "hint_matches": "{keys} matches",
    "hint_refuse": "{keys} refuse",
    "hint_leave": "{keys} leave",
    "hint_send": "{keys} send",
    "hint_back": "{keys} back",
    "hint_between": "{keys} questions",
    "hint_note": "{keys} note",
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
    "does_allow": "allow",
    "does_always": "always allow",
    "does_refuse": "refuse",
    "does_give_reason": "refuse with reason",
    # What each action of the keymap does, in the list of every key.
    **{f"key_{action}": action.replace("_", " ") for keys in NATIVE.values() for action in keys.values()},
    "key_accept": "go on",
    "key_previous": "previous question",
    "key_next": "next question",
    "key_toggle": "tick",
    "key_toggle_all": "tick all",
    "key_mark": "select",
    "key_take_back": "clear the choice",
    "key_escape": "leave",
    "key_leave": "leave",
    "key_send": "send",
    "key_finish": "send as text",
    "key_interrupt": "interrupt",
    "while_typing": "While typing:",
    "key_yank": "paste what was cut",
}

_SLOT = re.compile(r"\{(\w+)\}")


def say(words: Words, name: str, **values: object) -> str:
    """The UI text called `name`, as one safe line, with `values` in its `{slots}`. Other braces are kept."""
    filled = words[name]
    if values:
        filled = _SLOT.sub(lambda found: str(values.get(found[1], found[0])), filled)
    return harmless(filled)
