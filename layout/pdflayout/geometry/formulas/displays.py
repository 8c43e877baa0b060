"""Make a region of each displayed formula, once it is known which equations stand alone in a column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from pdflayout.base.arrays import runs_of
from pdflayout.base.measures import FLUSH, MAX_LEADING
from pdflayout.geometry.formula_tree import Matrix, Nodes, ParsedFormula, Segment
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, box_of, gap_between
from pdflayout.geometry.formulas.baselines import THIN_SPACE, nodes_of
from pdflayout.geometry.formulas.equations import DISPLAY_INDENT, MathLine
from pdflayout.geometry.formulas.finding import Equation
from pdflayout.geometry.lines.rows import lines_of, row_of
from pdflayout.geometry.model import Columns, Lines, Phrase, Region, Row

DISPLAY_SKIP = 0.55  # ems of white above or below a display; the lines of a paragraph have about 0.3


def with_displays(
    regions: Sequence[Region], equations: Sequence[Equation]
) -> tuple[tuple[Region, ...], list[ParsedFormula]]:
    """The regions with each display as its own, and the formulas of all equations, displayed or inline."""
    waiting = {equation.phrase.order: equation for equation in equations}
    formulas: list[ParsedFormula] = []

    def split(stack: Sequence[Region]) -> Iterator[Region]:
        for region in stack:
            if isinstance(region, Columns):
                yield replace(region, stacks=tuple(tuple(split(inner)) for inner in region.stacks))
            elif isinstance(region, Lines):
                yield from _split(region, waiting, formulas)
            else:
                yield region

    regions = tuple(split(regions) if equations else regions)
    formulas += [formula for equation in waiting.values() for formula in equation.inline_formulas()]
    return regions, formulas


def _split(region: Lines, waiting: dict[int, Equation], formulas: list[ParsedFormula]) -> Iterator[Lines]:
    """The region, cut around its displays. Each display leaves `waiting`, and is added to `formulas`."""
    rows = region.rows
    alone = [_equation_of(row, waiting) for row in rows]
    displayed = [bool(each and _is_set_off(each.line, at, alone, region)) for at, each in enumerate(alone)]
    if not any(displayed):
        yield region
        return
    for is_display, run in groupby(range(len(rows)), displayed.__getitem__):
        if not is_display:
            yield lines_of([rows[at] for at in run])
            continue
        for group in runs_of([waiting.pop(rows[at].phrases[0].order) for at in run], _belongs_to):
            formulas.append(formula := _formula(group))
            yield _region(group, formula)


def _equation_of(row: Row, waiting: dict[int, Equation]) -> Equation | None:
    """The equation that makes up the whole row, or None."""
    equation = waiting.get(row.phrases[0].order) if len(row.phrases) == 1 else None
    return equation if equation and equation.phrase.text == row.phrases[0].text else None


def _is_set_off(line: MathLine, at: int, equations: Sequence[Equation | None], region: Lines) -> bool:
    """Whether the row at `at` is a display by its number, height, indent or spacing, and not prose."""
    if line.number or (line.is_tall and not line.words):
        return True
    rows, row, em = region.rows, region.rows[at], region.rows[at].size
    # The nearest rows of other text.
    above = next((n for n in range(at - 1, -1, -1) if not equations[n]), None)
    below = next((n for n in range(at + 1, len(rows)) if not equations[n]), None)
    margin = min((rows[n].x0 for n in (above, below) if n is not None), default=region.box[0])
    left, right = row.x0 - region.box[0], region.box[2] - row.x1
    is_centred = left > DISPLAY_INDENT * em and abs(left - right) < em
    is_indented = is_centred or row.x0 - margin > DISPLAY_INDENT * em
    is_spaced = above is None or rows[above + 1].box[1] - rows[above].box[3] > DISPLAY_SKIP * em
    is_short_and_tall = line.is_tall and right > em
    if line.items[0].kind == "prose" and line.words:  # "Yield = a/b" is a display, and "and so a/b" is not
        is_named = is_short_and_tall and not line.items[0].text.islower()
        return (is_spaced and is_named) or (is_indented and (is_spaced or line.is_tall))
    return is_indented or (is_spaced and (not line.words or is_short_and_tall))


def _belongs_to(display: Sequence[Equation], equation: Equation) -> bool:
    """Whether a line carries on from a display or is aligned with it. A display has at most one number."""
    upper, lower = display[-1].line, equation.line
    is_near = box_of(lower.items)[1] - box_of(upper.items)[3] < MAX_LEADING * lower.main.size
    is_sure = upper.items[0].is_sure and lower.items[0].is_sure
    if not (is_near and is_sure) or (lower.number and any(each.line.number for each in display)):
        return False
    is_finished = upper.number and len(display) > 1 and _carries_on(display[-2].line, upper)
    return _carries_on(upper, lower) or (not is_finished and _shared_place([upper, lower]) is not None)


def _carries_on(upper: MathLine, lower: MathLine) -> bool:
    """Whether the lines are broken at an operator. "−x + y = 2" under "x = 1" starts with a sign instead."""
    first, *rest = lower.items
    is_signed = first.text in signs.SIGNS and rest and gap_between(first, rest[0]) < THIN_SPACE
    is_new = is_signed and upper.has_relation and lower.has_relation
    return upper.items[-1].kind == "operator" or (first.kind == "operator" and not is_new)


def _shared_place(lines: Sequence[MathLine]) -> float | None:
    """The leftmost x at which two of the lines' relations, such as =, stand one above the other."""
    relations = [item for line in lines for item in line.items if item.symbol in signs.RELATIONS]
    places = sorted((item.middle, item.size) for item in relations)
    return next((x for (x, em), (other, _) in pairwise(places) if other - x < FLUSH * em), None)


def _formula(group: Sequence[Equation]) -> ParsedFormula:
    lines = [equation.line for equation in group]
    number = next((line.number for line in lines if line.number), None)
    segments = []
    for (phrase, line, _), below in zip(group, [*lines[1:], None], strict=True):
        words = [word.text for word in phrase.words if not (line.number and word.x0 == line.number.x0)]
        if below and not _carries_on(line, below) and line.items[-1].kind != "punctuation":
            words[-1] += ";"
        segments.append(Segment(" ".join(words), line.items[0].x0, line.items[-1].x1, phrase.baseline))
    nodes = _aligned(lines) if len(lines) > 1 else nodes_of(lines[0].items)
    box = box_of([*(item for line in lines for item in line.items), *filter(None, [number])])
    is_sure = lines[0].items[0].is_sure
    return ParsedFormula(nodes, tuple(segments), box, True, number.text if number else None, is_sure)


def _aligned(lines: Sequence[MathLine]) -> Nodes:
    """The lines as two columns, cut at the relation they share, or else at the top line's first relation."""
    relations = (item.middle for item in lines[0].items if item.text in signs.RELATIONS)
    place = _shared_place(lines) or next(relations, lines[0].items[0].x0)

    def cells(items: Sequence[Atom]) -> tuple[Nodes, Nodes]:
        cut = next((at for at, item in enumerate(items) if item.x1 > place), 0)
        cut *= items[cut].symbol in signs.RELATIONS
        return nodes_of(items[:cut]), nodes_of(items[cut:])

    return (Matrix(tuple(cells(line.items) for line in lines), is_aligned=True),)


def _region(group: Sequence[Equation], formula: ParsedFormula) -> Lines:
    words = [word._replace(display=formula) for equation in group for word in equation.phrase.words]
    first, (x0, _, x1, _) = group[0].phrase, formula.box
    text = " ".join(filter(None, [formula.text, formula.number]))
    phrase = Phrase(text, x0, x1, first.baseline, first.size, tuple(words), 0.0, first.order)
    return Lines((row_of([phrase]),), formula.box)
