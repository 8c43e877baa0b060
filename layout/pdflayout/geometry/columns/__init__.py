"""Find the gutters between columns of text, and tell them from the gaps in a table."""
