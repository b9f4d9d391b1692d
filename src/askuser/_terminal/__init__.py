"""The terminal itself: its modes, keys and signals, the rows that the panel is drawn on, and the host's
output.
"""
