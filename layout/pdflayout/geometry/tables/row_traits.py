"""Describe each printed row once, by features and by where its ink lies, so that rows compare quickly.

Places along a row are the bits of an integer, four to the em:

    Barley    1,200     35
    111111000011111000001100      ink
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Row
from pdflayout.geometry.tables.wording import count_words, has_code_sign, is_total
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import may_be_marker, note_mark, opening_marker
from pdflayout.text.numbers import heading_number, is_quantity, is_value
from pdflayout.text.sentences import ends_sentence

BIT = 0.25  # ems; edges that are one bit apart still line up
MEMORY = 4  # rows with several phrases, on each side of a seam, that show the columns there
FAR = 20.0  # ems; stands for the distance to something that is not there
MAX_BITS = 2000  # across the rows, however small their type is

# A seam has all features of its own two rows, and only these of the other rows near it.
MAIN_FEATURES = ("phrases", "figures", "bold", "size", "start", "words")
_main_values = itemgetter(*MAIN_FEATURES)


class Scale:
    """Turns places along some rows into bits. `em` is the size of the page's text."""

    def __init__(self, rows: Sequence[Row], em: float) -> None:
        self.left, self.right = min([row.x0 for row in rows]), max([row.x1 for row in rows])
        self.em, self.width = em, max(self.right - self.left, em)
        self._bit = max(BIT * em, (self.right - self.left) / MAX_BITS)
        self.length = self.at(self.right) + 3  # in bits, with room for a neighbour beside the last

    def at(self, x: float) -> int:
        x = self.left if x < self.left else x
        # The odd offset keeps places that are round numbers from hanging on the last digit of a float.
        return int(((self.right if x > self.right else x) - self.left) / self._bit + 1.4321)

    def bits(self, x0: float, x1: float) -> int:
        return (2 << self.at(max(x0, x1))) - (1 << self.at(x0))


class RowTraits:
    """A row's features and bitmasks. `share_in_style` is the share of all rows that are in its style."""

    def __init__(self, row: Row, scale: Scale, share_in_style: float) -> None:
        # Each phrase has the bits that it covers, and a bit each for its left edge, its right edge and its
        # centre. Those three are kept apart in three lengths of one integer.
        self.phrases: list[tuple[int, int]] = []
        ink = figures = all_edges = quantities = bold = prose = 0
        for phrase in row.phrases:
            x0, x1 = phrase.x0, phrase.x1
            first, last, middle = scale.at(x0), scale.at(x1), scale.at((x0 + x1) / 2)
            bits = (2 << (last if last > first else first)) - (1 << first)
            edges = 1 << first | 1 << scale.length + last | 1 << 2 * scale.length + middle
            self.phrases.append((bits, edges))
            ink, all_edges = ink | bits, all_edges | edges
            bold, prose = bold + phrase.words[0].font.bold, prose + is_prose(phrase)
            if is_quantity(phrase.text):
                figures, quantities = figures | bits, quantities + 1
        self.ink, self.figures = ink, figures  # the bits that any phrase covers, and those that a figure does
        self.near_edges = all_edges | all_edges << 1 | all_edges >> 1
        phrases, count = row.phrases, len(row.phrases)
        self.features: dict[str, float] = {
            "phrases": count,
            "size": row.size / scale.em,
            "indent": (row.x0 - scale.left) / scale.em,
            "start": (row.x0 - scale.left) / scale.width,
            "end": (row.x1 - scale.left) / scale.width,
            "widest": max([phrase.x1 - phrase.x0 for phrase in phrases]) / row.size,
            "first_gap": (phrases[1].x0 - phrases[0].x1) / row.size if count > 1 else 0,
            "bold": bold / count,
            "prose": prose / count,
            "figures": quantities / count,
            "is_fixed_pitch": phrases[0].pitch > 0,
            "share_in_style": share_in_style,
            **_wording(*[phrase.text for phrase in phrases]),
        }
        self.main_values: tuple[float, ...] = _main_values(self.features)


@lru_cache(maxsize=256)  # A row is measured again in each lane that has it.
def _wording(*texts: str) -> dict[str, float]:
    first, last = texts[0], texts[-1]
    return {
        "is_total": is_total(texts),
        "ends_in_figure": is_value(last),
        "has_digit": any(map(str.isdigit, last)),
        "words": max(map(count_words, texts)),
        "colons": len([text for text in texts if ":" in text]) / len(texts),
        "ends_sentence": ends_sentence(last),
        "starts_small": first[0].islower(),
        "has_marker": bool(may_be_marker(first) or opening_marker(first)),
        "has_number": bool(heading_number(first) or note_mark(first)),
        "is_caption": caption_kind(first) is not None,
        "is_note": starts_source_note(first),
        "has_leader": ends_in_leader(first),
        "has_code_sign": any(map(has_code_sign, texts)),
    }


def first_run(bits: int) -> int:
    """The leftmost stretch of ink, which is a table's labels, with the bits before it."""
    return (bits ^ (bits + (bits & -bits))) >> 1
