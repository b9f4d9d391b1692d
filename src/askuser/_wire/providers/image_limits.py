"""Leaves out the images that a provider would refuse, since each would also fail every later request."""

import base64
from typing import Any, NamedTuple

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.image_size import image_size
from askuser._wire.quoting import as_json
from askuser._wire.wording import attachment_remark, left_out_remark

COMMON_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


class ImageLimits(NamedTuple):
    """What a provider accepts. `None` means that there is no limit."""

    media_types: tuple[str, ...] | None = None
    max_side: int | None = None
    max_bytes: int | None = None
    max_count: int | None = None


def within_limits(batch: list[Any], limits: ImageLimits) -> list[Any]:
    """A copy of `batch` without the images that break `limits`. Each result's text says what is gone."""
    fitted, count = [], 0
    for item in batch:
        for image in item.images if isinstance(item, Result) else ():
            if reason := _why_refused(image, limits, count):
                item = _without(item, image, reason)
            else:
                count += 1
        fitted.append(item)
    return fitted


def _why_refused(image: Attachment, limits: ImageLimits, earlier: int) -> str | None:
    if limits.max_count is not None and earlier >= limits.max_count:
        return f"this model takes {limits.max_count or 'no'} images in a turn's results"
    if limits.media_types and image.media_type not in limits.media_types:
        return f"this model does not take {image.media_type or 'an image of unknown type'}"
    if not limits.max_bytes and not limits.max_side:
        return None
    content = base64.b64decode(image.data or "")
    if limits.max_bytes and len(content) > limits.max_bytes:
        return f"it is {len(content)} bytes, and this model takes {limits.max_bytes}"
    width, height = image_size(content) or (0, 0)
    if limits.max_side and max(width, height) > limits.max_side:
        return f"it is {width} by {height} pixels, and this model takes {limits.max_side} on a side"
    return None


def _without(result: Result, image: Attachment, reason: str) -> Result:
    sent, left_out = attachment_remark(image), left_out_remark(image, reason)
    if sent not in result.text and as_json(sent)[1:-1] in result.text:
        # The sentence about the image is inside a JSON string here, so it must be matched in escaped form.
        sent, left_out = as_json(sent)[1:-1], as_json(left_out)[1:-1]
    text = result.text.replace(sent, left_out) if sent in result.text else f"{result.text}\n{left_out}"
    assert result.outcome is not None  # Only a result with an outcome has images.
    attachments = [each for each in result.outcome.attachments if each is not image]
    outcome = result.outcome.model_copy(update={"attachments": attachments})
    return result.model_copy(update={"text": text, "outcome": outcome})
