"""The state of a panel, and what each key does to it. Nothing here draws or does I/O."""
