"""Drawing on the terminal: the panel's rows, repainting what changed, and styles as escape sequences."""
