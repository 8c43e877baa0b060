"""Set a page's blocks as lines of text, for the outputs that are read from end to end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.model import Lines, Row, display_of, enclose
from pdflayout.options import Options
from pdflayout.render.grid import Scale, place_rows
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.model import Block
from pdflayout.structure.page_breaks import PagePassages
from pdflayout.structure.passages import Passage, emphasis_of, passage_of
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner

# A step between baselines this many times the smallest is an empty line in a listing.
EMPTY_LINE = 1.6
# The labels of a figure are fenced if they have this many rows, and some stand side by side.
FENCED_LABELS = 4


def passages_of(page: Analysis, options: Options) -> PagePassages:
    """Only Markdown needs emphasis, and the cells of tables."""
    is_markdown = options.mode == "markdown"
    joiner = page.joiner(options.remove_hyphens or ("none" if options.keep_lines else "auto"))
    tables = page.tables if is_markdown else PageTables(page.number, [])
    parts = {part.box: part for part in tables.tables}
    writes_latex = is_markdown and options.math == "latex"
    inline = [each for sheet in page.layout.sheets for each in sheet.formulas if not each.is_display]
    passages = []
    for block in page.blocks:
        if is_markdown and block.description:
            passages.append(
                Passage("figure", "separate", [f"[Figure: {block.description}]"], page.number, block.box)
            )
        if not block.lines:
            continue
        passage = passage_of(block, page.number, [])
        if block.table and is_markdown:
            passage.table = parts[block.box]
        elif is_markdown and (display := _display(block)):
            _set_display(passage, display, block, writes_latex)
        elif block.form == "wrapped" and not options.keep_lines:
            passage.lines = [block.text(joiner)]
            passage.joiner = joiner.for_end_of(block.lines[-1]) if options.runs_over_pages else None
        elif is_markdown and not is_fenced(block):
            passage.form, passage.lines = "separate", list(map(joiner.padded, block.lines))
        else:
            passage.lines = block_lines(block, joiner)
        if is_markdown and passage.form in ("wrapped", "separate") and not _display(block):
            passage.emphasis = emphasis_of(block, "\n".join(passage.lines))
            if inline:
                from pdflayout.render.formula_markup import hold_inline

                hold_inline(passage, block.rows, inline, writes_latex)
        passages.append(passage)
    return PagePassages(passages, tables, page.body.is_slide)


def _display(block: Block) -> ParsedFormula | None:
    return display_of(block.rows[0]) if block.role == "formula" and len(block.rows) == 1 else None


def _set_display(passage: Passage, formula: ParsedFormula, block: Block, writes_latex: bool) -> None:
    """As LaTeX or as a line of text. One that cannot be written so is drawn, and will be fenced."""
    from pdflayout.render.formula_markup import hold_display

    if formula.is_sure and not writes_latex:
        passage.form, passage.lines = "separate", list(block.lines)
    elif not hold_display(passage, formula):
        passage.form, passage.lines = "placed", _drawn(formula)


def _drawn(formula: ParsedFormula) -> list[str]:
    from pdflayout.render.formula_drawing import display_lines

    return display_lines(formula, Scale(formula.box[0], pitch=1, width=0))


def is_fenced(block: Block) -> bool:
    """Whether Markdown keeps the places of a block's lines. A few labels read as well without them."""
    if block.role == "figure":
        return (
            block.form == "placed"
            and len(block.rows) >= FENCED_LABELS
            and any(row.phrases[1:] for row in block.rows)
        )
    return block.role == "code" or (block.role == "formula" and len(block.rows) > 1)


def block_lines(block: Block, joiner: Joiner) -> list[str]:
    """A block's printed lines, padded if their places matter."""
    if (formula := _display(block)) and not formula.is_sure:
        return _drawn(formula)
    if block.form == "wrapped":
        return joiner.lines(block.lines)
    lines = block.lines if block.form == "separate" or not block.rows else _padded(block)
    return list(
        map(joiner.padded, _with_empty_lines(lines, block.rows) if block.form == "listing" else lines)
    )


def _padded(block: Block) -> list[str]:
    region = block.table or Lines(block.rows, enclose(row.box for row in block.rows))
    padded = dedent("\n".join(placed.text.rstrip() for placed in place_rows(region))).split("\n")
    return [*padded, *block.lines[len(block.rows) :]]  # a figure's sideways labels have no rows


def _with_empty_lines(lines: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    steps = [below.baseline - above.baseline for above, below in pairwise(rows)]
    leading = max(min(steps, default=0), rows[0].size)
    for line, step in zip(lines, [0, *steps], strict=True):
        if step > EMPTY_LINE * leading:
            yield ""
        yield line
