"""Frontends: whatever shows a call's questions to a person, and returns the `Outcome`."""
