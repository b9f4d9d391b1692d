"""The life of an ask: its turn, its deadline, its one outcome, and the record of it."""
