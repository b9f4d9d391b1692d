"""From a state to rows of styled text. No I/O."""
