"""The views, which turn a state into rows of styled text. They do no I/O."""
