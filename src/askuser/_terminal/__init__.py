"""The terminal itself: its modes, keys and signals, the live region, and the host's use of it."""
