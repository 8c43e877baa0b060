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
from pdflayout.geometry.lines.words import Words, read_in_order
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
    start = where(_phrase_starts(words))
    weight = np.add.reduceat(words.length, start)
    baseline = np.add.reduceat(words.baseline * words.length, start) / weight
    size = np.add.reduceat(words.size * words.length, start) / weight
    numbers = np.array((words.x0[start], np.maximum.reduceat(words.x1, start), baseline, size))
    spans = list(map(slice, start.tolist(), [*start[1:].tolist(), len(words.seen)]))
    texts = list(map(" ".join, map(words.seen.__getitem__, spans)))
    if words.mirrored:
        texts = [read_in_order(text, spelling) for text in texts]
    members = words.fields.by_phrase(spans, run_lengths(start, len(words.seen)))
    pitches, orders = words.pitch[start].tolist(), words.order[start].tolist()
    fields = zip(texts, *numbers.tolist(), members, pitches, orders, strict=True)
    return records(Phrase, fields)


def phrase_of(words: Sequence[WordBox]) -> Phrase:
    """The phrase that these words make, from left to right."""
    first, text = words[0], in_reading_order([word.text for word in words])
    widths = [word.x1 - word.x0 for word in words]
    longest = words[widths.index(max(widths))]
    numbers = first.x0, words[-1].x1, longest.baseline, longest.size
    return Phrase(text, *numbers, tuple(words), first.pitch, first.order)


def _phrase_starts(words: Words) -> Mask:
    gap, seen, pitch_before = words.gap, words.seen, rolled(words.pitch, 1)
    beside_fixed = np.maximum(words.pitch, pitch_before) / words.size
    between_fixed = np.minimum(words.pitch, pitch_before) > 0
    wide = gap > np.maximum(WORD_SPACE, np.where(between_fixed, FIXED_SPACE, MIXED_SPACE) * beside_fixed)
    starts = wide | _after_figures(words, wide)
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
    return [
        at
        for at in spaces
        if not channel[at] or (gaps[at] <= LOOSE_SPACE and _in_series(seen[at - 1], seen[at]))
    ]


def _after_figures(words: Words, wide: Mask) -> Mask:
    """Which words start a column so near a figure that only the way they are placed shows it."""
    starts = words.is_apart & ~wide
    for word in where(starts).tolist():
        starts[word] = _follows_lone_figure(words, wide, word)
    return starts & _in_channel(words, starts | wide) if np.count_nonzero(starts) else starts


def _follows_lone_figure(words: Words, wide: Mask, at: int) -> bool:
    """Whether a figure, with any sign, is all the text before a word, and not part of a sentence."""
    if is_currency(words.seen[at]):
        return False
    first = at - 1 if wide[at - 1] or words.is_apart[at - 1] else at - 2
    stands_alone = wide[first] or words.is_apart[first]
    return bool(stands_alone and _FIGURE.fullmatch(" ".join(words.seen[first:at])))


def _is_bullet_of_next(words: Words, at: int) -> bool:
    """The last of a row of dots, as in "Export  ●  ●  all plans", is a table's value and no bullet."""
    if not (is_bullet(words.seen[at]) and words.seen[at + 1][0].isalnum()):
        return False
    follows_dot = np.isfinite(words.gap[at]) and is_bullet(words.seen[at - 1])
    return not follows_dot


def _in_series(before: str, after: str) -> bool:
    """Whether a comma joins two figures in a series, whose spaces line up by themselves, as in an index."""
    return before[-1] == "," and before[:-1].isdigit() and after[0].isdigit()


def _opens_item(marker: str, following: str, in_loose_line: bool) -> bool:
    """Whether a word before a wide gap opens a line of the next column, where no other starts as far out."""
    is_label = is_bullet(marker) if len(marker) == 1 else not in_loose_line and is_marker(marker)
    return is_label and following[0].isalpha()


def _is_justified(seen: list[str], gaps: list[float], at: int) -> bool:
    """Whether the gap before a word is like a neighbouring gap, or is the wider one after punctuation."""
    left, right, (before, gap, after) = seen[at - 1], seen[at], gaps[at - 1 : at + 2]
    narrower = before if before < after else after
    is_matched = (gap >= EQUAL_GAPS * before and before >= EQUAL_GAPS * gap) or (
        gap >= EQUAL_GAPS * after and after >= EQUAL_GAPS * gap
    )
    # In a justified line no space is narrow, unless it was fixed.
    is_stretched = (is_matched and narrower > WORD_SPACE / 2) or (
        left[-1] in ".:;?!,”" and len(left) > 2 and gap <= SENTENCE_STRETCH * narrower
    )
    return is_stretched and any(map(str.isalpha, left + right))


def _in_channel(words: Words, wide: Mask) -> Mask:
    """Which wide gaps have an edge that the lines above or below share."""
    first = where(wide)
    last = first + run_lengths(first, len(wide)) - 1
    y, size = words.baseline[first], words.size[first]
    channel = np.zeros(len(wide) + 1, dtype=bool)
    channel[first] = _aligned(words.x0[first], y, size)
    channel[last + 1] |= _aligned(words.x1[last], y, size)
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
