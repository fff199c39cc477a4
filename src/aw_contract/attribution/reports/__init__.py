"""How does it add up? Rows, groups and gates. Start at `values`."""
