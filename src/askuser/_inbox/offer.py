"""The asking process's side: one open ask, served to any inbox until the ask has been recorded."""

import threading
import time
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from multiprocessing.connection import Pipe, wait
from pathlib import Path

from askuser._asking.open_ask import OpenAsk
from askuser._inbox import folder
from askuser._inbox.messages import Ended, Link, Offered, Request, encoded, in_background, received
from askuser._model.outcome import Answer, Outcome
from askuser._model.warning import warn

VIA = "inbox"
_MOST_VISITORS = 32
# How long an ask that has ended waits for the inboxes to be told, since its process may exit next.
_TELLING_SECONDS = 0.5


def offer(ask: OpenAsk) -> None:
    """Offer `ask` to any inbox. A failure costs only a warning."""
    try:
        ask.waits_unattended = _Offer(ask).is_answerable and ask.settings.unattended == "inbox"
    except (OSError, ValueError, RuntimeError) as error:
        warn(f"askuser: the question is not in the inbox: {error}")


class _Offer:
    def __init__(self, ask: OpenAsk) -> None:
        self._ask, settings = ask, ask.settings
        self.is_answerable = not ask.call.approval or settings.inbox_approvals
        self._offered = encoded(
            Offered(
                call=ask.call,
                directory=str(Path.cwd()).encode(errors="backslashreplace").decode(),
                asked_at=datetime.now().astimezone(),
                answerable=self.is_answerable,
                markdown=settings.markdown,
                review=settings.review,
                max_image_bytes=settings.max_image_bytes,
            )
        )
        # Only the first answer from any inbox is passed on. If it is too late, then so are the others.
        self._first_answer = threading.Lock()
        self._visitors: list[threading.Thread] = []
        # A byte in this pipe, which nobody reads, wakes every visitor's thread.
        self._ended, self._ending = Pipe(duplex=False)
        self._entry, self._listener = folder.listen()
        in_background(self._accept)
        ask.recorded.when_set(self._withdraw)

    def _accept(self) -> None:
        while not self._ask.recorded.is_set():
            try:
                link = self._listener.accept()
                self._visitors = [each for each in self._visitors if each.is_alive()]
                if len(self._visitors) < _MOST_VISITORS:
                    self._visitors.append(in_background(partial(self._serve, link)))
                else:
                    link.close()
            except (OSError, RuntimeError):
                # The process may be out of descriptors or threads for a while.
                time.sleep(1)

    def _withdraw(self) -> None:
        self._ending.send_bytes(b"")
        with suppress(OSError), self._listener:
            # Closing a listener does not end a wait in `accept`, but a connection does.
            folder.connect(self._entry).close()
        folder.remove(self._entry)
        deadline = time.monotonic() + _TELLING_SECONDS
        for visitor in self._visitors:
            visitor.join(max(0, deadline - time.monotonic()))
        self._ended.close()
        self._ending.close()

    def _serve(self, link: Link) -> None:
        with link, suppress(OSError, EOFError):
            try:
                was_first = self._obey(link)
            except ValueError:
                ended = Ended(status=None)
            else:
                outcome = self._ask.settle()
                is_yours = was_first and outcome.via == VIA and self._ask.error is None
                ended = Ended(status=outcome.status, is_yours=is_yours)
            link.send_bytes(encoded(ended))

    def _obey(self, link: Link) -> bool:
        """Serve one inbox until the ask has been recorded. Returns whether its answer was passed on."""
        ask = self._ask
        with ExitStack() as hold:
            while self._ended not in wait([link, self._ended]):
                request = received(link, Request)
                if request.kind == "look":
                    if ask.outcome is None:
                        link.send_bytes(self._offered)
                elif not self.is_answerable:
                    raise ValueError("an approval is answered in its own terminal")
                elif request.kind == "answer":
                    outcome = self._checked(request.outcome)
                    if was_first := self._first_answer.acquire(blocking=False):
                        # Ending the ask may call `_withdraw`, which waits for this thread.
                        in_background(partial(ask.end, outcome))
                    ask.recorded.wait()
                    return was_first
                else:
                    hold.close()
                    if request.kind == "hold":
                        ask.deadline.pause()
                        hold.callback(ask.deadline.restart)
        return False

    def _checked(self, given: Outcome | None) -> Outcome:
        """An outcome made anew from what a person can give, so that nothing else comes with it."""
        call = self._ask.call
        if given is None or self._ask.checked_answer(given).status not in ("answered", "skipped"):
            raise ValueError("an inbox can only answer")
        most_base64 = (self._ask.settings.max_image_bytes + 2) // 3 * 4
        if any(len(each.data or "") > most_base64 for each in given.attachments):
            raise ValueError("an image is too large")
        answers = [
            Answer.to(question, answer.selected, text=answer.text, note=answer.note)
            for question, answer in zip(call.questions, given.answers, strict=True)
        ]
        sent = Outcome.sent(call, answers, launch=given.action.launch if given.action else None)
        return sent.model_copy(update={"attachments": given.attachments, "via": VIA})
