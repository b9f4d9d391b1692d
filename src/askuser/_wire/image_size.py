"""An image's width and height, from its header."""

import struct

# Anthropic and Bedrock refuse an image with a longer side, and every later request that includes it.
MAX_SIDE = 8000

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(content: bytes) -> tuple[int, int] | None:
    """The width and height of a PNG, GIF, JPEG or WebP. `None` for another format or a broken header."""
    try:
        if content.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", content, 16)
        if content.startswith(b"GIF8"):
            return struct.unpack_from("<HH", content, 6)
        if content.startswith(b"\xff\xd8"):
            return _jpeg_size(content)
        return _webp_size(content) if content[8:12] == b"WEBP" else None
    except struct.error:
        return None


def _jpeg_size(content: bytes) -> tuple[int, int] | None:
    # Segments are stepped over whole, since one may hold a thumbnail with a size of its own.
    offset = 2
    while True:
        lead, marker, length = struct.unpack_from(">BBH", content, offset)
        if lead != 0xFF:
            return None
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", content, offset + 5)
            return width, height
        offset += 1 if marker == 0xFF else 2 + length


def _webp_size(content: bytes) -> tuple[int, int] | None:
    kind = content[12:16]
    if kind == b"VP8 ":
        width, height = struct.unpack_from("<HH", content, 26)
        return width & 0x3FFF, height & 0x3FFF
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if kind == b"VP8X":
        width, height = struct.unpack_from("3s3s", content, 24)
        return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    return None
