"""How many examples a property test tries."""

from hypothesis import settings


def examples(count):
    """Hypothesis settings for `count` examples in a whole run, and fewer in a quick one (see conftest.py)."""
    return settings(max_examples=count * settings().max_examples // 100)
