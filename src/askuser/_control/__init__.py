"""What each key does: `update(state, event) -> (state, effect)`. No I/O and no clock."""
