"""The chrome is what surrounds the panel's body: the borders, headers, key hints and any notice.

A chrome is drawn for one state, and reused for as long as `depends_on` gives the same value.
"""

from typing import NamedTuple

from askuser._panel.state import State, has_previews
from askuser._view.canvas import Canvas
from askuser._view.cells import harmless, width_of, wrap
from askuser._view.panel.hints import (
    JOINT,
    asks_for_keys,
    fitting_hints,
    hint_lines,
    hints,
    page_keys,
    shares_choices,
    talk_keys,
)
from askuser._view.panel.scroll import Body
from askuser._view.rows import Row, Spans, cropped, joined, spans_width

# Notices may shrink the question and its options to the first number of rows, and key hints to the second.
_BODY_BESIDE_NOTICES, _BODY_BESIDE_HINTS = 4, 6
# A preview needs more: two rows each for the question and the options, the line, and the smallest box.
_BODY_WITH_PREVIEW = 8
# A window gets one row of key hints per this many rows of height, unless the whole panel fits anyway.
_ROWS_PER_HINT_ROW = 10
# The rows above the body, and the rows below it.
Around = tuple[list[Row], list[Row]]


class Status(NamedTuple):
    """What the panel shows that only its driver knows."""

    seconds_left: int | None = None
    more_waiting: int = 0
    # Whether a key would now go to the panel's line, and not to the host's prompt.
    has_keys: bool = True


def depends_on(state: State) -> object:
    """Everything in `state` that the borders, hints and notices show, apart from what enter does."""
    return (
        (
            state.screen,
            state.layers,
            state.mark is None,
            state.current.meaning,
            state.current.is_searching,
            bool(state.current.matches),
        ),
        (state.notice, state.notice_text, state.notice_keys, state.notice_count, state.warned),
        [(len(progress.chosen), progress.answer.is_blank) for progress in state.question_states],
    )


def notice_of(canvas: Canvas, state: State) -> str | None:
    if not state.notice:
        # Paging the list of keys clears the notice, but enter would still leave.
        return canvas.say("enter_talks") if asks_for_keys(state) else None
    said = canvas.say(state.notice, keys=state.notice_keys, count=state.notice_count, warned=state.warned)
    return f"{said}\n> {harmless(state.notice_text)}" if state.notice_text else said


class CaptionedChrome:
    """Draws the headers in the top border and the key hints in the bottom one.

    A notice replaces the hints.
    """

    def __init__(self, canvas: Canvas, state: State, height: int, status: Status) -> None:
        self._canvas = canvas
        self._state = state
        countdown = status_text(canvas, status)
        fits_edge = width_of(countdown) <= canvas.edge_room // 2
        self._head = [_captioned_top(canvas, state, countdown if fits_edge else "")]
        self._notice, *urgent = _notice_lines(canvas, state)
        urgent += [] if fits_edge else wrap(countdown, canvas.edge_room)
        quiet = _standing_lines(canvas, state, canvas.edge_room)
        self._foot = _foot("   ", urgent, quiet, height - 2, state)
        self.room = height - 2 - len(self._foot)
        self._drawn: dict[tuple[str, bool], Around] = {}

    def around(self, body: Body) -> Around:
        key = body.more, body.has_pages
        if key not in self._drawn:
            self._drawn[key] = self._head, [self._bottom_edge(body), *self._foot]
        return self._drawn[key]

    def _bottom_edge(self, body: Body) -> Row:
        canvas, state = self._canvas, self._state
        if self._notice:
            return canvas.bottom_edge(((self._notice, "notice"),))
        more = cropped(_more(canvas, state, body.more, with_key=canvas.width >= 50), canvas.edge_room // 2)
        said = fitting_hints(hints(canvas, state, has_pages=body.has_pages), canvas.room_beside(more))
        return canvas.bottom_edge(((JOINT.join(said.values()), "hint"),) if said else (), more)


class RoomyChrome:
    """A title and headers above the body, and hints in rows of their own below it.

    If the whole panel does not fit the window, the blank rows and some of the hints are left out.
    """

    def __init__(self, canvas: Canvas, state: State, height: int, status: Status, width: int) -> None:
        self._canvas = canvas
        self._state = state
        indent = "  " if canvas.look.frame == "box" else ""
        width -= len(indent)
        texts = notice_of(canvas, state), status_text(canvas, status)
        urgent = [line for text in texts if text for line in wrap(text, width)]
        hinted = list(hint_lines(hints(canvas, state).values(), width))
        standing = _standing_lines(canvas, state, width)
        head, tight_head = _roomy_heads(canvas, state)
        quiet = hinted[: max(1, height // _ROWS_PER_HINT_ROW)] + standing
        self._tight = tight_head, _foot(indent, urgent, quiet, height - len(tight_head) - 1, state)
        self._roomy = head, _foot(indent, urgent, hinted + standing, height, state)
        self.room = height - 1 - sum(map(len, self._tight))
        self._roomy_room = height - 1 - len(head) - len(urgent + hinted + standing)
        self._edges: dict[str, Row] = {}

    def around(self, body: Body) -> Around:
        is_whole = len(body.rows) <= self._roomy_room and not (body.more or body.has_pages)
        head, foot = self._roomy if is_whole else self._tight
        if body.more not in self._edges:
            self._edges[body.more] = self._canvas.bottom_edge(_more(self._canvas, self._state, body.more))
        return head, [self._edges[body.more], *foot]


def _captioned_top(canvas: Canvas, state: State, countdown: str) -> Row:
    """The top border: the title and headers on the left, the agent's name and countdown on the right."""
    asker = state.ask.asker and canvas.say("asked_by", asker=state.ask.asker)
    asker = asker and canvas.shortened(asker, canvas.edge_room // (4 if countdown else 2))
    end: Spans = _joined((asker or "", "context"), (countdown, "notice"))
    room, title = canvas.room_beside(end), canvas.say("title")
    start: Spans = ((canvas.shortened(title, room // 2), "title"), (JOINT, "border")) if title else ()
    room -= spans_width(start)
    if len(state.question_states) > 1 or state.confirming == "review":
        return canvas.top_edge((*start, *_place_line(canvas, state, room)), end)
    # A question that came without a header has its own first words as one, so that header is not shown.
    header = canvas.say("approve") if state.ask.approval else state.question.header
    asked = state.question.question
    is_echo = header.split(maxsplit=20)[:20] == asked.split(maxsplit=20)[:20] and not state.ask.approval
    return canvas.top_edge(
        _joined((title, "title"), ("" if is_echo else canvas.shortened(header, room), "title")), end
    )


def _roomy_heads(canvas: Canvas, state: State) -> tuple[list[Row], list[Row]]:
    """The rows above the body when there is room to spare, and when there is not."""
    if canvas.look.frame != "box":
        edge = [canvas.top_edge(_place_line(canvas, state, canvas.edge_room))]
        return edge, edge
    place = [canvas.row(_place_line(canvas, state, canvas.inner))]
    if canvas.look.heading == "count":
        return [canvas.top_edge(), *place, canvas.blank], [canvas.top_edge(), *place]
    title: Spans = ((canvas.say("title"), "title"),)
    titled = [canvas.top_edge(), canvas.row(cropped(title, canvas.inner)), canvas.blank]
    if len(state.question_states) == 1:
        return titled, [canvas.top_edge(title)]
    return [*titled, *place, canvas.blank], [canvas.top_edge(title), *place]


def _place_line(canvas: Canvas, state: State, width: int) -> Spans:
    """Which question this is, in at most `width` columns: a count such as [2/3], or a row of tabs."""
    if canvas.look.heading == "count":
        header = canvas.say("review") if state.confirming == "review" else state.question.header
        count = f"[{state.question_index + 1}/{len(state.question_states)}] "
        room = min(canvas.look.header_width, width - len(count))
        return ((count, "hint"), (canvas.shortened(header, room), "title"))
    # The import is here because a plain question has no tabs.
    from askuser._view.panel.tabs import tabs_line

    return tabs_line(canvas, state, width)


def _joined(*spans: tuple[str, str]) -> Spans:
    """The spans that have any text, with a dot between each two."""
    return joined(((span,) for span in spans), (JOINT, "border"))


def status_text(canvas: Canvas, status: Status) -> str:
    waiting = canvas.say("more_waiting", count=status.more_waiting) if status.more_waiting else ""
    countdown = "" if status.seconds_left is None else canvas.say("countdown", seconds=status.seconds_left)
    return JOINT.join(filter(None, (waiting, countdown)))


def _notice_lines(canvas: Canvas, state: State) -> list[str]:
    """The notice's lines.

    It is joined into one if that fits the bottom border, so the panel keeps its height.
    """
    notice = notice_of(canvas, state) or ""
    if width_of(line := notice.replace("\n", " ")) <= canvas.edge_room:
        return [line]
    return list(wrap(notice, canvas.edge_room))


def _standing_lines(canvas: Canvas, state: State, width: int) -> list[str]:
    """The help lines about the key that leaves to discuss the question (`?`).

    They stay while the person types, so that the panel keeps its height.
    """
    # Where `?` waits for enter, the list of every key says what it shares in good time.
    is_said_ahead = shares_choices(state) and (state.settings.help_line or state.acts_after_a_pause)
    words = ["help_line"] * state.settings.help_line + ["shares_choices"] * is_said_ahead
    keys = talk_keys(canvas, state) if words else ""
    return [line for word in words if keys for line in wrap(canvas.say(word, keys=keys), width)]


def _foot(indent: str, urgent: list[str], quiet: list[str], room: int, state: State) -> list[Row]:
    """The notices (`urgent`) and hints (`quiet`) under the panel, cut to leave rows for the question."""
    lines = [(line, "notice") for line in urgent[: room - _BODY_BESIDE_NOTICES]]
    body = _BODY_WITH_PREVIEW if has_previews(state.question) else _BODY_BESIDE_HINTS
    lines += [(line, "hint") for line in quiet[: max(0, room - body - len(lines))]]
    return [Row(((indent, ""), line)) for line in lines]


def _more(canvas: Canvas, state: State, arrows: str, *, with_key: bool = True) -> Spans:
    """Says that the list has rows out of view in the directions of `arrows`."""
    if not arrows:
        return ()
    key = page_keys(canvas, state, "page_down" if "↓" in arrows else "page_up") if with_key else ""
    return ((JOINT.join(filter(None, (f"{arrows} {canvas.say('more')}", key))), "hint"),)
