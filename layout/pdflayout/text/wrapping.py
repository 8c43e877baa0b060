"""Wrap a paragraph to the cells of a terminal."""

from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import IDEOGRAPHIC, as_class
from pdflayout.text.widths import display_width

_IDEOGRAPH = as_class(IDEOGRAPHIC)
# A word, or an ideograph with the punctuation that may not be parted from it; and any space before.
_UNBREAKABLE = pattern(rf"( *)([（「『]*{_IDEOGRAPH}[、。，．）」』！？：；ー]*|(?:(?!{_IDEOGRAPH})[^ ])+)")


def wrap(text: str, width: int, first_indent: str = "", indent: str = "") -> list[str]:
    """A word that is longer than the width, such as a URL, stays whole."""
    lines, used = [first_indent], len(first_indent)
    for number, (space, word) in enumerate(_UNBREAKABLE.findall(text)):
        needed = display_width(word)
        if number and used + len(space) + needed > width:
            lines.append(indent)
            used, space = len(indent), ""
        lines[-1] += space + word
        used += len(space) + needed
    return lines
