"""Sort out glyphs that are drawn on top of each other: fake bold, accents, filled-in blanks, collisions."""

import unicodedata

import numpy as np

from pdflayout.base.arrays import run_lengths, where, with_first
from pdflayout.base.content import Indices, Mask
from pdflayout.base.measures import NARROWEST_SPACE, ROUNDING
from pdflayout.geometry.lines.baselines import LAYERS
from pdflayout.geometry.lines.ink import Ink, are_marks, text_of
from pdflayout.text.bidi import has_right_to_left
from pdflayout.text.numbers import CURRENCY_SIGNS
from pdflayout.text.patterns import pattern

# In ems.
BOLD_OFFSET = 0.1  # A repeat within this, and within half the glyph's width, is fake bold and not "ll".
SHADOW_OFFSET = 0.2  # A repeat on another baseline is a shadow, and may lie up to this far along.
STRAND_GAP = 0.6  # A wider gap ends a run of glyphs that were drawn together.
MIN_COLLISION = 0.3  # Runs that overlap by less are only kerned or badly measured.

# The signs that a typesetter builds by printing one glyph over another, if the font lacks them.
_COMPOSED = {
    frozenset(map(ord, first + second)): ord(sign)
    for sign, first, seconds in (
        *(("±", "+", "_-−–"), ("≤", "<", "_-−–"), ("≥", ">", "_-−–"), ("≠", "=", "/")),
        *(("©", "◯", "c"), ("®", "◯", "R")),
    )
    for second in seconds
}
_PLAIN = pattern(rf"[0-9A-Za-zÀ-žΑ-ωА-я(){CURRENCY_SIGNS}]+")  # These never overlap on purpose.
VARIATION_SELECTORS = range(0xFE00, 0xFE10)
UNDERSCORE = ord("_")
DOTLESS = {ord("ı"): ord("i"), ord("ȷ"): ord("j")}
# The combining form of each spacing accent. Unicode gives it for the first group, and not for the second.
_COMBINING = {ord(accent): ord(unicodedata.normalize("NFKD", accent)[-1]) for accent in "´˜¯˘˙¨˚˝¸˛"}
_COMBINING |= str.maketrans("`ˋˊ^ˆ~ˉˇ", "\u0300\u0300\u0301\u0302\u0302\u0303\u0304\u030c")


def resolve_overprint(ink: Ink) -> Ink:
    """The glyphs as a reader sees them: each once, accents after their letters, colliding texts apart."""
    if len(_overlaps(ink)):
        ink = _without_repeats(ink)
    elif not (np.count_nonzero(are_marks(ink.code)) or np.count_nonzero(ink.x1 == ink.x0)):
        return ink
    ink = _attach_accents(ink)
    if not len(_overlaps(ink)):
        return ink
    return _separate_collisions(_without_covered_underscores(_with_composed_signs(ink)))


def _overlaps(ink: Ink) -> Indices:
    """The glyphs that the next one on their line covers by more than half."""
    at = where((2 * ink.x0[1:] < ink.x0[:-1] + ink.x1[:-1]) & (ink.line[1:] == ink.line[:-1]))
    return at[ink.x1[at] > ink.x0[at]]


def _without_repeats(ink: Ink) -> Ink:
    # A copy may be two places on, since an accent or a narrow letter can come between.
    pairs = [(distance, _before_copies(ink, distance)) for distance in (1, 2)]
    if not any(len(earlier) for _, earlier in pairs):
        return ink
    kept, spaced, neighbours = np.ones(len(ink.code), bool), ink.spaced.copy(), _drawn_neighbours(ink)
    for distance, copied in pairs:
        earlier = copied[~_are_in_different_texts(neighbours[copied], neighbours[copied + distance])]
        kept[earlier + distance] = False
        spaced[earlier] |= spaced[earlier + distance]
    return ink._replace(spaced=spaced).take(kept)


def _drawn_neighbours(ink: Ink) -> Indices:
    """For each glyph, the codes drawn just before and just after it in its word, or 0 where that ends."""
    order = ink.source.argsort(kind="stable")
    left, right = order[:-1], order[1:]
    em, gap = ink.size[left], ink.x0[right] - ink.x1[left]
    is_level = np.abs(ink.y[right] - ink.y[left]) < ROUNDING * em
    goes_on = is_level & (2 * ink.x0[right] > ink.x0[left] + ink.x1[left]) & (gap < NARROWEST_SPACE * em)
    neighbours = np.zeros((len(order), 2), dtype=np.intp)
    neighbours[right, 0], neighbours[left, 1] = ink.code[left] * goes_on, ink.code[right] * goes_on
    return neighbours


def _are_in_different_texts(first: Indices, second: Indices) -> Mask:
    """Whether two glyphs share no neighbour, although one has two and the other has at least one.

    They then coincide by chance, as the point of "12.50" does with a dot of the line that it is typed on.
    """
    have_neighbours = np.count_nonzero(first, axis=1) * np.count_nonzero(second, axis=1) > 1
    differ: Mask = have_neighbours & (first != second).all(axis=1)
    return differ


def _before_copies(ink: Ink, distance: int) -> Indices:
    """The glyphs that are repeated `distance` places further on, as fake bold or as a shadow."""
    earlier = where(ink.code[distance:] == ink.code[:-distance])
    later = earlier + distance
    em, width = ink.size[earlier], ink.x1[earlier] - ink.x0[earlier]
    along, drop = np.abs(ink.x0[later] - ink.x0[earlier]), ink.y[later] - ink.y[earlier]
    # Glyphs with opposite shifts are no copies. Both scripts of x₂² have been given the baseline of the x.
    on_line = (ink.line[later] == ink.line[earlier]) & (ink.shift[later] * ink.shift[earlier] >= 0)
    shifted = np.abs(drop) > ROUNDING * em
    shadow = on_line & shifted & (along < np.minimum(SHADOW_OFFSET * em, width))
    # A shadow that falls against most others is none: in "ll", the first shadow is near the second letter.
    backwards = (drop * np.sign(drop[shadow]).sum() < 0) & (ink.code[earlier - 1] == ink.code[earlier])
    bold: Mask = on_line & ~shifted & (along < np.minimum(BOLD_OFFSET * em, width / 2))
    return earlier.compress(bold | (shadow & ~backwards))


def _attach_accents(ink: Ink) -> Ink:
    marks, overlapping = are_marks(ink.code), _overlaps(ink)
    # Glyphs without width are tried too, since such an accent overlaps nothing.
    placed_over = {*overlapping.tolist(), *(overlapping + 1).tolist(), *where(ink.x1 == ink.x0).tolist()}
    spacing = [i for i in placed_over if int(ink.code[i]) in _COMBINING]
    if not spacing and not marks.any():
        return ink
    marks[spacing] = True
    ink = ink.take(np.arange(len(marks)))  # a copy
    seat = np.arange(len(marks), dtype=float)
    for mark in where(marks).tolist():
        base = _base_of(ink, mark, marks)
        if base is not None:
            seat[mark] = base + 0.5
            ink.code[mark] = _COMBINING.get(int(ink.code[mark]), ink.code[mark])
            ink.code[base] = DOTLESS.get(int(ink.code[base]), ink.code[base])
            ink.x0[mark] = ink.x1[mark] = ink.x1[base]
            ink.place[mark], ink.shift[mark] = ink.place[base], ink.shift[base]
            ink.spaced[mark] |= ink.spaced[base]
    return ink.take(np.lexsort((ink.source, seat)))


def _base_of(ink: Ink, mark: int, marks: Mask) -> int | None:
    """The letter that an accent stands on."""
    centre = (ink.x0[mark] + ink.x1[mark]) / 2
    around = range(max(mark - 3, 0), min(mark + 4, len(marks)))
    near = [other for other in around if not marks[other] and ink.line[other] == ink.line[mark]]
    if int(ink.code[mark]) in _COMBINING:
        under = (i for i in near if ink.x0[i] < centre < ink.x1[i] and chr(ink.code[i]).isalpha())
        return next(under, None)
    # A mark without width may touch two letters. It then belongs to the one that is drawn before it.
    slack = BOLD_OFFSET * ink.size[mark]
    touching = [i for i in near if ink.x0[i] - slack <= centre <= ink.x1[i] + slack]
    if has_right_to_left(chr(ink.code[mark])):
        touching = [i for i in touching if centre < ink.x1[i] - slack] or touching
    elif int(ink.code[mark]) in VARIATION_SELECTORS:
        touching = near  # It has no ink, so its place says nothing.
    drawn = ink.source[mark]

    def distance(other: int) -> tuple[int, ...]:
        """The distance in draw order, and then along the line, as a formula's glyphs may share a source."""
        return ink.source[other] > drawn, abs(ink.source[other] - drawn), other > mark, abs(other - mark)

    return min(touching, key=distance, default=None)


def _with_composed_signs(ink: Ink) -> Ink:
    code, kept = ink.code.copy(), np.ones(len(ink.code), dtype=bool)
    for at in _overlaps(ink).tolist():
        sign = _COMPOSED.get(frozenset(ink.code[at : at + 2].tolist()))
        if sign and abs(ink.source[at] - ink.source[at + 1]) == 1:
            code[at], kept[at + 1] = sign, False
    return ink if kept.all() else ink._replace(code=code, shift=ink.shift * (code == ink.code)).take(kept)


def _without_covered_underscores(ink: Ink) -> Ink:
    """Drop the underscores that an answer is typed over, since they are only its underline."""
    blank = ink.code == UNDERSCORE
    if not blank.any() or blank.all():
        return ink
    # An underscore between two letters or digits is part of the answer, as in an email address.
    blank[blank] = [not (chr(a) + chr(b)).isalnum() for a, b in _drawn_neighbours(ink)[blank].tolist()]
    typed = ink.take(~blank)
    starts, ends = ink.position(typed.line, typed.x0), ink.position(typed.line, typed.x1)
    width = ink.x1 - ink.x0
    left, right = ink.position(ink.line, ink.x0 + width / 4), ink.position(ink.line, ink.x1 - width / 4)
    covered = blank & (np.maximum.accumulate(ends).searchsorted(left) < np.sort(starts).searchsorted(right))
    if not covered.any():
        return ink
    # An underscore in a space of the answer goes too, since it would join two words.
    in_a_space = with_first(~blank[:-1] | covered[:-1], False) & np.append(~blank[1:] | covered[1:], False)
    near_covered = np.convolve(covered, np.ones(5))[2:-2] > 0
    covered |= blank & in_a_space & near_covered
    return _shrink_underscores(ink.take(~covered))


def _shrink_underscores(ink: Ink) -> Ink:
    """Pull the underscores back from the answer, so that it stands as words of its own."""
    blank = ink.code == UNDERSCORE
    foreign = np.abs(ink.source[1:] - ink.source[:-1]) > 1
    border = where((blank[1:] != blank[:-1]) & foreign & (ink.line[1:] == ink.line[:-1]))
    x0, x1 = ink.x0.copy(), ink.x1.copy()
    before, after = border[blank[border]], border[~blank[border]] + 1
    x1[before] = np.minimum(x1[before], x0[before + 1] - MIN_COLLISION * ink.size[before])
    x0[after] = np.maximum(x0[after], x1[after - 1] + MIN_COLLISION * ink.size[after])
    return ink._replace(x0=x0, x1=x1)


def _separate_collisions(ink: Ink) -> Ink:
    """Give a line of its own to text that runs into other text, so that their letters are not shuffled."""
    step, at = ink.source[1:] - ink.source[:-1], _overlaps(ink)
    strangers = at[(ink.place[at + 1] == ink.x0[at + 1]) & (np.abs(step[at]) > 2)].tolist()
    # Letters that overlap against the draw order collide too, as when a cell runs a little into the next.
    swapped = where((step < 0) & (ink.line[1:] == ink.line[:-1]) & (ink.x0[1:] < ink.x1[:-1])).tolist()
    collisions = strangers + [at for at in swapped if _are_plain_letters(ink, at)]
    if not collisions:
        return ink
    line = ink.line.copy()
    for number in sorted(set(ink.line[collisions].tolist())):
        members = np.arange(*ink.line.searchsorted([number, number + 1]))
        members = members[ink.source[members].argsort()]
        line[members] += _layers(ink.take(members))
    return ink._replace(line=line).in_line_order()


def _are_plain_letters(ink: Ink, at: int) -> bool:
    """Whether a glyph and the next are letters or digits on the baseline, which never overlap on purpose."""
    pair = slice(at, at + 2)
    return not ink.shift[pair].any() and _PLAIN.fullmatch(text_of(ink.code[pair])) is not None


def _layers(drawn: Ink) -> Indices:
    """For each of a line's glyphs, in draw order, the number of a layer in which no two runs overlap."""
    step = (drawn.x0[1:] - drawn.x1[:-1]) / drawn.size[1:]
    starts = where(with_first((step > STRAND_GAP) | (drawn.x0[1:] < drawn.x0[:-1])))
    x0, x1 = drawn.x0[starts], np.maximum.reduceat(drawn.x1, starts)
    layers, ends = np.zeros(len(starts), dtype=np.intp), [-np.inf] * LAYERS
    slack = MIN_COLLISION * drawn.size[0]
    for run in x0.argsort(kind="stable").tolist():
        layer = layers[run] = next((n for n, end in enumerate(ends) if end - slack <= x0[run]), LAYERS - 1)
        ends[layer] = max(ends[layer], x1[run])
    return layers.repeat(run_lengths(starts, len(drawn.x0)))
