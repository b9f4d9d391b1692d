"""Dialogs as JSON lines, in Pi's extension UI protocol."""

import json
import uuid
from collections.abc import Callable
from typing import Any, TextIO

from askuser._store.lines import BadLine, json_lines

# A dialog is sent at most this many times, so that a client whose replies are invalid cannot loop for ever.
_TRIES = 3


class RpcDialogs:
    """Three dialogs over a pair of text streams. Each returns `None` if dismissed or disconnected."""

    def __init__(self, lines_in: TextIO, out: TextIO) -> None:
        self._lines = json_lines(lines_in)
        self._out = out

    def select(self, title: str, options: list[str]) -> str | None:
        request = {"method": "select", "title": title, "options": options}
        reply = self._ask(request, "value", "one of the options", lambda value: value in options)
        return None if reply is None else str(reply)

    def input(self, title: str, placeholder: str | None) -> str | None:
        request = {"method": "input", "title": title} | ({"placeholder": placeholder} if placeholder else {})
        reply = self._ask(request, "value", "a string", lambda value: isinstance(value, str))
        return None if reply is None else str(reply)

    def confirm(self, title: str, message: str) -> bool | None:
        request = {"method": "confirm", "title": title, "message": message}
        reply = self._ask(request, "confirmed", "true or false", lambda value: isinstance(value, bool))
        return None if reply is None else bool(reply)

    def _ask(
        self, request: dict[str, Any], field: str, wanted: str, fits: Callable[[object], bool]
    ) -> object:
        try:
            for _ in range(_TRIES):
                reply = self._reply_to(self._request(request))
                if reply is None or reply.get("cancelled"):
                    return None
                if fits(reply.get(field)):
                    return reply[field]
                # The client closed its dialog when it replied, so the request is sent again. Waiting for a
                # second reply to the same request would hang both sides.
                warning = f'That reply was not taken: "{field}" must be {wanted}.'
                self._request({"method": "notify", "message": warning, "notifyType": "warning"})
        except (OSError, UnicodeDecodeError):
            # A broken stream counts as a dismissal, so the outcome keeps what the person has typed.
            pass
        return None

    def _request(self, fields: dict[str, Any]) -> str:
        request_id = str(uuid.uuid4())
        self._send({"type": "extension_ui_request", "id": request_id, **fields})
        return request_id

    def _reply_to(self, request_id: str) -> dict[str, Any] | None:
        for line in self._lines:
            if isinstance(line, BadLine):
                error = f"A line was skipped: {line.reason}."
                self._send({"type": "response", "command": "parse", "success": False, "error": error})
                continue
            _, message = line
            if message.get("type") == "extension_ui_response" and message.get("id") == request_id:
                return message
        return None

    def _send(self, message: dict[str, Any]) -> None:
        # The JSON is ASCII, since some clients' line readers would split a line at U+2028.
        self._out.write(json.dumps(message) + "\n")
        self._out.flush()
