"""The read-back: the record of an ask that stays in the scrollback."""
