"""Reads the calls that a model sends, and writes the results that it is sent back. It does no I/O."""
