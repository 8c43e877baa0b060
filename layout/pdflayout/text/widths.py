"""How many cells of a terminal a text fills."""

import re

_NOT_ONE_CELL = re.compile("[^ -\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2070-\u20bf\u2100-\u22ff]")


def display_width(text: str) -> int:
    """Latin, Greek, Cyrillic, punctuation and most signs fill one cell each, and need no look-up."""
    if text.isascii() or not _NOT_ONE_CELL.search(text):
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
