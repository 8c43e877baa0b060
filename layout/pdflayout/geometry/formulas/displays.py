"""Make a region of each displayed formula, once it is known which equations stand alone in a column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from pdflayout.base.measures import FLUSH, MAX_LEADING
from pdflayout.geometry.formula_tree import Matrix, Nodes, ParsedFormula, Segment
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, Kind, box_of
from pdflayout.geometry.formulas.baselines import nodes_of
from pdflayout.geometry.formulas.equations import DISPLAY_INDENT, MathLine
from pdflayout.geometry.formulas.finding import Equation
from pdflayout.geometry.lines.rows import lines_of, row_of
from pdflayout.geometry.model import Columns, Lines, Phrase, Region, Row

DISPLAY_SKIP = 0.55  # ems of white above or below a display; the lines of a paragraph have about 0.3


def with_displays(
    regions: Sequence[Region], equations: Sequence[Equation]
) -> tuple[tuple[Region, ...], list[ParsedFormula]]:
    """The regions, and the formulas of the equations: as displays, or else as parts of lines."""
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

    regions = tuple(split(regions))
    return regions, formulas + [
        formula for equation in waiting.values() for formula in equation.inline_formulas()
    ]


def _split(region: Lines, waiting: dict[int, Equation], formulas: list[ParsedFormula]) -> Iterator[Lines]:
    rows = region.rows
    found = [waiting.get(row.phrases[0].order) if len(row.phrases) == 1 else None for row in rows]
    found = [
        each if each and each.phrase.text == row.phrases[0].text else None
        for each, row in zip(found, rows, strict=True)
    ]
    found = [each if each and _is_set_off(at, rows, found, region) else None for at, each in enumerate(found)]
    if not any(found):
        yield region
        return
    for is_display, run in groupby(range(len(rows)), key=lambda at: found[at] is not None):
        if not is_display:
            yield lines_of([rows[at] for at in run])
            continue
        for group in _displays([equation for at in run if (equation := found[at])]):
            formulas.append(formula := _formula(group))
            yield _region(group, formula)
            for equation in group:
                del waiting[equation.phrase.order]


def _is_set_off(at: int, rows: Sequence[Row], found: Sequence[Equation | None], region: Lines) -> bool:
    """Whether an equation is displayed, and no short line of a paragraph that happens to be mathematics."""
    equation, row = found[at], rows[at]
    assert equation
    line, em = equation.line, row.size
    if line.number or (line.is_tall and not line.words):
        return True
    above = next((n for n in range(at - 1, -1, -1) if not found[n]), None)
    below = next((n for n in range(at + 1, len(rows)) if not found[n]), None)
    margin = min((rows[n].x0 for n in (above, below) if n is not None), default=region.box[0])
    before, after = row.x0 - region.box[0], region.box[2] - row.x1
    is_indented = row.x0 - margin > DISPLAY_INDENT * em or (
        before > DISPLAY_INDENT * em and abs(before - after) < em
    )
    opens_with_word = line.items[0].kind is Kind.PROSE and line.words > 0
    is_spaced = above is None or rows[above + 1].box[1] - rows[above].box[3] > DISPLAY_SKIP * em
    if opens_with_word:  # as a line of prose does, which starts at the margin and may run to the other one
        is_label = line.is_tall and not line.items[0].text.islower() and after > em
        return (is_spaced and is_label) or (is_indented and (is_spaced or line.is_tall))
    return is_indented or (is_spaced and (not line.words or (line.is_tall and after > em)))


def _displays(run: Sequence[Equation]) -> Iterator[list[Equation]]:
    """Lines are one display if one carries on from the other, or if they are aligned and share a number."""
    group = [run[0]]
    for equation in run[1:]:
        upper, lower = group[-1].line, equation.line
        is_near = box_of(lower.items)[1] - box_of(upper.items)[3] < MAX_LEADING * lower.main.size
        numbers = sum(bool(each.line.number) for each in (*group, equation))
        is_ended = (
            bool(upper.number)
            and not _carries_on(upper, lower)
            and len(group) > 1
            and _carries_on(group[-2].line, upper)
        )
        is_sure = upper.items[0].is_sure and lower.items[0].is_sure
        if not (
            is_near
            and is_sure
            and not is_ended
            and numbers < 2
            and (_carries_on(upper, lower) or _shared_place([upper, lower]))
        ):
            yield group
            group = []
        group.append(equation)
    yield group


def _carries_on(upper: MathLine, lower: MathLine) -> bool:
    return Kind.OPERATOR in (upper.items[-1].kind, lower.items[0].kind)


def _shared_place(lines: Sequence[MathLine]) -> float | None:
    """The first place at which several lines have a relation."""
    places = sorted(
        (item.middle, item.size) for line in lines for item in line.items if item.symbol in signs.RELATIONS
    )
    return next((x for (x, em), (other, _) in pairwise(places) if other - x < FLUSH * em), None)


def _formula(group: Sequence[Equation]) -> ParsedFormula:
    lines = [equation.line for equation in group]
    number = next((line.number for line in lines if line.number), None)
    segments = []
    for (phrase, line, _), below in zip(group, [*lines[1:], None], strict=True):
        words = [word.text for word in phrase.words if not (line.number and word.x0 == line.number.x0)]
        if below and not _carries_on(line, below) and line.items[-1].kind is not Kind.PUNCTUATION:
            words[-1] += ";"
        segments.append(Segment(" ".join(words), line.items[0].x0, line.items[-1].x1, phrase.baseline))
    nodes = _aligned(lines) if len(lines) > 1 else nodes_of(lines[0].items)
    box = box_of([*(item for line in lines for item in line.items), *filter(None, [number])])
    return ParsedFormula(
        nodes,
        tuple(segments),
        box,
        is_display=True,
        number=number.text if number else None,
        is_sure=lines[0].items[0].is_sure,
    )


def _aligned(lines: Sequence[MathLine]) -> Nodes:
    """The lines in two columns, cut at a relation that they share or else at the first one's first."""
    first = next(
        (item.middle for item in lines[0].items if item.text in signs.RELATIONS), lines[0].items[0].x0
    )
    place = _shared_place(lines) or first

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
