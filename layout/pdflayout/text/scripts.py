"""The scripts that are spaced or ordered otherwise than Latin, as ranges of code points."""

from bisect import bisect

# The starts and ends of the ranges alternate, and an end is not in its range.
Ranges = tuple[int, ...]

# Chinese and Japanese, whose justified lines spread their characters.
IDEOGRAPHIC: Ranges = 0x2E80, 0x3130, 0x3190, 0xA000, 0xF900, 0xFB00, 0xFF00, 0xFFA0, 0x20000, 0x40000
# Those, and Thai, Lao, Tibetan, Burmese and Khmer: none puts spaces between its words.
UNSPACED: Ranges = 0x0E00, 0x10A0, 0x1780, 0x1800, *IDEOGRAPHIC
# Hebrew, Arabic, their neighbours and their shaped forms.
RIGHT_TO_LEFT: Ranges = 0x0590, 0x0900, 0xFB1D, 0xFE00, 0xFE70, 0xFEFD


def is_unspaced(char: str) -> bool:
    """Whether the character belongs to a script that puts no spaces between its words."""
    return not char.isascii() and bisect(UNSPACED, ord(char)) % 2 == 1


def is_hangul(char: str) -> bool:
    return "가" <= char <= "힣"


def as_class(ranges: Ranges) -> str:
    """The ranges as a class of a regular expression."""
    pairs = zip(ranges[::2], ranges[1::2], strict=True)
    return "[" + "".join(f"{chr(start)}-{chr(end - 1)}" for start, end in pairs) + "]"
