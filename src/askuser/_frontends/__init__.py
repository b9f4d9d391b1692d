"""Whatever puts an `Ask` to a person, and returns the `Outcome`."""
