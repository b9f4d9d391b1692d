"""What keys do in the line-by-line mode ("plain rows"), which has no pointer and no cursor movement.

Normally `_panel/line.py` has read the person's typed line, and it arrives here as events. With
`shortcuts=instant` each key arrives by itself, so this file collects them in `entry` and reads that.
"""

import unicodedata

from askuser._control import navigation, one_step_answers
from askuser._control.actions import ACTIONS, PAGES, Update, act
from askuser._control.answers import is_default, sends_text, with_filter_closed
from askuser._control.editing import with_line_feeds
from askuser._control.events import Do, Event, Key, Move, Paste, Pick, StartAnswer, Typed
from askuser._control.state import LAST_DIGIT, State
from askuser._control.text_and_cursor import ERASES, Draft, erased, with_end_cursor
from askuser._model.ask import default_of

_ENDS_OR_LEAVES = {"previous", "next", "escape", "not_ready", "leave", "send", "note"}
_WHILE_TYPING = {*_ENDS_OR_LEAVES, *ERASES, "accept", "stop", "new_line", "yank"}
_WHILE_TYPING |= {"open_editor", "paste_image", "finish", "undo"}


def takes_one_key(state: State) -> bool:
    """In the line-by-line mode, whether a single digit answers now, with no enter after it."""
    has_digits = state.shortcuts != "enter" and 0 < len(state.numbered_rows) <= LAST_DIGIT
    return has_digits and one_step_answers.step_of(state) == "one"


def acts_in_plain_rows(state: State, key: Key, action: str) -> bool:
    """Whether `key`, which the keymap binds to `action`, does anything in the line-by-line mode."""
    if state.is_typing:
        return True
    if key.text and state.shortcuts == "instant" and not takes_one_key(state):
        return False
    return action in ("pick", *_ENDS_OR_LEAVES) or (
        not key.text and action in ("accept", "take_back", *PAGES)
    )


def default_row(state: State) -> int | None:
    """In the line-by-line mode, the row that enter chooses when nothing has been typed, if any."""
    if state.confirming:
        return 0 if (state.confirming, state.shortcuts) == ("review", "enter") else None
    rows = [] if navigation.has_ticks(state) else default_of(state.question)[0]
    return rows[0] if rows and not state.current.chosen else None


def line_draft(state: State) -> Draft:
    """The text that has been typed after the `>` of the line-by-line mode."""
    return state.draft if state.is_typing else state.current.entry


def entering_plain(state: State) -> State:
    question_states = tuple(
        with_filter_closed(question, progress)._replace(
            answer=with_end_cursor(progress.answer.text),
            note=with_end_cursor(progress.note.text),
        )
        for question, progress in zip(state.ask.questions, state.question_states, strict=True)
    )
    return state._replace(question_states=question_states, plain=True)


def leaving_plain(state: State) -> State:
    return _without_entry(state)._replace(plain=False, just_picked=False)


def _without_entry(state: State) -> State:
    """Move half-entered text from `entry` to the typed answer. Text that is only row numbers is dropped."""
    entry = state.current.entry
    cleared = state.with_current(entry=Draft())
    rows = _rows_named(entry.text)
    if entry.is_blank or (rows and all(row in state.rows for row in rows)):
        return cleared
    if state.confirming or not state.question.takes_text:
        return state
    return one_step_answers.with_text(navigation.type_answer(cleared), entry.text)


def act_in_plain_rows(state: State, event: Event) -> Update:
    if isinstance(event, Key) and _works_as_in_the_panel(state, event):
        return act(state, event)
    if isinstance(event, Do):
        return act(state._replace(just_picked=False), event)
    if isinstance(event, Pick):
        return _pick(state, event.row, event.key), None
    if state.just_picked:
        return _after_a_digit(state._replace(just_picked=False), event)
    if state.is_typing or isinstance(event, StartAnswer):
        return _while_typing(state, event)
    if takes_one_key(state):
        return _one_key(state, event.name) if isinstance(event, Key) else (state, None)
    if isinstance(event, Key) and not event.text:
        return _entry_key(state, event.name)
    if isinstance(event, Key | Typed | Paste):
        entry = state.current.entry.inserted(with_line_feeds(event.text))
        return state.with_current(entry=entry)._replace(warned=None), None
    return state, None


def _works_as_in_the_panel(state: State, key: Key) -> bool:
    action = None if key.text else state.action_of(key.name)
    takes_back = action == "take_back" and state.shortcuts != "instant"
    return key.name in ("ctrl+c", "ctrl+z") or action in PAGES or takes_back


def _after_a_digit(state: State, event: Event) -> Update:
    """Handle the event after a digit has answered.

    An enter at that point is pressed from habit, and must not answer the next question.
    """
    after, effect = act_in_plain_rows(state, event)
    if not (isinstance(event, Key) and state.action_of(event.name) == "accept"):
        return after, effect
    place = state.question_index, state.confirming, None
    moves_on = (after.question_index, after.confirming, after.ending) != place
    return state._replace(notice="enter_after_number") if moves_on else state, None


def _pick(state: State, row: int, key: str) -> State:
    ticks = state.current.chosen if navigation.has_ticks(state) and row == state.text_row else ()
    after = one_step_answers.reply_with_rows(state, [*ticks, row], key)
    line = line_draft(after)
    # The next enter is ignored as habit, unless the input line now shows the person's own text to accept.
    return after._replace(just_picked=line.is_blank or is_default(after.question, line.text))


def _while_typing(state: State, event: Event) -> Update:
    action = state.action_of(event.name) if isinstance(event, Key) else None
    if action == "up":
        return act(state, Move(-1))
    return act(state, event) if action is None or action in _WHILE_TYPING else (state, None)


def _one_key(state: State, key: str) -> Update:
    action = state.action_of(key)
    if action == "pick" and int(key) - 1 in state.rows:
        return _pick(state, int(key) - 1, key), None
    if action == "accept":
        return _take_default(state, key, "press_number"), None
    return act(state, Key(key)) if action in _ENDS_OR_LEAVES else (state, None)


def _entry_key(state: State, key: str) -> Update:
    if (erase := state.keymap["edit"].get(key, "")) in ERASES:
        return state.with_current(entry=erased(state.current.entry, erase)), None
    action = state.action_of(key) or ""
    if action == "accept":
        return _enter(state, key), None
    if action in _ENDS_OR_LEAVES:
        return ACTIONS[action](navigation.stop_typing(_without_entry(state)), key), None
    return state, None


def _enter(state: State, key: str) -> State:
    entry, question = state.current.entry, state.question
    text, entered = entry.text.strip(), state.with_current(entry=Draft())
    if not text:
        return (
            navigation.move_on(entered) if _can_go_on(state) else _take_default(entered, key, "enter_number")
        )
    if len(text) == 1 and (action := state.action_of(text) or "") in _ENDS_OR_LEAVES:
        return _kept_if_warned(entry, ACTIONS[action](entered, key))
    rows = _rows_named(text)
    if not rows:
        return (
            one_step_answers.reply_with_text(entered, entry.text)
            if question.takes_text
            else state._replace(notice="numbers_only")
        )
    if len(rows) > 1 and (not navigation.has_ticks(state) or state.leave_row in rows):
        return state._replace(notice="one_number")
    if not all(row in state.rows for row in rows):
        return state._replace(notice="no_such_number")
    return _kept_if_warned(entry, one_step_answers.reply_with_rows(entered, rows, key))


def _can_go_on(state: State) -> bool:
    """Whether enter, with nothing typed, accepts the current answer and goes on."""
    if state.confirming:
        return False
    has_text = not state.question.options or sends_text(state.question, state.current)
    return (
        navigation.has_ticks(state) or bool(state.current.chosen) or (has_text and state.shortcuts == "enter")
    )


def _take_default(state: State, key: str, otherwise: str) -> State:
    row = default_row(state)
    return (
        state._replace(notice=otherwise)
        if row is None
        else one_step_answers.reply_with_rows(state, [row], key)
    )


def _kept_if_warned(entry: Draft, after: State) -> State:
    """If `after` warns about leaving, put the entered text back, so that a second enter leaves."""
    return after.with_current(entry=entry) if after.notice == "leave_warning" else after


def _rows_named(text: str) -> set[int]:
    """The row indexes for a text such as "1, 3". The set is empty unless the text is only numbers."""
    words = unicodedata.normalize("NFKC", text).replace(",", " ").split()
    are_numbers = all(word.isascii() and word.isdigit() and len(word) < 5 for word in words)
    return {int(word) - 1 for word in words} if are_numbers else set()
