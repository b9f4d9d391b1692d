"""What the line means. Every character that the person types goes there, and only enter acts on it.

The meaning depends on the line's text, and on the pointer and ticks from before it. It is worked out afresh
after every edit, so erasing needs nothing undone, and no clock has a say.
"""

import re
import unicodedata

from askuser._model.outcome import with_paths
from askuser._panel import navigation
from askuser._panel.answers import words_on_the_line
from askuser._panel.events import Key
from askuser._panel.state import State
from askuser._panel.text_and_cursor import Draft

_YES_OR_NO = {"y": "yes", "yes": "yes", "n": "no", "no": "no"}
_FIRST_WORD = re.compile(r"[\w'’-]*")
_NUMBERS = re.compile(r"[0-9][0-9, ]*")
# A longer line is only text, so that a key stays quick in a long answer.
_LONGEST_COMMAND = 400
# Words narrow a list that has more options than this.
LONG_LIST = 9
_WHAT_ENTER_DOES = {"not_ready": "enter_talks", "leave": "enter_leaves", "send": "enter_sends"}


def before_an_edit(state: State, *, is_given: bool) -> State:
    """Record what the line's meaning will depend on. `is_given` says that the new text is not typed."""
    progress = state.current
    if is_given or progress.answer.text:
        origin = "given" if is_given else progress.origin
    else:
        origin = "line" if state.mode == "answer" else "list"
    return state.with_current(
        origin=origin, before_line=progress.before_line or (progress.mark, progress.chosen)
    )


def read(state: State) -> State:
    """The state with the pointer, ticks and matches that its line calls for. The first meaning wins."""
    progress = state.current
    mark, chosen = progress.before_line or (progress.mark, progress.chosen)
    text = progress.answer.text
    if not text:
        # A question with no options can be left empty by erasing its default, but not by a change of mind.
        stays = progress.origin == ("line" if state.question.options else "given")
        return _emptied(state).with_current(mark=state.text_row if stays else None, chosen=chosen)
    before = state.with_current(mark=mark, chosen=chosen, matches=())
    named = _as_options(before, text) if progress.origin == "list" and len(text) <= _LONGEST_COMMAND else None
    after = named or _as_command(before) or _as_text(before)
    after = after.with_current(before_line=(mark, chosen), matches=_matches(after, text))
    is_refused = after.current.meaning == "words" and not after.current.matches
    return after.saying("words_kept") if is_refused else after


def used_up(state: State) -> State:
    """The state in which the line has no more say. Its pointer and ticks stay, and so do words."""
    progress = state.current
    if progress.meaning in ("text", "words"):
        return state.with_current(before_line=None) if progress.before_line else state
    if progress.meaning == "command" and progress.before_line:
        state = state.with_current(mark=progress.before_line[0])
    return set_aside(state)


def done_with(state: State) -> State:
    """The state in which to go to another screen: an option that the line names has become the answer."""
    progress = state.current
    names_one = progress.meaning in ("option", "either") and not (state.confirming or state.has_ticks)
    state = navigation.choose(state, progress.mark) if names_one and progress.mark is not None else state
    return set_aside(state) if progress.is_searching else used_up(state)


def set_aside(state: State) -> State:
    """Empty the line. Any words on it are kept for `unsent`."""
    if words := words_on_the_line(state.current):
        kept = with_paths(words, state.attachments), state.is_secret
        state = state._replace(orphaned=(*state.orphaned, kept))
    return _emptied(state)._replace(edits=tuple(each for each in state.edits if each.field != field(state)))


def field(state: State) -> tuple[int, bool]:
    return -1 if state.confirming else state.question_index, state.current.is_in_note


def command_of(state: State) -> str | None:
    """The action of the line's one character, if it is bound to any that a number or a move would not do."""
    text, origin = state.current.answer.text, state.current.origin
    if len(text) != 1 or origin == "given":
        return None
    text = _half_width(text)
    action = state.keymap["empty_answer" if origin == "line" else _layer(state)].get(Key.of(text).name)
    return None if action == "pick" or (origin == "list" and action in navigation.POINTING) else action


def _emptied(state: State) -> State:
    return state.with_current(answer=Draft(), meaning="text", before_line=None, matches=())


def _layer(state: State) -> str:
    return "review" if state.confirming else "list"


def _as_options(before: State, text: str) -> State | None:
    keys = _half_width(text)
    return (
        _as_label(before, text.strip())
        or (_as_label(before, keys.strip()) if keys != text else None)
        or _as_numbers(before, keys.strip())
        or _as_moves(before, keys)
    )


def _as_label(before: State, text: str) -> State | None:
    row = row_labelled(before, text)
    if row is None:
        return None
    ticks = before.current.chosen | {row} if before.has_ticks else before.current.chosen
    return before.with_current(mark=row, chosen=ticks, meaning="option")


def row_labelled(state: State, text: str) -> int | None:
    if state.confirming:
        labels = list(state.confirm_labels[:2] if state.confirming == "review" else state.confirm_labels[2:])
    else:
        labels = [option.label.strip() for option in state.question.options]
    folded, word = text.casefold(), _YES_OR_NO.get(text.casefold())
    if word and (state.confirming == "review" or state.ask.approval):
        return 0 if word == "yes" else 1
    firsts = (_FIRST_WORD.findall(label.casefold())[0] for label in labels)
    # The closest way to match decides. If it fits several labels, the line names none of them.
    lowered = [label.casefold() for label in labels]
    for names, wanted in ((labels, text), (lowered, folded), (lowered, word), (firsts, word)):
        if wanted and (rows := [row for row, name in enumerate(names) if name == wanted]):
            return rows[0] if len(rows) == 1 else None
    return None


def _as_numbers(before: State, text: str) -> State | None:
    # A host can unbind the digits, and they are then text.
    if not _NUMBERS.fullmatch(text) or before.keymap[_layer(before)].get(text[0]) != "pick":
        return None
    numbered = before.numbered_rows
    options = numbered if before.confirming else numbered[: len(before.question.options)]
    if text.isdigit() and int(text) - 1 in numbered[len(options) :]:
        return before.with_current(mark=int(text) - 1, meaning="own_row")
    rows: list[int] = []
    for number in text.replace(",", " ").split():
        is_whole = int(number) - 1 in options and number[0] != "0"
        rows += [int(number) - 1] if is_whole else [int(digit) - 1 for digit in number]
    if not all(row in options for row in rows):
        return None
    if before.has_ticks:
        ticks = before.current.chosen ^ {row for row in rows if rows.count(row) % 2}
        return before.with_current(mark=rows[-1], chosen=ticks, meaning="ticks")
    has_one_reading = before.confirming or before.question.secret or before.ask.approval
    if not text.isdigit() or (len(rows) > 1 and has_one_reading):
        return None
    return before.with_current(mark=rows[-1], meaning="either" if len(rows) > 1 else "option")


def _as_moves(before: State, text: str) -> State | None:
    actions = [before.keymap[_layer(before)].get(Key.of(character).name) for character in text]
    if before.plain or text[0] == " " or not all(action in navigation.POINTING for action in actions):
        return None
    for action in filter(None, actions):
        before = navigation.POINTING[action](before)
    return before.with_current(meaning="moves")


def _as_command(before: State) -> State | None:
    if (action := command_of(before)) is None:
        return None
    said = before.saying(_WHAT_ENTER_DOES.get(action, "enter_acts"), before.current.answer.text)
    return said.with_current(mark=None, meaning="command")


def _as_text(before: State) -> State:
    if before.text_row is None:
        return before.with_current(mark=None, meaning="words")
    chosen = before.current.chosen if before.has_ticks else frozenset()
    return before.with_current(mark=before.text_row, chosen=chosen, meaning="text")


def _matches(state: State, text: str) -> tuple[int, ...]:
    """The options of a long list that contain every word of `text`."""
    question, progress = state.question, state.current
    is_long = len(question.options) > LONG_LIST and not (state.confirming or state.plain or state.is_secret)
    may_search = progress.origin == "list" or not question.takes_text
    if not (is_long and may_search) or len(text) > _LONGEST_COMMAND:
        return ()
    if progress.meaning not in ("text", "words", "option") or _NUMBERS.fullmatch(wanted := _folded(text)):
        return ()
    words = wanted.split()
    texts = (_folded(f"{option.label} {option.description or ''}") for option in question.options)
    rows = tuple(row for row, each in enumerate(texts) if all(word in each for word in words))
    return rows if progress.meaning != "option" or progress.mark in rows else ()


def _half_width(text: str) -> str:
    """An input method for Chinese or Japanese types full-width digits, letters and spaces."""
    is_full_width = all(each.isascii() or unicodedata.east_asian_width(each) == "F" for each in text)
    return unicodedata.normalize("NFKC", text) if is_full_width else text


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
