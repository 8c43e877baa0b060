"""Describe each printed row once, by features and by where its ink lies, so that rows compare quickly.

Places along a row are the bits of an integer, four to the em:

    Barley    1,200     35
    111111000011111000001100      ink
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pdflayout.base.content import Font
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


class Scale(NamedTuple):
    """Turns places along some rows into bits."""

    left: float
    right: float
    bit: float

    def at(self, x: float) -> int:
        # The odd offset keeps places that are round numbers from hanging on the last digit of a float.
        return int((min(max(x, self.left), self.right) - self.left) / self.bit + 1.4321)

    def bits(self, x0: float, x1: float) -> int:
        return (2 << self.at(max(x0, x1))) - (1 << self.at(x0))

    def edges(self, x0: float, x1: float) -> int:
        """A bit each for the left edge, the right edge and the centre, in three stretches of one integer."""
        stretch = self.at(self.right) + 3
        return 1 << self.at(x0) | 1 << stretch + self.at(x1) | 1 << 2 * stretch + self.at((x0 + x1) / 2)


class RowTraits(NamedTuple):
    features: dict[str, float]
    phrases: list[int]  # for each phrase, the bits that it covers
    edges: list[int]  # for each phrase, the bits of its ends and its centre
    ink: int  # the bits that any phrase covers
    near_edges: int  # all edges, and the bits beside them
    figures: int  # the ink of its figures
    style: tuple[Font, float]  # of its first word


def scale_of(rows: Sequence[Row], em: float) -> Scale:
    left, right = min(row.x0 for row in rows), max(row.x1 for row in rows)
    return Scale(left, right, max(BIT * em, (right - left) / MAX_BITS))


def row_traits(rows: Sequence[Row], scale: Scale, em: float) -> list[RowTraits]:
    """`em` is the size of the page's text."""
    styles = [(row.phrases[0].words[0].font, round(row.size / em, 1)) for row in rows]
    style_counts, traits = Counter(styles), []
    for row, style in zip(rows, styles, strict=True):
        features = _place(row, scale, em) | _wording(row)
        features["share_in_style"] = style_counts[style] / len(rows)
        phrases = [scale.bits(phrase.x0, phrase.x1) for phrase in row.phrases]
        edges = [scale.edges(phrase.x0, phrase.x1) for phrase in row.phrases]
        exact = union(edges)
        figures = union(bits for bits, p in zip(phrases, row.phrases, strict=True) if is_quantity(p.text))
        near_edges = exact | exact << 1 | exact >> 1
        traits.append(RowTraits(features, phrases, edges, union(phrases), near_edges, figures, style))
    return traits


def union(masks: Iterable[int]) -> int:
    bits = 0
    for mask in masks:
        bits |= mask
    return bits


def count_runs(bits: int) -> int:
    """How many separate stretches of ink there are."""
    return (bits & ~(bits << 1)).bit_count()


def hull(bits: int) -> int:
    """All bits from the first that is set to the last."""
    return (1 << bits.bit_length()) - (bits & -bits) if bits else 0


_NAMES: dict[str, list[str]] = {}


def named(prefix: str, names: Iterable[str]) -> list[str]:
    """The names after a prefix. Each prefix always has the same ones, so they are only put together once."""
    return _NAMES.get(prefix) or _NAMES.setdefault(prefix, [f"{prefix}_{name}" for name in names])


def first_run(bits: int) -> int:
    """The leftmost stretch of ink, which is a table's labels, with the bits before it."""
    return (bits ^ (bits + (bits & -bits))) >> 1


def centre(bits: int) -> float:
    """Halfway between the first bit that is set and the last."""
    return (bits.bit_length() + (bits & -bits).bit_length()) / 2


def _place(row: Row, scale: Scale, em: float) -> dict[str, float]:
    phrases, width = row.phrases, max(scale.right - scale.left, em)
    return {
        "phrases": len(phrases),
        "size": row.size / em,
        "indent": (row.x0 - scale.left) / em,
        "start": (row.x0 - scale.left) / width,
        "end": (row.x1 - scale.left) / width,
        "widest": max(phrase.x1 - phrase.x0 for phrase in phrases) / row.size,
        "first_gap": (phrases[1].x0 - phrases[0].x1) / row.size if len(phrases) > 1 else 0,
        "bold": sum(phrase.words[0].font.bold for phrase in phrases) / len(phrases),
        "is_fixed_pitch": phrases[0].pitch > 0,
    }


def _wording(row: Row) -> dict[str, float]:
    of_row = {"prose": sum(map(is_prose, row.phrases)) / len(row.phrases), "is_total": is_total(row)}
    return of_row | _of_texts(*[phrase.text for phrase in row.phrases])


@lru_cache(maxsize=256)  # A row is measured again in each lane that has it.
def _of_texts(*texts: str) -> dict[str, float]:
    first, last, count = texts[0], texts[-1], len(texts)
    return {
        "figures": sum(map(is_quantity, texts)) / count,
        "ends_in_figure": is_value(last),
        "has_digit": any(map(str.isdigit, last)),
        "words": max(map(count_words, texts)),
        "colons": sum(":" in text for text in texts) / count,
        "ends_sentence": ends_sentence(last),
        "starts_small": first[0].islower(),
        "has_marker": bool(may_be_marker(first) or opening_marker(first)),
        "has_number": bool(heading_number(first) or note_mark(first)),
        "is_caption": caption_kind(first) is not None,
        "is_note": starts_source_note(first),
        "has_leader": ends_in_leader(first),
        "has_code_sign": any(map(has_code_sign, texts)),
    }
