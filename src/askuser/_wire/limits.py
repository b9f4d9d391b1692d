"""The limits that apply in every dialect."""

MAX_CALL_BYTES = 1 << 20
MAX_DEPTH = 32
# The most options in a question, and the most questions in a call, unless a dialect allows fewer.
MAX_ITEMS = 1000
# These two are for a whole call. Each option and each JSON value costs far more time than its few bytes do.
MAX_OPTIONS = 2000
MAX_VALUES = 20_000
# The most characters in a call whose text is still searched for doubled escapes.
MAX_MENDED = 100_000

TOO_LARGE = f"is over 1 MiB; at most {MAX_CALL_BYTES} bytes"
TOO_DEEP = f"is nested more than {MAX_DEPTH} deep; at most {MAX_DEPTH}"
TOO_MANY_VALUES = f"has too many JSON values; at most {MAX_VALUES}"
CUT_OFF = "was cut off before its JSON ended; send all of it"
