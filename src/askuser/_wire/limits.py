"""The limits that apply in every dialect."""

MAX_CALL_BYTES = 1 << 20
MAX_DEPTH = 32
# The most options in a question, and the most questions in a call, unless a dialect allows fewer.
MAX_ITEMS = 1000

TOO_LARGE = f"is over 1 MiB; at most {MAX_CALL_BYTES} bytes"
TOO_DEEP = f"is nested more than {MAX_DEPTH} deep; at most {MAX_DEPTH}"
CUT_OFF = "was cut off before its JSON ended; send all of it"
