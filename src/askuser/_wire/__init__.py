"""What a model sends and is sent back. No I/O."""
