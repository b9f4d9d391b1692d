"""The editor inside a state: its text, what was cut, and the attachments."""

from askuser._control.state import State
from askuser._control.text_and_cursor import CUTS, DELETES, MOVES, Draft, at_end, outside_tokens
from askuser._model.outcome import Attachment

ACTIONS = frozenset({*MOVES, *DELETES, *CUTS, "yank", "new_line"})


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def insert(state: State, text: str) -> State:
    return _with_draft(state, state.draft.inserted(text))


def rewrite(state: State, text: str) -> State:
    return _drop_deleted_attachments(_with_draft(state, at_end(text)))


def place(state: State, offset: int) -> State:
    draft = state.draft
    offset = min(offset, len(draft.text))
    return _with_draft(state, Draft(draft.text, _snapped(state, offset)))


def edit(state: State, action: str) -> State:
    draft = state.draft
    if action == "yank":
        return insert(state, state.cut)
    if action == "new_line":
        return insert(state, "\n")
    if motion := MOVES.get(action):
        return place(state, motion(*draft))
    motion = DELETES.get(action) or CUTS[action]
    rest, removed = draft.cut_to(_snapped(state, motion(*draft)))
    # A secret that is cut must not be yanked into a field that shows it.
    if removed and action in CUTS and not state.is_secret:
        state = state._replace(cut=removed)
    return _drop_deleted_attachments(_with_draft(state, rest))


def attach(state: State, attachments: list[Attachment]) -> State:
    number, named = state.attachments_made, []
    for attachment in attachments:
        number += 1
        # Words that only look like a token must not turn into one.
        while _is_written(state, token := f"[{attachment.kind.capitalize()} #{number}]"):
            number += 1
        named.append(attachment.model_copy(update={"token": token}))
    state = state._replace(attachments=(*state.attachments, *named), attachments_made=number)
    return insert(state, " ".join(attachment.token for attachment in named))


def _with_draft(state: State, draft: Draft) -> State:
    return state.with_current(note=draft) if state.mode == "note" else state.with_current(answer=draft)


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
