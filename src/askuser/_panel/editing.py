"""Editing the line or the note: inserting, cutting, undo, and attachments."""

from askuser._model.outcome import Attachment
from askuser._panel import line
from askuser._panel.state import Edit, State
from askuser._panel.text_and_cursor import CUTS, DELETES, MOVES, Draft, outside_tokens

ACTIONS = frozenset({*MOVES, *DELETES, *CUTS, "yank", "new_line", "undo"})
_MOST_UNDO_STEPS = 100
# The other kinds of edit bring in text that was not typed just now, which is never read as a choice.
_TYPED_KINDS = ("insert", "delete", "cut")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def insert(state: State, text: str, kind: str = "insert") -> State:
    cursor = state.draft.cursor
    return _replace(state, kind, cursor, cursor, text) if text else state


def rewrite(state: State, text: str) -> State:
    return _replace(state, "rewrite", 0, len(state.draft.text), text)


def place(state: State, offset: int) -> State:
    draft, progress = state.draft, state.current
    draft = Draft(draft.text, _snapped(state, min(offset, len(draft.text))))
    if progress.is_in_note:
        return state.with_current(note=draft)
    # Whoever moves the cursor is editing text, even if what is left of it is an option's number.
    return state.with_current(answer=draft, origin="line" if progress.origin == "line" else "given")


def edit(state: State, action: str) -> State:
    draft = state.draft
    if action == "undo":
        return _undo(state)
    if action == "yank":
        return insert(state, state.cut, "yank")
    if action == "new_line":
        return insert(state, "\n", "new_line")
    if motion := MOVES.get(action):
        return place(state, motion(*draft))
    motion = DELETES.get(action) or CUTS[action]
    start, end = sorted((draft.cursor, _snapped(state, motion(*draft))))
    if start == end:
        return state
    # Text cut from a secret is not saved for yank, which could paste it into an unmasked field.
    if action in CUTS and not state.is_secret:
        earlier, removed = state.cut if _continues(state, "cut") else "", draft.text[start:end]
        state = state._replace(cut=removed + earlier if start < draft.cursor else earlier + removed)
    return _replace(state, "cut" if action in CUTS else "delete", start, end, "")


def continued_on_a_new_line(state: State) -> State | None:
    """Backslash and then enter is a line break: the state with that done, or `None` if it does not apply."""
    text, cursor = state.draft
    is_asked_for = text[cursor - 1 : cursor] == "\\" and _continues(state, "insert") and state.is_typing
    return (
        _replace(state, "new_line", cursor - 1, cursor, "\n")
        if is_asked_for and not state.is_secret
        else None
    )


def as_finished_text(state: State) -> State:
    """Make the line text whatever it says, and drop the line breaks at its end."""
    text = state.draft.text
    return _replace(state, "finish", len(text.rstrip("\n")), len(text), "")


def attach(state: State, attachments: list[Attachment], replaces: int = 0) -> State:
    """Insert a token for each attachment, in place of the `replaces` characters before the cursor."""
    number, named = state.attachments_made, []
    for attachment in attachments:
        number += 1
        # A number is skipped if its token is already in the text, or that text would become an attachment.
        while _is_written(state, token := f"[{attachment.kind.capitalize()} #{number}]"):
            number += 1
        named.append(attachment.model_copy(update={"token": token}))
    cursor, tokens = state.draft.cursor, " ".join(attachment.token for attachment in named)
    state = _replace(state, "paste", cursor - replaces, cursor, tokens)
    return state._replace(attachments=(*state.attachments, *named), attachments_made=number)


def _continues(state: State, kind: str) -> bool:
    """Whether the last edit was of this kind, and the cursor is where that left it."""
    last = state.edits[-1] if state.edits else None
    here = kind, line.field(state), state.draft.cursor
    return last is not None and (last.kind, last.field, last.start + last.added) == here


def _replace(state: State, kind: str, start: int, end: int, text: str) -> State:
    """Put `text` in place of a part of the draft. Consecutive edits of one kind undo as one."""
    old, cursor = state.draft
    edit = Edit(kind, line.field(state), start, old[start:end], len(text), cursor, state.attachments)
    edits = (*state.edits[1 - _MOST_UNDO_STEPS :], edit)
    if _continues(state, kind):
        edits = (*state.edits[:-1], _joined(state.edits[-1], edit, old))
    draft = Draft(old[:start] + text + old[end:], start + len(text))
    return _with_draft(state._replace(edits=edits), draft, is_given=kind not in _TYPED_KINDS)


def _joined(first: Edit, second: Edit, between: str) -> Edit:
    """One edit that does what both do. They touch, and `between` is the text after the first."""
    first_end, second_end = first.start + first.added, second.start + len(second.removed)
    start, end = min(first.start, second.start), max(first_end, second_end)
    removed = between[start : first.start] + first.removed + between[first_end:end]
    return first._replace(
        start=start, removed=removed, added=end - start - len(second.removed) + second.added
    )


def _undo(state: State) -> State:
    last = next((edit for edit in reversed(state.edits) if edit.field == line.field(state)), None)
    if last is None:
        return state
    restored = [each for each in last.attachments if each not in state.attachments]
    state = state._replace(
        edits=tuple(edit for edit in state.edits if edit is not last),
        attachments=(*state.attachments, *restored),
    )
    text = state.draft.text
    draft = Draft(text[: last.start] + last.removed + text[last.start + last.added :], last.cursor_before)
    return _with_draft(state, draft, is_given=True)


def _with_draft(state: State, draft: Draft, *, is_given: bool) -> State:
    if state.current.is_in_note:
        state = state.with_current(note=draft)
    else:
        state = line.read(line.before_an_edit(state, is_given=is_given).with_current(answer=draft))
    if not state.attachments:
        return state
    return state._replace(
        attachments=tuple(each for each in state.attachments if _is_written(state, each.token))
    )


def _snapped(state: State, offset: int) -> int:
    draft = state.draft
    tokens = [attachment.token for attachment in state.attachments]
    return outside_tokens(draft.text, offset, tokens, forwards=offset > draft.cursor)


def _is_written(state: State, token: str) -> bool:
    screens = (*state.question_states, state.confirmation)
    return token in state.cut or any(token in each.answer.text or token in each.note.text for each in screens)
