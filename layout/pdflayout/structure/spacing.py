"""Cut a region's lines into blocks of one type and even spacing, and tell wrapped text from code."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose
from statistics import median

from pdflayout.base.measures import OCR_SIZE_STEP, SENTENCE_WORDS, SIZE_STEP, WORD_ROOM
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.captions import caption_kind
from pdflayout.text.markers import opening_marker
from pdflayout.text.sentences import (
    ends_in_hyphen,
    ends_sentence,
    runs_into,
    starts_in_lower_case,
    starts_without_case,
)

# A line this much further down than the leading leads one to expect, in ems, starts a paragraph.
PARAGRAPH_GAP = 0.25
# Inside a sentence, a tall formula may push a line down by this much, in ems.
FORMULA_GAP = 0.7
# The leading taken where a size has too few lines to show its own, in ems.
USUAL_LEADING = 1.3
# Closer lines are parts of a formula, and the widest leading is double spacing, in ems.
TIGHTEST_LEADING, WIDEST_LEADING = 0.9, 2.6
# Edges closer than this are the same, in ems. Indents are 1 or more, and hanging punctuation is less.
EDGE_TOLERANCE = 0.6
# No paragraph's first line is indented further, in ems.
DEEPEST_INDENT = 6.0
# A shorter line, in ems, is a label or part of a formula, and was not wrapped.
NARROWEST_COLUMN = 7.0
# A narrower measure, in ems, may be only the longest line of an address.
PROSE_MEASURE = 18.0
# Fewer lines than this show no pattern of wrapping or of indenting.
ENOUGH_LINES = 4
# Fixed-pitch text is code if more than this share of its characters are operators and the like.
CODE_SIGN_SHARE = 0.01
# In pseudocode at least this share of the lines change the indent, and at most this share end a sentence.
LISTING_SHARE = 0.3

_CODE_SIGN = re.compile(r"[={}<>_\\|#@\[\]]|\w\(|;$|::|\s--?[a-z]|^\$ ", re.MULTILINE)


def even_runs(lines: Sequence[TextLine]) -> Iterator[slice]:
    """The runs of evenly spaced lines in one type."""
    leadings = _leadings(lines)
    first = 0
    for index, (above, below) in enumerate(pairwise(lines), start=1):
        if _starts_run(above, below, leadings.get(round(below.size), USUAL_LEADING)):
            yield slice(first, index)
            first = index
    if lines:
        yield slice(first, len(lines))


def same_size(one: TextLine, other: TextLine, step: float = SIZE_STEP) -> bool:
    return isclose(one.size, other.size, rel_tol=step)


def is_full(line: TextLine, following: TextLine, margin: float, slack: float = 0) -> bool:
    """Whether the following line's first word would not have fitted before the margin."""
    return margin - line.end < following.first_word + WORD_ROOM * line.size + slack


def are_wrapped(lines: Sequence[TextLine]) -> bool:
    """Whether most of the lines were broken at one margin, which is wide enough for prose."""
    if len(lines) < ENOUGH_LINES:
        return False
    margin = max(line.end for line in lines)
    full = sum(
        line.ems > NARROWEST_COLUMN and is_full(line, below, margin) for line, below in pairwise(lines)
    )
    goes_on = any(
        runs_into(line.text, below.text) or starts_without_case(below.text) for line, below in pairwise(lines)
    )
    return full > len(lines) / 2 and (goes_on or max(line.ems for line in lines) > PROSE_MEASURE)


def is_code(lines: Sequence[TextLine]) -> bool:
    """Whether the lines are fixed-pitch text that is no prose, or short lines at changing indents."""
    if all(line.is_fixed_pitch for line in lines):
        return not _is_typed_prose(lines)
    if len(lines) < ENOUGH_LINES:
        return False
    levels = {round((line.start - lines[0].start) / lines[0].size) for line in lines}
    # Narrow text is wrapped only if it has no more left edges than a margin and an indent.
    may_be_prose = len(levels) <= 2 or max(line.ems for line in lines) > PROSE_MEASURE
    if may_be_prose and are_wrapped(lines):
        return False
    if any(_is_sentence_wrapped(line, below) for line, below in pairwise(lines)):
        return False  # a paragraph with a formula under it
    shifts = [(below.start - line.start, line.end - below.end, line.size) for line, below in pairwise(lines)]
    # Centred and right-aligned lines move their starts too.
    indents = sum(
        min(abs(start), abs(end), abs(start - end)) > EDGE_TOLERANCE * em for start, end, em in shifts
    )
    sentences = sum(
        line.text.endswith((".", "?", "!", "”", '"')) or bool(opening_marker(line.text)) for line in lines
    )
    return sentences < LISTING_SHARE * len(lines) <= indents


def _is_sentence_wrapped(line: TextLine, below: TextLine) -> bool:
    is_plain = line.text.count(" ") + 1 >= SENTENCE_WORDS and not _CODE_SIGN.search(line.text)
    return (
        is_plain
        and runs_into(line.text, below.text)
        and below.start - line.start < EDGE_TOLERANCE * line.size
    )


def _is_typed_prose(lines: Sequence[TextLine]) -> bool:
    text = "\n".join(line.text for line in lines)
    if max(line.ems for line in lines) < PROSE_MEASURE or len(
        _CODE_SIGN.findall(text)
    ) > CODE_SIGN_SHARE * len(text):
        return False
    return text.endswith(".") or ". " in text or ".\n" in text or are_wrapped(lines)


def _leadings(lines: Sequence[TextLine]) -> dict[int, float]:
    """For each size, the distance between baselines inside a paragraph, in ems."""
    inside: dict[int, list[float]] = {}
    for above, below in pairwise(lines):
        step = (below.row.baseline - above.row.baseline) / below.size
        may_go_on = (step < USUAL_LEADING or starts_without_case(below.text)) and not ends_sentence(
            above.text
        )
        if (
            (may_go_on or runs_into(above.text, below.text))
            and same_size(above, below)
            and TIGHTEST_LEADING < step < WIDEST_LEADING
        ):
            inside.setdefault(round(below.size), []).append(step)
    return {size: median(steps) for size, steps in inside.items()}


def _starts_run(above: TextLine, below: TextLine, leading: float) -> bool:
    gap = (below.row.baseline - above.row.baseline) / max(above.size, below.size) - leading
    if caption_kind(below.text) and (above.ems < NARROWEST_COLUMN or above.is_fixed_pitch):
        return True
    # A line may be mostly small capitals or a formula, so the words that meet at the break count too.
    is_alike = same_size(above, below) or (
        above.ems > NARROWEST_COLUMN
        and isclose(above.sizes[1], below.sizes[0], rel_tol=SIZE_STEP)
        and not ends_sentence(above.text)
    )
    is_prose = above.ems > NARROWEST_COLUMN and (below.ems > NARROWEST_COLUMN or ends_sentence(below.text))
    in_line = abs(above.start - below.start) < DEEPEST_INDENT * below.size
    if (
        is_prose
        and in_line
        and runs_into(above.text, below.text)
        and above.is_fixed_pitch == below.is_fixed_pitch
    ):
        is_noise = (
            above.ems > PROSE_MEASURE
            and starts_in_lower_case(below.text)
            and (ends_in_hyphen(above.text) or same_size(above, below, OCR_SIZE_STEP))
        )
        return gap > FORMULA_GAP or not (is_alike or is_noise)
    return gap > PARAGRAPH_GAP or not is_alike


def is_larger(size: float, other: float) -> bool:
    return size > other and not isclose(size, other, rel_tol=SIZE_STEP)
