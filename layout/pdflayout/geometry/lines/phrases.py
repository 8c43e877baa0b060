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
EXACT_EDGE = 0.04  # Edges that were aligned on purpose agree this closely, and others rarely do.
EDGE_STEP = 3.2  # Lines that share an edge may be this far apart, to allow for a short line between them.
MARKER_GAP = 3.0  # A bullet or an item's number that is this near its text is one phrase with it.

FIXED_SPACE = 1.5  # A gap of more characters than this in fixed-pitch text is two spaces.
MIXED_SPACE = 1.25  # A gap of up to so many characters between fixed-pitch and other text is one space.
EQUAL_GAPS = 0.85  # Two gaps count as equal if the narrower is at least this share of the wider.

_FIGURE = pattern(rf"(?:[{CURRENCY_SIGNS}] )?[-−+({CURRENCY_SIGNS}]*\d[-\d.,:/')]*(?: ?[%{CURRENCY_SIGNS}])?")


def find_phrases(words: Words, spelling: Spelling) -> list[Phrase]:
    start, seen = where(_phrase_starts(words)), words.seen
    (x0, x1, baseline, size, pitch), (_, _, order, _) = words.measures, words.numbers
    # A phrase's baseline and size are the means of its glyphs'.
    weight = np.add.reduceat(words.length, start)
    means = [np.add.reduceat(values * words.length, start) / weight for values in (baseline, size)]
    numbers = np.array((x0[start], np.maximum.reduceat(x1, start), *means)).tolist()
    spans = list(map(slice, start.tolist(), [*start[1:].tolist(), len(seen)]))
    texts = [" ".join(seen[span]) for span in spans]
    if words.texts is not seen:
        texts = [read_in_order(text, spelling) for text in texts]
    boxes = words.by_phrase(spans, run_lengths(start, len(seen)))
    pitches, orders = pitch[start].tolist(), order[start].tolist()
    return records(Phrase, zip(texts, *numbers, boxes, pitches, orders, strict=True))


def phrase_of(words: Sequence[WordBox]) -> Phrase:
    """The phrase that these words make, from left to right."""
    first, text = words[0], in_reading_order([word.text for word in words])
    widths = [word.x1 - word.x0 for word in words]
    longest = words[widths.index(max(widths))]
    numbers = first.x0, words[-1].x1, longest.baseline, longest.size
    return Phrase(text, *numbers, tuple(words), first.pitch, first.order)


def _phrase_starts(words: Words) -> Mask:
    _, _, _, size, pitch = words.measures
    gap, seen, pitch_before = words.gap, words.seen, rolled(pitch, 1)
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
    """The doubtful words whose wide gap is only a space: it is loose or justified, and lines up with none."""
    if not len(doubtful):
        return []
    gaps, seen = [*words.gap.tolist(), np.inf], words.seen
    spaces = [at for at in doubtful.tolist() if gaps[at] <= LOOSE_SPACE or _is_justified(seen, gaps, at)]
    channel = _in_channel(words, wide).tolist() if spaces else []
    return [at for at in spaces if not channel[at] or (gaps[at] <= LOOSE_SPACE and _in_series(seen, at))]


def _after_figures(words: Words, wide: Mask) -> Mask:
    """Which words are close after a lone figure, but are placed apart and line up, as cells do."""
    _, _, is_apart = words.flags
    starts: Mask = is_apart & ~wide
    for word in where(starts).tolist():
        # The figure is one word, or two if it has a currency or a per cent sign. It must stand by itself.
        first = word - 1 if wide[word - 1] or is_apart[word - 1] else word - 2
        is_alone = (wide[first] or is_apart[first]) and not is_currency(words.seen[word])
        starts[word] = is_alone and _FIGURE.fullmatch(" ".join(words.seen[first:word])) is not None
    return starts & _in_channel(words, starts | wide) if np.count_nonzero(starts) else starts


def _is_bullet_of_next(words: Words, at: int) -> bool:
    """Whether a word is the next one's bullet. After another dot, as in "●  ●  all plans", it is a value."""
    opens_text = words.seen[at + 1][0].isalnum() and is_bullet(words.seen[at])
    return opens_text and not (words.gap[at] < np.inf and is_bullet(words.seen[at - 1]))


def _in_series(seen: list[str], at: int) -> bool:
    """Whether a word is a figure after a figure and a comma. In an index, such gaps line up by chance."""
    return seen[at - 1][-1] == "," and seen[at - 1][:-1].isdigit() and seen[at][0].isdigit()


def _opens_item(marker: str, following: str, in_loose_line: bool) -> bool:
    """Whether a word before a wide gap is a list marker. It then starts a phrase, as in the next column."""
    is_label = is_bullet(marker) if len(marker) == 1 else not in_loose_line and is_marker(marker)
    return is_label and following[0].isalpha()


def _is_justified(seen: list[str], gaps: list[float], at: int) -> bool:
    """Whether the gap before a word is like a neighbouring gap, or is the wider one after punctuation."""
    left, right, (before, gap, after) = seen[at - 1], seen[at], gaps[at - 1 : at + 2]
    narrower = min(before, after)
    # Neither neighbour may be narrow, since justification stretches all the spaces of a line.
    is_even = narrower > WORD_SPACE / 2 and (_are_equal(gap, before) or _are_equal(gap, after))
    ends_clause = left[-1] in ".:;?!,”" and len(left) > 2 and gap <= SENTENCE_STRETCH * narrower
    return (is_even or ends_clause) and any(map(str.isalpha, left + right))


def _are_equal(gap: float, other: float) -> bool:
    return gap >= EQUAL_GAPS * other and other >= EQUAL_GAPS * gap


def _in_channel(words: Words, wide: Mask) -> Mask:
    """Which wide gaps have an edge that the lines above or below share."""
    first = where(wide)
    last = first + run_lengths(first, len(wide)) - 1
    x0, x1, baseline, size, _ = words.measures
    channel = np.zeros(len(wide) + 1, dtype=bool)
    channel[first] = _aligned(x0[first], baseline[first], size[first])
    channel[last + 1] |= _aligned(x1[last], baseline[first], size[first])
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
    """How many spaces the file draws between two neighbours. The draw order counts spaces too."""
    word = before.words[-1]
    return after.order - word.order - len(word.text)
