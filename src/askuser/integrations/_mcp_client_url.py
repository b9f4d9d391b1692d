"""Asks whether to open an MCP server's address, in a way that the server's own text cannot disguise."""

import re
from collections.abc import Iterator

from pydantic import AnyUrl, ValidationError

from askuser._model.approval import fenced
from askuser._model.ask import Option, Question
from askuser._view.content.links import percent_encoded

# One line that Markdown would leave as it is.
_PLAIN = re.compile(r"[^\r\n`*~\[\\&<]*")


class Address:
    """The URL of a request in URL mode. Raises `ValueError` for text that is not a URL."""

    def __init__(self, given: str) -> None:
        try:
            # `AnyUrl` parses as browsers do, so the host that is shown is the one a browser would visit.
            self._url = AnyUrl(given)
        except ValidationError as error:
            raise ValueError(f"url: {error.errors()[0]['msg']}") from None
        self.text = percent_encoded(str(self._url))
        self.is_web = self._url.scheme in ("http", "https")
        self._host = percent_encoded(self._url.host or "")

    def question(self, message: str, decline: Option, *, markdown: bool) -> Question:
        """The address, then a short paragraph with the host and any warnings, then the server's message.

        The panel keeps a question's last paragraph in view if it is short, and may print the rest above.
        Anywhere else, the host and the warnings could be pushed off the screen by a long message.
        """
        host, address = self._host, self.text
        warnings = " ".join(f"Warning: {each}" for each in self._warnings())
        if markdown:
            host, warnings = f"**`{host}`**", warnings and f"**{warnings}**"
            address = f"`{address}`" if re.search(r"[*~\[]", address) else address
        asking = f"Open a page at {host}?" if self._host else "Open this address?"
        return Question(
            header="Request",
            question=f"{address}\n\n{asking}\n{warnings}".rstrip(),
            context=f"The server says:{_inert(message)}" if markdown else f"The server says: {message}",
            other=False,
            options=[Option(label="I will open this address", value=self.text), decline],
        )

    def _warnings(self) -> Iterator[str]:
        # `AnyUrl` has already converted a host with non-ASCII letters to Punycode.
        if any(label.startswith("xn--") for label in self._host.split(".")):
            yield "the host is Punycode, whose letters can look like another name's."
        if self._url.username or self._url.password:
            yield "what stands before the @ is not the host."
        if self._url.scheme != "https":
            yield "the address is not HTTPS."


def _inert(message: str) -> str:
    """The server's message as Markdown with no links or formatting, led by a space or a line break."""
    message = message.replace("://", "[:]//")
    if _PLAIN.fullmatch(message.replace("[:]//", "")):
        return f" {message}"
    return "\n" + fenced(message, "text")
