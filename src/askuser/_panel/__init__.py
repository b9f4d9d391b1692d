"""The `Panel`: one ask, which any loop can drive. No I/O and no clock."""
