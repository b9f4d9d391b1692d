"""The error for a name that a host misspelt."""

from collections.abc import Collection


def check_name(kind: str, name: str, known: Collection[str]) -> None:
    """Raise `ValueError`, with the nearest right name, unless `name` is known."""
    if name in known:
        return
    from difflib import get_close_matches

    nearest = get_close_matches(str(name), known, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(sorted(known))}"
    raise ValueError(f"unknown {kind}: {name!r}; {advice}")
