"""Find the markers with which a region's lines start as the items of a list do.

• Oats        certain by its text
> Oats        a sign, a bare number or an initial is a marker only if it has a fellow: another line
> Barley      that starts at the same place with the same sign, or with the next number
"""

import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from pdflayout.base.evidence import BEYOND_CHANCE, MOST
from pdflayout.base.measures import LOOSE_SPACE, WORD_SPACE
from pdflayout.geometry.model import WordBox
from pdflayout.structure.spacing import EDGE_TOLERANCE, same_size
from pdflayout.text.markers import (
    NEVER_BULLETS,
    are_fellows,
    is_bullet,
    item_marker,
    marker_kind,
    may_be_marker,
    starts_with_word,
    unsure_marker,
)
from pdflayout.text.numbering import is_label
from pdflayout.text.sentences import share_capitalised

# Some files map one bullet glyph to up to this many characters, as in "▪▪". It is still under an em wide.
BULLET_LENGTH = 3


def find_markers(
    texts: Sequence[str], lines: Sequence[Sequence[WordBox]], entries: Container[int]
) -> list[str]:
    """For each line, given as its text and its words, its marker with any space after it, or nothing.

    The lines at `entries` are in a table of contents, where a bare number is that of a section.
    """
    markers, unsure = [""] * len(texts), {}
    for at, (text, words) in enumerate(zip(texts, lines, strict=True)):
        if not (starts_with_word(text) and text.startswith(words[0].text)):
            markers[at] = _doubled_bullet(words) or item_marker(text) or _before_tab(words)
            if not (markers[at] or at in entries) and (marker := unsure_marker(text)):
                unsure[at] = marker
    if unsure:
        letters = _counting_capitals((dict(enumerate(markers)) | unsure).values())
        likely = {at: sign for at, sign in unsure.items() if sign in letters or _is_set_off(sign, lines[at])}
        for at in _with_fellows(dict(enumerate(markers)) | likely, lines):
            markers[at] = markers[at] or likely[at]
    if markers.count("— ") == 1 and _names_author(texts, at := markers.index("— ")):
        markers[at] = ""
    return [marker and _if_it_starts_item(marker, texts[at]) for at, marker in enumerate(markers)]


def _counting_capitals(markers: Iterable[str]) -> list[str]:
    """The markers such as "B. ", if there are several and all count on from "A. ", unlike initials."""
    letters = [marker for marker in markers if marker[1:] == ". " and marker[0].isupper()]
    are_in_order = all(after == "A. " or are_fellows(before, after) for before, after in pairwise(letters))
    return letters if len(letters) >= BEYOND_CHANCE and letters[0] == "A. " and are_in_order else []


def _names_author(texts: Sequence[str], at: int) -> bool:
    """Whether a line such as "— Ada Marsh" follows the end of a quotation, and not the lead of a list."""
    return at > 0 and texts[at - 1][-1] in '.!?”»"' and share_capitalised(texts[at]) > 0.5


def _if_it_starts_item(marker: str, text: str) -> str:
    """The marker, or nothing if it is alone on its line or is the first dash of "– The end –"."""
    return "" if marker == text or (marker in ("- ", "– ", "— ") and text.endswith(marker[::-1])) else marker


def _doubled_bullet(words: Sequence[WordBox]) -> str:
    """The first word and a space, if the word is one bullet that the file maps to several characters."""
    sign = words[0]
    is_one = 1 < len(sign.text) <= BULLET_LENGTH and sign.x1 - sign.x0 < sign.size
    return sign.text + " " if is_one and words[1:] and all(map(is_bullet, sign.text)) else ""


def opens_before_tab(words: Sequence[WordBox]) -> bool:
    """Whether a line starts with a label such as "A." or "2.1", a tab and a word. An initial has no tab."""
    if len(words) < 2 or words[1].x0 - words[0].x1 < LOOSE_SPACE * words[1].size:
        return False
    is_stretched = len(words) > 2 and words[2].x0 - words[1].x1 > WORD_SPACE * words[1].size
    may_count_lines = words[0].text.isdecimal() and words[1].text.islower()
    return not (is_stretched or may_count_lines) and is_label(words[0].text) and words[1].text[:2].isalpha()


def _before_tab(words: Sequence[WordBox]) -> str:
    first = words[0].text
    return first + " " if first[-1] in ".)/" and may_be_marker(first) and opens_before_tab(words) else ""


def _is_set_off(marker: str, words: Sequence[WordBox]) -> bool:
    """Whether font, size, a tab or punctuation sets an unsure marker off from its text, outside code."""
    first, second = words[0], words[:2][-1]
    if first.pitch and second.pitch and second.text.isascii():  # Chinese has one pitch in any font.
        return False
    if marker[0] in "abcdefgh" and marker[1:] == " " and first.font.italic:
        return False  # a variable, as in "a denotes the area"
    if not marker.endswith(" ") or marker.endswith(") ") or (marker[0].isdigit() and marker[-2] in "./-°ºª"):
        return True
    is_apart = max(second.x0 - first.x1, first.x0 - second.x1) > WORD_SPACE * second.size
    if is_apart or not same_size(first.size, second.size) or first.font != second.font:
        return not (marker[0].isdigit() and second.pitch)  # the number of a line of code
    if marker[0].isupper() and marker[1] == ".":
        return marker[0] in "IVX"  # Any other is more likely an author's initial.
    if marker == "+ ":
        return second.text[:3].istitle() and second.text[:2].isalpha()  # A sum goes on with a symbol.
    # A sentence or a formula may go on after a sign such as "/" or "→", but not after one such as "›".
    may_go_on = second.text.islower() and (marker.isascii() or unicodedata.category(marker[0]) == "Sm")
    return not marker.rstrip().isalnum() and marker[0] not in NEVER_BULLETS and not may_go_on


def _with_fellows(markers: dict[int, str], lines: Sequence[Sequence[WordBox]]) -> Iterator[int]:
    """The positions of lines whose marker lines up and is in sequence with the nearest one of its kind."""
    kinds: defaultdict[str, list[int]] = defaultdict(list)
    for at, marker in markers.items():
        if marker:
            kinds[marker_kind(marker).lower().replace("i", "a")].append(at)
    for kind, places in kinds.items():
        pairs = [(upper, lower) for upper, lower in pairwise(places) if _line_up(lines[upper], lines[lower])]
        found = {at for pair in pairs if are_fellows(*(markers[at] for at in pair)) for at in pair}
        # If many bare numbers are out of sequence, all are quantities, as in "1 Onion", "2 Eggs", "6 Plums".
        if kind != "1" or len(found) >= MOST * len({at for pair in pairs for at in pair}):
            yield from found


def _line_up(upper: Sequence[WordBox], lower: Sequence[WordBox]) -> bool:
    """Whether the first words of two lines share their left or their right edge."""
    above, below = upper[0], lower[0]
    return min(abs(above.x0 - below.x0), abs(above.x1 - below.x1)) < EDGE_TOLERANCE * below.size
