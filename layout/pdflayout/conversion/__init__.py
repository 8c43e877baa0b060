"""Holds only the name under which the first release pickled a Result."""
