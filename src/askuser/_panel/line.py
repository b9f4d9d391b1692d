"""What the "line" means: the characters typed in the list of options that have not been acted on yet.

`read` is a pure function of the earlier state and the line's text. It changes nothing, so a longer or shorter
line needs nothing undone. `input_gate.py` decides when a reading takes effect.
"""

import re
import unicodedata
from typing import Literal, NamedTuple

from askuser._control import editing, navigation
from askuser._control.actions import ACTIONS
from askuser._control.events import Do, Key
from askuser._control.one_step_answers import with_text
from askuser._control.state import State
from askuser._control.update import action_of

# What the characters typed in the list of options can mean:
# option   One option, by its label or its number. The pointer goes to it, and any checkbox is checked.
# own_row  The number of a row that askuser adds, such as "Something else". Only with `shortcuts=pause`.
# ticks    Option numbers in a multiple choice, which toggle those checkboxes.
# moves    Only keys that move the pointer or toggle a checkbox, such as j, k and space.
# command  One key that is bound to anything else, such as `?`.
# filter   The filter's key, and what to look for.
# answer   Anything else: the person's own answer.
# words    The same, where no typed answer is taken. They are for the host's prompt.
Meaning = Literal["option", "own_row", "ticks", "moves", "command", "filter", "answer", "words"]

_MOVES = frozenset({"up", "down", "first", "last", "toggle", "mark", "toggle_all"})
_YES_OR_NO = {"y": "yes", "yes": "yes", "n": "no", "no": "no"}
_FIRST_WORD = re.compile(r"[\w'’-]*")
_NUMBERS = re.compile(r"[0-9][0-9, ]*")
# Typed text that is longer than this is not tried as numbers or moves, so a key stays quick in a long answer.
_LONGEST_COMMAND = 400
_WHAT_ENTER_DOES = {"not_ready": "enter_talks", "leave": "enter_leaves", "send": "enter_sends"}


class Reading(NamedTuple):
    meaning: Meaning
    # What the typed characters would do (move the pointer, check boxes or enter text), with nothing sent.
    state: State


def read(before: State, line: str) -> Reading:
    """Interpret `line`, the characters typed in the list of options. The first meaning that fits wins."""
    if len(line) > _LONGEST_COMMAND:
        return _as_label(before, line.strip()) or _as_filter(before, line) or as_text(before, line)
    # An input method for Chinese or Japanese types full-width digits and spaces.
    keys = unicodedata.normalize("NFKC", line) if _is_full_width(line) else line
    # Leading spaces have already toggled checkboxes on screen, which a label or number must not undo.
    spaces = _as_moves(before, keys[: len(keys) - len(keys.lstrip(" "))])
    ticked = spaces.state if spaces and not spaces.state.is_typing else before
    return (
        _as_label(ticked, line.strip())
        or (_as_label(ticked, keys.strip()) if keys != line else None)
        or _as_numbers(ticked, keys.strip())
        or _as_moves(before, keys)
        or _as_command(before, line)
        or _as_filter(before, line)
        or as_text(before, line)
    )


def as_text(before: State, line: str) -> Reading:
    if before.confirming or not before.question.takes_text:
        return Reading("words", before._replace(has_mark=False, notice="words_kept", notice_text=line))
    opened = navigation.type_answer(before)
    # The line-by-line mode does not show an earlier typed answer, so the new text replaces it.
    return Reading("answer", editing.insert(with_text(opened, "") if before.plain and line else opened, line))


def is_finished_by(before: State, line: str, key: Key) -> bool:
    """Whether `key`, after a long pause, starts afresh and does not extend the typed characters in `line`."""
    meaning = read(before, line).meaning
    if meaning == "moves" or (meaning == "ticks" and before.shortcuts == "pause"):
        return True
    is_number = meaning in ("option", "ticks") and line.lstrip()[0].isdigit()
    begins_a_label = any(option.label.startswith(line + key.text) for option in before.question.options)
    return is_number and key.text.isdigit() and not begins_a_label


def is_next_command(before: State, line: str, key: Key) -> bool:
    """Whether `key` is a separate command, and does not continue the moves or option numbers in `line`."""
    meaning = read(before, line).meaning
    is_more_ticks = meaning == "ticks" and (key.text.isdigit() or key.text == " ")
    return meaning in ("moves", "ticks") and not is_more_ticks and action_of(before, key) is not None


def _is_full_width(line: str) -> bool:
    return all(each.isascii() or unicodedata.east_asian_width(each) == "F" for each in line)


def _as_label(before: State, text: str) -> Reading | None:
    labels = [] if before.confirming else [option.label.strip() for option in before.question.options]
    folded = text.casefold()
    rows = [row for row, label in enumerate(labels) if label.casefold() == folded]
    if len(rows) > 1:
        rows = [row for row in rows if labels[row] == text]
    if not rows and (word := _YES_OR_NO.get(folded)):
        rows = [row for row, label in enumerate(labels) if _first_word(label) == word]
    if len(rows) != 1:
        return None
    state = navigation.mark_row(before, rows[0])
    if navigation.has_ticks(state):
        state = state.with_current(chosen=_ticks_before(before) | {rows[0]})
    return Reading("option", state)


def _first_word(label: str) -> str:
    found = _FIRST_WORD.match(label.casefold())
    return found[0] if found else ""


def _as_numbers(before: State, text: str) -> Reading | None:
    # A host can unbind the digits, and they are then text.
    if not _NUMBERS.fullmatch(text) or before.action_of(text[0]) != "pick":
        return None
    if navigation.has_ticks(before) and (ticks := _as_ticks(before, text)):
        return ticks
    if not text.isdigit() or int(text) - 1 not in before.numbered_rows:
        return None
    row = int(text) - 1
    is_option = before.confirming or row < len(before.question.options)
    return Reading("option" if is_option else "own_row", navigation.mark_row(before, row))


def _as_ticks(before: State, text: str) -> Reading | None:
    # The number of the row that leaves is refused, since the enter after it would discard every answer.
    tickable = before.numbered_rows[: before.leave_row]
    rows: list[int] = []
    for number in text.replace(",", " ").split():
        rows += [int(number) - 1] if int(number) - 1 in tickable else [int(digit) - 1 for digit in number]
    if not all(row in tickable for row in rows) or before.text_row in rows[:-1]:
        return None
    chosen = _ticks_before(before)
    for row in rows:
        chosen ^= {row} - {before.text_row}
    state = navigation.mark_row(before.with_current(chosen=chosen), rows[-1])
    return Reading("own_row" if rows[-1] == before.text_row else "ticks", state)


def _ticks_before(before: State) -> frozenset[int]:
    # The line-by-line mode shows no checkboxes, so there the typed reply replaces any earlier choices.
    return frozenset() if before.plain else before.current.chosen


def _as_moves(before: State, keys: str) -> Reading | None:
    state = before
    for key in map(Key.of, keys):
        action = action_of(before, key)
        if state.is_typing or not (action in _MOVES or (action is None and key.name == "space")):
            return None
        if not state.has_mark and action in ("up", "down"):
            state = state._replace(has_mark=True)
        elif action and (state.has_mark or action not in ("toggle", "mark")):
            state = ACTIONS[action](state, key.name)
    return Reading("moves", state)


def command_of(before: State, line: str) -> Do | None:
    """If `line` is one character, the action bound to it, unless that moves, picks a row or filters."""
    action = action_of(before, Key.of(line)) if len(line) == 1 else None
    return None if action is None or action in (*_MOVES, "filter", "pick") else Do(action, Key.of(line).name)


def _as_command(before: State, line: str) -> Reading | None:
    if (command := command_of(before, line)) is None:
        return None
    notice = _WHAT_ENTER_DOES.get(command.action, "enter_acts")
    # If the warning about leaving is showing, it stays, since it already says what enter will do.
    said = (
        before if before.warned and before.notice else before._replace(notice=notice, notice_keys=command.key)
    )
    return Reading("command", said._replace(has_mark=False))


def _as_filter(before: State, line: str) -> Reading | None:
    if action_of(before, Key.of(line[0])) != "filter":
        return None
    return Reading("filter", navigation.filtered(before, line[1:]))
