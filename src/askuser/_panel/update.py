"""What each event and each action of the keymap does. `update` gives the next state, and any effect."""

from askuser._panel import editing, line, navigation
from askuser._panel.answers import problem_with, words_on_the_line
from askuser._panel.events import (
    Attached,
    Effect,
    Event,
    FindFiles,
    Key,
    Mark,
    Move,
    Notice,
    OpenEditor,
    Paste,
    Paused,
    Pick,
    Place,
    ReadClipboard,
    Rewritten,
    Scroll,
    StepRow,
    Suspend,
    Typed,
)
from askuser._panel.state import INTERRUPTED, State

Update = tuple[State, Effect | None]

STEPS = {"up": -1, "down": 1}
PAGES = {"page_up": -1, "page_down": 1}
_GOING_ELSEWHERE = {
    "previous": navigation.previous_question,
    "next": navigation.next_question,
    "send": navigation.send,
}


def update(state: State, event: Event) -> Update:
    if isinstance(event, Notice):
        return state._replace(notice=event.word, notice_text=event.text), None
    state = _without_notice(state, event.name if isinstance(event, Key) else "click")
    state, effect = _act(state, event)
    if state.current.problem:
        # The reason why an answer failed its checks stays in view until the answer is mended.
        state = state.with_current(problem=problem_with(state.question, state.current))
    return state, effect


def _without_notice(state: State, key: str) -> State:
    """Clear the notice. A warning stays armed only if `key` is the one that it asked for."""
    if not (state.notice or state.warned):
        return state
    warned = key if key == state.warned else None
    return state._replace(notice=None, notice_text="", notice_keys="", notice_count=0, warned=warned)


def _act(state: State, event: Event) -> Update:
    if isinstance(event, Key):
        return _press(state, event)
    if isinstance(event, Typed | Paste | Attached | Rewritten):
        return _write(state, event)
    if isinstance(event, Paused):
        return _after_a_pause(state)
    if isinstance(event, Move):
        return state if state.current.is_in_note else _point(state, "up" if event.step < 0 else "down"), None
    if isinstance(event, Place):
        return editing.place(_with_cursor_in(state, event.field), event.offset), None
    if isinstance(event, Mark | Pick) and (event.row is None or event.row in state.rows):
        state = navigation.mark_row(line.used_up(state), event.row)
        if isinstance(event, Pick):
            is_tick = state.has_ticks and event.row != state.leave_row
            return (navigation.toggle(state), None) if is_tick else _accept(state, "click")
    return state, None


def _with_cursor_in(state: State, field: str) -> State:
    if field == "note":
        return state if state.current.is_in_note else line.done_with(state).with_current(is_in_note=True)
    state = state.with_current(is_in_note=False)
    return state if state.mode == "answer" else navigation.mark_row(line.used_up(state), state.text_row)


def _write(state: State, event: Typed | Paste | Attached | Rewritten) -> Update:
    if isinstance(event, Attached):
        return editing.attach(state, event.attachments, event.replaces), None
    text = editing.with_line_feeds(event.text)
    if isinstance(event, Rewritten):
        return editing.rewrite(state, text), None
    if isinstance(event, Typed):
        return editing.insert(state, text), None
    if not state.is_secret:
        # The text is inserted now, so it is not lost if the driver ignores the `FindFiles` effect.
        return editing.insert(state, text, "paste"), FindFiles(text)
    if text.count("\n") == 1 and "\n" not in state.draft.text:
        # A secret is often copied with a trailing line break, which nobody would notice in the masked line.
        text = text.removesuffix("\n")
    return editing.insert(state, text, "paste"), None


def _press(state: State, key: Key) -> Update:
    if key.name == "ctrl+c":
        return state._replace(ending=INTERRUPTED), None
    if key.name == "ctrl+z":
        return state, Suspend()
    if action := state.action_of(key.name):
        return _do(state, action, key.name)
    is_typed = key.text and (key.name != "space" or state.types_a_space)
    return editing.insert(state, key.text) if is_typed else state, None


def _do(state: State, action: str, key: str) -> Update:
    if action in PAGES:
        return state, Scroll(PAGES[action])
    if action in STEPS and state.is_typing and state.draft.text:
        return state, StepRow(STEPS[action])
    if action in ("open_editor", "paste_image"):
        if state.is_secret:
            return state.saying("not_for_secrets"), None
        return state, OpenEditor(state.draft.text) if action == "open_editor" else ReadClipboard()
    if action == "accept":
        return _accept(state, key)
    return _changed_by(state, action, key), None


def _changed_by(state: State, action: str, key: str) -> State:
    if action in navigation.POINTING:
        return state if state.current.is_in_note else _point(state, action)
    if action in editing.ACTIONS:
        return _edit(state, action, key)
    if action == "escape" and navigation.escape_action(state) != "leave":
        action = navigation.escape_action(state)
    if action in _GOING_ELSEWHERE:
        return _go_elsewhere(state, action, key)
    if action == "note":
        return _with_cursor_in(state, "note")
    if action == "stop":
        return navigation.mark_row(state, state.current.mark if state.current.is_in_note else None)
    if action == "finish":
        return _finish(state, key)
    if action == "take_back":
        return navigation.take_back(state)
    if action == "escape":
        return navigation.escape(state, key)
    return navigation.leave(state, key, "not_ready" if action == "not_ready" else "cancelled")


def _point(state: State, action: str) -> State:
    if not state.plain:
        return navigation.POINTING[action](line.used_up(state))
    # Plain rows show no pointer to move. An arrow only lets enter take what stands, as it did at first.
    is_hidden = action in STEPS and state.current.mark is None and state.current.meaning == "text"
    return navigation.mark_row(state, 0) if is_hidden else state


def _edit(state: State, action: str, key: str) -> State:
    state = editing.edit(state, action)
    # Some terminals send a line feed (ctrl+j) for Return. There the person needs another key to finish.
    if key == "ctrl+j" and (finish := state.keys_for("finish")):
        return state.saying("how_to_finish", finish[0])
    return state


def _go_elsewhere(state: State, action: str, key: str) -> State:
    after = _GOING_ELSEWHERE[action](line.done_with(state.with_current(is_in_note=False)))
    if after.screen == state.screen and not (after.ending or after.current.problem):
        return state
    return _asking_which(state, key) or after._replace(warned=None)


def _asking_which(state: State, key: str) -> State | None:
    """If the line has two readings, the first press of `key` only says which of them a second takes."""
    if state.current.meaning != "either" or state.warned == key:
        return None
    as_text = state.keys_for("finish") if state.text_row is not None else []
    said = state.saying("two_readings" if as_text else "last_digit", "/".join(as_text[:1]))
    return said._replace(warned=key, notice_count=int(state.current.answer.text.strip()[-1]))


def _asking_whether_to_allow(state: State, key: str) -> State | None:
    """An approval has no review, and one arrow too many leads from a reason for refusing to a Yes."""
    approval, mark = state.ask.approval, state.mark
    if not approval or mark in (state.text_row, approval.values.index("no")) or state.warned == key:
        return None
    return state._replace(warned=key).saying("allows_anyway") if words_on_the_line(state.current) else None


def _accept(state: State, key: str) -> Update:
    """What enter does."""
    progress, mark = state.current, state.mark
    if continued := editing.continued_on_a_new_line(state):
        return continued, None
    if progress.is_in_note:
        return state.with_current(is_in_note=False), None
    if progress.meaning == "command":
        return _run_command(state, key)
    if mark is None:
        return _say_how_to_choose(state), None
    if progress.meaning == "own_row" and mark == state.text_row:
        return line.used_up(state), None
    if asking := _asking_which(state, key) or _asking_whether_to_allow(state, key):
        return asking, None
    answered = line.done_with(state._replace(warned=None) if progress.meaning == "either" else state)
    after = navigation.accept(answered, mark, key)
    has_refused = after.warned or after.current.problem or progress.is_searching
    if after.screen == state.screen and not after.ending and has_refused:
        # Enter has only warned or refused, so the line stays as it is, for the next enter to act on.
        kept = progress._replace(problem=after.current.problem)
        return after._replace(edits=state.edits, orphaned=state.orphaned).with_current(**kept._asdict()), None
    return after, None


def _run_command(state: State, key: str) -> Update:
    after, effect = _do(line.used_up(state), line.command_of(state) or "stop", key)
    if after.warned and not after.ending:
        # The command has only warned about leaving. It stays typed, so that the next enter runs it again.
        return after.with_current(**state.current._asdict()), None
    return after, effect


def _say_how_to_choose(state: State) -> State:
    progress = state.current
    if progress.meaning == "words" and not progress.matches:
        return line.set_aside(state).saying("words_set_aside")
    if not (state.confirming or state.question.options):
        return state.saying("how_to_go_on")
    if state.ask.approval:
        return state.saying("how_to_approve")
    return state.saying("enter_number" if state.plain and state.numbered_rows else "how_to_choose")


def _finish(state: State, key: str) -> State:
    """Go on with the line as text, whatever it says, or with no answer where that is allowed."""
    progress = state.current
    if progress.is_in_note:
        return editing.as_finished_text(state).with_current(is_in_note=False)
    if progress.answer.text and not progress.is_searching:
        state = editing.as_finished_text(state)
    if state.has_ticks and state.current.meaning == "text":
        return navigation.move_on(line.done_with(state))
    return navigation.accept(state, len(state.question.options), key) if state.mode == "answer" else state


def _after_a_pause(state: State) -> Update:
    """Act on a number or a command, as `shortcuts=pause` asks."""
    meaning = state.current.meaning
    if meaning in ("ticks", "moves"):
        return line.used_up(state), None
    if meaning == "option" and not (state.confirming or state.settings.digit_advance):
        return line.done_with(state), None
    return _accept(state, "enter")
