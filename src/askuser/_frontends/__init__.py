"""Whatever puts a call to a person, and returns the `Outcome`."""
