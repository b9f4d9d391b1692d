"""The terminal itself: modes, keys, signals, the live region, and the programs around it."""
