"""Join words into phrases: the stretches of a line that get single spaces and are never padded inside.

A wide gap is ambiguous. Justified text has wide gaps that are equal along the line and do not line up with
those of other lines; tables and gutters have gaps that do:

    loose   words   stay   together        Barley   12   dry
    since  the  next  line  differs        Oats      7   damp
"""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import cluster, records, rolled, run_lengths, where, with_first
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.measures import JUSTIFIED_SPACE, LOOSE_SPACE, SENTENCE_STRETCH, WORD_SPACE
from pdflayout.geometry.lines.word_boxes import Words, read_in_order
from pdflayout.geometry.model import Phrase, WordBox
from pdflayout.text.bidi import in_reading_order
from pdflayout.text.markers import is_bullet, is_marker
from pdflayout.text.numbers import CURRENCY_SIGNS, is_currency
from pdflayout.text.patterns import pattern
from pdflayout.text.spelling import Spelling

# In ems.
EXACT_EDGE = 0.04  # typeset edges agree this closely, and chance ones rarely do
EDGE_STEP = 3.2  # between the lines that share an edge: allows for an indented or short line between
MARKER_GAP = 3.0  # a bullet or an item's number that is this near its text is one phrase with it

FIXED_SPACE = 1.5  # characters; in fixed-pitch text, the boundary between one space and two
MIXED_SPACE = 1.25  # characters; between fixed-pitch and other text, one space and a little room
EQUAL_GAPS = 0.85  # the ratio down to which two gaps are one justified space

_FIGURE = pattern(rf"(?:[{CURRENCY_SIGNS}] )?[-−+({CURRENCY_SIGNS}]*\d[-\d.,:/')]*(?: ?[%{CURRENCY_SIGNS}])?")


def find_phrases(words: Words, spelling: Spelling) -> list[Phrase]:
    start, seen = where(_phrase_starts(words)), words.seen
    x0, x1, baseline, size, pitch = words.measures
    # A phrase's baseline and size are the means of its glyphs'.
    weight = np.add.reduceat(words.length, start)
    means = [np.add.reduceat(values * words.length, start) / weight for values in (baseline, size)]
    numbers = np.array((x0[start], np.maximum.reduceat(x1, start), *means)).tolist()
    spans = list(map(slice, start.tolist(), [*start[1:].tolist(), len(seen)]))
    texts = [" ".join(seen[span]) for span in spans]
    if words.texts is not seen:
        texts = [read_in_order(text, spelling) for text in texts]
    members, orders = words.by_phrase(spans, run_lengths(start, len(seen))), words.numbers[2, start].tolist()
    return records(Phrase, zip(texts, *numbers, members, pitch[start].tolist(), orders, strict=True))


def phrase_of(words: Sequence[WordBox]) -> Phrase:
    """The phrase that these words make, from left to right."""
    first, text = words[0], in_reading_order([word.text for word in words])
    widths = [word.x1 - word.x0 for word in words]
    longest = words[widths.index(max(widths))]
    numbers = first.x0, words[-1].x1, longest.baseline, longest.size
    return Phrase(text, *numbers, tuple(words), first.pitch, first.order)


def _phrase_starts(words: Words) -> Mask:
    gap, seen, size, pitch = words.gap, words.seen, words.measures[3], words.measures[4]
    pitch_before = rolled(pitch, 1)
    beside_fixed, between_fixed = np.maximum(pitch, pitch_before) / size, np.minimum(pitch, pitch_before) > 0
    wide = gap > np.maximum(WORD_SPACE, np.where(between_fixed, FIXED_SPACE, MIXED_SPACE) * beside_fixed)
    starts: Mask = wide | _after_figures(words, wide)
    doubtful = wide & (gap <= JUSTIFIED_SPACE)
    if not np.count_nonzero(doubtful):
        return starts
    for word in _wide_spaces(words, wide, where(doubtful & ~between_fixed)):
        is_before_doubt = word + 1 < len(seen) and doubtful[word + 1]
        starts[word] = is_before_doubt and _opens_item(seen[word], seen[word + 1], wide[word - 1])
    for word in where(starts[:-1] & starts[1:] & (gap[1:] <= MARKER_GAP)).tolist():
        starts[word + 1] = not _is_bullet_of_next(words, word)
    return starts


def _wide_spaces(words: Words, wide: Mask, doubtful: Indices) -> list[int]:
    """The doubtful words whose gap is only a space: it is loose or justified, and in no channel."""
    if not len(doubtful):
        return []
    gaps, seen = [*words.gap.tolist(), np.inf], words.seen
    spaces = [at for at in doubtful.tolist() if gaps[at] <= LOOSE_SPACE or _is_justified(seen, gaps, at)]
    channel = _in_channel(words, wide).tolist() if spaces else []
    return [at for at in spaces if not channel[at] or (gaps[at] <= LOOSE_SPACE and _in_series(seen, at))]


def _after_figures(words: Words, wide: Mask) -> Mask:
    """Which words start a column so near a figure that only the way they are placed shows it."""
    is_apart = words.flags[2]
    starts: Mask = is_apart & ~wide
    for word in where(starts).tolist():
        # The figure is one word, or two if it has a currency or a per cent sign. It must stand by itself.
        first = word - 1 if wide[word - 1] or is_apart[word - 1] else word - 2
        is_alone = (wide[first] or is_apart[first]) and not is_currency(words.seen[word])
        starts[word] = is_alone and _FIGURE.fullmatch(" ".join(words.seen[first:word])) is not None
    return starts & _in_channel(words, starts | wide) if np.count_nonzero(starts) else starts


def _is_bullet_of_next(words: Words, at: int) -> bool:
    """The last of a row of dots, as in "Export  ●  ●  all plans", is a table's value and no bullet."""
    opens_text = words.seen[at + 1][0].isalnum() and is_bullet(words.seen[at])
    return opens_text and not (words.gap[at] < np.inf and is_bullet(words.seen[at - 1]))


def _in_series(seen: list[str], at: int) -> bool:
    """Whether a comma joins two figures in a series, whose spaces line up by themselves, as in an index."""
    return seen[at - 1][-1] == "," and seen[at - 1][:-1].isdigit() and seen[at][0].isdigit()


def _opens_item(marker: str, following: str, in_loose_line: bool) -> bool:
    """Whether a word before a wide gap opens a line of the next column, where no other starts as far out."""
    is_label = is_bullet(marker) if len(marker) == 1 else not in_loose_line and is_marker(marker)
    return is_label and following[0].isalpha()


def _is_justified(seen: list[str], gaps: list[float], at: int) -> bool:
    """Whether the gap before a word is like a neighbouring gap, or is the wider one after punctuation."""
    left, right, (before, gap, after) = seen[at - 1], seen[at], gaps[at - 1 : at + 2]
    narrower = min(before, after)
    # In a justified line no space is narrow, unless it was fixed.
    is_even = narrower > WORD_SPACE / 2 and (_are_equal(gap, before) or _are_equal(gap, after))
    ends_clause = left[-1] in ".:;?!,”" and len(left) > 2 and gap <= SENTENCE_STRETCH * narrower
    return (is_even or ends_clause) and any(map(str.isalpha, left + right))


def _are_equal(gap: float, other: float) -> bool:
    return gap >= EQUAL_GAPS * other and other >= EQUAL_GAPS * gap


def _in_channel(words: Words, wide: Mask) -> Mask:
    """Which wide gaps have an edge that the lines above or below share."""
    first = where(wide)
    last = first + run_lengths(first, len(wide)) - 1
    x0, _, y, size, _ = words.measures.take(first, axis=1)
    channel = np.zeros(len(wide) + 1, dtype=bool)
    channel[first] = _aligned(x0, y, size)
    channel[last + 1] |= _aligned(words.measures[1, last], y, size)
    return channel[:-1]


def _aligned(x: Floats, y: Floats, size: Floats) -> Mask:
    """Which edges are among several that stand one above the other on nearby lines."""
    edge = cluster(x, EXACT_EDGE * size)
    order = np.lexsort((y, edge))
    edge, y, size, x = edge[order], y[order], size[order], x[order]
    apart = (edge[1:] != edge[:-1]) | (y[1:] - y[:-1] > EDGE_STEP * size[1:])
    apart |= np.abs(x[1:] - x[:-1]) > 2 * EXACT_EDGE * size[1:]
    count = run_lengths(where(with_first(apart)), len(x))
    aligned = np.empty(len(x), dtype=bool)
    aligned[order] = (count >= BEYOND_CHANCE).repeat(count)
    return aligned


def spaces_between(before: Phrase, after: Phrase) -> int:
    """How many spaces the file draws between two neighbours, since the draw order counts every glyph."""
    word = before.words[-1]
    return after.order - word.order - len(word.text)
