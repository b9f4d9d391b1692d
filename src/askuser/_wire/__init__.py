"""Reads the calls that a model sends, and words the results that it is sent back. It does no I/O."""
