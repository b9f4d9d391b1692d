"""The terminal itself: its modes, keys and signals, drawing on it, and sharing it with the host."""
