"""Which bytes are an image that can be sent to a model."""

import base64
from typing import Literal

from askuser._model.outcome import Attachment
from askuser._wire.image_size import MAX_SIDE, image_size

Reason = Literal["no_image", "no_clipboard", "image_too_large", "image_format", "images_off"]

SIGNATURE_BYTES = 12
_SIGNATURES = {
    b"\x89PNG\r\n\x1a\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF87a": "image/gif",
    b"GIF89a": "image/gif",
}


class AttachError(Exception):
    """There is no image to attach, for this `reason`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def media_type(content: bytes) -> str | None:
    """The type of a PNG, JPEG, GIF or WebP, read from its first bytes. Providers refuse a wrong type."""
    if content[:4] == b"RIFF" and content[8:12] == b"WEBP":
        return "image/webp"
    return next((kind for signature, kind in _SIGNATURES.items() if content.startswith(signature)), None)


def image_attachment(content: bytes, max_bytes: int, path: str | None = None) -> Attachment:
    """`content` as an image attachment with no `token` yet. Raises `AttachError`."""
    kind = media_type(content)
    if kind is None:
        raise AttachError("image_format" if content else "no_image")
    if len(content) > max_bytes or max(image_size(content) or (0, 0)) > MAX_SIDE:
        raise AttachError("image_too_large")
    data = base64.b64encode(content).decode("ascii")
    return Attachment.model_construct(token="", kind="image", path=path, media_type=kind, data=data)
