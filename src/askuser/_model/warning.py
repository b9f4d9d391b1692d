"""Warning the host of a fault that must not stop an ask."""

import sys
import warnings


def warn(message: str) -> None:
    """Issue a `RuntimeWarning` that never raises."""
    try:
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    except RuntimeWarning:
        # The host has turned warnings into errors, and an exception here would lose the person's answer.
        print(message, file=sys.stderr)
