"""Editing in the panel's inline text field: inserting, cutting, undo, and attachments."""

from askuser._control.state import Edit, State
from askuser._control.text_and_cursor import CUTS, DELETES, MOVES, Draft, outside_tokens, with_end_cursor
from askuser._model.outcome import Attachment

ACTIONS = frozenset({*MOVES, *DELETES, *CUTS, "yank", "new_line", "undo"})
_MOST_UNDO_STEPS = 100


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def insert(state: State, text: str, *, is_pasted: bool = False) -> State:
    return _edited(state, "paste" if is_pasted else "insert", state.draft.inserted(text))


def rewrite(state: State, text: str) -> State:
    return _drop_deleted_attachments(_edited(state, "rewrite", with_end_cursor(text)))


def place(state: State, offset: int) -> State:
    draft = state.draft
    offset = min(offset, len(draft.text))
    return _with_draft(state, Draft(draft.text, _snapped(state, offset)))


def edit(state: State, action: str) -> State:
    draft = state.draft
    if action == "undo":
        return _undo(state)
    if action == "yank":
        return _edited(state, "yank", draft.inserted(state.cut))
    if action == "new_line":
        return insert(state, "\n")
    if motion := MOVES.get(action):
        return place(state, motion(*draft))
    motion = DELETES.get(action) or CUTS[action]
    rest, removed = draft.cut_to(_snapped(state, motion(*draft)))
    if not removed:
        return state
    # Text cut from a secret is not saved for yank, which could paste it into an unmasked field.
    if action in CUTS and not state.is_secret:
        earlier = state.cut if _continues(state, "cut") else ""
        state = state._replace(cut=removed + earlier if rest.cursor < draft.cursor else earlier + removed)
    return _drop_deleted_attachments(_edited(state, "cut" if action in CUTS else "delete", rest))


def continued_on_a_new_line(state: State) -> State | None:
    """Backslash and then enter is a line break: the state with that done, or `None` if it does not apply."""
    text, cursor = state.draft
    is_asked_for = text[cursor - 1 : cursor] == "\\" and _continues(state, "insert")
    if not is_asked_for or state.shortcuts == "instant" or state.is_secret:
        return None
    return _edited(state, "new_line", Draft(f"{text[: cursor - 1]}\n{text[cursor:]}", cursor))


def without_last_line_feeds(state: State) -> State:
    return _with_draft(state, with_end_cursor(state.draft.text.rstrip("\n")))


def attach(state: State, attachments: list[Attachment], replaces: int = 0) -> State:
    """Insert a token for each attachment, in place of the `replaces` characters before the cursor."""
    number, named = state.attachments_made, []
    for attachment in attachments:
        number += 1
        # A number is skipped if its token is already in the text, or that text would become an attachment.
        while _is_written(state, token := f"[{attachment.kind.capitalize()} #{number}]"):
            number += 1
        named.append(attachment.model_copy(update={"token": token}))
    draft, _ = state.draft.cut_to(state.draft.cursor - replaces)
    state = _edited(state, "paste", draft.inserted(" ".join(attachment.token for attachment in named)))
    return state._replace(attachments=(*state.attachments, *named), attachments_made=number)


def _continues(state: State, kind: str) -> bool:
    """Whether the last edit was of this kind, and neither the text nor the cursor has changed since."""
    last = state.edits[-1] if state.edits else None
    return last is not None and (last.kind, last.field, last.after) == (kind, _field(state), state.draft)


def _edited(state: State, kind: str, draft: Draft) -> State:
    """Put `draft` in the text field, and record it for undo. Consecutive edits of one kind undo as one."""
    if _continues(state, kind):
        edits = (*state.edits[:-1], state.edits[-1]._replace(after=draft))
    else:
        edit = Edit(kind, _field(state), state.draft, draft, state.attachments)
        edits = (*state.edits[1 - _MOST_UNDO_STEPS :], edit)
    return _with_draft(state._replace(edits=edits), draft)


def _undo(state: State) -> State:
    own = [edit for edit in state.edits if edit.field == _field(state)]
    if not own:
        return state
    restored = [each for each in own[-1].attachments if each not in state.attachments]
    state = state._replace(
        edits=tuple(edit for edit in state.edits if edit is not own[-1]),
        attachments=(*state.attachments, *restored),
    )
    return _drop_deleted_attachments(_with_draft(state, own[-1].before))


def _field(state: State) -> tuple[int, str]:
    return state.question_index, state.mode


def _with_draft(state: State, draft: Draft) -> State:
    if state.mode == "note":
        return state.with_current(note=draft)
    # Whoever edits the answer has seen it, so the pointer is shown again and enter may accept the answer.
    return (state if state.has_mark else state._replace(has_mark=True)).with_current(answer=draft)


def _snapped(state: State, offset: int) -> int:
    draft = state.draft
    tokens = [attachment.token for attachment in state.attachments]
    return outside_tokens(draft.text, offset, tokens, forwards=offset > draft.cursor)


def _is_written(state: State, token: str) -> bool:
    in_fields = any(
        token in progress.answer.text or token in progress.note.text for progress in state.question_states
    )
    return in_fields or token in state.cut


def _drop_deleted_attachments(state: State) -> State:
    if not state.attachments:
        return state
    kept = tuple(each for each in state.attachments if _is_written(state, each.token))
    return state._replace(attachments=kept)
