"""The encodings in which editors and shells save a text file."""

import codecs

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def sniff_encoding(start: bytes) -> tuple[str, bytes]:
    """The encoding of a file that starts with these bytes, and its byte-order mark if it has one."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding, mark
    # Both kinds of file begin with ASCII, which UTF-16 pads with zeros.
    zeros = [byte == 0 for byte in start[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le", b""
    if zeros == [True, False, True, False]:
        return "utf-16-be", b""
    return "utf-8", b""
