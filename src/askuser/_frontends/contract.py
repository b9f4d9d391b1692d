"""What a frontend must provide: it puts an open ask to the person, and blocks until it has the outcome.

Everything else is done by `OpenAsk`: the thread, the queue, the timeout, cancelling and the record.
"""

from contextlib import AbstractContextManager, nullcontext

from askuser._frontends.open_ask import AskOptions, OpenAsk
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome


class Frontend:
    """The base of askuser's own frontends. A host's function is wrapped in a `CallbackFrontend`."""

    # True for a frontend that shows a panel on this process's terminal. Its asks wait in a queue, so that one
    # is shown at a time, and their timeout is the panel's own countdown.
    uses_terminal = False

    def __call__(self, call: Ask) -> Outcome:
        """Ask with the default settings, for a host that wraps this frontend in a function of its own."""
        return OpenAsk(call, self, AskOptions()).run()

    def is_attended(self) -> bool:
        """Whether anybody is there to answer."""
        return True

    def while_open(self) -> AbstractContextManager[object]:
        """A context manager that is entered around each ask on the caller's thread.

        `put` may run on another.
        """
        return nullcontext()

    def put(self, ask: OpenAsk) -> Outcome:
        """Put the ask to the person, and return its outcome. Raise `CtrlC` if they pressed ctrl+c."""
        raise NotImplementedError
