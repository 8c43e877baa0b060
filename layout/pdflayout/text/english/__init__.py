"""What a list of English words says about a hyphen at a line's end. `build.py` makes the list."""

import zlib
from functools import cache
from pathlib import Path

WORDS = Path(__file__).with_name("words.zlib")
# After a word in the list: it is rare; it starts many others; it ends many others.
RARE, PREFIX, SUFFIX = "?", ">", "<"


def is_compound(head: str, tail: str, is_tail_in_use: bool) -> bool | None:
    """Whether the halves are two words, or None if the list cannot tell."""
    if _marks(head + tail) is not None:
        return False
    before, after = _marks(head), _marks(tail)
    if before is None or RARE in before or PREFIX in before or min(len(head), len(tail)) < 3:
        return None
    if after is None or RARE in after:
        return True if is_tail_in_use and len(head) > 3 and len(tail) > 4 else None
    return SUFFIX not in after


def is_word(text: str) -> bool:
    return _marks(text) is not None


@cache
def _lines() -> bytes:
    return zlib.decompress(WORDS.read_bytes())


def _marks(word: str) -> str | None:
    """The marks of a word, or None if it is not listed. A binary search costs less than making a set."""
    lines, wanted = _lines(), word.encode()
    low, high = 0, len(lines)
    while low < high:
        start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        end = lines.index(b"\n", start)
        found = lines[start:end].rstrip(b"?<>")
        if found == wanted:
            return lines[start + len(found) : end].decode()
        low, high = (end + 1, high) if found < wanted else (low, start)
    return None
