"""From bytes and readchar values to key events. No I/O."""
